"""The people at a table, as a board lists them."""

from collections.abc import Sequence
from dataclasses import dataclass

from insiemi_engine.lobby import SeatView
from insiemi_engine.rules import CardSet, Turn
from insiemi_engine.views import GameView


@dataclass(frozen=True)
class Player:
    """`tag` names a message: `seat.you` and its like. A closed `hand` is None."""

    name: str
    tag: str | None
    hand: CardSet | None
    size: int
    last: Turn | None
    to_move: bool
    winner: bool
    stars: int


def players(game: GameView, seats: Sequence[SeatView], *, mark_own: bool) -> tuple[Player, ...]:
    latest = {turn.seat: turn for turn in game.last_round}
    return tuple(
        Player(
            seat.name,
            _tag(seat, own=mark_own and at == game.seat),
            game.hands[at],
            game.hand_sizes[at],
            latest.get(at),
            at == game.to_move,
            at in game.winners,
            seat.stars,
        )
        for at, seat in enumerate(seats)
    )


def _tag(seat: SeatView, *, own: bool) -> str | None:
    if seat.stand_in or seat.away:
        return "seat.stand_in" if seat.stand_in else "seat.away"
    return "seat.you" if own else None
