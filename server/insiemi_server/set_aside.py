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
from insiemi_server.config import DATABASE_NAME

_NAME = re.compile(rf"{re.escape(DATABASE_NAME)}\.(?:replaced|damaged)-([0-9]+)")
# The database comes last, so that a crash cannot leave its log to the next one.
_SUFFIXES = "-wal", "-shm", "-journal", ""


@dataclass(frozen=True, slots=True)
class SetAside:
    number: int
    date: float
    damaged: bool
    classes: tuple[str, ...]


def files(data_dir: Path) -> dict[int, Path]:
    with suppress(OSError):
        return {int(m[1]): one for one in data_dir.iterdir() if (m := _NAME.fullmatch(one.name))}
    return {}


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
    if not database.exists():  # It was moved by hand, and its log would spoil the next one.
        return _remove(database)
    try:
        if not _is_worth_keeping(database):
            return _remove(database)
        kind = "replaced"
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY:
            raise Refusal("restore_waits") from None
        kind = "damaged"
    aside = f"{database}.{kind}-{max(files(database.parent), default=0) + 1}"
    for suffix in _SUFFIXES:
        with suppress(FileNotFoundError):
            Path(f"{database}{suffix}").replace(f"{aside}{suffix}")
    return os.utime(aside, (date, date))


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
        if (verdict := db.execute("PRAGMA quick_check(1)").fetchone()[0]) != "ok":
            raise sqlite3.DatabaseError(verdict)
        db.execute("PRAGMA journal_mode=DELETE")
        return holds_data(db)


def _class_names(path: Path) -> tuple[str, ...] | None:
    try:
        with closing(sqlite3.connect(inspection_uri(path), uri=True)) as db:
            rows = db.execute("SELECT name FROM classes WHERE NOT walk_in ORDER BY name")
            return tuple(name for (name,) in rows)
    except sqlite3.Error:
        return None
