"""A lesson in progress, and what a pupil knows of it."""

from collections import deque
from dataclasses import dataclass, field

from insiemi_engine.classroom.table_plans import Plan
from insiemi_engine.classroom.tournaments.views import OwnStanding
from insiemi_engine.errors import Refusal
from insiemi_engine.learning.attempts import Attempt
from insiemi_engine.learning.closing import quiz, quiz_length
from insiemi_engine.learning.exercises.syllabus import Asked
from insiemi_engine.rules import SpecialDeck
from insiemi_engine.storage.models import LessonState, Pupil, Stage

MESSAGES_KEPT = 3


@dataclass(frozen=True, slots=True)
class Message:
    """From the teacher to the class. They are numbered from 1 in each lesson, and not stored."""

    number: int
    text: str


@dataclass(slots=True)
class Lesson:
    """`attempts` are this lesson's, and `read` the last message that was read, by pupil id.

    `present` are those whose attendance is stored. `pause_note` is what the teacher has said
    since the pause began. `plan` is the seating that the teacher arranged by hand. `took_part`
    are newcomers who are to stay in the class, until `state` says so.
    """

    state: LessonState
    running_since: float
    attempts: dict[str, list[Attempt]] = field(default_factory=dict)
    messages: deque[Message] = field(default_factory=lambda: deque(maxlen=MESSAGES_KEPT))
    read: dict[str, int] = field(default_factory=dict)
    present: set[str] = field(default_factory=set)
    took_part: set[str] = field(default_factory=set)
    pause_note: str = ""
    plan: Plan = ()
    ended_at: float | None = None
    _quizzes: dict[tuple[int, str], list[Asked]] = field(default_factory=dict)

    @property
    def is_over(self) -> bool:
        return self.state.stage is Stage.ENDED

    def check_running(self) -> None:
        """A console may have been left on it, while its class has begun another."""
        if self.is_over:
            raise Refusal("lesson_over")

    def quiz_left(self, pupil: Pupil) -> list[Asked]:
        key = self.state.quiz_seed, pupil.id
        if key not in self._quizzes:
            self._quizzes[key] = quiz(self.state.quiz_programme, *key)
        return self._quizzes[key][self.quiz_done(pupil.id) : quiz_length(pupil.adjustments)]

    def quiz_done(self, pupil_id: str) -> int:
        return sum(one.quiz == self.state.quiz_seed for one in self.attempts.get(pupil_id, ()))


@dataclass(frozen=True, slots=True)
class LessonView:
    """`code` is given only to a walk-in pupil, who has no slip."""

    class_name: str
    stage: Stage
    paused: bool
    quiz_left: tuple[Asked, ...]
    code: str | None
    quiz_seed: int
    cards_in_sight: bool
    specials: SpecialDeck
    tournament: OwnStanding | None = None
