"""What a topic is made of."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from random import Random

from insiemi_engine.learning.exercises.model import Exercise, Question

# A first meeting, scuola media, superiori.
LEVELS = (1, 2, 3)
DEFAULT_LEVEL = 2
# The level of a question that cards in play have raised.
IN_PLAY = 0


class Topic(StrEnum):
    """In the order of teaching. The values are stored in databases, and name the topics' files."""

    DEFINITION = "definition"
    MEMBERSHIP = "membership"
    REPRESENTATION = "representation"
    EMPTY = "empty"
    COUNTING = "counting"
    SUBSET = "subset"
    UNION = "union"
    INTERSECTION = "intersection"
    DIFFERENCE = "difference"
    COMPLEMENT = "complement"
    PARTITION = "partition"
    PRODUCT = "product"
    POWERSET = "powerset"
    EXPRESSIONS = "expressions"
    PROBLEMS = "problems"


@dataclass(frozen=True, slots=True)
class Kind:
    """`draw` takes the level, and gives None for a degenerate draw, which is then made again.

    It is asked only once the topics that it `needs` have been taught.
    """

    draw: Callable[[int, Random], Question | None]
    levels: tuple[int, ...] = LEVELS
    needs: tuple[Topic, ...] = ()

    def question(self, level: int, random: Random) -> Question:
        while (drawn := self.draw(level, random)) is None:
            pass
        return drawn


@dataclass(frozen=True, slots=True, kw_only=True)
class Syllabus:
    """Practice waits for the topics that this one comes `after`, and looks for its `mistakes`.

    `example` is worked out beneath the explanation.
    """

    after: tuple[Topic, ...] = ()
    mistakes: tuple[str, ...]
    example: Question
    kinds: tuple[Kind, ...]


@dataclass(frozen=True, slots=True)
class Asked:
    topic: Topic
    level: int
    question: Question

    @property
    def exercise(self) -> Exercise:
        return self.question.exercise
