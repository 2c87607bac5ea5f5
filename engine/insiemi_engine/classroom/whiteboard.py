"""The question that the teacher has put to a whole class at once. It is never stored."""

from dataclasses import dataclass, field

from insiemi_engine.errors import Refusal
from insiemi_engine.learning.exercises.syllabus import Asked
from insiemi_engine.learning.exercises.ways import Answer
from insiemi_engine.lobby import Lobby, Visitor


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


class Whiteboard:
    def __init__(self, lobby: Lobby) -> None:
        self.lobby = lobby
        # By the id of the lesson.
        self.polls: dict[str, Poll] = {}

    def poll_for(self, visitor: Visitor) -> Poll | None:
        return self.polls.get(visitor.lesson_id or "")
