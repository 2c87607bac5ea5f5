"""What happens at a table by itself. One timer stands for whichever is due next."""

from __future__ import annotations

import logging
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from insiemi_engine.bots import Level
from insiemi_engine.clock import Timer
from insiemi_engine.errors import Refusal
from insiemi_engine.lobby import limits, seating
from insiemi_engine.rules import StallCall
from insiemi_engine.storage.models import Phase, Seat
from insiemi_engine.views import view_of

if TYPE_CHECKING:
    from insiemi_engine.lobby.table import Table

log = logging.getLogger(__name__)

_Chore = Callable[[], Awaitable[None]]
# Timers may fire a hair early.
_SOON = 0.005


class Caretaker:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._timer: Timer | None = None
        self._busy = False

    def plan(self, at_least: float = 0) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None
        lobby = self._table.lobby
        waits = [wait for wait, _ in self._chores()]
        if waits and not self._busy:
            wait = max(at_least, min(waits))
            self._timer = lobby.clock.call_later(wait, lambda: lobby.spawn(self._work()))

    async def move_for_player(self) -> None:
        """A bot thinks without the lock; its move is dropped if the game has gone on meanwhile."""
        table = self._table
        state, game, seat = table.state, table.game_in_play(), table.seat_to_move
        assert seat
        view = view_of(game, game.to_move, open_hands=state.options.open_hands)
        seed = table.lobby.random.getrandbits(32)
        move = await table.lobby.bots.move(view, seat.bot or Level.MEDIUM, seed)
        async with table.lock:
            same_turn = table.state.game and table.state.game.turns == game.turns
            if table.running and same_turn and table.seat_to_move == seat:
                await table.commit(table.state.after(move))

    async def start_rematch(self) -> None:
        table = self._table
        async with table.lock:
            if not table.rematch_votes or table.state.phase is not Phase.FINISHED:
                return
            await table.commit(
                seating.rematch(table.state, set(table.rematch_votes), table.lobby.random)
            )
            for player in list(table.players.values()):
                if table.state.seat_of(player.person) is None:
                    player.dismiss("rematch_without_you")

    def _chores(self) -> Iterator[tuple[float, _Chore]]:
        """Each thing to do, with the seconds until it is due."""
        table, state = self._table, self._table.state
        if table.closed or table.lobby.stopping:
            return
        now = table.lobby.clock.now()
        if state.phase is Phase.WAITING:
            for held in state.seats:
                if (away := table.away_seconds(held)) is not None:
                    yield limits.WAITING_SEAT_KEPT - away, self._free_seats
        elif not table.players:
            if state.lesson is None:
                yield table.deserted_since + limits.ABANDONED_AFTER - now, self._close
        elif table.running and state.game and (seat := table.seat_to_move):
            pace = table.lobby.bot_pace - table.turn_seconds
            if state.game.turns >= limits.TURNS and state.game.stall_caller is None:
                yield 0, self.call_last_round
            elif seat.bot:
                yield pace, self.move_for_player
            elif (away := table.away_seconds(seat)) is not None:
                yield max(pace, limits.STAND_IN_AFTER - away), self.move_for_player
        elif table.rematch_votes and table.rematch_allowed and not table.paused:
            everyone = table.rematch_votes.keys() >= table.players.keys()
            deadline = min(table.rematch_votes.values()) + limits.REMATCH_WAIT
            yield 0 if everyone else deadline - now, self.start_rematch

    async def _work(self) -> None:
        if self._busy:
            return
        self._busy, pause = True, 0
        try:
            if chore := next((chore for wait, chore in self._chores() if wait < _SOON), None):
                await chore()
        except Refusal as refusal:
            pause = limits.RETRY_FAILED_WRITE
            self._table.trouble = refusal
            self._table.refresh(listed=False)
        except Exception:
            pause = limits.RETRY_FAILED_WRITE
            log.exception("event=table_failed table=%s", self._table.state.code)
        finally:
            self._busy = False
            self.plan(at_least=pause)

    async def call_last_round(self) -> None:
        table = self._table
        async with table.lock:
            game = table.state.game
            if game and game.to_move is not None and game.stall_caller is None:
                await table.commit(table.state.after(StallCall(game.to_move)))

    async def _close(self) -> None:
        async with self._table.lobby.seating:
            if not self._table.players:
                await self._table.lobby.exchange([self._table], [])

    async def _free_seats(self) -> None:
        table = self._table
        async with table.lobby.seating:
            await self.keep_seats(
                lambda seat: (table.away_seconds(seat) or 0) < limits.WAITING_SEAT_KEPT - _SOON
            )

    async def keep_seats(self, keep: Callable[[Seat], bool]) -> None:
        """Free the other seats of a waiting table. The caller holds the lobby's `seating`."""
        table = self._table
        if table.state.phase is not Phase.WAITING:
            return
        if seats := tuple(filter(keep, table.state.seats)):
            async with table.lock:
                await table.commit(replace(table.state, seats=seats))
        else:
            await table.lobby.exchange([table], [])
