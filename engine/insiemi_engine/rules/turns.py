"""Steps 1 to 3 of a turn: collect, discard, shed melds."""

from dataclasses import dataclass
from enum import StrEnum

from insiemi_engine.errors import IllegalMove
from insiemi_engine.rules.cards import NO_CARDS, Card, CardSet, Special, Suit
from insiemi_engine.rules.melds import MELDS
from insiemi_engine.rules.operations import OPERATIONS, result_of


class DiscardFrom(StrEnum):
    HAND = "hand"
    TAKE = "take"


@dataclass(frozen=True, slots=True)
class Move:
    """A whole turn. `take` is the subset picked with CONTENUTO."""

    play: Special
    sets: tuple[Suit, ...]
    take: CardSet = NO_CARDS
    discard: Card | None = None
    melds: tuple[CardSet, ...] = ()

    @property
    def returned(self) -> CardSet:
        """The cards that go back on the table."""
        cards = CardSet([self.discard] if self.discard else [])
        for meld in self.melds:
            cards |= meld
        return cards


def collect(table: CardSet, move: Move) -> CardSet:
    """The cards that the declaration picks up."""
    operation = OPERATIONS[move.play]
    if len(move.sets) != operation.suit_count:
        raise IllegalMove("wrong_set_count", special=move.play, count=operation.suit_count)
    if len(set(move.sets)) < len(move.sets):
        raise IllegalMove("same_suit")
    if operation.picked:
        (suit,) = move.sets
        if outside := move.take - table.in_suit(suit):
            raise IllegalMove("not_a_subset", cards=outside, suit=suit)
        return move.take
    numbers = result_of(move.play, table, *move.sets)
    suits = tuple(Suit) if operation.any_suit else move.sets
    collected = CardSet(card for card in table if card.suit in suits and card.number in numbers)
    if move.take and move.take != collected:
        raise IllegalMove("collect_whole", special=move.play)
    return collected


def shed(hand: CardSet, collected: CardSet, move: Move, rule: DiscardFrom) -> CardSet:
    """The hand after the discard and the melds of a move, finished or not."""
    held = hand | collected
    if move.discard:
        if not collected:
            raise IllegalMove("discard_not_allowed")
        if move.discard not in held:
            raise IllegalMove("not_in_hand", cards=CardSet([move.discard]))
        if rule is DiscardFrom.TAKE and move.discard not in collected:
            raise IllegalMove("discard_not_collected", card=move.discard)
    kept = held - CardSet([move.discard] if move.discard else [])
    for meld in move.melds:
        if meld not in MELDS:
            raise IllegalMove("not_a_meld")
        if missing := meld - held:
            raise IllegalMove("not_in_hand", cards=missing)
        if used := meld - kept:
            raise IllegalMove("card_used_twice", cards=used)
        kept -= meld
    return kept


def check_special(specials: tuple[Special, ...], play: Special) -> None:
    if play not in specials:
        raise IllegalMove("special_not_held", special=play)


def check_discarded(collected: CardSet, move: Move) -> None:
    if collected and not move.discard:
        raise IllegalMove("discard_required")
