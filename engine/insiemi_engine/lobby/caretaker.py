"""What happens at a table by itself. One timer stands for whichever is due next."""

import logging
from collections.abc import Awaitable, Callable, Iterator
from functools import partial

from insiemi_engine.clock import Timer
from insiemi_engine.errors import Refusal
from insiemi_engine.lobby import chores, limits
from insiemi_engine.lobby.table import Table
from insiemi_engine.storage.models import HOST_SEAT, Phase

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

    def _chores(self) -> Iterator[tuple[float, _Chore]]:
        """Each thing to do, with the seconds until it is due."""
        table, state = self._table, self._table.state
        if table.closed or table.lobby.stopping:
            return
        now = table.lobby.clock.now()
        if state.phase is Phase.WAITING:
            if not any(held.person for held in state.seats):  # Bots in place of deleted pupils.
                yield 0, self._close
            for held in state.seats:
                if (away := table.away_seconds(held)) is not None:
                    yield limits.WAITING_SEAT_KEPT - away, self._free_seats
            if table.players and (away := table.away_seconds(state.seats[HOST_SEAT])) is not None:
                yield limits.ABSENT_HOST_KEPT - away, partial(chores.change_host, table)
        elif not table.players:
            if state.lesson is None:
                yield table.deserted_since + limits.ABANDONED_AFTER - now, self._close
        elif table.running and state.game and (seat := table.seat_to_move):
            pace = max(table.lobby.bot_pace - table.turn_seconds, table.answers_due_in)
            move = partial(chores.move_for_player, table, patient=True)
            if state.game.turns >= limits.TURNS and state.game.stall_caller is None:
                yield 0, partial(chores.call_last_round, table)
            elif seat.bot:
                yield pace, move
            elif (wait := table.stand_in_in(seat)) is not None:
                yield max(pace, wait), move
        elif table.rematch_votes and table.rematch_allowed and not table.paused:
            everyone = table.rematch_votes.keys() >= table.players.keys()
            deadline = min(table.rematch_votes.values()) + limits.REMATCH_WAIT
            yield 0 if everyone else deadline - now, partial(chores.start_rematch, table)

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

    async def _close(self) -> None:
        async with self._table.lobby.seating:
            if not self._table.players:
                await self._table.lobby.exchange([self._table], [])

    async def _free_seats(self) -> None:
        table = self._table
        async with table.lobby.seating:
            await chores.keep_seats(
                table,
                lambda seat: (table.away_seconds(seat) or 0) < limits.WAITING_SEAT_KEPT - _SOON,
            )
