"""Looking at database files: which there are, whether one is sound, and whose data it holds."""

import re
import sqlite3
from contextlib import suppress
from pathlib import Path


def numbered_files(folder: Path, stem: str) -> dict[int, Path]:
    """Those named after the pattern `stem`, a dash and a number."""
    name = re.compile(rf"{stem}-([0-9]+)")
    with suppress(OSError):
        return {int(m[1]): one for one in folder.iterdir() if (m := name.fullmatch(one.name))}
    return {}


def damage_in(db: sqlite3.Connection, *, quick: bool = False) -> str | None:
    """The first that SQLite finds. A `quick` check does not hold indexes against their tables."""
    (verdict,) = db.execute(f"PRAGMA {'quick' if quick else 'integrity'}_check(1)").fetchone()
    return None if verdict == "ok" else str(verdict)


def error_code(error: sqlite3.Error) -> int:
    """SQLite's primary code, or 0 for an error that did not come from SQLite itself."""
    return getattr(error, "sqlite_errorcode", 0) & 0xFF


def class_names(db: sqlite3.Connection) -> tuple[str, ...]:
    """By these a teacher tells one copy from another."""
    rows = db.execute("SELECT name FROM classes WHERE NOT walk_in ORDER BY name")
    return tuple(name for (name,) in rows)
