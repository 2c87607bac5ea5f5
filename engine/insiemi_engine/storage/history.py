"""The lessons that each class has had, and who came to them."""

from collections.abc import Iterable
from dataclasses import dataclass
from sqlite3 import Connection


@dataclass(frozen=True, slots=True)
class Span:
    """One `lesson`; or all that began from `since` and before `until`. None sets no bound."""

    lesson: str | None = None
    since: float | None = None
    until: float | None = None

    def holds(self, lesson: str | None, date: float) -> bool:
        if self.lesson:
            return lesson == self.lesson
        return (self.since is None or self.since <= date) and (
            self.until is None or date < self.until
        )


EVER = Span()


@dataclass(frozen=True, slots=True)
class HeldLesson:
    """`present` are pupils' ids."""

    id: str
    started_at: float
    present: frozenset[str]


def of_class(db: Connection, class_id: str) -> list[HeldLesson]:
    """In the order that they were held, whatever the clock said."""
    rows = db.execute(
        """SELECT id, started_at, group_concat(pupil, ' ') FROM lessons_held
        LEFT JOIN attendance ON lesson = id WHERE class = ?
        GROUP BY id ORDER BY lessons_held.rowid""",
        (class_id,),
    )
    return [
        HeldLesson(lesson, started_at, frozenset((present or "").split()))
        for lesson, started_at, present in rows
    ]


def any_held(db: Connection) -> bool:
    return bool(db.execute("SELECT 1 FROM lessons_held").fetchone())


def mark_present(db: Connection, lesson: str, pupils: Iterable[str]) -> None:
    """A lesson or a pupil that has just been deleted is passed over."""
    db.executemany(
        """INSERT OR IGNORE INTO attendance SELECT lessons_held.id, pupils.id
        FROM lessons_held, pupils WHERE lessons_held.id = ? AND pupils.id = ?""",
        [(lesson, pupil) for pupil in pupils],
    )
