"""One-move look-ahead. It works on a CardSet's raw bits, since the search calls it in a loop."""

from collections.abc import Callable, Collection, Iterator
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from insiemi_engine.rules import (
    DECK,
    NO_CARDS,
    OPERATIONS,
    CardSet,
    DiscardFrom,
    Move,
    Special,
    Suit,
)
from insiemi_engine.rules.cards import ONE_NUMBER, ONE_SUIT
from insiemi_engine.views import GameView

WINNING_SCORE = 10
ROWS = tuple(ONE_SUIT << suit * 10 for suit in Suit)


class _Declarable(NamedTuple):
    """`choices` are the card's different declarations: suits, then `reach`'s two arguments."""

    play: Special
    picked: bool
    reach: Callable[[int, int, int], int]
    choices: tuple[tuple[tuple[Suit, ...], int, int], ...]


_DECLARABLE = tuple(
    _Declarable(
        play,
        operation.picked,
        operation.reach,
        tuple(
            (suits, suits[0] * 10, suits[-1] * 10)
            for suits in permutations(Suit, operation.suit_count)
            if suits == operation.normal_order(suits)
        ),
    )
    for play, operation in OPERATIONS.items()
)


class Plan(NamedTuple):
    """A whole move, with the score that it leaves and the cards held of its target suit."""

    score: int
    useful: int
    play: Special
    sets: tuple[Suit, ...]
    collected: int
    discard: int
    melds: tuple[int, ...]

    def move(self) -> Move:
        return Move(
            self.play,
            self.sets,
            CardSet.from_bits(self.collected) if OPERATIONS[self.play].picked else NO_CARDS,
            DECK[self.discard.bit_length() - 1] if self.discard else None,
            tuple(CardSet.from_bits(meld) for meld in self.melds),
        )


def plans_for(view: GameView) -> list[Plan]:
    return plans(view.table.bits, view.hand.bits, view.specials, view.discard_from)


def winning_moves(view: GameView) -> list[Move]:
    """A win for every declaration that has one."""
    return [plan.move() for plan in plans_for(view) if plan.score == WINNING_SCORE]


def plans(table: int, hand: int, specials: Collection[Special], rule: DiscardFrom) -> list[Plan]:
    """Each declaration with its best discard and melds. If any move wins, one of these does."""
    found = []
    endings: dict[int, tuple[int, int, int, tuple[int, ...]]] = {}
    for play, sets, collected in _declarations(table, hand, specials):
        if collected not in endings:
            held = hand | collected
            allowed = held if collected and rule is DiscardFrom.HAND else collected
            endings[collected] = _best_ending(held, allowed)
        score, useful, discard, melds = endings[collected]
        found.append(Plan(score, useful, play, sets, collected, discard, melds))
    return found


def single_bits(bits: int) -> Iterator[int]:
    while bits:
        lowest = bits & -bits
        yield lowest
        bits ^= lowest


def _declarations(
    table: int, hand: int, specials: Collection[Special]
) -> Iterator[tuple[Special, tuple[Suit, ...], int]]:
    for play, picked, reach, choices in _DECLARABLE:
        if play not in specials:
            continue
        if not picked:
            for sets, first, last in choices:
                yield play, sets, reach(table, first, last)
            continue
        # Part of a suit can win only as meld material, for a hand whose run is already whole.
        whole_run = any(hand & row == row for row in ROWS)
        for sets, first, last in choices:
            take = offered = reach(table, first, last)
            while take:
                yield play, sets, take
                take = (take - 1) & offered if whole_run else 0
        yield play, choices[0][0], 0


def _best_ending(held: int, allowed: int) -> tuple[int, int, int, tuple[int, ...]]:
    counts = [(held & row).bit_count() for row in ROWS]
    useful = max(counts)
    endings = []
    for row, count in zip(ROWS, counts, strict=True):
        if count < useful:
            continue
        extras = held & ~row
        left, melds = _meld_most(extras)
        if not allowed:
            endings.append((useful - left.bit_count(), useful, 0, melds))
        elif spare := left & allowed:
            endings.append((useful - left.bit_count() + 1, useful, spare & -spare, melds))
        else:
            if own := allowed & row:
                endings.append((useful - 1 - left.bit_count(), useful - 1, own & -own, melds))
            for discard in single_bits(allowed & extras):
                rest, other_melds = _meld_most(extras ^ discard)
                endings.append((useful - rest.bit_count(), useful, discard, other_melds))
    return max(endings)


@lru_cache(maxsize=4096)
def _meld_most(extras: int) -> tuple[int, tuple[int, ...]]:
    """The cards left over, and the melds, when as many as possible are shed.

    `extras` spans three suits at most, so each number offers one tris at most.
    """
    a, b, c, d = extras & ONE_SUIT, extras >> 10 & ONE_SUIT, extras >> 20 & ONE_SUIT, extras >> 30
    choices: list[tuple[int, ...]] = [()]
    for number in single_bits(a & b & (c | d) | c & d & (a | b)):
        choices += [(*chosen, extras & ONE_NUMBER * number) for chosen in choices]
    best = max((tris + _runs(extras - sum(tris)) for tris in choices), key=len)
    return extras - sum(best), best


_RUN_STARTS = 0xFF * ONE_NUMBER


def _runs(cards: int) -> tuple[int, ...]:
    runs: tuple[int, ...] = ()
    while starts := cards & cards >> 1 & cards >> 2 & _RUN_STARTS:
        run = (starts & -starts) * 0b111
        runs += (run,)
        cards ^= run
    return runs
