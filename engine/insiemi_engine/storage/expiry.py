"""How long things are kept."""

from sqlite3 import Connection

from insiemi_engine.storage import classes

GAME_DAYS = 30
CLASS_DAYS = 400
_DAY = 24 * 3600
# Moves wait behind this on the database's thread, so it goes in small bites.
_BATCH = 200


def expire(db: Connection, date: float) -> bool:
    """Delete some of what is too old. True when more may be left."""
    month_ago, year_ago = date - GAME_DAYS * _DAY, date - CLASS_DAYS * _DAY
    old = (
        ("games", "live = 0 AND updated_at < ?", month_ago),
        ("attempts", "pupil IS NULL AND at < ?", month_ago),
        ("attempts", "pupil IN (SELECT id FROM pupils) AND at < ?", year_ago),
    )
    deleted = 0
    for table, condition, cutoff in old:
        chosen = f"SELECT id FROM {table} WHERE {condition} LIMIT {_BATCH}"
        deleted += db.execute(f"DELETE FROM {table} WHERE id IN ({chosen})", (cutoff,)).rowcount
    unused = db.execute(
        "SELECT id FROM classes WHERE used_at < CASE WHEN walk_in THEN ? ELSE ? END LIMIT 1",
        (month_ago, year_ago),
    ).fetchone()
    if unused:
        classes.delete_class(db, unused[0])
    return bool(deleted or unused)
