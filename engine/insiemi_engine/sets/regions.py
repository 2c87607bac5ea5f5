"""The regions of an Euler–Venn diagram. A region is the names of the sets that it lies in."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from typing import cast

from insiemi_engine.sets.evaluation import set_from
from insiemi_engine.sets.expressions import (
    UNIVERSE,
    Expression,
    Literal,
    Sign,
    names_in,
    parts,
    signs_in,
)
from insiemi_engine.sets.values import EMPTY, Set, Value

Region = frozenset[str]
OUTSIDE: Region = frozenset()
_SHADED_SIGNS = {Sign.UNION, Sign.INTERSECTION, Sign.DIFFERENCE, Sign.COMPLEMENT}


@lru_cache(maxsize=256)
def regions(names: tuple[str, ...]) -> tuple[Region, ...]:
    """In the order in which they are numbered: two sets read from the left, and outside is last."""
    if len(names) == 2:
        return frozenset(names[:1]), frozenset(names), frozenset(names[1:]), OUTSIDE
    sizes = range(1, len(names) + 1)
    return *(frozenset(some) for size in sizes for some in combinations(names, size)), OUTSIDE


def region_of(element: Value, names: Sequence[str], sets: Mapping[str, Set]) -> Region:
    return frozenset(name for name in names if element in sets[name])


def by_region(names: tuple[str, ...], sets: Mapping[str, Set]) -> dict[Region, Set]:
    """What each region holds. Outside there is the rest of the universe, if `sets` has one."""
    everything = sets.get(UNIVERSE, EMPTY).union(*(sets[name] for name in names))
    return {
        region: frozenset(one for one in everything if region_of(one, names, sets) == region)
        for region in regions(names)
    }


def shading(expression: Expression, names: tuple[str, ...]) -> frozenset[Region]:
    """The regions that make up an expression of ∪, ∩, − and ∁, whatever the sets hold."""
    every = regions(names)
    sets: dict[str, Value] = {name: frozenset(r for r in every if name in r) for name in names}
    return cast(frozenset[Region], set_from(expression, {UNIVERSE: frozenset(every), **sets}))


def can_be_shaded(expression: Expression) -> bool:
    """Whether it is made of whole regions: only names, ∅, ∪, ∩, − and ∁."""
    literals = (one.value for one in parts(expression) if isinstance(one, Literal))
    return signs_in(expression) <= _SHADED_SIGNS and all(value == EMPTY for value in literals)


def outlined(names: Iterable[str]) -> tuple[str, ...]:
    """The sets that get an outline: the universe is the rectangle."""
    return tuple(name for name in names if name != UNIVERSE)


def drawn_names(*expressions: Expression) -> tuple[str, ...]:
    """Those that get an outline, in alphabetical order."""
    return outlined(sorted({name for one in expressions for name in names_in(one)}))


def uses_universe(*expressions: Expression) -> bool:
    return any(UNIVERSE in names_in(one) or Sign.COMPLEMENT in signs_in(one) for one in expressions)
