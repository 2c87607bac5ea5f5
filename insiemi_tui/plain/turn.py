"""Building a turn with typed commands."""

from collections.abc import Callable, Iterator

from insiemi_engine.errors import Refusal
from insiemi_engine.learning.draft import Draft, Step
from insiemi_engine.learning.exercise import Exercise
from insiemi_engine.rules import CardSet, Move, Special, collect
from insiemi_text import Translator
from insiemi_text.explanations import explanation, question_text
from insiemi_text.moves import declaration, meld_name, notation, remark
from insiemi_tui.plain import words
from insiemi_tui.plain.telling import hand_line
from insiemi_tui.plain.words import Typed

STEP_COMMANDS = ("union", "intersection", "subset", "result", "discard", "meld", "undo")
_MELDS_LISTED = 8


async def build(
    t: Translator, draft: Draft, typed: Typed, check: Callable[[Draft], None] = lambda _: None
) -> list[str]:
    """Make one step, and say what came of it. `check` may refuse a step once it is made."""
    lines: list[str] = []
    collecting = draft.step <= Step.COLLECT
    match typed.command:
        case "union" | "intersection" | "subset":
            lines, collecting = [_declare(t, draft, typed, check)], True
        case "result" | None:
            lines = await _state_numbers(t, draft, typed)
        case "discard":
            card, *others = words.cards(typed.words)
            if others:
                raise Refusal("one_discard")
            draft.discard(card)
            lines = [t("plain.discarded", card=card)]
        case "meld":
            meld = words.cards(typed.words)
            if len(set(meld)) != len(meld):
                raise Refusal("not_a_meld")
            draft.meld(CardSet(meld))
            lines = [t("plain.melded", meld=meld_name(t, CardSet(meld)))]
        case "undo":
            draft.reset()
            lines = [t("plain.undone")]
    check(draft)
    if collecting and draft.move and draft.step > Step.COLLECT:
        table, move = draft.view.table, draft.move
        if not (draft.exercise and typed.command in ("result", None)):
            lines.append(f"{notation(t, table, move)}: {remark(t, table, move)}.")
        taken = draft.collected
        lines.append(t("plain.collected", cards=taken) if taken else t("plain.collected_nothing"))
    return [*lines, *next_step(t, draft)]


def verdict_lines(t: Translator, exercise: Exercise) -> list[str]:
    assert exercise.last
    title = t(f"explain.title.{'right' if exercise.solved else exercise.misses}")
    return [
        title if exercise.solved else f"{title}.",
        *explanation(t, exercise.last, exercise.misses),
    ]


def next_step(t: Translator, draft: Draft) -> Iterator[str]:
    if draft.move is None:
        yield t("plain.step.special")
    elif draft.step is Step.COLLECT and draft.exercise:
        yield f"{question_text(t, draft.exercise.question)} {t('plain.step.result')}"
    elif draft.step is Step.COLLECT:
        (suit,) = draft.move.sets
        yield t("plain.step.take", suit=suit, numbers=draft.view.table.numbers(suit))
    else:
        yield hand_line(t, draft.hand)
        if draft.step is Step.DISCARD:
            yield t("plain.step.discard")
            return
        if melds := draft.melds_offered[:_MELDS_LISTED]:
            yield t("plain.step.melds", melds="; ".join(meld_name(t, meld) for meld in melds))
        yield t("plain.step.finish")


def _declare(t: Translator, draft: Draft, typed: Typed, check: Callable[[Draft], None]) -> str:
    special = Special(str(typed.command))
    named = 1 if special is Special.SUBSET else len(typed.words)
    sets, listed = words.suits(typed.words[:named]), typed.words[named:]
    picked = words.numbers([w for w in listed if w != typed.words[0]]) if listed else None
    if picked:  # Refused before anything changes.
        collect(draft.view.table, Move(special, sets, CardSet.of(sets[0], picked)))
    draft.declare(special, sets)
    check(draft)
    if picked is not None:
        draft.take(picked)
    return declaration(t, Move(special, sets))


async def _state_numbers(t: Translator, draft: Draft, typed: Typed) -> list[str]:
    numbers = words.numbers(typed.words)
    if draft.move and draft.move.play is Special.SUBSET and draft.step is Step.COLLECT:
        draft.take(numbers)
        return []
    await draft.answer(numbers)
    assert draft.exercise
    return verdict_lines(t, draft.exercise)
