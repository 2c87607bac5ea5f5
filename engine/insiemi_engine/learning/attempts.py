"""A first answer, as it is kept."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from insiemi_engine.learning.exercises.diagnosis import Diagnosis, diagnose
from insiemi_engine.learning.exercises.syllabus import Asked
from insiemi_engine.learning.exercises.ways import Answer


@dataclass(frozen=True, slots=True)
class Attempt:
    """`hinted` is when help came before it. `turn` is set for an answer in a game, and `quiz` is
    the seed of the closing questions that it belongs to.
    """

    asked: Asked
    answer: Answer
    diagnosis: Diagnosis
    hinted: bool = False
    turn: int | None = None
    quiz: int | None = None

    @classmethod
    def of(cls, asked: Asked, answer: Answer, *, hinted: bool = False) -> "Attempt":
        return cls(asked, answer, diagnose(asked.exercise, answer), hinted)

    @property
    def right(self) -> bool:
        return self.diagnosis.right

    @property
    def earned(self) -> bool:
        """Right, and with no help: what a star and mastery count."""
        return self.right and not self.hinted


# Stores an attempt, and says whether it has won a star.
Recorder = Callable[[Attempt], Awaitable[bool]]
