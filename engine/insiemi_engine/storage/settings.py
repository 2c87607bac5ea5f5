"""Single values: the salt of seat codes, the teacher's password hash and keys."""

from sqlite3 import Connection


def get(db: Connection, key: str) -> str:
    row = db.execute("SELECT value FROM settings WHERE key = ?", (key,)).fetchone()
    return str(row[0]) if row else ""


def put(db: Connection, key: str, value: str) -> None:
    db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (key, value))


def outside_changes(db: Connection) -> int:
    """A number that differs whenever another process has written."""
    return int(db.execute("PRAGMA data_version").fetchone()[0])
