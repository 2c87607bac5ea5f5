"""Hints, the tutorial's instructions, puzzles and the review, in words."""

from insiemi_engine.classroom.reports import tallies
from insiemi_engine.learning.draft import Draft, Step
from insiemi_engine.learning.hints import Hint
from insiemi_engine.learning.puzzles import Puzzle
from insiemi_engine.learning.review import Replay, ReviewedTurn
from insiemi_engine.learning.skills import Mistake, Skill
from insiemi_engine.learning.tutorial import Chapter
from insiemi_engine.rules import CardSet, Move, Special, best_suit, is_winning
from insiemi_text.moves import meld_name, operation, outcome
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
    if move.play is Special.SUBSET:
        return t("move.name.subset", suit=move.sets[0], cards=move.take)
    return t("move.name.pair", play=move.play, first=move.sets[0], second=move.sets[1])


def solution_text(t: Translator, table: CardSet, move: Move) -> str:
    return f"{move_name(t, move)}: {outcome(t, table, move)}."


def review_notes(t: Translator, step: ReviewedTurn) -> list[str]:
    notes = []
    for attempt in step.attempts:
        asked = operation(t, attempt.question.move)
        if attempt.mistake:
            right = attempt.question.result
            note = t("review.wrong", operation=asked, result=right, answer=attempt.answer)
            known = attempt.mistake is not Mistake.OTHER
            notes.append(f"{note}: {t(f'mistake.{attempt.mistake}')}." if known else f"{note}.")
        else:
            notes.append(t("review.hinted" if attempt.hinted else "review.right", operation=asked))
    if step.missed_win:
        notes.append(t("review.missed", move=solution_text(t, step.turn.table, step.missed_win)))
    if step.gave_away:
        notes.append(t("review.gave_away", cards=step.gave_away))
    return notes


def review_summary(t: Translator, replay: Replay) -> list[str]:
    own = [step for step in replay.turns if step.turn.seat == replay.seat]
    counted = tallies(replay.attempts)
    lines = []
    for special in Special:
        skill = Skill(special.value)
        count = sum(step.turn.move.play is special for step in own)
        line = t("review.played", skill=t(f"skill.{skill}"), count=count)
        if tally := counted.get(skill):
            line += "; " + t("review.tally", right=tally.right, total=tally.total)
        lines.append(line + ".")
    moments = [
        str(step.turn.number + 1)
        for step in own
        if step.missed_win or step.gave_away or any(one.mistake for one in step.attempts)
    ]
    return [*lines, t("review.moments", turns=t.listing(moments)) if moments else t("review.clean")]


def tutorial_instruction(t: Translator, chapter: Chapter, draft: Draft) -> str:
    move = chapter.move
    match draft.step:
        case Step.SPECIAL:
            return t("tutorial.do.special", play=move.play)
        case Step.SETS:
            return t("tutorial.do.sets", suits=t.listing(t.show(s, "name") for s in move.sets))
        case Step.COLLECT:
            return t("tutorial.do.take", cards=move.take) if move.take else t("tutorial.do.result")
        case Step.DISCARD:
            return t("tutorial.do.discard", card=move.discard)
    left = [meld for meld in move.melds if meld <= draft.hand]
    return t("tutorial.do.meld", meld=meld_name(t, left[0])) if left else t("tutorial.do.finish")


def puzzle_task(t: Translator, puzzle: Puzzle) -> str:
    melds = puzzle.grade - 1
    return f"{t('puzzle.task')}\n\n{t('puzzle.grade', melds=melds) if melds else t('puzzle.plain')}"


def puzzle_verdict(t: Translator, hand: CardSet) -> str:
    useful = len(hand.in_suit(best_suit(hand)))
    if is_winning(hand):
        return t("puzzle.solved")
    return t("puzzle.failed", missing=10 - useful, extra=len(hand) - useful)
