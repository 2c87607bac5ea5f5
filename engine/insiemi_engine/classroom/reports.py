"""First attempts added up for each pupil and skill."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from insiemi_engine.lessons.skills import Attempt, Mistake, Skill


@dataclass(frozen=True, slots=True)
class Tally:
    right: int
    total: int
    usual_mistake: Mistake | None


@dataclass(frozen=True, slots=True)
class PupilReport:
    """A skill with no counted answer is absent from `skills`: absent is not zero."""

    name: str
    skills: Mapping[Skill, Tally]


@dataclass(frozen=True, slots=True)
class CommonMistake:
    count: int
    example: Attempt


@dataclass(frozen=True, slots=True)
class Report:
    class_name: str
    pupils: tuple[PupilReport, ...]
    skills: Mapping[Skill, Tally]
    commonest: tuple[CommonMistake, ...]


def build_report(class_name: str, pupils: Sequence[tuple[str, Sequence[Attempt]]]) -> Report:
    everyone = [attempt for _, attempts in pupils for attempt in attempts]
    return Report(
        class_name,
        tuple(PupilReport(name, tallies(attempts)) for name, attempts in pupils),
        tallies(everyone),
        commonest_mistakes(everyone),
    )


def tallies(attempts: Iterable[Attempt]) -> dict[Skill, Tally]:
    """Hinted answers don't count."""
    counted = [attempt for attempt in attempts if not attempt.hinted]
    return {
        skill: _tally(mistakes)
        for skill in Skill
        if (mistakes := [attempt.mistake for attempt in counted if attempt.skill is skill])
    }


def commonest_mistakes(attempts: Iterable[Attempt]) -> tuple[CommonMistake, ...]:
    """The three most frequent, each with the example that makes the fullest diagram."""
    wrong = [attempt for attempt in attempts if attempt.mistake and not attempt.hinted]
    counts = Counter(attempt.mistake for attempt in wrong)
    ranked = sorted(counts, key=lambda mistake: (mistake is Mistake.OTHER, -counts[mistake]))
    return tuple(
        CommonMistake(
            counts[mistake], max((one for one in wrong if one.mistake is mistake), key=_regions)
        )
        for mistake in ranked[:3]
    )


def _tally(mistakes: list[Mistake | None]) -> Tally:
    usual = Counter(filter(None, mistakes)).most_common(1)
    return Tally(mistakes.count(None), len(mistakes), usual[0][0] if usual else None)


def _regions(attempt: Attempt) -> int:
    left, right = attempt.left, attempt.right
    return sum(map(bool, (left - right, left & right, right - left)))
