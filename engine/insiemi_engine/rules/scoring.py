"""How near a hand is to the goal."""

from insiemi_engine.rules.cards import CardSet, Suit


def best_suit(hand: CardSet) -> Suit:
    return max(Suit, key=lambda suit: len(hand.in_suit(suit)))


def score(hand: CardSet) -> int:
    """With M the hand and S the full run of its best suit: |M ∩ S| − |M − S|."""
    useful = hand.in_suit(best_suit(hand))
    return len(useful) - len(hand - useful)


def is_winning(hand: CardSet) -> bool:
    """Ace to 10 of one suit, and no other card."""
    return score(hand) == 10
