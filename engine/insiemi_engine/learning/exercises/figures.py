"""What an exercise can show beside its words."""

from dataclasses import dataclass
from typing import NamedTuple

from insiemi_engine.rules import CardSet, Suit
from insiemi_engine.sets.regions import Region
from insiemi_engine.sets.values import EMPTY, Pair, Set, Value


class Named(NamedTuple):
    name: str
    elements: Set


@dataclass(frozen=True, slots=True)
class Venn:
    """One to three sets, and the universe if one is named `U`. The `marked` elements stand out.

    With `true_to_shape`, two sets are drawn nested, as one, or apart when that is how they are.
    """

    sets: tuple[Named, ...]
    shaded: frozenset[Region] = frozenset()
    marked: Set = EMPTY
    true_to_shape: bool = False


@dataclass(frozen=True, slots=True)
class Tallies:
    """A diagram in a universe, with a count for each region, in the order of `regions(names)`."""

    names: tuple[str, ...]
    counts: tuple[int, ...]
    shaded: frozenset[Region] = frozenset()


@dataclass(frozen=True, slots=True)
class Parts:
    """A set cut into two to five parts."""

    name: str
    parts: tuple[Set, ...]


@dataclass(frozen=True, slots=True)
class PairTable:
    """The table of A × B, at most 4 by 4. With a `hidden` cell, no cell shows its pair."""

    rows: tuple[Value, ...]
    columns: tuple[Value, ...]
    hidden: Pair | None = None


@dataclass(frozen=True, slots=True)
class Cards:
    """A table of cards, with the rows of `suits` lit."""

    cards: CardSet
    suits: tuple[Suit, ...]


Figure = Venn | Tallies | Parts | PairTable | Cards
