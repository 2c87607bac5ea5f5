"""Classes, their pupils, and the lesson that each has in progress."""

import json
import logging
from dataclasses import asdict, replace
from sqlite3 import Connection
from typing import Any

from insiemi_engine.errors import Refusal
from insiemi_engine.learning.adjustments import Adjustments
from insiemi_engine.learning.exercises.syllabus import DEFAULT_LEVEL, Topic
from insiemi_engine.learning.programme import Programme
from insiemi_engine.storage import erasure, games
from insiemi_engine.storage.calendar import stamp
from insiemi_engine.storage.erasure import Erasable
from insiemi_engine.storage.models import LessonState, Pupil, SchoolClass, Stage, SteppedOut

log = logging.getLogger(__name__)


def load_all(db: Connection, *, only: str | None = None) -> list[SchoolClass]:
    """Or `only` the class with that id."""
    pupils: dict[str, list[Pupil]] = {}
    for *row, granted in db.execute(
        """SELECT id, class, name, short_name, alias, code, adjustments FROM pupils
        WHERE class = coalesce(?, class) ORDER BY position""",
        (only,),
    ).fetchall():
        pupil = Pupil(*row)
        if granted:
            pupil = replace(pupil, adjustments=Adjustments(**json.loads(granted)))
        pupils.setdefault(pupil.class_id, []).append(pupil)
    query = """SELECT id, name, walk_in, slips_for, programme FROM classes
        WHERE id = coalesce(?, id) ORDER BY walk_in, name"""
    return [
        SchoolClass(
            class_id,
            name,
            bool(walk_in),
            tuple(pupils.get(class_id, ())),
            slips_for,
            _programme(json.loads(programme or "{}")),
        )
        for class_id, name, walk_in, slips_for, programme in db.execute(query, (only,))
    ]


def find(db: Connection, name: str) -> SchoolClass | None:
    wanted = " ".join(name.split()).casefold()
    for class_id, known in db.execute("SELECT id, name FROM classes ORDER BY walk_in").fetchall():
        if known.casefold() == wanted:
            return load_all(db, only=class_id)[0]
    return None


def named(db: Connection, name: str) -> SchoolClass:
    if found := find(db, name):
        return found
    raise Refusal("no_such_class", known=", ".join(one.name for one in load_all(db)) or "-")


def save(db: Connection, school_class: SchoolClass, date: float) -> None:
    db.execute(
        """INSERT INTO classes (id, name, walk_in, used_at) VALUES (?, ?, ?, ?)
        ON CONFLICT (id) DO UPDATE SET used_at = ?4""",
        (school_class.id, school_class.name, school_class.walk_in, stamp(db, date)),
    )
    for position, pupil in enumerate(school_class.pupils):
        db.execute(
            """INSERT INTO pupils VALUES (:id, :class_id, :position, :name, :short_name, :alias,
            :code, NULL) ON CONFLICT (id) DO UPDATE SET position = :position, name = :name,
            short_name = :short_name""",
            asdict(pupil) | {"position": position},
        )


def note_slips(db: Connection, class_id: str, address: str) -> None:
    db.execute("UPDATE classes SET slips_for = ? WHERE id = ?", (address, class_id))


def save_programme(db: Connection, class_id: str, programme: Programme) -> None:
    written = json.dumps(asdict(programme))
    db.execute("UPDATE classes SET programme = ? WHERE id = ?", (written, class_id))


def update_pupil(db: Connection, pupil: Pupil) -> None:
    db.execute(
        "UPDATE pupils SET name = :name, short_name = :short_name, code = :code WHERE id = :id",
        asdict(pupil),
    )


def save_adjustments(db: Connection, pupil_id: str, adjustments: Adjustments) -> None:
    written = json.dumps(asdict(adjustments))
    db.execute("UPDATE pupils SET adjustments = ? WHERE id = ?", (written, pupil_id))


def delete(db: Connection, doomed: Pupil | SchoolClass) -> None:
    kind = Erasable.CLASS if isinstance(doomed, SchoolClass) else Erasable.PUPIL
    erasure.delete(db, kind, doomed.id)


def save_lesson(db: Connection, lesson: LessonState) -> None:
    if lesson.stage is Stage.ENDED:
        db.execute("DELETE FROM lessons WHERE class = ?", (lesson.class_id,))
        return
    db.execute(
        "INSERT OR REPLACE INTO lessons VALUES (?, ?)",
        (lesson.class_id, json.dumps(asdict(lesson))),
    )
    used_at = stamp(db, lesson.started_at)
    db.execute("UPDATE classes SET used_at = ? WHERE id = ?", (used_at, lesson.class_id))
    db.execute(
        "INSERT OR IGNORE INTO lessons_held VALUES (?, ?, ?)", (lesson.id, lesson.class_id, used_at)
    )


def load_lessons(db: Connection) -> list[LessonState]:
    lessons = []
    for class_id, text in db.execute("SELECT class, state FROM lessons"):
        try:
            fields = json.loads(text)
            fields["options"] = games.parse_options(fields["options"])
            fields["stage"], fields["removed"] = Stage(fields["stage"]), tuple(fields["removed"])
            fields["quiz_programme"] = _programme(fields.get("quiz_programme", {}))
            fields["newcomers"] = tuple(fields.get("newcomers", ()))
            gone = fields.get("stepped_out", ())
            fields["stepped_out"] = tuple(SteppedOut(**one) for one in gone)
            lessons.append(LessonState(**fields))
        except games.UNREADABLE:
            log.error("event=lesson_unreadable class=%s", class_id)
    return lessons


def _programme(fields: dict[str, Any]) -> Programme:
    ticked = tuple(map(Topic, fields.get("ticked", ())))
    return Programme(fields.get("level", DEFAULT_LEVEL), ticked)
