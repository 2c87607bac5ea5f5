"""One-move look-ahead. It works on a CardSet's raw bits, since the search calls it in a loop."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from insiemi_engine.rules import DECK, NO_CARDS, CardSet, DiscardFrom, Move, Special, Suit
from insiemi_engine.views import GameView

WINNING_SCORE = 10
_ROW = (1 << 10) - 1
_COLUMN = 1 | 1 << 10 | 1 << 20 | 1 << 30
ROWS = tuple(_ROW << suit * 10 for suit in Suit)
_SINGLES = tuple((suit,) for suit in Suit)
_PAIRS = tuple((pair, pair[0] * 10, pair[1] * 10) for pair in combinations(Suit, 2))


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
            CardSet.from_bits(self.collected) if self.play is Special.SUBSET else NO_CARDS,
            DECK[self.discard.bit_length() - 1] if self.discard else None,
            tuple(CardSet.from_bits(meld) for meld in self.melds),
        )


def plans_for(view: GameView) -> list[Plan]:
    return plans(view.table.bits, view.hand.bits, view.specials, view.discard_from)


def winning_moves(view: GameView) -> list[Move]:
    """A win for every declaration that has one."""
    return [plan.move() for plan in plans_for(view) if plan.score == WINNING_SCORE]


def plans(table: int, hand: int, specials: Iterable[Special], rule: DiscardFrom) -> list[Plan]:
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
    table: int, hand: int, specials: Iterable[Special]
) -> Iterator[tuple[Special, tuple[Suit, ...], int]]:
    if Special.UNION in specials:
        for pair, first, second in _PAIRS:
            yield Special.UNION, pair, table & (_ROW << first | _ROW << second)
    if Special.INTERSECTION in specials:
        for pair, first, second in _PAIRS:
            shared = table >> first & table >> second & _ROW
            yield Special.INTERSECTION, pair, shared << first | shared << second
    if Special.SUBSET in specials:
        # Part of a suit can win only as meld material, for a hand whose run is already whole.
        whole_run = any(hand & row == row for row in ROWS)
        for suit, row in zip(_SINGLES, ROWS, strict=True):
            take = offered = table & row
            while take:
                yield Special.SUBSET, suit, take
                take = (take - 1) & offered if whole_run else 0
        yield Special.SUBSET, _SINGLES[0], 0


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
    a, b, c, d = extras & _ROW, extras >> 10 & _ROW, extras >> 20 & _ROW, extras >> 30
    choices: list[tuple[int, ...]] = [()]
    for number in single_bits(a & b & (c | d) | c & d & (a | b)):
        choices += [(*chosen, extras & _COLUMN * number) for chosen in choices]
    best = max((tris + _runs(extras - sum(tris)) for tris in choices), key=len)
    return extras - sum(best), best


_RUN_STARTS = 0xFF * _COLUMN


def _runs(cards: int) -> tuple[int, ...]:
    runs: tuple[int, ...] = ()
    while starts := cards & cards >> 1 & cards >> 2 & _RUN_STARTS:
        run = (starts & -starts) * 0b111
        runs += (run,)
        cards ^= run
    return runs
