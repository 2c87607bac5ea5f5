"""Positions set up for one player to solve."""

from collections.abc import Iterable

from insiemi_engine.rules import DECK, NO_CARDS, CardSet, Game, Special


def position(table: CardSet, hand: CardSet, specials: Iterable[Special]) -> Game:
    """Seat 0 is to move, and the other seats hold nothing."""
    stock = tuple(CardSet(DECK) - table - hand)
    return Game(table, (hand, NO_CARDS, NO_CARDS), (tuple(sorted(specials)), (), ()), stock, ())
