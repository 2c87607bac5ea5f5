"""Assignments and tests, as they are kept. Field names and enum values are the stored format."""

import time
from dataclasses import dataclass, field
from enum import StrEnum

from insiemi_engine.learning.exercises.syllabus import DEFAULT_LEVEL, Asked, Topic
from insiemi_engine.learning.exercises.ways import Answer
from insiemi_engine.learning.marking import MarkedAnswer, Scale
from insiemi_engine.learning.papers import Slot
from insiemi_engine.learning.tries import Verdict


class WorkKind(StrEnum):
    ASSIGNMENT = "assignment"
    # An assignment on each pupil's own weak topics.
    CATCH_UP = "catch_up"
    TEST = "test"
    PAPER_TEST = "paper_test"

    @property
    def marked(self) -> bool:
        return self in (WorkKind.TEST, WorkKind.PAPER_TEST)


def day_of(date: float) -> str:
    """In the school's time zone, and in the form that sorts: 2027-01-31."""
    return time.strftime("%Y-%m-%d", time.localtime(date))


@dataclass(frozen=True, slots=True)
class Terms:
    """What the teacher has chosen. `opens` and `due` are days, both included, or empty.

    `count` leaves out the teacher's own questions. `versions` are those of a test on paper.
    """

    kind: WorkKind
    title: str
    topics: tuple[Topic, ...] = ()
    level: int = DEFAULT_LEVEL
    count: int = 0
    opens: str = ""
    due: str = ""
    minutes: int | None = None
    versions: int = 2
    scale: Scale = field(default_factory=Scale)


@dataclass(frozen=True, slots=True)
class Work:
    """It is a draft until some pupil has a sitting."""

    id: str
    class_id: str
    terms: Terms
    slots: tuple[Slot, ...]
    made_at: float


class Progress(StrEnum):
    DUE = "due"
    STARTED = "started"
    HANDED_IN = "handed_in"
    # The last two are what closing the work makes of the first three.
    CLOSED = "closed"
    ABSENT = "absent"
    ON_PAPER = "on_paper"

    @property
    def unfinished(self) -> bool:
        return self in (Progress.DUE, Progress.STARTED)

    @property
    def open(self) -> bool:
        return self.unfinished or self is Progress.HANDED_IN


@dataclass(frozen=True, slots=True)
class Sitting:
    """One pupil's part in a work. `minutes` and `questions` are theirs, with any adjustment.

    `breaks` counts the times that their connection went in a test. `mark` is one that the teacher
    has typed, and `version` counts from 0.
    """

    work: str
    pupil: str
    progress: Progress
    questions: int
    done: int = 0
    minutes: int | None = None
    seconds_used: float = 0
    breaks: int = 0
    started_at: float | None = None
    finished_at: float | None = None
    mark: float | None = None
    version: int = 0


class Outcome(StrEnum):
    """Of one question of an assignment."""

    OPEN = "open"
    AT_ONCE = "at_once"
    WITH_HELP = "with_help"
    MISSED = "missed"


@dataclass(frozen=True, slots=True)
class Item:
    """A question as one pupil has it, with their latest answer. `position` is its slot's.

    An assignment counts `misses`, and notes when they were `helped`. In a test the teacher may
    have `awarded` other points.
    """

    position: int
    asked: Asked
    points: int
    answer: "Answer | None" = None
    misses: int = 0
    helped: bool = False
    awarded: float | None = None

    @property
    def verdict(self) -> Verdict | None:
        if self.answer is None:
            return None
        return Verdict(self.asked.exercise, self.answer, self.misses)

    @property
    def outcome(self) -> Outcome:
        if not ((verdict := self.verdict) and verdict.final):
            return Outcome.OPEN
        if not verdict.right:
            return Outcome.MISSED
        return Outcome.WITH_HELP if self.helped or self.misses else Outcome.AT_ONCE

    @property
    def marked(self) -> MarkedAnswer:
        return MarkedAnswer(self.asked.exercise, self.points, self.answer, self.awarded)
