"""Assignments and tests, each pupil's sitting of them, and their questions and answers."""

import json
import logging
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, fields, replace
from functools import lru_cache
from sqlite3 import Connection
from typing import Any

from insiemi_engine.errors import Refusal
from insiemi_engine.learning.attempts import Attempt
from insiemi_engine.learning.exercises.codec import decode, encode
from insiemi_engine.learning.exercises.syllabus import Asked, Topic
from insiemi_engine.learning.marking import Scale
from insiemi_engine.learning.own_questions import is_own
from insiemi_engine.learning.papers import Slot
from insiemi_engine.learning.topics import syllabus_of
from insiemi_engine.storage import attempts, erasure
from insiemi_engine.storage.calendar import stamp
from insiemi_engine.storage.games import UNREADABLE
from insiemi_engine.storage.work_models import Item, Progress, Sitting, Terms, Work, WorkKind

log = logging.getLogger(__name__)

_STATE = [one.name for one in fields(Sitting) if one.name not in ("work", "pupil")]


def load_all(db: Connection) -> list[Work]:
    """Oldest first. One that cannot be read is left as it is."""
    found = []
    for work, class_id, terms, slots, made_at in db.execute("SELECT * FROM works ORDER BY rowid"):
        try:
            found.append(Work(work, class_id, _terms(json.loads(terms)), _slots(slots), made_at))
        except UNREADABLE:
            log.error("event=work_unreadable work=%s", work)
    return found


def load_sittings(db: Connection) -> list[Sitting]:
    found = []
    for work, pupil, text in db.execute("SELECT work, pupil, state FROM sittings"):
        try:
            sitting = Sitting(work, pupil, **json.loads(text))
            found.append(replace(sitting, progress=Progress(sitting.progress)))
        except UNREADABLE:
            log.error("event=sitting_unreadable work=%s", work)
    return found


def ids(db: Connection) -> set[str]:
    return {work for (work,) in db.execute("SELECT id FROM works")}


def items(db: Connection, work: str, pupil: str | None = None) -> dict[str, list[Item]]:
    """By pupil: all of them, or that one."""
    found: defaultdict[str, list[Item]] = defaultdict(list)
    rows = db.execute(
        """SELECT pupil, position, topic, level, question, points, answer, misses, helped, awarded
        FROM work_items WHERE work = ?1 AND (?2 IS NULL OR pupil = ?2) ORDER BY position""",
        (work, pupil),
    )
    try:
        for whose, position, topic, level, question, points, answer, misses, helped, own in rows:
            asked, given = _asked(topic, level, question), answer and decode(json.loads(answer))
            found[whose].append(Item(position, asked, points, given, misses, bool(helped), own))
    except UNREADABLE:
        log.error("event=work_unreadable work=%s", work)
        raise Refusal("work_unreadable") from None
    return found


def save(db: Connection, work: Work) -> None:
    slots = [[*_written(one.model), one.kind, one.points] for one in work.slots]
    date = stamp(db, work.made_at)
    db.execute(
        """INSERT INTO works VALUES (?, ?, ?, ?, ?)
        ON CONFLICT (id) DO UPDATE SET terms = ?3, slots = ?4""",
        (work.id, work.class_id, json.dumps(asdict(work.terms)), json.dumps(slots), date),
    )
    db.execute("UPDATE classes SET used_at = max(used_at, ?) WHERE id = ?", (date, work.class_id))


def issue(db: Connection, work: Work, papers: Mapping[Sitting, Sequence[Item]]) -> None:
    """Each takes the place of any sitting that its pupil had."""
    save(db, work)
    for sitting, own in papers.items():
        key = sitting.work, sitting.pupil
        db.execute("DELETE FROM sittings WHERE work = ? AND pupil = ?", key)
        db.execute("INSERT INTO sittings VALUES (?, ?, ?)", (*key, _state(sitting)))
        db.executemany(
            """INSERT INTO work_items (work, pupil, position, topic, level, question, points)
            VALUES (?, ?, ?, ?, ?, ?, ?)""",
            [(*key, one.position, *_written(one.asked), one.points) for one in own],
        )


def save_sittings(db: Connection, sittings: Iterable[Sitting]) -> None:
    db.executemany(
        "UPDATE sittings SET state = ? WHERE work = ? AND pupil = ?",
        [(_state(one), one.work, one.pupil) for one in sittings],
    )


def save_item(db: Connection, sitting: Sitting, item: Item) -> None:
    save_sittings(db, [sitting])
    answer = None if item.answer is None else json.dumps(encode(item.answer))
    place = sitting.work, sitting.pupil, item.position
    db.execute(
        """UPDATE work_items SET answer = ?, misses = ?, helped = ?, awarded = ?
        WHERE work = ? AND pupil = ? AND position = ?""",
        (answer, item.misses, item.helped, item.awarded, *place),
    )


def save_first_try(
    db: Connection, sitting: Sitting, item: Item, attempt: Attempt, date: float
) -> None:
    """It counts towards the pupil's mastery, and belongs to no lesson."""
    save_item(db, sitting, item)
    attempts.add(db, attempt, _origin(sitting), date)


def close_test(db: Connection, sittings: Sequence[Sitting], date: float) -> None:
    """Only now do its answers count towards mastery: the map would have told which were right."""
    save_sittings(db, sittings)
    for sitting in sittings:
        key = sitting.work, sitting.pupil
        db.execute("DELETE FROM attempts WHERE work = ? AND pupil = ?", key)
        for item in items(db, *key)[sitting.pupil]:
            if item.answer is not None and not is_own(item.asked):
                attempts.add(db, Attempt.of(item.asked, item.answer), _origin(sitting), date)


def withdraw(db: Connection, work: str, pupil: str) -> None:
    db.execute("DELETE FROM attempts WHERE work = ? AND pupil = ?", (work, pupil))
    db.execute("DELETE FROM sittings WHERE work = ? AND pupil = ?", (work, pupil))


def delete(db: Connection, work: str) -> None:
    erasure.delete(db, erasure.Erasable.WORK, work)


def _origin(sitting: Sitting) -> attempts.Origin:
    return attempts.Origin(sitting.pupil, sitting.pupil, work=sitting.work)


def _state(sitting: Sitting) -> str:
    return json.dumps({name: getattr(sitting, name) for name in _STATE})


def _terms(written: dict[str, Any]) -> Terms:
    kind, topics = WorkKind(written["kind"]), tuple(map(Topic, written["topics"]))
    return replace(Terms(**written), kind=kind, topics=topics, scale=Scale(**written["scale"]))


def _slots(text: str) -> tuple[Slot, ...]:
    return tuple(Slot(_asked(*model), kind, points) for *model, kind, points in json.loads(text))


def _written(asked: Asked) -> tuple[str, int, str]:
    return asked.topic, asked.level, json.dumps(encode(asked.question), separators=(",", ":"))


# The teacher's page of a test in progress reads all its questions again at each answer.
@lru_cache(maxsize=2048)
def _asked(topic: str, level: int, question: str) -> Asked:
    syllabus_of(Topic(topic))  # Importing it makes its kinds of question known.
    return Asked(Topic(topic), level, decode(json.loads(question)))
