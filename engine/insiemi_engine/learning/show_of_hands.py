"""Any exercise as a few options, for a class that answers by raising its hands."""

from random import Random

from insiemi_engine.learning.exercises import ways
from insiemi_engine.learning.exercises.diagnosis import live_traps
from insiemi_engine.learning.exercises.model import Exercise
from insiemi_engine.learning.exercises.ways import Answer, Way, as_mapping
from insiemi_engine.sets.regions import regions
from insiemi_engine.sets.values import Pair, Value, in_order

# With two, half of those who guess would be right.
_FEWEST = 3


def most_side_by_side(way: Way) -> int:
    """A diagram with words or numbers in it must be drawn larger."""
    return 3 if isinstance(way, ways.Place | ways.Fill) else 4


def options_for(exercise: Exercise, random: Random) -> tuple[Answer, ...]:
    """The solution and what its traps would give. Where those are too few, slips make it up."""
    way = exercise.way
    if isinstance(way, ways.Choose):
        return way.options
    options = [exercise.solution, *_trapped(exercise)][: most_side_by_side(way)]
    while len(options) < _FEWEST:
        # Were they all slips from the solution, it could be told as the one that is like the rest.
        starts = random.sample(options, len(options))
        slips = ([one for one in _slips(way, start) if one not in options] for start in starts)
        if not (fresh := next(filter(None, slips), None)):
            break
        options.append(random.choice(fresh))
    return tuple(random.sample(options, len(options)))


def _trapped(exercise: Exercise) -> list[Answer]:
    """Each mistake's first answer comes before any mistake's second."""
    by_mistake: dict[str, list[Answer]] = {}
    for mistake, answer, _ in live_traps(exercise):
        if answer is not None and exercise.way.admits(answer):
            by_mistake.setdefault(mistake, []).append(answer)
    firsts = [first for first, *_ in by_mistake.values()]
    return list(dict.fromkeys([*firsts, *(one for some in by_mistake.values() for one in some)]))


def _slips(way: Way, answer: Answer) -> list[Answer]:
    """The answers that differ from this one in a single part."""
    match way, answer:
        case ways.Count(), int(number):
            return [*_beside(number)]
        case ways.Pick(offered), frozenset(picked):
            return [picked ^ {one} for one in offered]
        case ways.Shade(names), frozenset(shaded):
            return [other for one in regions(names) if (other := shaded ^ {one})]
        case ways.Place(names, elements), _:
            return [_with(answer, one, home) for one in elements for home in regions(names)]
        case ways.Fill(), _:
            counts = as_mapping(answer)
            return [
                _with(answer, zone, other)
                for zone in in_order(counts)
                if isinstance(count := counts[zone], int)
                for other in _beside(count)
            ]
    return []


def _beside(number: int) -> list[int]:
    return [other for other in (number - 1, number + 1) if other >= 0]


def _with(answer: Answer, key: Value, value: Value) -> Answer:
    return frozenset(Pair(*one) for one in (as_mapping(answer) | {key: value}).items())
