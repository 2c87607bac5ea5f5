"""A good move, with the facts that make it good."""

from dataclasses import dataclass

from insiemi_engine.bots import Level, choose_move
from insiemi_engine.rules import CardSet, Move, Suit, best_suit, collect, is_winning
from insiemi_engine.views import GameView


@dataclass(frozen=True, slots=True)
class Hint:
    """`gained` are the cards of `suit` that the move brings and keeps."""

    move: Move
    suit: Suit
    gained: CardSet
    wins: bool


def hand_after(view: GameView, move: Move) -> CardSet:
    return (view.hand | collect(view.table, move)) - move.returned


def hint_for(view: GameView) -> Hint:
    move = choose_move(view, Level.MEDIUM, view.turns)
    hand = hand_after(view, move)
    suit = best_suit(hand)
    return Hint(move, suit, (hand - view.hand).in_suit(suit), is_winning(hand))
