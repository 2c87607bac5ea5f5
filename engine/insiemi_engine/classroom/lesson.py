"""A lesson in progress, and what a pupil knows of it."""

from collections import deque
from dataclasses import dataclass, field

from insiemi_engine.classroom.table_plans import Plan
from insiemi_engine.learning.diagnosis import Attempt
from insiemi_engine.learning.practice import quiz
from insiemi_engine.learning.questions import Question
from insiemi_engine.rules import SpecialDeck
from insiemi_engine.storage.models import LessonState, Stage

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
    since the pause began. `plan` is the seating that the teacher arranged by hand.
    """

    state: LessonState
    running_since: float
    attempts: dict[str, list[Attempt]] = field(default_factory=dict)
    messages: deque[Message] = field(default_factory=lambda: deque(maxlen=MESSAGES_KEPT))
    read: dict[str, int] = field(default_factory=dict)
    present: set[str] = field(default_factory=set)
    pause_note: str = ""
    plan: Plan = ()
    ended_at: float | None = None
    _quizzes: dict[tuple[int, str], list[Question]] = field(default_factory=dict)

    def quiz_left(self, pupil_id: str) -> list[Question]:
        key = self.state.quiz_seed, pupil_id
        if key not in self._quizzes:
            self._quizzes[key] = quiz(*key)
        answered = {attempt.question for attempt in self.attempts.get(pupil_id, ())}
        return [question for question in self._quizzes[key] if question not in answered]


@dataclass(frozen=True, slots=True)
class LessonView:
    """`code` is given only to a walk-in pupil, who has no slip."""

    class_name: str
    stage: Stage
    paused: bool
    quiz_left: tuple[Question, ...]
    code: str | None
    quiz_seed: int
    cards_in_sight: bool
    specials: SpecialDeck
