"""Every live table, and what the tables share."""

import asyncio
import logging
from collections.abc import Callable, Coroutine, Sequence
from contextlib import AsyncExitStack
from random import Random, SystemRandom
from sqlite3 import Connection
from typing import Any, TypeVar

from insiemi_engine.bots.pool import BotPool
from insiemi_engine.clock import Clock, Timer
from insiemi_engine.errors import Refusal
from insiemi_engine.learning.attempts import Attempt
from insiemi_engine.lobby import limits
from insiemi_engine.lobby.caretaker import Caretaker
from insiemi_engine.lobby.table import Occupant, Table
from insiemi_engine.storage import Database, games, settings
from insiemi_engine.storage.models import Phase, Pupil, TableState

log = logging.getLogger(__name__)

_T = TypeVar("_T")


class Hall:
    """`claim` refuses a game that another process sharing the database is playing."""

    def __init__(
        self,
        database: Database,
        *,
        clock: Clock | None = None,
        random: Random | None = None,
        bot_pace: float = limits.BOT_PACE,
        claim: Callable[[str], object] = lambda _: None,
    ) -> None:
        self.database = database
        self.clock = clock or Clock()
        self.random = random or SystemRandom()
        self.bot_pace = bot_pace
        self.bots = BotPool()
        self.claim = claim
        self.salt = database.call(settings.get, "code_salt").encode()
        self.tables: dict[str, Table] = {}
        self.pupils: dict[str, Pupil] = {}
        self.browsers: set[Occupant] = set()
        self.on_attempt: Callable[[Pupil, Attempt], None] = lambda *_: None
        # Called with the person, for a move that they made themselves.
        self.on_move: Callable[[str], None] = lambda _: None
        # Held by whoever moves people between tables, before any table's own lock.
        self.seating = asyncio.Lock()
        self.stopping = False
        self._tasks: set[asyncio.Task[Any]] = set()
        self._timers: dict[object, Timer] = {}
        self._listing: list[Table] | None = None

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

    def table(self, code: str) -> Table:
        if not (len(code) == 4 and code.isascii() and code.isdigit()):
            raise Refusal("bad_table_code")
        if code not in self.tables:
            raise Refusal("no_such_table", table=code)
        return self.tables[code]

    def tables_of(self, person: str) -> list[Table]:
        """The unfinished tables that hold a seat for this person, the one left last first."""
        theirs = (
            table
            for table in self.tables.values()
            if table.state.phase is not Phase.FINISHED and table.state.seat_of(person) is not None
        )
        return sorted(theirs, key=lambda table: -table.left_at(person))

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

    async def exchange(
        self,
        closed: Sequence[Table],
        opened: Sequence[TableState],
        also: Callable[[Connection], None] = lambda _: None,
    ) -> list[Table]:
        """Close some tables and open others in one write. The caller holds `seating`.

        `also` is part of that write, and runs while the closing tables are locked.
        """
        if surplus := max(0, len(self.tables) - len(closed) + len(opened) - limits.TABLES):
            closed = [*closed, *self._longest_deserted(surplus)]
        async with AsyncExitStack() as locks:
            for table in closed:
                await locks.enter_async_context(table.lock)
            for state in opened:
                self.claim(state.id)
            ids = [table.state.id for table in closed]
            await self.database.run(games.exchange, ids, opened, self.clock.date(), also)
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
        table.plan = Caretaker(table).plan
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
        for browser in list(self.browsers):
            browser.changed()


def _listing_order(table: Table) -> tuple[int, int, str]:
    state = table.state
    return list(Phase).index(state.phase), state.options.players - len(state.seats), state.code
