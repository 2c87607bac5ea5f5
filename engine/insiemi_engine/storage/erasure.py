"""Deleting so that nothing stays on the disk: in the database, its log or a copy beside it.

A deletion is noted in the transaction that makes it, and the note stays until every file is
clean. So a crash, or another program that has a file open, only puts that off.
"""

import json
import logging
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from insiemi_engine.errors import Refusal
from insiemi_engine.storage import daily_copies, games, settings
from insiemi_engine.storage.inspection import error_code
from insiemi_engine.storage.migration import copies_before_migrating

log = logging.getLogger(__name__)

# The console's list of copies opens each for a moment.
_SECONDS_FOR_A_GLANCE = 0.1
_MAY_PASS = sqlite3.SQLITE_BUSY, sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN


class Erasable(StrEnum):
    """The values name their tables."""

    PUPIL = "pupils"
    CLASS = "classes"
    WORK = "works"
    TOURNAMENT = "tournaments"


class Deletion(NamedTuple):
    kind: Erasable
    id: str

    @property
    def note(self) -> str:
        return f"erase {self.kind} {self.id}"


def delete(db: sqlite3.Connection, kind: Erasable, doomed: str) -> None:
    """From the database alone. `Database.erase_traces` does the rest."""
    if kind is Erasable.CLASS:
        for (pupil,) in db.execute("SELECT id FROM pupils WHERE class = ?", (doomed,)).fetchall():
            delete(db, Erasable.PUPIL, pupil)
    deletion = Deletion(kind, doomed)
    _delete_rows(db, deletion)
    settings.put(db, deletion.note, "")


def note_pupils(db: sqlite3.Connection, pupils: Iterable[str]) -> None:
    """Deleted already, but to be erased once more."""
    for pupil in pupils:
        settings.put(db, Deletion(Erasable.PUPIL, pupil).note, "")


def unfinished(db: sqlite3.Connection) -> list[Deletion]:
    notes = db.execute("SELECT key FROM settings WHERE key GLOB 'erase *'").fetchall()
    return [Deletion(Erasable(kind), doomed) for _, kind, doomed in (n.split() for (n,) in notes)]


def clean_copies(database: Path, deletions: Sequence[Deletion]) -> bool:
    """False if one of them is in use."""
    try:
        with daily_copies.lock(database):
            for copy in (*copies_before_migrating(database), daily_copies.partial_file(database)):
                copy.unlink(missing_ok=True)
            for copy in daily_copies.files(database).values():
                _clean_copy(copy, deletions)
    except (Refusal, OSError, sqlite3.Error):
        return False
    return True


def finish(db: sqlite3.Connection, deletions: Sequence[Deletion]) -> bool:
    """`secure_delete` has blanked the pages, but the log holds their older versions."""
    if not _empty_log(db):
        return False
    db.executemany("DELETE FROM settings WHERE key = ?", [(one.note,) for one in deletions])
    db.commit()
    _empty_log(db)  # The notes too, though they hold nothing but random ids.
    return True


def _empty_log(db: sqlite3.Connection) -> bool:
    """False if another program is reading. Waiting for it would hold up every move."""
    (patience,) = db.execute("PRAGMA busy_timeout").fetchone()
    db.execute("PRAGMA busy_timeout=0")
    try:
        busy, *_ = db.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    finally:
        db.execute(f"PRAGMA busy_timeout={patience}")
    return not busy


def _delete_rows(db: sqlite3.Connection, deletion: Deletion) -> None:
    if deletion.kind is Erasable.PUPIL:
        games.forget_person(db, deletion.id)
        # What they did as a guest, before they joined a lesson with no list.
        db.execute("DELETE FROM people WHERE id = ?", (deletion.id,))
        db.execute("DELETE FROM attempts WHERE person = ?", (deletion.id,))
        _forget_in_lessons(db, deletion.id)
    db.execute(f"DELETE FROM {deletion.kind} WHERE id = ?", (deletion.id,))


def _forget_in_lessons(db: sqlite3.Connection, person: str) -> None:
    """A copy may date from when they had stepped out, and their name was kept by the lesson."""
    query = "SELECT class, state FROM lessons WHERE instr(state, ?) AND json_valid(state)"
    for class_id, text in db.execute(query, (person,)).fetchall():
        state = json.loads(text)
        state["stepped_out"] = [
            one for one in state.get("stepped_out", ()) if one["person"] != person
        ]
        db.execute("UPDATE lessons SET state = ? WHERE class = ?", (json.dumps(state), class_id))


def _clean_copy(path: Path, deletions: Sequence[Deletion]) -> None:
    try:
        with closing(sqlite3.connect(path, timeout=_SECONDS_FOR_A_GLANCE)) as copy, copy:
            copy.execute("PRAGMA secure_delete=1")
            copy.execute("PRAGMA foreign_keys=1")
            for deletion in deletions:
                _delete_rows(copy, deletion)
    except sqlite3.Error as error:
        if error_code(error) in _MAY_PASS:
            raise
        log.warning("event=copy_removed error=%r", str(error))
        path.unlink()
