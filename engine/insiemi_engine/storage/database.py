"""One SQLite file, with one thread that writes and another for long reads."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from insiemi_engine.errors import Refusal
from insiemi_engine.storage import erasure
from insiemi_engine.storage.folders import hazard_of, inspection_uri, is_full, journal_mode
from insiemi_engine.storage.inspection import damage_in, error_code
from insiemi_engine.storage.lock import FileLock, unavailable
from insiemi_engine.storage.migration import migrate
from insiemi_engine.storage.schema import APPLICATION_ID, MIGRATIONS

log = logging.getLogger(__name__)

_P = ParamSpec("_P")
_T = TypeVar("_T")

# A larger file is not read whole at start-up; damage in it is met when its page is read.
FULL_CHECK_BYTES = 8 * 1024 * 1024
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class Database:
    """`failure` is why the last write failed, until one succeeds.

    `damaged` is set once a query has met damage. That query is refused, and the others go on.
    `traces_remain` while something deleted could not yet be erased from every file.
    """

    def __init__(self, path: Path) -> None:
        """Open or make the file. One that is damaged, foreign or newer is refused untouched."""
        self.path = path
        self.hazard = hazard_of(path)
        self.damaged = self._stands_in = False
        self.failure: Refusal | None = None
        self.traces_remain = False
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(path.with_suffix(".opening"), wait_seconds=10):
                self._connection = self._connect()
            self._reader = sqlite3.connect(path, check_same_thread=False)
            self._reader.execute("PRAGMA query_only=1")
        except OSError as error:
            raise unavailable(path, error.strerror) from None
        except sqlite3.Error as error:
            if error_code(error) in _DAMAGE:
                raise Refusal("database_damaged", path=path) from None
            raise unavailable(path, str(error)) from None
        self._thread = ThreadPoolExecutor(1, "database")
        self._reading_thread = ThreadPoolExecutor(1, "reading")

    async def run(
        self,
        query: Callable[Concatenate[sqlite3.Connection, _P], _T],
        *args: _P.args,
        **kwargs: _P.kwargs,
    ) -> _T:
        return await asyncio.wrap_future(
            self._thread.submit(lambda: self.call(query, *args, **kwargs))
        )

    async def read(
        self,
        query: Callable[Concatenate[sqlite3.Connection, _P], _T],
        *args: _P.args,
        **kwargs: _P.kwargs,
    ) -> _T:
        """For a long query that changes nothing: no write waits behind it.

        It may itself wait seconds for another, so hold no lock meanwhile.
        """
        if self.hazard:  # Without WAL a second reader would make writes fail, not only wait.
            return await self.run(query, *args, **kwargs)

        def on_one_snapshot() -> _T:
            with self._transaction(self._reader, query.__name__):
                self._reader.execute("BEGIN")
                return query(self._reader, *args, **kwargs)

        return await asyncio.wrap_future(self._reading_thread.submit(on_one_snapshot))

    def call(
        self,
        query: Callable[Concatenate[sqlite3.Connection, _P], _T],
        *args: _P.args,
        **kwargs: _P.kwargs,
    ) -> _T:
        """One transaction, on this thread: for start-up and for command-line tools."""
        written = self._connection.total_changes
        with self._transaction(self._connection, query.__name__):
            result = query(self._connection, *args, **kwargs)
        if self._connection.total_changes != written:
            self.failure = None
        return result

    async def erase_traces(self) -> None:
        """Finish every deletion, this process's or another's, unless a file is in use."""
        unfinished = await self.run(erasure.unfinished)
        if unfinished or self.traces_remain:
            await asyncio.wrap_future(self._reading_thread.submit(self.erase_traces_now))

    def erase_traces_now(self) -> None:
        """For the reading thread, so that no read of ours is in the way, and for commands."""
        deletions = self._thread.submit(self.call, erasure.unfinished).result()
        done = not deletions or (
            erasure.clean_copies(self.path, deletions)
            and self._thread.submit(self.call, erasure.finish, deletions).result()
        )
        if not done and not self.traces_remain:
            log.warning("event=erasure_waiting")
        self.traces_remain = not done

    def stand_in_for_a_damaged_one(self) -> None:
        """From now on it refuses every query, as a file too damaged to open would."""
        self.damaged = self._stands_in = True

    def check_sound(self) -> None:
        """Refused once damage has been met."""
        if self.damaged:
            raise Refusal("database_damaged", path=self.path.name)

    def close(self) -> None:
        self._reading_thread.shutdown()
        self._reader.close()
        self._thread.shutdown()
        self._connection.close()

    @contextmanager
    def _transaction(self, connection: sqlite3.Connection, name: str) -> Iterator[None]:
        if self._stands_in:
            self.check_sound()
        try:
            with connection:
                yield
        except sqlite3.Error as error:
            log.error("event=storage_failed query=%s error=%r", name, str(error))
            refusal = self._explain(error)
            if connection is self._connection:
                self.failure = refusal
            raise refusal from None

    def _connect(self) -> sqlite3.Connection:
        if not self.path.exists():
            self.path.touch(mode=0o600)
        version = self._inspect()
        connection = sqlite3.connect(
            self.path, isolation_level="IMMEDIATE", check_same_thread=False
        )
        try:
            journal = f"journal_mode={journal_mode(self.hazard)}"
            # On macOS a plain fsync leaves the data in the drive's cache.
            for pragma in ("fullfsync=1", journal, "synchronous=FULL", "secure_delete=1"):
                connection.execute(f"PRAGMA {pragma}")
            migrate(connection, self.path, version)
            connection.execute("PRAGMA foreign_keys=1")
        except BaseException:
            connection.close()
            raise
        return connection

    def _inspect(self) -> int:
        """The schema version, read without a chance of writing."""
        uri = inspection_uri(self.path, has_journal=self.hazard is not None)
        with closing(sqlite3.connect(uri, uri=True)) as reader:

            def ask(sql: str) -> object:
                return reader.execute(sql).fetchone()[0]

            version, size = int(str(ask("PRAGMA user_version"))), self.path.stat().st_size
            if version > len(MIGRATIONS):
                raise Refusal("database_newer", path=self.path, version=version)
            if not ask("SELECT count(*) FROM sqlite_master"):
                if version or 0 < size < 512:
                    raise Refusal("database_damaged", path=self.path)
                return 0
            if ask("PRAGMA application_id") != APPLICATION_ID or version < 1:
                raise Refusal("database_foreign", path=self.path)
            if size <= FULL_CHECK_BYTES and damage_in(reader, quick=True):
                raise Refusal("database_damaged", path=self.path)
            return version

    def _explain(self, error: sqlite3.Error) -> Refusal:
        """Players may read this, so it names no folder."""
        if error_code(error) in _DAMAGE:
            self.damaged = True
            return Refusal("database_damaged", path=self.path.name)
        if error_code(error) == sqlite3.SQLITE_FULL or is_full(self.path.parent):
            return Refusal("disk_full")
        return Refusal("storage_failed", path=self.path.name, reason=str(error))
