"""From answers to points, and from points to a mark out of ten."""

from dataclasses import dataclass
from fractions import Fraction
from math import floor

from insiemi_engine.errors import Refusal
from insiemi_engine.learning.exercises import ways
from insiemi_engine.learning.exercises.model import Exercise
from insiemi_engine.learning.exercises.ways import Answer, as_mapping

POINTS = range(1, 11)
LOWEST_MARK, PASS_MARK, TOP_MARK = 1, 6, 10
FLOORS = range(LOWEST_MARK, PASS_MARK)
PASS_PERCENTS = range(30, 85, 5)
# How many marks there are from one whole mark to the next.
STEPS = (1, 2, 4)
_QUARTERS = 4


@dataclass(frozen=True, slots=True)
class Credit:
    """An answer has `right` of the solution's `parts`, and `extra` ones that each cancel one."""

    right: int
    parts: int = 1
    extra: int = 0

    def of(self, points: int) -> float:
        """Rounded down to a quarter, so that only the solution has them all."""
        return _QUARTERS * points * max(0, self.right - self.extra) // self.parts / _QUARTERS


def usual_points(way: ways.Way) -> int:
    """A choice can be guessed, and a diagram to fill is the longest work."""
    return (
        1 if isinstance(way, ways.Choose) else 3 if isinstance(way, ways.Place | ways.Fill) else 2
    )


def credit(exercise: Exercise, answer: "Answer | None") -> Credit:
    """Parts are the elements listed or placed, or the regions shaded or counted."""
    way, solution = exercise.way, exercise.solution
    if answer is None:
        return Credit(0)
    if isinstance(way, ways.Place | ways.Fill):
        given, right = as_mapping(answer), as_mapping(solution)
        return Credit(sum(given[one] == right[one] for one in right), len(right))
    if isinstance(way, ways.Pick | ways.Shade) and solution:
        assert isinstance(answer, frozenset) and isinstance(solution, frozenset)
        return Credit(len(answer & solution), len(solution), len(answer - solution))
    return Credit(int(answer == solution))


@dataclass(frozen=True, slots=True)
class Scale:
    """Two straight lines: from `floor` with no points to 6 at `pass_percent`, and on to 10.

    Field names are the stored format.
    """

    floor: int = 4
    pass_percent: int = 60
    steps: int = 2

    def __post_init__(self) -> None:
        if self.floor not in FLOORS or self.pass_percent not in PASS_PERCENTS:
            raise Refusal("bad_request")
        if self.steps not in STEPS:
            raise Refusal("bad_request")

    def mark(self, earned: float, points: int) -> float:
        """To the nearest step, and upwards from half way; but no rounding makes a pass."""
        percent, passing = Fraction(earned) * 100 / points, self.pass_percent
        if percent < passing:
            exact = self.floor + (PASS_MARK - self.floor) * percent / passing
        else:
            exact = PASS_MARK + (TOP_MARK - PASS_MARK) * (percent - passing) / (100 - passing)
        steps = floor(exact * self.steps + Fraction(1, 2))
        if percent < passing:
            steps = min(steps, PASS_MARK * self.steps - 1)
        return steps / self.steps

    def thresholds(self, points: int) -> dict[float, float]:
        """For each mark that can be had, the fewest points that earn it."""
        found: dict[float, float] = {}
        for quarters in range(points * _QUARTERS + 1):
            found.setdefault(self.mark(quarters / _QUARTERS, points), quarters / _QUARTERS)
        return found


@dataclass(frozen=True, slots=True)
class MarkedAnswer:
    """`awarded` are points that the teacher has given in place of those worked out."""

    exercise: Exercise
    points: int
    answer: "Answer | None"
    awarded: float | None = None

    @property
    def credit(self) -> Credit:
        return credit(self.exercise, self.answer)

    @property
    def earned(self) -> float:
        return self.credit.of(self.points) if self.awarded is None else self.awarded


@dataclass(frozen=True, slots=True)
class MarkedPaper:
    """`given_mark` is the teacher's, in place of the scale's."""

    answers: tuple[MarkedAnswer, ...]
    scale: Scale
    given_mark: float | None = None

    @property
    def points(self) -> int:
        return sum(one.points for one in self.answers)

    @property
    def earned(self) -> float:
        return sum(one.earned for one in self.answers)

    @property
    def scale_mark(self) -> float:
        return self.scale.mark(self.earned, self.points)

    @property
    def mark(self) -> float:
        return self.scale_mark if self.given_mark is None else self.given_mark
