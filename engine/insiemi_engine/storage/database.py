"""One SQLite file, on one thread of its own."""

import asyncio
import logging
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from typing import Concatenate, ParamSpec, TypeVar

from insiemi_engine.errors import Refusal
from insiemi_engine.storage.folders import hazard_of, inspection_uri, is_full, journal_mode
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
    """`failure` is why the last write failed, until one succeeds."""

    def __init__(self, path: Path) -> None:
        """Open or make the file. One that is damaged, foreign or newer is refused untouched."""
        self.path = path
        self.hazard = hazard_of(path)
        self.damaged = False
        self.failure: Refusal | None = None
        try:
            path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(path.with_suffix(".opening"), wait_seconds=10):
                self._connection = self._connect()
        except OSError as error:
            raise unavailable(path, error.strerror) from None
        except sqlite3.Error as error:
            if _code(error) in _DAMAGE:
                raise Refusal("database_damaged", path=path) from None
            raise unavailable(path, str(error)) from None
        self._thread = ThreadPoolExecutor(1, "database")

    async def run(
        self,
        query: Callable[Concatenate[sqlite3.Connection, _P], _T],
        *args: _P.args,
        **kwargs: _P.kwargs,
    ) -> _T:
        return await asyncio.wrap_future(
            self._thread.submit(lambda: self.call(query, *args, **kwargs))
        )

    def call(
        self,
        query: Callable[Concatenate[sqlite3.Connection, _P], _T],
        *args: _P.args,
        **kwargs: _P.kwargs,
    ) -> _T:
        """One transaction, on this thread: for start-up and for command-line tools."""
        if self.damaged:
            raise Refusal("database_damaged", path=self.path.name)
        written = self._connection.total_changes
        try:
            with self._connection:
                result = query(self._connection, *args, **kwargs)
        except sqlite3.Error as error:
            log.error("event=storage_failed query=%s error=%r", query.__name__, str(error))
            self.failure = self._explain(error)
            raise self.failure from None
        if self._connection.total_changes != written:
            self.failure = None
        return result

    def close(self) -> None:
        self._thread.shutdown()
        self._connection.close()

    def _connect(self) -> sqlite3.Connection:
        if not self.path.exists():
            self.path.touch(mode=0o600)
        version = self._inspect()
        connection = sqlite3.connect(
            self.path, isolation_level="IMMEDIATE", check_same_thread=False
        )
        try:
            journal = f"journal_mode={journal_mode(self.path)}"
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
        uri = inspection_uri(self.path)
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
            if size <= FULL_CHECK_BYTES and ask("PRAGMA quick_check(1)") != "ok":
                raise Refusal("database_damaged", path=self.path)
            return version

    def _explain(self, error: sqlite3.Error) -> Refusal:
        """Players may read this, so it names no folder."""
        if _code(error) in _DAMAGE:
            self.damaged = True
            return Refusal("database_damaged", path=self.path.name)
        if _code(error) == sqlite3.SQLITE_FULL or is_full(self.path.parent):
            return Refusal("disk_full")
        return Refusal("storage_failed", path=self.path.name, reason=str(error))


def _code(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
