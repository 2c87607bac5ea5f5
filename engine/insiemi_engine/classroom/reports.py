"""First attempts added up for each pupil. The class's figures count pupils, never answers."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from sqlite3 import Connection

from insiemi_engine.errors import Refusal
from insiemi_engine.learning.attempts import Attempt
from insiemi_engine.learning.exercises.diagnosis import Evidence
from insiemi_engine.learning.exercises.syllabus import Topic
from insiemi_engine.learning.mastery import Standing, last_marks, standing_of
from insiemi_engine.storage import attempts, history
from insiemi_engine.storage.attempts import LessonAttempt
from insiemi_engine.storage.history import EVER, HeldLesson, Span
from insiemi_engine.storage.models import Pupil, SchoolClass

MISTAKES_SHOWN = 3
# One pupil's mistake is not the class's, and they would know themselves on the projector.
PUPILS_TO_SHOW = 2


@dataclass(frozen=True, slots=True)
class Tally:
    """`hinted` answers came after help. They count in `total` only if they were wrong."""

    right: int
    total: int
    hinted: int

    @property
    def weak(self) -> bool:
        """Half right, or fewer."""
        return 2 * self.right <= self.total

    @property
    def percent(self) -> float:
        return 100 * self.right / self.total if self.total else 0


@dataclass(frozen=True, slots=True)
class TopicResult:
    """`marks` are those of the last answers, which mastery goes by."""

    tally: Tally
    marks: tuple[bool, ...]
    usual_mistake: str | None

    @property
    def standing(self) -> Standing:
        return standing_of(self.marks)


@dataclass(frozen=True, slots=True)
class PupilReport:
    """A topic with no answer is missing from `topics`: missing is not zero.

    `trend` has a tally, or None, for each lesson of the report.
    """

    id: str
    name: str
    topics: Mapping[Topic, TopicResult]
    attended: int
    trend: tuple[Tally | None, ...]

    @property
    def hints(self) -> int:
        return sum(one.tally.hinted for one in self.topics.values())

    @property
    def usual_mistakes(self) -> dict[Topic, str]:
        return {topic: one.usual_mistake for topic, one in self.topics.items() if one.usual_mistake}

    def standing_in(self, topic: Topic) -> Standing:
        return self.topics[topic].standing if topic in self.topics else Standing.NEW


@dataclass(frozen=True, slots=True)
class ClassTopic:
    """The pupils at each standing, and how many of them have each usual mistake."""

    standings: Counter[Standing]
    usual_mistakes: Counter[str]


@dataclass(frozen=True, slots=True)
class LessonReport:
    """Of the pupils who `answered`, those `doing_well` were right more than half the time."""

    started_at: float
    present: int
    answered: int
    doing_well: int


@dataclass(frozen=True, slots=True)
class CommonMistake:
    mistake: str
    pupils: int
    example: Attempt


@dataclass(frozen=True, slots=True)
class Report:
    """`topics` are those answered on, in the unit's order; with no span, the ticked ones too."""

    class_name: str
    span: Span
    pupils: tuple[PupilReport, ...]
    lessons: tuple[LessonReport, ...]
    topics: Mapping[Topic, ClassTopic]
    commonest: tuple[CommonMistake, ...]

    def of_pupil(self, pupil_id: str) -> PupilReport:
        for pupil in self.pupils:
            if pupil.id == pupil_id:
                return pupil
        raise Refusal("no_such_pupil")


def class_report(db: Connection, school_class: SchoolClass, span: Span = EVER) -> Report:
    held = [
        lesson
        for lesson in history.of_class(db, school_class.id)
        if span.holds(lesson.id, lesson.started_at)
    ]
    pupils, examples = [], []
    for pupil in school_class.pupils:  # One at a time: a class's year is too much to hold.
        answers = attempts.of_pupil(db, pupil.id, span)
        pupils.append(_pupil_report(pupil, answers, held))
        examples.append(_examples_of([answer.attempt for answer in answers]))
    ticked = school_class.programme.ticked if span == EVER else ()
    met = {*ticked, *(topic for one in pupils for topic in one.topics)}
    return Report(
        school_class.name,
        span,
        tuple(pupils),
        tuple(_lesson_report(one, [p.trend[at] for p in pupils]) for at, one in enumerate(held)),
        {topic: _class_topic(topic, pupils) for topic in Topic if topic in met},
        _commonest(examples),
    )


def topic_results(made: Iterable[Attempt]) -> dict[Topic, TopicResult]:
    """Of one pupil, from their answers in the order given."""
    by_topic: defaultdict[Topic, list[Attempt]] = defaultdict(list)
    for attempt in made:
        by_topic[attempt.asked.topic].append(attempt)
    return {
        topic: TopicResult(
            _tally(own), last_marks(own), Evidence(one.diagnosis for one in own).usual
        )
        for topic in Topic
        if (own := by_topic.get(topic))
    }


def commonest_mistakes(by_pupil: Iterable[Sequence[Attempt]]) -> tuple[CommonMistake, ...]:
    """Those that the most pupils made, each with its plainest example."""
    return _commonest(map(_examples_of, by_pupil))


def _examples_of(made: Sequence[Attempt]) -> dict[str, Attempt]:
    """One pupil's plainest example of each of their mistakes."""
    return {
        mistake: min((one for one in made if mistake in one.diagnosis.suspects), key=_obscurity)
        for mistake in _mistakes_of(made)
    }


def _commonest(by_pupil: Iterable[Mapping[str, Attempt]]) -> tuple[CommonMistake, ...]:
    examples: defaultdict[str, list[Attempt]] = defaultdict(list)
    for own in by_pupil:
        for mistake, example in own.items():
            examples[mistake].append(example)
    shared = (one for one in examples if len(examples[one]) >= PUPILS_TO_SHOW)
    ranked = sorted(shared, key=lambda mistake: (-len(examples[mistake]), mistake))
    return tuple(
        CommonMistake(one, len(examples[one]), min(examples[one], key=_obscurity))
        for one in ranked[:MISTAKES_SHOWN]
    )


def _mistakes_of(made: Sequence[Attempt]) -> set[str]:
    """A pupil's usual ones; and, on topics that those do not explain, any that an answer singles
    out and that fits most of those that test it. So slips and junk count for little.
    """
    evidence = Evidence(one.diagnosis for one in made)
    by_topic = (one.usual_mistake for one in topic_results(made).values())
    usual = set(filter(None, (evidence.usual, *by_topic)))
    explained = {one.asked.topic for one in made if one.diagnosis.suspects & usual}
    causes = (one.diagnosis.cause for one in made if one.asked.topic not in explained)
    return usual | {cause for cause in causes if cause and evidence.lead(cause) > 0}


def _obscurity(example: Attempt) -> tuple[int, int]:
    return len(example.diagnosis.suspects), example.asked.level


def _pupil_report(
    pupil: Pupil, answers: list[LessonAttempt], held: list[HeldLesson]
) -> PupilReport:
    by_lesson: defaultdict[str | None, list[Attempt]] = defaultdict(list)
    for answer in answers:
        by_lesson[answer.lesson].append(answer.attempt)
    return PupilReport(
        pupil.id,
        pupil.name,
        topic_results(answer.attempt for answer in answers),
        sum(pupil.id in lesson.present for lesson in held),
        tuple(_tally(by_lesson[one.id]) if one.id in by_lesson else None for one in held),
    )


def _lesson_report(lesson: HeldLesson, tallies: list[Tally | None]) -> LessonReport:
    answered = [tally for tally in tallies if tally and tally.total]
    doing_well = sum(not tally.weak for tally in answered)
    return LessonReport(lesson.started_at, len(lesson.present), len(answered), doing_well)


def _class_topic(topic: Topic, pupils: Sequence[PupilReport]) -> ClassTopic:
    return ClassTopic(
        Counter(one.standing_in(topic) for one in pupils),
        Counter(filter(None, (one.usual_mistakes.get(topic) for one in pupils))),
    )


def _tally(made: Sequence[Attempt]) -> Tally:
    right, wrong = sum(one.earned for one in made), sum(not one.right for one in made)
    return Tally(right, right + wrong, sum(one.hinted for one in made))
