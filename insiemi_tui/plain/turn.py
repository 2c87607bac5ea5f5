"""Typed words as the steps of a turn, and what each step came to."""

from collections.abc import Iterator

from insiemi_engine.errors import Refusal
from insiemi_engine.learning import steps
from insiemi_engine.learning.draft import Step
from insiemi_engine.learning.exercises.model import Exercise
from insiemi_engine.learning.tasks import TurnView
from insiemi_engine.rules import OPERATIONS, CardSet, Move, Special, SpecialDeck
from insiemi_text import Translator
from insiemi_text.moves import meld_name, notation, remark
from insiemi_text.reading import values
from insiemi_text.reading.answers import answer_to
from insiemi_text.reading.commands import Typed, unknown
from insiemi_text.reading.words import Words
from insiemi_tui.plain.questions import verdict_lines
from insiemi_tui.plain.telling import declaration_lines, hand_line

_MELDS_LISTED = 8


def steps_in(t: Translator, typed: Typed, turn: TurnView | None) -> list[steps.TaskIntent]:
    """Usually one. With no command, the words answer whatever the turn is asking."""
    words, question = typed.words, turn.question if turn else None
    match typed.command:
        case str(name) if name in tuple(Special):
            special = Special(name)
            if turn and special not in turn.game.special_deck.kinds:
                raise Refusal("advanced_deck_only", special=special)
            return _declaration(special, words)
        case "result":
            return [_answer(words, question)]
        case "discard":
            return [_discard(words)]
        case "meld":
            return [_shed(words)]
        case "undo":
            return [steps.RestartTurn()]
        case "done":
            return [steps.ConfirmTurn()]
    if not (turn and values.looks_like_numbers(words)):
        raise unknown(typed, t)
    if turn.step <= Step.COLLECT:
        return [_answer(words, question)]
    one_card = len(values.cards(words)) == 1
    return [_discard(words) if one_card else _shed(words)]


def step_lines(t: Translator, step: steps.TaskIntent, turn: TurnView) -> Iterator[str]:
    """`turn` is as the step left it."""
    match step:
        case steps.Declare(special, sets):
            yield from declaration_lines(t, turn.game.table, Move(special, sets))
            yield from _collection(t, turn, with_result=True)
        case steps.GiveAnswer():
            if turn.verdict:
                yield from verdict_lines(t, turn.verdict)
            yield from _collection(t, turn, with_result=not turn.verdict)
        case steps.Discard(card):
            yield t("plain.discarded", card=card)
        case steps.Shed(cards):
            yield t("plain.melded", meld=meld_name(t, cards))
        case steps.RestartTurn():
            yield t("plain.undone")


def special_prompt(t: Translator, deck: SpecialDeck) -> str:
    return t("plain.step.special" if deck is SpecialDeck.CLASSIC else f"plain.step.{deck}")


def next_step(t: Translator, turn: TurnView) -> Iterator[str]:
    if turn.move is None:
        yield special_prompt(t, turn.game.special_deck)
    elif turn.question:
        yield f"{t.show(turn.question.ask)} {t('plain.step.result')}"
    elif turn.step is Step.COLLECT:
        (suit,) = turn.suits
        yield t("plain.step.take", suit=suit, numbers=turn.game.table.numbers(suit))
    else:
        yield hand_line(t, turn.hand)
        if turn.step is Step.DISCARD:
            yield t("plain.step.discard")
            return
        if melds := turn.melds[:_MELDS_LISTED]:
            yield t("plain.step.melds", melds="; ".join(meld_name(t, meld) for meld in melds))
        yield t("plain.step.finish")


def _declaration(special: Special, words: Words) -> list[steps.TaskIntent]:
    if OPERATIONS[special].picked:
        listed = tuple(word for word in words[1:] if word != words[0])
        taken = values.numbers(listed) if listed else None
        return [steps.Declare(special, values.suits(words[:1]), taken)]
    named = words.index("=") if "=" in words else len(words)
    declared = steps.Declare(special, values.suits(words[:named]))
    if stated := words[named + 1 :]:
        return [declared, steps.GiveAnswer(values.numbers(stated))]
    return [declared]


def _collection(t: Translator, turn: TurnView, *, with_result: bool) -> Iterator[str]:
    if turn.move and turn.step > Step.COLLECT:
        table, taken = turn.game.table, turn.collected
        if with_result:
            yield f"{notation(t, table, turn.move)}: {remark(t, table, turn.move)}."
        yield t("plain.collected", cards=taken) if taken else t("plain.collected_nothing")


def _answer(words: Words, question: Exercise | None) -> steps.GiveAnswer:
    if question:
        return steps.GiveAnswer(answer_to(question, " ".join(words)))
    return steps.GiveAnswer(values.numbers(words[words[:1] == ("=",) :]))


def _discard(words: Words) -> steps.Discard:
    card, *others = values.cards(words)
    if others:
        raise Refusal("one_discard")
    return steps.Discard(card)


def _shed(words: Words) -> steps.Shed:
    meld = values.cards(words)
    if len(set(meld)) != len(meld):
        raise Refusal("not_a_meld")
    return steps.Shed(CardSet(meld))
