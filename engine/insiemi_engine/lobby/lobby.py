"""The one lobby of a process: a hall of tables, the people who are connected, and its upkeep."""

import logging
from collections.abc import Callable, Coroutine
from contextlib import suppress
from typing import Any

from insiemi_engine.errors import Refusal
from insiemi_engine.lobby import limits
from insiemi_engine.lobby.hall import Hall
from insiemi_engine.lobby.table import Table
from insiemi_engine.lobby.visitor import Visitor
from insiemi_engine.storage import Database, attempts, calendar, expiry, games

log = logging.getLogger(__name__)

_EXPIRY_EVERY = 3600


class Lobby(Hall):
    def __init__(self, database: Database, **settings: Any) -> None:
        super().__init__(database, **settings)
        self.visitors: set[Visitor] = set()
        self.expiries = 0
        self._saved_clocks: set[tuple[float, str]] = set()

    def start(self) -> None:
        """Bring back the tables that were live. One that cannot be read is left as it is."""
        for game_id in self.database.call(games.live_ids):
            with suppress(Refusal):
                self.claim(game_id)
                state, played_seconds = self.database.call(games.load, game_id)
                stars = self.database.call(attempts.stars, game_id)
                self._add(Table(self, state, played_seconds, stars))
        with suppress(Refusal):  # Before anything is stored under a date that may be wrong.
            self.database.call(calendar.note_day, self.clock.date())
        self.every(limits.CLOCK_SAVED_EVERY, self._save_clocks)
        self.every(_EXPIRY_EVERY, self._expire, first=limits.CLOCK_SAVED_EVERY)

    async def stop(self) -> None:
        self.stopping = True
        for timer in self._timers.values():
            timer.cancel()
        for table in self.tables.values():
            table.plan()
        await self.settle()
        with suppress(Refusal):
            await self._save_clocks()
        self.bots.close()

    def every(
        self, seconds: float, job: Callable[[], Coroutine[Any, Any, None]], first: float = 0
    ) -> None:
        async def run() -> None:
            try:
                with suppress(Refusal):  # Storage has logged it, and the next round tries again.
                    await job()
            finally:
                self.every(seconds, job)

        if not self.stopping:
            self._timers[job] = self.clock.call_later(first or seconds, lambda: self.spawn(run()))

    def connect(self, name: str, *, may_play: bool = True) -> Visitor:
        visitor = Visitor(self, name, may_play=may_play, gone=self.visitors.discard)
        self.visitors.add(visitor)
        return visitor

    def reconnect(self, visitor: Visitor) -> None:
        """Someone who was disconnected is here again, with their half-built turn."""
        visitor.reconnect()
        self.visitors.add(visitor)

    async def _save_clocks(self) -> None:
        clocks = {(table.played_seconds, table.state.id) for table in self.tables.values()}
        if moved := clocks - self._saved_clocks:
            await self.database.run(games.save_clocks, list(moved))
        self._saved_clocks = clocks

    async def _expire(self) -> None:
        run, date = self.database.run, self.clock.date()
        if not await run(calendar.note_day, date):
            log.warning("event=date_jumped expiry=suspended")
            return
        due = await self.database.read(expiry.outlook, date)
        if due.classes or due.answers:
            log.warning("event=expiring classes=%d answers=%d", len(due.classes), due.answers)
        batches = 0
        while not self.stopping and await run(expiry.expire, date):
            batches += 1
        if batches:
            self.expiries += 1
            log.info("event=expired batches=%d", batches)
