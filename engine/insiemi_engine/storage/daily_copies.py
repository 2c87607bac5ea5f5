"""Copies of the database beside it, one for each of the last few days of use.

They are numbered and not dated, so a wrong clock cannot make a good one seem too old to keep.
"""

import os
import re
import sqlite3
import threading
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from insiemi_engine.errors import Refusal
from insiemi_engine.storage import settings
from insiemi_engine.storage.folders import inspection_uri
from insiemi_engine.storage.inspection import class_names, damage_in, numbered_files
from insiemi_engine.storage.lock import FileLock
from insiemi_engine.storage.work_models import day_of

KEPT = 5
_PAGES_AT_A_TIME = 512
# In a copy, when it was made. In the database, the day and number of the last one made from it.
_COPIED_AT, _LAST_COPY = "copied_at", "last_daily_copy"
# Windows cannot replace a file while the console is listing it.
_LOOKING = threading.Lock()


@dataclass(frozen=True, slots=True)
class DailyCopy:
    number: int
    date: float
    classes: tuple[str, ...]


def files(database: Path) -> dict[int, Path]:
    return numbered_files(database.parent, re.escape(f"{database.name}.daily"))


def partial_file(database: Path) -> Path:
    """A copy that is being made, or that a crash cut short."""
    return database.with_name(f"{database.name}.daily-partial")


def lock(database: Path) -> FileLock:
    """Held while a copy is made or changed, by the server or by a command."""
    return FileLock(database.with_suffix(".copying"))


def listed(database: Path) -> tuple[DailyCopy, ...]:
    """Those that can be read, the newest first."""
    found = []
    for number, path in sorted(files(database).items(), reverse=True):
        with _LOOKING, suppress(sqlite3.Error, ValueError):
            found.append(_described(number, path))
    return tuple(found)


def read(database: Path, number: int) -> bytes:
    if path := files(database).get(number):
        with _LOOKING, suppress(sqlite3.Error, ValueError, OSError):
            _described(number, path)  # Opening it rolls back a cleaning that a crash cut short.
            return path.read_bytes()
    raise Refusal("no_such_copy", number=number)


def make(db: sqlite3.Connection, database: Path, date: float) -> int:
    """Returns its number, for `note`. A damaged database raises, and replaces no copy."""
    with lock(database):
        day, _, last = settings.get(db, _LAST_COPY).partition(" ")
        newest = max(files(database), default=0)
        number = newest if (day, last) == (day_of(date), str(newest)) else newest + 1
        partial = partial_file(database)
        try:
            _write(db, partial, date)
            with _LOOKING:
                partial.replace(database.with_name(f"{database.name}.daily-{number}"))
        finally:
            partial.unlink(missing_ok=True)
        for _, old in sorted(files(database).items())[:-KEPT]:
            with suppress(OSError):  # It is in use, and goes next time.
                old.unlink()
    return number


def note(db: sqlite3.Connection, number: int, date: float) -> None:
    """Only this database may renew that copy, and only today: never one that takes its place."""
    if settings.get(db, _LAST_COPY) != (mark := f"{day_of(date)} {number}"):
        settings.put(db, _LAST_COPY, mark)


def disown(db: sqlite3.Connection) -> None:
    """For a database that is about to replace another."""
    settings.put(db, _LAST_COPY, "")


def _write(db: sqlite3.Connection, path: Path, date: float) -> None:
    path.unlink(missing_ok=True)
    path.touch(mode=0o600)
    with path.open("r+b") as file, closing(sqlite3.connect(path, isolation_level=None)) as copy:
        copy.execute("PRAGMA fullfsync=1")
        # Flushed as it grows: one large flush at the end would hold up the writing of moves.
        db.backup(copy, pages=_PAGES_AT_A_TIME, progress=lambda *_: os.fsync(file.fileno()))
        copy.execute("PRAGMA journal_mode=DELETE")
        try:
            _check(copy)
        except sqlite3.DatabaseError as error:
            _check(db)  # If it passes, the fault is in this copy alone.
            raise OSError(str(error)) from None
        settings.put(copy, _COPIED_AT, str(date))


def _check(db: sqlite3.Connection) -> None:
    if verdict := damage_in(db):
        damage = sqlite3.DatabaseError(verdict)
        damage.sqlite_errorcode = sqlite3.SQLITE_CORRUPT
        raise damage


def _described(number: int, path: Path) -> DailyCopy:
    with closing(sqlite3.connect(inspection_uri(path, has_journal=True), uri=True)) as db:
        return DailyCopy(number, float(settings.get(db, _COPIED_AT)), class_names(db))
