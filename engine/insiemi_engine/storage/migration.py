"""Bringing a database to the newest schema: copied first, checked afterwards, all or nothing."""

import logging
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from insiemi_engine.errors import Refusal
from insiemi_engine.storage.inspection import damage_in
from insiemi_engine.storage.schema import APPLICATION_ID, MIGRATIONS

log = logging.getLogger(__name__)


def migrate(db: sqlite3.Connection, path: Path, version: int) -> None:
    """The caller turns foreign keys on afterwards.

    With them on, SQLite's usual way of rebuilding a table deletes every row that refers to it.
    """
    if version == len(MIGRATIONS):
        return
    if version:
        _copy(db, path.with_name(f"{path.name}.schema-{version}"))
    before = _row_counts(db)
    db.execute("PRAGMA foreign_keys=0")
    with db:
        db.executescript(
            f"BEGIN IMMEDIATE; {';'.join(MIGRATIONS[version:])};"
            f"PRAGMA application_id={APPLICATION_ID}; PRAGMA user_version={len(MIGRATIONS)}"
        )
        if fault := _fault(db, before):
            raise Refusal("migration_failed", path=path, reason=fault)
    if version:
        log.info("event=migrated from=%d to=%d", version, len(MIGRATIONS))


def copies_before_migrating(path: Path) -> list[Path]:
    return list(path.parent.glob(f"{path.name}.schema-*"))


def remove_copies(db: sqlite3.Connection) -> None:
    """What expires from the database must not live on in a copy made before a migration."""
    path = Path(db.execute("PRAGMA database_list").fetchone()[2])
    for copy in copies_before_migrating(path):
        with suppress(OSError):  # Windows keeps a file that is open; the next expiry tries again.
            copy.unlink()


def _copy(db: sqlite3.Connection, copy: Path) -> None:
    partial = copy.with_name(f"{copy.name}.partial")
    partial.unlink(missing_ok=True)
    partial.touch(mode=0o600)
    with closing(sqlite3.connect(partial)) as target:
        db.backup(target)
    partial.replace(copy)


def _row_counts(db: sqlite3.Connection) -> dict[str, int]:
    tables = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
    return {name: db.execute(f'SELECT count(*) FROM "{name}"').fetchone()[0] for (name,) in tables}


def _fault(db: sqlite3.Connection, before: dict[str, int]) -> str | None:
    after = _row_counts(db)
    if shrunk := [name for name, rows in before.items() if after.get(name, 0) < rows]:
        return f"rows lost: {', '.join(shrunk)}"
    if orphan := db.execute("PRAGMA foreign_key_check").fetchone():
        return f"broken references: {orphan[0]}"
    return damage_in(db)
