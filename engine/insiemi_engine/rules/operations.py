"""What each special card does. A new card is one more entry here, with its words and its face."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from insiemi_engine.rules.cards import ONE_NUMBER, ONE_SUIT, CardSet, Numbers, Special, Suit
from insiemi_engine.sets.evaluation import set_from
from insiemi_engine.sets.expressions import UNIVERSE, A, B, Expression, Sign, signs_in


@dataclass(frozen=True, slots=True)
class Operation:
    """`expression` calls the declared suits A and B, and is None where the player picks a part.

    The cards collected are those of the declared suits that bear the result's numbers, or with
    `any_suit` those of the whole table. `reach` finds the same cards, or those to pick from, fast
    enough for the bots' search: it takes a table's bits, and the bit where the first declared
    suit starts and the bit where the last one does.
    """

    sign: Sign
    suit_count: int
    expression: Expression | None
    reach: Callable[[int, int, int], int]
    ordered: bool = False
    any_suit: bool = False

    @property
    def picked(self) -> bool:
        return self.expression is None

    @property
    def needs_universe(self) -> bool:
        return self.expression is not None and Sign.COMPLEMENT in signs_in(self.expression)

    def normal_order(self, suits: Sequence[Suit]) -> tuple[Suit, ...]:
        """Equal for two lists of suits exactly when they make the same declaration."""
        return tuple(suits if self.ordered else sorted(suits))


def _union(table: int, first: int, second: int) -> int:
    return table & (ONE_SUIT << first | ONE_SUIT << second)


def _intersection(table: int, first: int, second: int) -> int:
    shared = table >> first & table >> second & ONE_SUIT
    return shared << first | shared << second


def _whole_suit(table: int, suit: int, _: int) -> int:
    return table & ONE_SUIT << suit


def _difference(table: int, first: int, second: int) -> int:
    return (table >> first & ~(table >> second) & ONE_SUIT) << first


def _complement(table: int, suit: int, _: int) -> int:
    return table & ~((table >> suit & ONE_SUIT) * ONE_NUMBER)


OPERATIONS: Mapping[Special, Operation] = {
    Special.UNION: Operation(Sign.UNION, 2, A | B, _union),
    Special.INTERSECTION: Operation(Sign.INTERSECTION, 2, A & B, _intersection),
    Special.SUBSET: Operation(Sign.INCLUDED, 1, None, _whole_suit),
    Special.DIFFERENCE: Operation(Sign.DIFFERENCE, 2, A - B, _difference, ordered=True),
    Special.COMPLEMENT: Operation(Sign.COMPLEMENT, 1, ~A, _complement, any_suit=True),
}


def universe(table: CardSet) -> Numbers:
    """U, the set of all the numbers on the table."""
    return frozenset(card.number for card in table)


def named_sets(table: CardSet, suits: Sequence[Suit]) -> dict[str, Numbers]:
    """What the names in an operation's expression stand for."""
    declared = {name.name: table.numbers(suit) for name, suit in zip((A, B), suits, strict=False)}
    return declared | {UNIVERSE: universe(table)}


def result_of(play: Special, table: CardSet, *suits: Suit) -> Numbers:
    """The numbers that an operation comes to. A picked part has no result to work out."""
    expression = OPERATIONS[play].expression
    if expression is None:
        raise ValueError(f"{play} has no result: the player picks the part")
    return universe(table) & set_from(expression, named_sets(table, suits))
