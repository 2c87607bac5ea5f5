"""What a good teacher says to an answer: a nudge, then the reason, then the worked answer.

Each line is true of the answer that it is said to. A cause is named only if no other fits.
"""

from collections.abc import Iterator
from typing import NamedTuple

from insiemi_engine.learning.attempts import Attempt
from insiemi_engine.learning.exercises import ways
from insiemi_engine.learning.exercises.diagnosis import sprung
from insiemi_engine.learning.exercises.model import Exercise
from insiemi_engine.learning.exercises.phrases import Phrase, say
from insiemi_engine.learning.exercises.ways import Answer, as_mapping
from insiemi_engine.learning.tries import Verdict
from insiemi_engine.sets.values import EMPTY, Set
from insiemi_text.exercises import answer_text, asked_lines, zones_named
from insiemi_text.translator import Translator


class WrongParts(NamedTuple):
    """What is in an answer and should not be, and what it lacks. A placing lacks nothing."""

    extra: Set = EMPTY
    missing: Set = EMPTY


class MistakeStory(NamedTuple):
    """The question, what someone answered, and the worked answer."""

    asked: list[str]
    given: str
    worked: str

    @property
    def letters(self) -> int:
        return sum(map(len, (*self.asked, self.given, self.worked)))


def verdict_title(t: Translator, verdict: Verdict) -> str:
    stage = "right" if verdict.right else "final" if verdict.final else verdict.misses
    return t(f"explain.title.{stage}") + " ★" * verdict.star


def explanation(t: Translator, verdict: Verdict) -> list[str]:
    exercise, way = verdict.exercise, verdict.exercise.way
    lines = [t.show(one) for one in explanation_phrases(verdict)]
    if verdict.right or isinstance(way, ways.OnDiagram):
        return lines
    yours = t("explain.yours", answer=answer_text(t, way, verdict.answer))
    if verdict.final and not isinstance(way, ways.Pick):
        yours += " " + t("explain.solution", answer=exercise.solution)
    return [yours, *lines]


def explanation_phrases(verdict: Verdict) -> list[Phrase]:
    exercise, answer, misses = verdict.exercise, verdict.answer, verdict.misses
    if verdict.right:
        return list(exercise.worked)
    traps = sprung(exercise, answer)
    cause = [traps[0].why] if len({trap.mistake for trap in traps}) == 1 else []
    if verdict.final:
        return list(
            dict.fromkeys([*cause, *_all_that_is_wrong(exercise, answer), *exercise.worked])
        )
    pointed = list(_pointers(exercise, answer, misses, explained=bool(cause)))
    hint = exercise.hints[min(misses, len(exercise.hints)) - 1]
    return list(
        dict.fromkeys([*cause, *pointed, *([] if cause and (pointed or misses == 1) else [hint])])
    )


def mistake_story(t: Translator, attempt: Attempt) -> MistakeStory:
    """For the whole class. Two options go without saying: they are yes and no, or the like."""
    exercise = attempt.asked.exercise
    asked, way = asked_lines(t, exercise), exercise.way
    if isinstance(way, ways.Choose) and len(way.options) > 2:
        asked.append(" · ".join(map(t.show, way.options)))
    given = t("report.someone", answer=answer_text(t, way, attempt.answer))
    return MistakeStory(asked, given, " ".join(map(t.show, exercise.worked)))


def wrong_parts(exercise: Exercise, answer: Answer) -> WrongParts:
    solution = exercise.solution
    if isinstance(exercise.way, ways.Place | ways.Fill):
        given, right = as_mapping(answer), as_mapping(solution)
        return WrongParts(frozenset(key for key in right if given[key] != right[key]))
    if isinstance(exercise.way, ways.Choose | ways.Count):
        return WrongParts()
    assert isinstance(answer, frozenset) and isinstance(solution, frozenset)
    return WrongParts(answer - solution, solution - answer)


def _pointers(
    exercise: Exercise, answer: Answer, misses: int, *, explained: bool
) -> Iterator[Phrase]:
    """At first only about what the pupil put down, so that the solution is still theirs to find."""
    way, (extra, missing) = exercise.way, wrong_parts(exercise, answer)
    if isinstance(way, ways.Choose | ways.Count):
        yield from (why for part, why in exercise.reasons if part == answer)
        return
    if isinstance(way, ways.Place):
        yield say("explain.count_misplaced", count=len(extra))
    elif isinstance(way, ways.Fill):
        yield say("explain.count_miscounted", count=len(extra))
    if extra and (misses > 1 or isinstance(way, ways.Pick | ways.Shade)):
        yield from _reason_for_one(exercise, extra, otherwise=say("explain.extra", parts=extra))
    elif missing and misses > 1:
        yield from _reason_for_one(exercise, missing)
    elif missing and not explained:
        yield say("explain.some_missing" if answer else "explain.not_nothing")
    if missing and misses > 1 and isinstance(way, ways.Pick):
        yield say("explain.count_missing", count=len(missing))


def _reason_for_one(
    exercise: Exercise, parts: Set, otherwise: Phrase | None = None
) -> Iterator[Phrase]:
    otherwise = otherwise if isinstance(exercise.way, ways.Pick) else None
    if reason := next((why for part, why in exercise.reasons if part in parts), otherwise):
        yield reason


def _all_that_is_wrong(exercise: Exercise, answer: Answer) -> Iterator[Phrase]:
    extra, missing = wrong_parts(exercise, answer)
    match exercise.way:
        case ways.Pick():
            told = ("explain.missing", missing), ("explain.extra", extra)
            yield from (say(key, parts=parts) for key, parts in told if parts)
        case ways.Shade(names):
            told = ("explain.zones_missing", missing), ("explain.zones_extra", extra)
            yield from (say(key, zones=zones_named(parts, names)) for key, parts in told if parts)
        case ways.Place():
            yield say("explain.misplaced", parts=extra)
        case ways.Fill(names):
            yield say("explain.miscounted", zones=zones_named(extra, names))
