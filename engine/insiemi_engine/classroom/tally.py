"""How a class's answers fall, in a form that the whole room may see."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from insiemi_engine.learning.exercises import ways
from insiemi_engine.learning.exercises.model import Exercise
from insiemi_engine.learning.exercises.ways import Answer
from insiemi_engine.learning.show_of_hands import most_side_by_side

# With fewer answers than this, the class could tell whose each is.
FEWEST_ANSWERS = 3


class Share(NamedTuple):
    answer: Answer
    pupils: int


@dataclass(frozen=True, slots=True)
class Tally:
    """`others` gave answers that are not shown."""

    shares: tuple[Share, ...] = ()
    others: int = 0


def tally(exercise: Exercise, answers: Iterable[Answer]) -> Tally:
    """Options keep their order. Any other answer is shown only if two or more gave it."""
    way, counts = exercise.way, Counter(answers)
    if counts.total() < FEWEST_ANSWERS:
        return Tally()
    if isinstance(way, ways.Choose):
        return Tally(tuple(Share(one, counts[one]) for one in way.options))
    common = (Share(*one) for one in counts.most_common())
    shown = [one for one in common if one.pupils > 1 and _fit_to_show(way, one.answer)]
    del shown[most_side_by_side(way) :]
    return Tally(tuple(shown), counts.total() - sum(one.pupils for one in shown))


def _fit_to_show(way: ways.Way, answer: Answer) -> bool:
    """A set can be typed, and words of a pupil's own must not reach the projector."""
    if isinstance(way, ways.Pick) and isinstance(answer, frozenset):
        return answer <= set(way.offered)
    return True
