"""The ways to answer. A front end knows these, and no topic."""

from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from insiemi_engine.learning.exercises.phrases import Phrase, say
from insiemi_engine.sets.regions import Region, regions
from insiemi_engine.sets.values import Pair, Set, Value

Answer: TypeAlias = "Value | Phrase"
MAX_PICKED = 40
MAX_COUNT = 999_999

BELONGS, INCLUDED, NEITHER = (
    say("relation.belongs"),
    say("relation.included"),
    say("relation.neither"),
)
PROPER, IMPROPER, NOT_SUBSET = (
    say("relation.proper"),
    say("relation.improper"),
    say("relation.not_subset"),
)


class Compared(NamedTuple):
    """What stands on each side of the relation that is asked for."""

    subject: Value
    whole: str


@dataclass(frozen=True, slots=True)
class Choose:
    """One of two to four options. Those above may be typed as sentences on what is `compared`."""

    options: tuple[Answer, ...]
    compared: Compared | None = None

    @property
    def numbered(self) -> bool:
        """Whether an option can go by its place in the list, as it cannot when it is a number."""
        return not any(type(one) is int for one in self.options)

    def admits(self, answer: Answer) -> bool:
        return any(answer == one and type(answer) is type(one) for one in self.options)


YES_OR_NO = Choose((True, False))


@dataclass(frozen=True, slots=True)
class Pick:
    """A set, picked from what is `offered` or typed."""

    offered: tuple[Value, ...]

    def admits(self, answer: Answer) -> bool:
        return isinstance(answer, frozenset) and len(answer) <= MAX_PICKED


@dataclass(frozen=True, slots=True)
class Count:
    """A whole number."""

    def admits(self, answer: Answer) -> bool:
        return type(answer) is int and abs(answer) <= MAX_COUNT


@dataclass(frozen=True, slots=True)
class Shade:
    """The set of a diagram's regions that are to be shaded."""

    names: tuple[str, ...]

    def admits(self, answer: Answer) -> bool:
        return isinstance(answer, frozenset) and answer <= set(regions(self.names))


@dataclass(frozen=True, slots=True)
class Place:
    """A region for each element, as a set of pairs (element; region)."""

    names: tuple[str, ...]
    elements: tuple[Value, ...]

    def admits(self, answer: Answer) -> bool:
        placed = _whole_mapping(answer, frozenset(self.elements))
        return placed is not None and all(one in regions(self.names) for one in placed.values())


@dataclass(frozen=True, slots=True)
class Fill:
    """A count for each region, as a set of pairs (region; count)."""

    names: tuple[str, ...]

    def admits(self, answer: Answer) -> bool:
        counts = _whole_mapping(answer, frozenset(regions(self.names)))
        return counts is not None and all(
            type(one) is int and 0 <= one <= MAX_COUNT for one in counts.values()
        )


OnDiagram = Shade | Place | Fill
Way = Choose | Pick | Count | OnDiagram


def placing(where: dict[Value, Region]) -> Set:
    return frozenset(Pair(element, region) for element, region in where.items())


def filling(counts: dict[Region, int]) -> Set:
    return frozenset(Pair(region, count) for region, count in counts.items())


def as_mapping(answer: Answer) -> dict[Value, Value]:
    """A placing or a filling, taken apart again."""
    pairs = answer if isinstance(answer, frozenset) else ()
    return {one.first: one.second for one in pairs if isinstance(one, Pair)}


def _whole_mapping(answer: Answer, keys: Set) -> dict[Value, Value] | None:
    mapping = as_mapping(answer)
    whole = isinstance(answer, frozenset) and len(answer) == len(keys) and mapping.keys() == keys
    return mapping if whole else None
