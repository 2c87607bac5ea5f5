"""The days on which Insiemi was used. They tell a wrong clock from the passing of time."""

from sqlite3 import Connection

DAY = 24 * 3600
GRACE_DAYS = 14
# Longer than any holiday but the summer's, and than any change of time zone.
DAYS_AHEAD, DAYS_BACK = 45, 2


def last_known(db: Connection) -> float | None:
    """The latest date that was believed. With no day noted yet, that of the newest data."""
    row = db.execute(
        """SELECT coalesce((SELECT max(at) FROM days_used), (SELECT max(at) FROM (
            SELECT max(used_at) AS at FROM classes UNION SELECT max(updated_at) FROM games
        )))"""
    ).fetchone()
    return None if row[0] is None else float(row[0])


def is_doubtful(db: Connection, date: float) -> bool:
    last = last_known(db)
    return last is not None and not -DAYS_BACK <= (date - last) / DAY <= DAYS_AHEAD


def note_day(db: Connection, date: float) -> bool:
    """False, with nothing noted, when the date has jumped."""
    if is_doubtful(db, date):
        # Or data written under the doubtful date would come to vouch for it.
        db.execute("INSERT OR IGNORE INTO days_used VALUES (?)", (last_known(db),))
        return False
    if not db.execute("SELECT 1 FROM days_used WHERE at > ?", (date - DAY,)).fetchone():
        confirm(db, date)
    return True


def confirm(db: Connection, date: float) -> None:
    """Take `date` for today's, whatever came before."""
    db.execute("DELETE FROM days_used WHERE at >= ?", (date,))
    db.execute("INSERT INTO days_used VALUES (?)", (date,))
    db.execute(
        "DELETE FROM days_used WHERE at NOT IN (SELECT at FROM days_used ORDER BY at DESC LIMIT ?)",
        (GRACE_DAYS + 1,),
    )


def start_of_grace(db: Connection) -> float | None:
    """What was already too old on this date has had its grace. None in the first days of use."""
    first, count = db.execute("SELECT min(at), count(*) FROM days_used").fetchone()
    return float(first) if count > GRACE_DAYS else None


def stamp(db: Connection, date: float) -> float:
    """The date to store: a clock that has fallen back must not make new data look old."""
    (last,) = db.execute("SELECT max(at) FROM days_used").fetchone()
    return max(date, float(last or 0))
