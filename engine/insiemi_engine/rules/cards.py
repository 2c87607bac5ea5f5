"""The cards, and sets of them."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from enum import IntEnum, StrEnum
from typing import NamedTuple

Numbers = frozenset[int]
NUMBERS = range(1, 11)


class Suit(IntEnum):
    HEARTS = 0
    DIAMONDS = 1
    CLUBS = 2
    SPADES = 3


class Special(StrEnum):
    UNION = "union"
    INTERSECTION = "intersection"
    SUBSET = "subset"
    DIFFERENCE = "difference"
    COMPLEMENT = "complement"

    @property
    def deck(self) -> SpecialDeck:
        """The first that has it."""
        return next(deck for deck in SpecialDeck if self in deck.kinds)


class SpecialDeck(StrEnum):
    """Which 24 special cards a game is played with."""

    CLASSIC = "classic"
    ADVANCED = "advanced"

    @classmethod
    def variants(cls) -> tuple[SpecialDeck, ...]:
        """All but the classic one. Their values name their messages and their pages of rules."""
        return tuple(deck for deck in cls if deck is not cls.CLASSIC)

    @property
    def kinds(self) -> tuple[Special, ...]:
        return tuple(_COPIES[self])

    @property
    def new_kinds(self) -> tuple[Special, ...]:
        """Those that no earlier deck has."""
        return tuple(special for special in self.kinds if special.deck is self)

    @property
    def cards(self) -> tuple[Special, ...]:
        return tuple(special for special, count in _COPIES[self].items() for _ in range(count))


_COPIES = {
    SpecialDeck.CLASSIC: {Special.UNION: 8, Special.INTERSECTION: 8, Special.SUBSET: 8},
    SpecialDeck.ADVANCED: {
        Special.UNION: 5,
        Special.INTERSECTION: 5,
        Special.SUBSET: 6,
        Special.DIFFERENCE: 4,
        Special.COMPLEMENT: 4,
    },
}


class Card(NamedTuple):
    suit: Suit
    number: int

    @property
    def bit(self) -> int:
        return 1 << (self.suit * 10 + self.number - 1)


DECK = tuple(Card(suit, number) for suit in Suit for number in NUMBERS)

# In a CardSet's bits: the ten hearts, and the four Aces.
ONE_SUIT = (1 << 10) - 1
ONE_NUMBER = 1 | 1 << 10 | 1 << 20 | 1 << 30


class CardSet:
    """An immutable set of number cards, listed by suit and then number."""

    __slots__ = ("bits",)

    def __init__(self, cards: Iterable[Card] = ()) -> None:
        bits = 0
        for card in cards:
            bits |= card.bit
        self.bits = bits

    @classmethod
    def from_bits(cls, bits: int) -> CardSet:
        cards = cls.__new__(cls)
        cards.bits = bits
        return cards

    @classmethod
    def of(cls, suit: Suit, numbers: Iterable[int]) -> CardSet:
        return cls(Card(suit, number) for number in numbers)

    def in_suit(self, suit: Suit) -> CardSet:
        return CardSet.from_bits(self.bits & ONE_SUIT << suit * 10)

    def numbers(self, suit: Suit) -> Numbers:
        """What a suit stands for in the game's mathematics: the set of its numbers."""
        return frozenset(card.number for card in self.in_suit(suit))

    def __iter__(self) -> Iterator[Card]:
        bits = self.bits
        while bits:
            lowest = bits & -bits
            yield DECK[lowest.bit_length() - 1]
            bits ^= lowest

    def __len__(self) -> int:
        return self.bits.bit_count()

    def __contains__(self, card: Card) -> bool:
        return bool(self.bits & card.bit)

    def __or__(self, other: CardSet) -> CardSet:
        return CardSet.from_bits(self.bits | other.bits)

    def __and__(self, other: CardSet) -> CardSet:
        return CardSet.from_bits(self.bits & other.bits)

    def __sub__(self, other: CardSet) -> CardSet:
        return CardSet.from_bits(self.bits & ~other.bits)

    def __le__(self, other: CardSet) -> bool:
        return not self.bits & ~other.bits

    def __eq__(self, other: object) -> bool:
        return isinstance(other, CardSet) and self.bits == other.bits

    def __hash__(self) -> int:
        return hash(self.bits)

    def __repr__(self) -> str:
        return f"CardSet({' '.join(map(card_code, self))})"


NO_CARDS = CardSet()


def card_code(card: Card) -> str:
    """The card as records write it: `Ah`, `10s`."""
    return f"{'A' if card.number == 1 else card.number}{'hdcs'[card.suit]}"


CARD_BY_CODE = {card_code(card): card for card in DECK}


def cards(codes: str) -> CardSet:
    """A fixed set of cards, written as in records: `cards("7h 7s")`."""
    return CardSet(CARD_BY_CODE[code] for code in codes.split())
