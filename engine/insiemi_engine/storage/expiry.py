"""How long things are kept. What is too old has a period of grace, and is then deleted."""

from dataclasses import dataclass
from sqlite3 import Connection

from insiemi_engine.storage import calendar, erasure, settings
from insiemi_engine.storage.calendar import DAY
from insiemi_engine.storage.migration import remove_copies

GAME_DAYS = 30
CLASS_DAYS = 400
# Moves wait behind this on the database's thread, so it goes in small bites.
_BATCH = 200

_OLD_GAMES = "games WHERE live = 0 AND updated_at < :month_ago"
_OLD_GUEST_ANSWERS = "attempts WHERE pupil IS NULL AND at < :month_ago"
_OLD_GUESTS = "people WHERE pupil IS NULL AND seen_at < :month_ago"
_OLD_ANSWERS = "attempts WHERE pupil IN (SELECT id FROM pupils) AND at < :year_ago AND NOT :kept"
_OLD_LESSONS = "lessons_held WHERE started_at < :year_ago AND NOT :kept"
_OLD_WORKS = "works WHERE made_at < :year_ago AND NOT :kept"
_OLD_TOURNAMENTS = "tournaments WHERE started_at < :year_ago AND NOT :kept"
_OLD_CLASSES = """classes WHERE NOT :kept
    AND used_at < CASE WHEN walk_in THEN :month_ago ELSE :year_ago END"""
_BATCHES = {
    **dict.fromkeys(
        (_OLD_GAMES, _OLD_GUESTS, _OLD_GUEST_ANSWERS, _OLD_ANSWERS, _OLD_LESSONS), _BATCH
    ),
    # Each of these takes hundreds of rows with it.
    **dict.fromkeys((_OLD_WORKS, _OLD_TOURNAMENTS), 1),
}


@dataclass(frozen=True, slots=True)
class Outlook:
    """What is in its period of grace today. `jumped_from` is set while today's date is in doubt."""

    today: float
    jumped_from: float | None = None
    classes: tuple[str, ...] = ()
    answers: int = 0
    games: int = 0
    # Assignments, tests and tournaments.
    works: int = 0

    @property
    def needs_teacher(self) -> bool:
        """Old games expire all the time, and are worth no warning of their own."""
        return self.jumped_from is not None or bool(self.classes or self.answers or self.works)


def outlook(db: Connection, date: float) -> Outlook:
    if calendar.is_doubtful(db, date):
        return Outlook(date, calendar.last_known(db))
    cutoffs = _cutoffs(db, date)
    names = db.execute(f"SELECT name FROM {_OLD_CLASSES} ORDER BY name", cutoffs).fetchall()
    answers, games, works, tournaments = (
        db.execute(f"SELECT count(*) FROM {old}", cutoffs).fetchone()[0]
        for old in (_OLD_ANSWERS, _OLD_GAMES, _OLD_WORKS, _OLD_TOURNAMENTS)
    )
    return Outlook(
        date, None, tuple(name for (name,) in names), answers, games, works + tournaments
    )


def keep_classes(db: Connection, date: float) -> None:
    """No class, and no pupil's answer, expires for another CLASS_DAYS."""
    settings.put(db, "kept_until", str(calendar.stamp(db, date) + CLASS_DAYS * DAY))


def expire(db: Connection, date: float) -> bool:
    """Delete some of what has had its grace. True when more may be left."""
    since = calendar.start_of_grace(db)
    if since is None or calendar.is_doubtful(db, date):
        return False
    cutoffs, deleted = _cutoffs(db, since), 0
    for old, batch in _BATCHES.items():
        table, chosen = old.split()[0], f"SELECT id FROM {old} LIMIT {batch}"
        deleted += db.execute(f"DELETE FROM {table} WHERE id IN ({chosen})", cutoffs).rowcount
    if unused := db.execute(f"SELECT id FROM {_OLD_CLASSES} LIMIT 1", cutoffs).fetchone():
        erasure.delete(db, erasure.Erasable.CLASS, unused[0])
    if deleted:
        remove_copies(db)
    return bool(deleted or unused)


def _cutoffs(db: Connection, date: float) -> dict[str, float]:
    return {
        "month_ago": date - GAME_DAYS * DAY,
        "year_ago": date - CLASS_DAYS * DAY,
        "kept": date < float(settings.get(db, "kept_until") or 0),
    }
