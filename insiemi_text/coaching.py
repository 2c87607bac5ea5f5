"""Hints, the tutorial's instructions, puzzles and the review, in words."""

from collections import Counter

from insiemi_engine.learning import steps
from insiemi_engine.learning.attempts import Attempt
from insiemi_engine.learning.exercises.ways import Pick
from insiemi_engine.learning.hints import Hint
from insiemi_engine.learning.review import Replay, ReviewedTurn
from insiemi_engine.learning.tasks import HintGiven, TutorialTask
from insiemi_engine.rules import NUMBERS, CardSet, Move, Special, best_suit, is_winning
from insiemi_text.moves import meld_name, outcome
from insiemi_text.translator import Translator


def hint_idea(t: Translator, hint: Hint) -> str:
    if hint.wins:
        return t("hint.idea.win", suit=hint.suit, play=hint.move.play)
    if hint.gained:
        return t("hint.idea.gain", suit=hint.suit, play=hint.move.play)
    return t("hint.idea.tidy" if hint.move.melds else "hint.idea.wait", suit=hint.suit)


def hint_move(t: Translator, hint: Hint) -> str:
    move = hint.move
    reasons = [t("hint.gain", count=hint.gained, suit=hint.suit)] if hint.gained else []
    reasons += [t("hint.meld", meld=meld_name(t, meld)) for meld in move.melds]
    reasons += [t("hint.win")] if hint.wins else []
    text = t("hint.move", move=move_name(t, move), why=t.listing(reasons) or t("hint.harmless"))
    return f"{text} {t('hint.discard', card=move.discard)}" if move.discard else text


def move_name(t: Translator, move: Move) -> str:
    return t(f"move.name.{move.play}", first=move.sets[0], second=move.sets[-1], cards=move.take)


def solution_text(t: Translator, table: CardSet, move: Move) -> str:
    return f"{move_name(t, move)}: {outcome(t, table, move)}."


def review_notes(t: Translator, step: ReviewedTurn) -> list[str]:
    notes = [_answer_note(t, attempt) for attempt in step.attempts]
    if step.missed_win:
        notes.append(t("review.missed", move=solution_text(t, step.turn.table, step.missed_win)))
    if step.gave_away:
        notes.append(t("review.gave_away", cards=step.gave_away))
    return notes


def _answer_note(t: Translator, attempt: Attempt) -> str:
    exercise = attempt.asked.exercise
    if not isinstance(exercise.way, Pick):
        went = "right" if attempt.earned else "hinted" if attempt.right else "wrong"
        return t(
            f"review.asked.{went}",
            question=exercise.ask,
            answer=attempt.answer,
            worked=exercise.worked[-1],
        )
    asked = exercise.expression
    if attempt.right:
        return t("review.hinted" if attempt.hinted else "review.right", operation=asked)
    note = t("review.wrong", operation=asked, result=exercise.solution, answer=attempt.answer)
    cause = attempt.diagnosis.cause
    return f"{note}: {t(f'mistake.{cause}')}." if cause else f"{note}."


def review_summary(t: Translator, replay: Replay) -> list[str]:
    own = [step for step in replay.turns if step.turn.seat == replay.seat]
    played = Counter(step.turn.move.play for step in own)
    times = (t("review.times", play=one, count=played[one]) for one in Special if played[one])
    lines = [t("review.played", count=len(own), cards=t.listing(times))] if own else []
    if made := replay.attempts:
        lines.append(t("review.tally", stars=sum(one.earned for one in made), total=len(made)))
    if hinted := sum(one.hinted for one in made):
        lines.append(t("review.with_hint", count=hinted))
    moments = frozenset(
        step.turn.number + 1
        for step in replay.turns
        if step.missed_win or step.gave_away or not all(one.right for one in step.attempts)
    )
    return [*lines, t("review.moments", turns=moments) if moments else t("review.clean")]


def hint_text(t: Translator, given: HintGiven) -> str:
    return hint_move(t, given.hint) if given.whole else hint_idea(t, given.hint)


def advice_text(t: Translator, task: TutorialTask) -> str:
    match task.advice:
        case steps.Declare(special):
            return t("tutorial.do.special", play=special)
        case steps.ChooseSuit(suit):
            return t("tutorial.do.suit", suit=suit)
        case steps.GiveAnswer(frozenset(numbers)):
            taken = (number for number in NUMBERS if number in numbers)
            return t("tutorial.do.take", cards=CardSet.of(task.turn.suits[0], taken))
        case steps.Discard(card):
            return t("tutorial.do.discard", card=card)
        case steps.Shed(cards):
            return t("tutorial.do.meld", meld=meld_name(t, cards))
    return t("tutorial.do.finish" if task.advice else "tutorial.do.result")


def puzzle_task(t: Translator, grade: int) -> str:
    melds = grade - 1
    return f"{t('puzzle.task')}\n\n{t('puzzle.grade', melds=melds) if melds else t('puzzle.plain')}"


def puzzle_verdict(t: Translator, hand: CardSet) -> str:
    if is_winning(hand):
        return t("puzzle.solved")
    suit = best_suit(hand)
    held = len(hand.in_suit(suit))
    return t("puzzle.failed", held=held, suit=suit, extra=len(hand) - held)
