"""The two ways to shed three cards: the tris and the piccola scala."""

from itertools import combinations

from insiemi_engine.rules.cards import NUMBERS, Card, CardSet, Suit

TRIS = tuple(
    CardSet(Card(suit, number) for suit in suits)
    for number in NUMBERS
    for suits in combinations(Suit, 3)
)
RUNS = tuple(CardSet.of(suit, range(low, low + 3)) for suit in Suit for low in range(1, 9))
MELDS = TRIS + RUNS


def melds_in(hand: CardSet) -> list[CardSet]:
    return [meld for meld in MELDS if meld <= hand]
