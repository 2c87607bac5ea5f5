"""First attempts added up for each pupil and skill."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from sqlite3 import Connection

from insiemi_engine.learning.diagnosis import Attempt
from insiemi_engine.learning.skills import Mistake, Skill
from insiemi_engine.storage import attempts
from insiemi_engine.storage.models import SchoolClass


@dataclass(frozen=True, slots=True)
class Tally:
    right: int
    total: int
    usual_mistake: Mistake | None

    @property
    def weak(self) -> bool:
        """Half right, or fewer."""
        return 2 * self.right <= self.total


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


def class_report(db: Connection, school_class: SchoolClass, lesson: str | None = None) -> Report:
    made = attempts.of_class(db, school_class.id, lesson)
    everyone = [attempt for own in made.values() for attempt in own]
    return Report(
        school_class.name,
        tuple(PupilReport(one.name, tallies(made.get(one.id, ()))) for one in school_class.pupils),
        tallies(everyone),
        commonest_mistakes(everyone),
    )


def tallies(made: Iterable[Attempt]) -> dict[Skill, Tally]:
    """Hinted answers don't count."""
    counted = [attempt for attempt in made if not attempt.hinted]
    return {
        skill: _tally(mistakes)
        for skill in Skill
        if (mistakes := [attempt.mistake for attempt in counted if attempt.question.skill is skill])
    }


def commonest_mistakes(made: Iterable[Attempt]) -> tuple[CommonMistake, ...]:
    """The three most frequent, each with the example that makes the fullest diagram."""
    wrong = [attempt for attempt in made if attempt.mistake and not attempt.hinted]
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
    left, right = attempt.question.sets
    return sum(map(bool, (left - right, left & right, right - left)))
