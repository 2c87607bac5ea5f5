"""The databases that restored backups took the place of.

One may be the only copy of a class, so none is ever overwritten, and only the teacher deletes one.
"""

import os
import re
import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path

from insiemi_engine.errors import Refusal
from insiemi_engine.storage.folders import inspection_uri
from insiemi_engine.storage.inspection import class_names, damage_in, error_code, numbered_files
from insiemi_server.config import DATABASE_NAME

# The database comes last, so that a crash cannot leave its log to the next one.
_SUFFIXES = "-wal", "-shm", "-journal", ""


@dataclass(frozen=True, slots=True)
class SetAside:
    number: int
    date: float
    damaged: bool
    classes: tuple[str, ...]


def files(data_dir: Path) -> dict[int, Path]:
    return numbered_files(data_dir, rf"{re.escape(DATABASE_NAME)}\.(?:replaced|damaged)")


def listed(data_dir: Path) -> tuple[SetAside, ...]:
    """The newest first."""
    found = []
    for number, path in sorted(files(data_dir).items(), reverse=True):
        with suppress(OSError):  # It has just been deleted.
            classes = None if ".damaged-" in path.name else _class_names(path)
            found.append(SetAside(number, path.stat().st_mtime, classes is None, classes or ()))
    return tuple(found)


def put(database: Path, date: float) -> None:
    """Refused while another program has it open. One with nobody's data is not worth keeping."""
    try:
        # One that was moved away by hand may have left its log, which would spoil the next one.
        if not (database.exists() and _is_worth_keeping(database)):
            _remove(database)
            return
        kind = "replaced"
    except sqlite3.Error as error:
        if error_code(error) == sqlite3.SQLITE_BUSY:
            raise Refusal("restore_waits") from None
        kind = "damaged"
    aside = f"{database}.{kind}-{max(files(database.parent), default=0) + 1}"
    for suffix in _SUFFIXES:
        with suppress(FileNotFoundError):
            Path(f"{database}{suffix}").replace(f"{aside}{suffix}")
    os.utime(aside, (date, date))


def read(data_dir: Path, number: int) -> bytes:
    try:
        return files(data_dir)[number].read_bytes()
    except (KeyError, OSError):
        raise Refusal("too_late") from None


def delete(data_dir: Path, number: int) -> None:
    if path := files(data_dir).get(number):
        try:
            _remove(path)
        except OSError as error:
            raise Refusal("system", path=path, reason=error.strerror) from None


def _remove(database: Path) -> None:
    for suffix in _SUFFIXES:
        Path(f"{database}{suffix}").unlink(missing_ok=True)


def holds_data(db: sqlite3.Connection) -> bool:
    tables = "classes", "games", "attempts", "people"
    return any(db.execute(f"SELECT 1 FROM {table}").fetchone() for table in tables)


def _is_worth_keeping(path: Path) -> bool:
    """Raises if it is damaged. A sound one is left as a single file, with no log beside it."""
    with closing(sqlite3.connect(path, timeout=1)) as db:
        if verdict := damage_in(db, quick=True):
            raise sqlite3.DatabaseError(verdict)
        db.execute("PRAGMA journal_mode=DELETE")
        return holds_data(db)


def _class_names(path: Path) -> tuple[str, ...] | None:
    try:
        with closing(sqlite3.connect(inspection_uri(path), uri=True)) as db:
            return class_names(db)
    except sqlite3.Error:
        return None
