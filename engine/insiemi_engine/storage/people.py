"""What is kept about each person between visits, and the codes that bring a guest back."""

import json
import logging
from collections.abc import Iterable
from dataclasses import asdict, replace
from sqlite3 import Connection

from insiemi_engine.learning.progress import Progress
from insiemi_engine.storage.calendar import stamp
from insiemi_engine.storage.models import Preferences, Profile

log = logging.getLogger(__name__)


def save(
    db: Connection, person: str, profile: Profile, code_hashes: Iterable[str], date: float
) -> None:
    """A pupil's row is tied to theirs in the class, and goes when that does."""
    db.execute(
        """INSERT INTO people VALUES (?1, (SELECT id FROM pupils WHERE id = ?1), ?2, ?3)
        ON CONFLICT (id) DO UPDATE SET profile = ?2, seen_at = ?3""",
        (person, json.dumps(asdict(profile)), stamp(db, date)),
    )
    rows = [(code_hash, person) for code_hash in code_hashes]
    db.executemany("INSERT OR IGNORE INTO guest_codes VALUES (?, ?)", rows)


def load(db: Connection, person: str) -> Profile:
    """A blank profile for someone unknown, or whose row cannot be read."""
    if row := db.execute("SELECT profile FROM people WHERE id = ?", (person,)).fetchone():
        try:
            fields = json.loads(row[0])
            preferences = Preferences(**fields["preferences"])
            progress = Progress(**fields["progress"])
            progress = replace(progress, helped_on=tuple(progress.helped_on))
            return Profile(fields["name"], preferences, progress)
        except (ValueError, TypeError, KeyError):
            log.error("event=profile_unreadable")
    return Profile()


def guest_with_code(db: Connection, code_hash: str) -> str | None:
    row = db.execute("SELECT person FROM guest_codes WHERE hash = ?", (code_hash,)).fetchone()
    return str(row[0]) if row else None


def tie_to_class(db: Connection, class_id: str) -> None:
    """Guests who have become its pupils: deleting one must now leave no other copy or code."""
    pupils = "SELECT id FROM pupils WHERE class = ?"
    db.execute(f"UPDATE people SET pupil = id WHERE id IN ({pupils})", (class_id,))
    db.execute(f"DELETE FROM guest_codes WHERE person IN ({pupils})", (class_id,))
