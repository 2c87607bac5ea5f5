"""Into a class with no list, and out again. Each gives the lesson's state as it has stored it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from sqlite3 import Connection

from insiemi_engine.errors import Refusal
from insiemi_engine.storage import classes, people
from insiemi_engine.storage.models import LessonState, Pupil, SteppedOut

# Of those who have stepped out. The lesson's state is written whole, so it must stay small.
REMEMBERED = 500


def take_in(
    db: Connection, lesson: LessonState, added: Sequence[Pupil], date: float
) -> LessonState:
    """The class is read afresh, or saving it would bring back whoever has just been deleted."""
    db.execute("BEGIN IMMEDIATE")
    if not (found := classes.load_all(db, only=lesson.class_id)):
        raise Refusal("no_lesson")
    (before,) = found
    classes.save(db, replace(before, pupils=(*before.pupils, *added)), date)
    people.tie_to_class(db, before.id)
    ids = [pupil.id for pupil in added]
    still_out = tuple(one for one in lesson.stepped_out if one.person not in ids)
    lesson = replace(lesson, newcomers=(*lesson.newcomers, *ids), stepped_out=still_out)
    classes.save_lesson(db, lesson)
    return lesson


def let_go(
    db: Connection, lesson: LessonState, code_hashes: Mapping[Pupil, str], date: float
) -> LessonState:
    """These pupils become guests, with their codes and progress.

    A guest goes by the alias. The name stays in the lesson's state, and so goes with the class.
    """
    gone = []
    for pupil, code_hash in code_hashes.items():
        profile = replace(people.load(db, pupil.id), name=pupil.alias)
        if _delete_unless_answered(db, pupil):
            people.save(db, pupil.id, profile, [code_hash], date)
            gone.append(SteppedOut(pupil.id, pupil.name))
    lesson = lesson.no_longer_new(pupil.id for pupil in code_hashes)
    lesson = replace(lesson, stepped_out=(*lesson.stepped_out, *gone)[-REMEMBERED:])
    classes.save_lesson(db, lesson)
    return lesson


def _delete_unless_answered(db: Connection, pupil: Pupil) -> bool:
    """An answer may have been on its way here when they left."""
    query = """DELETE FROM pupils WHERE id = ?1
        AND NOT EXISTS (SELECT 1 FROM attempts WHERE pupil = ?1)"""
    return db.execute(query, (pupil.id,)).rowcount > 0
