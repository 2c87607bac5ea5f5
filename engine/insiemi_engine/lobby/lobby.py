"""The one lobby of a process: every live table and every connected visitor."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable, Coroutine, Sequence
from contextlib import AsyncExitStack, suppress
from random import Random, SystemRandom
from typing import Any, TypeVar

from insiemi_engine.bots.pool import BotPool
from insiemi_engine.clock import Clock, Timer
from insiemi_engine.errors import Refusal
from insiemi_engine.learning.diagnosis import Attempt
from insiemi_engine.lobby import limits
from insiemi_engine.lobby.table import Table
from insiemi_engine.lobby.visitor import Visitor
from insiemi_engine.storage import Database, calendar, expiry, games, settings
from insiemi_engine.storage.models import Phase, Pupil, TableState

log = logging.getLogger(__name__)

_T = TypeVar("_T")
_EXPIRY_EVERY = 3600


class Lobby:
    """`claim` refuses a game that another process sharing the database is playing."""

    def __init__(
        self,
        database: Database,
        *,
        clock: Clock | None = None,
        random: Random | None = None,
        bot_pace: float = limits.BOT_PACE,
        bot_workers: int = 1,
        claim: Callable[[str], object] = lambda _: None,
    ) -> None:
        self.database = database
        self.clock = clock or Clock()
        self.random = random or SystemRandom()
        self.bot_pace = bot_pace
        self.bots = BotPool(bot_workers)
        self.claim = claim
        self.salt = database.call(settings.get, "code_salt").encode()
        self.tables: dict[str, Table] = {}
        self.visitors: set[Visitor] = set()
        self.pupils: dict[str, Pupil] = {}
        self.on_attempt: Callable[[Pupil, Attempt], None] = lambda *_: None
        # Held by whoever moves people between tables, before any table's own lock.
        self.seating = asyncio.Lock()
        self.stopping = False
        self._tasks: set[asyncio.Task[Any]] = set()
        self._timers: dict[object, Timer] = {}
        self._saved_clocks: set[tuple[float, str]] = set()
        self._listing: list[Table] | None = None

    def start(self) -> None:
        """Bring back the tables that were live. One that cannot be read is left as it is."""
        for game_id in self.database.call(games.live_ids):
            with suppress(Refusal):
                self.claim(game_id)
                state, played_seconds = self.database.call(games.load, game_id)
                self._add(Table(self, state, played_seconds))
        with suppress(Refusal):  # Before anything is stored under a date that may be wrong.
            self.database.call(calendar.note_day, self.clock.date())
        self.every(limits.CLOCK_SAVED_EVERY, self._save_clocks)
        self.every(_EXPIRY_EVERY, self._expire, first=limits.CLOCK_SAVED_EVERY)

    async def stop(self) -> None:
        self.stopping = True
        for timer in self._timers.values():
            timer.cancel()
        for table in self.tables.values():
            table.caretaker.plan()
        await self.settle()
        with suppress(Refusal):
            await self._save_clocks()
        self.bots.close()

    @property
    def busy(self) -> bool:
        """A command or a chore is under way."""
        return bool(self._tasks)

    async def settle(self) -> None:
        while self.busy:
            await asyncio.wait(self._tasks)

    def spawn(self, work: Coroutine[Any, Any, _T]) -> asyncio.Task[_T]:
        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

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
        visitor = Visitor(self, name, may_play=may_play)
        self.visitors.add(visitor)
        return visitor

    def table(self, code: str) -> Table:
        if not (len(code) == 4 and code.isascii() and code.isdigit()):
            raise Refusal("bad_table_code")
        if code not in self.tables:
            raise Refusal("no_such_table", table=code)
        return self.tables[code]

    def listing(self) -> list[Table]:
        """Tables worth showing: those with somebody at them, the fullest waiting ones first."""
        if self._listing is None:
            self._listing = sorted(
                (table for table in self.tables.values() if table.players), key=_listing_order
            )
        return self._listing

    def listing_changed(self) -> None:
        """Those who are browsing hear of many changes at once."""
        self._listing = None
        if "listing" not in self._timers and not self.stopping:
            self._timers["listing"] = self.clock.call_later(limits.LISTING_DELAY, self._announce)

    def free_codes(self, count: int) -> list[str]:
        codes: set[str] = set()
        while len(codes) < count:
            if (code := str(self.random.randrange(1000, 10000))) not in self.tables:
                codes.add(code)
        return sorted(codes)

    async def exchange(self, closed: Sequence[Table], opened: Sequence[TableState]) -> list[Table]:
        """Close some tables and open others in one write. The caller holds `seating`."""
        if surplus := max(0, len(self.tables) - len(closed) + len(opened) - limits.TABLES):
            closed = [*closed, *self._longest_deserted(surplus)]
        async with AsyncExitStack() as locks:
            for table in closed:
                await locks.enter_async_context(table.lock)
            for state in opened:
                self.claim(state.id)
            ids = [table.state.id for table in closed]
            await self.database.run(games.exchange, ids, opened, self.clock.date())
            for table in closed:
                self._remove(table)
        return [self._add(Table(self, state)) for state in opened]

    def _longest_deserted(self, count: int) -> list[Table]:
        """Tables that nobody came back to make room, so that a flood locks nobody out."""
        deserted = [t for t in self.tables.values() if not t.players and not t.state.lesson]
        if len(deserted) < count:
            raise Refusal("too_many_tables")
        return sorted(deserted, key=lambda table: table.deserted_since)[:count]

    def _add(self, table: Table) -> Table:
        self.tables[table.state.code] = table
        log.info("event=table_opened table=%s game=%s", table.state.code, table.state.id)
        table.refresh()
        return table

    def _remove(self, table: Table) -> None:
        if table.closed:
            return
        table.closed = True
        del self.tables[table.state.code]
        log.info("event=table_closed table=%s phase=%s", table.state.code, table.state.phase)
        for visitor in (*table.players.values(), *table.spectators):
            visitor.dismiss("table_closed" if table.state.lesson is None else None)
        table.refresh()

    def _announce(self) -> None:
        del self._timers["listing"]
        for visitor in list(self.visitors):
            if visitor.browsing:
                visitor.changed()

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
        due = await run(expiry.outlook, date)
        if due.classes or due.answers:
            log.warning("event=expiring classes=%d answers=%d", len(due.classes), due.answers)
        batches = 0
        while not self.stopping and await run(expiry.expire, date):
            batches += 1
        if batches:
            log.info("event=expired batches=%d", batches)


def _listing_order(table: Table) -> tuple[int, int, str]:
    state = table.state
    return list(Phase).index(state.phase), state.options.players - len(state.seats), state.code
