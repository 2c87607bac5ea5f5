"""Positions set up for one player to solve."""

from collections.abc import Iterable

from insiemi_engine.rules import DECK, NO_CARDS, CardSet, Game, Special, SpecialDeck


def position(
    table: CardSet,
    hand: CardSet,
    specials: Iterable[Special],
    special_deck: SpecialDeck = SpecialDeck.CLASSIC,
) -> Game:
    """Seat 0 is to move, and the other seats hold nothing."""
    stock = tuple(CardSet(DECK) - table - hand)
    held = tuple(sorted(specials)), (), ()
    return Game(table, (hand, NO_CARDS, NO_CARDS), held, stock, (), special_deck=special_deck)
