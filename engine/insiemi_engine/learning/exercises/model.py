"""A question is a few variables. Posed, it is an exercise: words, a figure and a way to answer."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar, NamedTuple, TypeVar, dataclass_transform

from insiemi_engine.learning.exercises.figures import Figure, Named
from insiemi_engine.learning.exercises.phrases import Phrase
from insiemi_engine.learning.exercises.ways import Answer, Way
from insiemi_engine.sets.expressions import Expression

_T = TypeVar("_T")
# Every class that is written to a database with an answer, by the name that it has there.
STORED: dict[str, type] = {}


@dataclass_transform(frozen_default=True)
def stored(name: str) -> Callable[[type[_T]], type[_T]]:
    """Makes a frozen dataclass. `name` and the order of the fields are the stored format."""

    def register(plain: type[_T]) -> type[_T]:
        assert name not in STORED, name
        STORED[name] = made = dataclass(frozen=True)(plain)
        return made

    return register


class Trap(NamedTuple):
    """What a pupil who holds a mistake would answer; with None, anything but the solution.

    `why` is said to whoever gave that answer. It must be true of it, and keep back the solution.
    """

    mistake: str
    answer: "Answer | None"
    why: Phrase


class Reason(NamedTuple):
    """Why one part of an answer is as it is: an element, a region, or an option that is wrong."""

    part: Answer
    why: Phrase


@dataclass(frozen=True, slots=True, kw_only=True)
class Exercise:
    """`data` are the lines above the question. `hints` are help in steps, short of the solution.

    `given` are the sets that it is about, however they are told. `expression` is set when the
    solution is its value over them. A trap that predicts the solution is ignored.
    """

    data: tuple[Phrase, ...] = ()
    figure: Figure | None = None
    ask: Phrase
    way: Way
    solution: Answer
    given: tuple[Named, ...] = ()
    expression: Expression | None = None
    traps: tuple[Trap, ...] = ()
    reasons: tuple[Reason, ...] = ()
    hints: tuple[Phrase, ...]
    worked: tuple[Phrase, ...]
    worked_figure: Figure | None = None


class Question(ABC):
    """Only its variables are stored, so what was asked outlasts any change to what draws them."""

    # False for a kind that an earlier release asked, and that shows nothing of its topic.
    shows_mastery: ClassVar[bool] = True

    @abstractmethod
    def pose(self) -> Exercise: ...

    @cached_property
    def exercise(self) -> Exercise:
        return self.pose()
