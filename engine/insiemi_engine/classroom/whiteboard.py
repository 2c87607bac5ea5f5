"""The question that the teacher has put to a whole class at once. It is never stored."""

from dataclasses import dataclass, field

from insiemi_engine.classroom.lesson import Lesson
from insiemi_engine.errors import Refusal
from insiemi_engine.learning.exercises.syllabus import Asked
from insiemi_engine.learning.exercises.ways import Answer
from insiemi_engine.lobby import Lobby, Visitor
from insiemi_engine.storage.models import Stage


@dataclass(eq=False, slots=True)
class Poll:
    """`answers` are by pupil id, so each counts once. They can be changed while it is `open`."""

    asked: Asked
    answers: dict[str, Answer] = field(default_factory=dict)
    open: bool = True

    def answer(self, pupil_id: str, answer: Answer) -> None:
        if not self.open:
            raise Refusal("too_late")
        if not self.asked.exercise.way.admits(answer):
            raise Refusal("not_a_choice")
        self.answers[pupil_id] = answer


def has_moved_on(lesson: Lesson) -> bool:
    """A question holds the class in a pause, so whatever ends the pause ends the question."""
    return not lesson.state.paused or lesson.state.stage is Stage.ENDED


class Whiteboard:
    def __init__(self, lobby: Lobby) -> None:
        self.lobby = lobby
        # By the id of the lesson.
        self.polls: dict[str, Poll] = {}
        self._paused: dict[str, Lesson] = {}

    def poll_for(self, visitor: Visitor) -> Poll | None:
        self.drop_lapsed()
        return self.polls.get(visitor.lesson_id or "")

    def put(self, lesson: Lesson, asked: Asked) -> Poll:
        """In a lesson that has been paused, in place of any earlier poll."""
        self._drop(lesson.state.id)
        self.polls[lesson.state.id] = poll = Poll(asked)
        self._paused[lesson.state.id] = lesson
        self._tell(lesson)
        return poll

    def set_open(self, lesson: Lesson, is_open: bool) -> None:
        if (poll := self.polls.get(lesson.state.id)) and poll.open != is_open:
            poll.open = is_open
            self._tell(lesson)

    def withdraw(self, lesson: Lesson) -> None:
        self._drop(lesson.state.id)
        self._tell(lesson)

    def drop_lapsed(self) -> None:
        """The pupils need no telling: they are told of every change to their lesson."""
        for lesson in [one for one in self._paused.values() if has_moved_on(one)]:
            self._drop(lesson.state.id)

    def _drop(self, lesson_id: str) -> None:
        self._paused.pop(lesson_id, None)
        if poll := self.polls.pop(lesson_id, None):
            poll.open = False
            poll.answers.clear()

    def _tell(self, lesson: Lesson) -> None:
        for visitor in list(self.lobby.visitors):
            if visitor.lesson_id == lesson.state.id:
                visitor.changed()
