"""A finished game, turn by turn, with what one player can learn from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from insiemi_engine.bots.plans import winning_moves
from insiemi_engine.learning.attempts import Attempt
from insiemi_engine.records import Record, positions
from insiemi_engine.rules import NO_CARDS, CardSet, Game, Move, Status, Turn
from insiemi_engine.views import GameView, view_of


@dataclass(frozen=True, slots=True)
class ReviewedTurn:
    """`gave_away` are cards put on the table in this turn that completed the winner's run."""

    turn: Turn
    after: GameView
    attempts: tuple[Attempt, ...]
    missed_win: Move | None
    gave_away: CardSet


@dataclass(frozen=True, slots=True)
class Replay:
    """`seat` and `attempts` are the viewer's own, if they played."""

    names: tuple[str, ...]
    start: GameView
    turns: tuple[ReviewedTurn, ...]
    end: GameView
    seat: int | None
    attempts: tuple[Attempt, ...]


def review(record: Record, seat: int | None = None, attempts: Sequence[Attempt] = ()) -> Replay:
    """With no seat it is a plain replay, which holds nobody's specials."""
    games = positions(record)
    steps = [(old, new) for old, new in pairwise(games) if new.turns > old.turns]
    gifts = _gifts([new.last_round[-1] for _, new in steps], games[-1])
    reviewed = []
    for old, new in steps:
        turn = new.last_round[-1]
        mine = turn.seat == seat
        wins = winning_moves(view_of(old, seat)) if mine and new.status is not Status.WON else []
        reviewed.append(
            ReviewedTurn(
                turn,
                view_of(new, seat),
                tuple(attempt for attempt in attempts if attempt.turn == turn.number),
                wins[0] if wins else None,
                gifts.get(turn.number, NO_CARDS) if mine else NO_CARDS,
            )
        )
    start, end = view_of(games[0], seat), view_of(games[-1], seat)
    return Replay(record.players, start, tuple(reviewed), end, seat, tuple(attempts))


def _gifts(turns: list[Turn], end: Game) -> dict[int, CardSet]:
    if end.status is not Status.WON:
        return {}
    last = turns[-1]
    needed = last.collected & end.hands[last.seat]
    gifts = {}
    for turn in reversed(turns[-len(end.hands) : -1]):
        gifts[turn.number] = needed & turn.move.returned
        needed -= turn.move.returned
    return gifts
