"""Looks for small sets on which two expressions differ."""

from collections.abc import Iterator, Mapping
from itertools import combinations_with_replacement, count, islice

from insiemi_engine.sets.evaluation import Limits, Unworkable, evaluate
from insiemi_engine.sets.expressions import UNIVERSE, Expression, Literal, parts
from insiemi_engine.sets.regions import Region, drawn_names, regions, uses_universe
from insiemi_engine.sets.values import EMPTY, Set, Value, in_order

# A search works out about this many parts of expressions, so long ones get fewer tries.
_EFFORT = 3000
_MOST_ELEMENTS = 3
_SMALL = Limits(elements=64, weight=200, work=400)

# The region in which each element lies.
_Placing = Mapping[Value, Region]


def counter_example(left: Expression, right: Expression) -> dict[str, Set] | None:
    """With only names, ∅, ∪, ∩, − and ∁ there is one of a single element, if there is any."""
    search = _Search(left, right)
    found = next(filter(search.differ, search.placings()), None)
    return None if found is None else search.sets(search.filled(found))


class _Search:
    def __init__(self, left: Expression, right: Expression) -> None:
        self._sides = left, right
        self._names = drawn_names(left, right)
        self._has_universe = uses_universe(left, right)
        every = [*parts(left), *parts(right)]
        self._tries = max(_EFFORT // len(every), len(regions(self._names)))
        literals = (one.value for one in every if isinstance(one, Literal))
        self._written = EMPTY.union(*(one for one in literals if isinstance(one, frozenset)))

    def placings(self) -> Iterator[_Placing]:
        return islice(self._smallest_first(), self._tries)

    def differ(self, placing: _Placing) -> bool:
        sets = self.sets(placing)
        try:
            left, right = (evaluate(side, sets, _SMALL) for side in self._sides)
        except Unworkable:
            return False
        return left != right

    def filled(self, placing: _Placing) -> _Placing:
        """An element for each empty set that can have one, since ∅ looks like a trick."""
        for name in self._names:
            if not any(name in region for region in placing.values()):
                spare = next(number for number in self._fresh() if number not in placing)
                fuller = {**placing, spare: frozenset({name})}
                placing = fuller if self.differ(fuller) else placing
        return placing

    def sets(self, placing: _Placing) -> dict[str, Set]:
        sets: dict[str, Set] = {
            name: frozenset(element for element, region in placing.items() if name in region)
            for name in self._names
        }
        return sets | {UNIVERSE: self._written.union(placing)} if self._has_universe else sets

    def _smallest_first(self) -> Iterator[_Placing]:
        every = regions(self._names)
        for element in next(self._fresh()), *in_order(self._written):
            yield from ({element: region} for region in every)
        for size in range(2, _MOST_ELEMENTS + 1):
            for chosen in combinations_with_replacement(every, size):
                yield dict(zip(self._fresh(), chosen, strict=False))

    def _fresh(self) -> Iterator[Value]:
        return (number for number in count(1) if number not in self._written)
