"""A lock between processes that the system frees when its holder dies."""

import sqlite3
from pathlib import Path

from insiemi_engine.errors import Refusal
from insiemi_engine.storage.folders import is_full
from insiemi_engine.storage.inspection import error_code


def unavailable(path: Path, reason: str | None) -> Refusal:
    """Why a file could not be opened. SQLite reports a full disk only as an I/O error."""
    if is_full(path.parent):
        return Refusal("no_room_to_start", path=path.parent)
    return Refusal("database_unavailable", path=path, reason=reason)


class FileLock:
    """SQLite's own file lock, which works alike on Unix and Windows."""

    def __init__(self, path: Path, wait_seconds: float = 0) -> None:
        self.path = path
        try:
            self._connection = sqlite3.connect(path, wait_seconds, isolation_level=None)
            self._connection.execute("PRAGMA journal_mode=OFF")
            self._connection.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            if error_code(error) == sqlite3.SQLITE_BUSY:
                raise Refusal("data_dir_in_use", path=path.parent) from None
            raise unavailable(path, str(error)) from None

    def release(self) -> None:
        self._connection.close()

    def __enter__(self) -> None:
        pass

    def __exit__(self, *_: object) -> None:
        self.release()
