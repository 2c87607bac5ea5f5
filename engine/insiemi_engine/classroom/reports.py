"""First attempts added up for each pupil, skill and lesson."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from sqlite3 import Connection

from insiemi_engine.learning.diagnosis import Attempt
from insiemi_engine.learning.skills import Mistake, Skill
from insiemi_engine.storage import attempts, history
from insiemi_engine.storage.attempts import PupilAttempt
from insiemi_engine.storage.history import EVER, HeldLesson, Span
from insiemi_engine.storage.models import Pupil, SchoolClass


@dataclass(frozen=True, slots=True)
class Tally:
    right: int
    total: int
    usual_mistake: Mistake | None

    @property
    def weak(self) -> bool:
        """Half right, or fewer."""
        return 2 * self.right <= self.total

    @property
    def percent(self) -> float:
        return 100 * self.right / self.total


@dataclass(frozen=True, slots=True)
class PupilReport:
    """A skill with no counted answer is missing from `skills`: missing is not zero.

    `hinted` counts the answers given after a hint. `trend` has a tally, or None, for each lesson
    of the report.
    """

    name: str
    skills: Mapping[Skill, Tally]
    hinted: Mapping[Skill, int]
    attended: int
    trend: tuple[Tally | None, ...]

    @property
    def hints(self) -> int:
        return sum(self.hinted.values())


@dataclass(frozen=True, slots=True)
class LessonReport:
    started_at: float
    present: int
    tally: Tally | None


@dataclass(frozen=True, slots=True)
class CommonMistake:
    count: int
    example: Attempt


@dataclass(frozen=True, slots=True)
class Report:
    class_name: str
    span: Span
    pupils: tuple[PupilReport, ...]
    lessons: tuple[LessonReport, ...]
    skills: Mapping[Skill, Tally]
    commonest: tuple[CommonMistake, ...]

    @property
    def skills_met(self) -> list[Skill]:
        """Those that someone has answered on, with a hint or without."""
        hinted = {skill for pupil in self.pupils for skill in pupil.hinted}
        return [skill for skill in Skill if skill in self.skills or skill in hinted]


def class_report(db: Connection, school_class: SchoolClass, span: Span = EVER) -> Report:
    held = [
        lesson
        for lesson in history.of_class(db, school_class.id)
        if span.holds(lesson.id, lesson.started_at)
    ]
    answers = attempts.of_class(db, school_class.id, span)
    by_pupil = _grouped(answers, lambda answer: answer.pupil)
    by_lesson = _grouped(answers, lambda answer: answer.lesson)
    return Report(
        school_class.name,
        span,
        tuple(_pupil_report(pupil, by_pupil[pupil.id], held) for pupil in school_class.pupils),
        tuple(
            LessonReport(lesson.started_at, len(lesson.present), _overall(by_lesson[lesson.id]))
            for lesson in held
        ),
        tallies(answer.attempt for answer in answers),
        commonest_mistakes(answer.attempt for answer in answers),
    )


def _pupil_report(pupil: Pupil, answers: list[PupilAttempt], held: list[HeldLesson]) -> PupilReport:
    made = [answer.attempt for answer in answers]
    by_lesson = _grouped(answers, lambda answer: answer.lesson)
    return PupilReport(
        pupil.name,
        tallies(made),
        Counter(attempt.question.skill for attempt in made if attempt.hinted),
        sum(pupil.id in lesson.present for lesson in held),
        tuple(_overall(by_lesson[lesson.id]) for lesson in held),
    )


def _grouped(
    answers: list[PupilAttempt], key: Callable[[PupilAttempt], str | None]
) -> defaultdict[str | None, list[PupilAttempt]]:
    groups = defaultdict(list)
    for answer in answers:
        groups[key(answer)].append(answer)
    return groups


def _overall(answers: list[PupilAttempt]) -> Tally | None:
    mistakes = [answer.attempt.mistake for answer in answers if not answer.attempt.hinted]
    return _tally(mistakes) if mistakes else None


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
