"""A table as one visitor may see it."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol

from insiemi_engine.errors import Refusal
from insiemi_engine.lobby.table import Table
from insiemi_engine.storage.models import Options, Phase, Seat
from insiemi_engine.views import GameView, view_of


class Viewer(Protocol):
    @property
    def seat(self) -> int | None: ...

    def name_of(self, seat: Seat) -> str: ...


class RequestView(NamedTuple):
    """Who asks to take over which seat."""

    asker: str
    seat: int


@dataclass(frozen=True, slots=True)
class SeatView:
    name: str
    bot: bool = False
    away: bool = False
    stand_in: bool = False
    wants_rematch: bool = False
    stars: int = 0


@dataclass(frozen=True, slots=True)
class TableView:
    """Times are in seconds. `awaited` are the seats whose answers a bot is waiting for."""

    game_id: str
    code: str
    options: Options
    phase: Phase
    seats: tuple[SeatView, ...]
    seat: int | None
    game: GameView | None
    spectators: int
    running: bool
    paused: bool
    in_lesson: bool
    rematch_allowed: bool
    stall_in: float
    nudge_in: float | None
    seat_request: RequestView | None
    trouble: Refusal | None
    awaited: tuple[int, ...] = ()

    @property
    def benched(self) -> bool:
        """A bot plays the viewer's own seat."""
        return self.seat is not None and self.seats[self.seat].stand_in

    @property
    def most_stars(self) -> tuple[SeatView, ...]:
        """Nobody, until someone has one."""
        most = max(seat.stars for seat in self.seats)
        return tuple(seat for seat in self.seats if seat.stars == most > 0)


@dataclass(frozen=True, slots=True)
class TableSummary:
    """`people` are the names but the bots'. `away` are the seats that a newcomer could ask for."""

    code: str
    phase: Phase
    options: Options
    names: tuple[str, ...]
    people: tuple[str, ...]
    away: tuple[int, ...]


def table_view(table: Table, viewer: Viewer) -> TableView:
    state = table.state
    seat = viewer.seat
    seats = []
    for held in state.seats:
        away = table.away_seconds(held)
        replaced = held.bot is not None or table.stand_in_in(held) == 0
        seats.append(
            SeatView(
                viewer.name_of(held),
                bot=held.person is None,
                away=away is not None,
                stand_in=held.person is not None and replaced,
                wants_rematch=held.person in table.rematch_votes,
                stars=table.questions.stars[held.person or ""],
            )
        )
    awaited = table.awaited if table.questions.held else []
    asked = None
    if request := table.seat_request:
        asked = RequestView(viewer.name_of(request.asker.new_seat()), request.seat)
    return TableView(
        game_id=state.id,
        code=state.code,
        options=state.options,
        phase=state.phase,
        seats=tuple(seats),
        seat=seat,
        game=view_of(state.game, seat, open_hands=state.options.open_hands) if state.game else None,
        spectators=len(table.spectators),
        running=table.running,
        paused=table.paused,
        in_lesson=state.lesson is not None,
        rematch_allowed=table.rematch_allowed,
        stall_in=table.stall_in,
        nudge_in=table.nudge_in,
        seat_request=asked,
        trouble=table.trouble,
        awaited=tuple(at for at, held in enumerate(state.seats) if held.person in awaited),
    )


def table_summary(table: Table, viewer: Viewer) -> TableSummary:
    state = table.state
    names = tuple(map(viewer.name_of, state.seats))
    open_to_ask = state.phase is Phase.PLAYING and state.lesson is None
    seats = enumerate(state.seats) if open_to_ask else ()
    away = tuple(at for at, seat in seats if table.away_seconds(seat) is not None)
    people = tuple(name for name, seat in zip(names, state.seats, strict=True) if seat.person)
    return TableSummary(state.code, state.phase, state.options, names, people, away)
