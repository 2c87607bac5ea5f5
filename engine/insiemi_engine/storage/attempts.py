"""First attempts. A row holds the question's variables, the answer, and what it showed."""

import json
from collections import Counter
from dataclasses import astuple, dataclass
from functools import lru_cache
from sqlite3 import Connection

from insiemi_engine.learning import mastery
from insiemi_engine.learning.attempts import Attempt
from insiemi_engine.learning.exercises.codec import decode, encode
from insiemi_engine.learning.exercises.diagnosis import Diagnosis, diagnose
from insiemi_engine.learning.exercises.syllabus import Asked, Topic
from insiemi_engine.learning.topics import syllabus_of
from insiemi_engine.storage.calendar import stamp
from insiemi_engine.storage.first_questions import first_answer, first_question
from insiemi_engine.storage.history import Span

UNTRIED_SCORE = 0.5
# In the column `mistake`, for a wrong answer that singles out no cause.
_NO_ONE_CAUSE = "other"
_COLUMNS = "skill, level, question, answer, mistake, suspects, tested, hinted, turn, quiz"


@dataclass(frozen=True, slots=True)
class Origin:
    """Who answered, and in which lesson and game, or assignment or test, if any."""

    person: str
    pupil: str | None = None
    lesson: str | None = None
    game: str | None = None
    work: str | None = None


@dataclass(frozen=True, slots=True)
class LessonAttempt:
    lesson: str | None
    attempt: Attempt


def add(db: Connection, attempt: Attempt, origin: Origin, date: float) -> bool:
    """False when this person has already given an answer in this turn of the game."""
    query = "SELECT 1 FROM attempts WHERE game = ? AND person = ? AND turn = ?"
    if db.execute(query, (origin.game, origin.person, attempt.turn)).fetchone():
        return False
    asked, diagnosis = attempt.asked, attempt.diagnosis
    values = (
        asked.topic,
        asked.level,
        _json(asked.question),
        _json(attempt.answer),
        None if diagnosis.right else diagnosis.cause or _NO_ONE_CAUSE,
        " ".join(sorted(diagnosis.suspects)),
        " ".join(sorted(diagnosis.tested)),
        attempt.hinted,
        attempt.turn,
        attempt.quiz,
    )
    db.execute(
        f"INSERT INTO attempts ({_COLUMNS}, person, pupil, lesson, game, work, at)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (*values, *astuple(origin), stamp(db, date)),
    )
    return True


def in_game(db: Connection, game: str, person: str) -> list[Attempt]:
    query = f"SELECT {_COLUMNS} FROM attempts WHERE game = ? AND person = ? ORDER BY id"
    return [_attempt(*row) for row in db.execute(query, (game, person))]


def stars(db: Connection, game: str) -> Counter[str]:
    """By person."""
    query = """SELECT person, count(DISTINCT turn) FROM attempts
        WHERE game = ? AND mistake IS NULL AND NOT hinted GROUP BY person"""
    return Counter(dict(db.execute(query, (game,)).fetchall()))


def knowledge(db: Connection, person: str) -> mastery.Knowledge:
    rows = db.execute(
        f"""SELECT place, at, {_COLUMNS} FROM (
            SELECT *, row_number() OVER topic AS place, count(*) OVER (PARTITION BY skill) AS total
            FROM attempts WHERE person = ? WINDOW topic AS (PARTITION BY skill ORDER BY id)
        ) WHERE place > total - ? ORDER BY id""",
        (person, mastery.REMEMBERED),
    )
    known = mastery.nothing_known()
    for place, date, *row in rows:
        attempt = _attempt(*row)
        topic = attempt.asked.topic
        known[topic] = mastery.Practised((*known[topic].recent, attempt), place, date)
    return known


def of_pupil(db: Connection, pupil: str, span: Span) -> list[LessonAttempt]:
    """Oldest first. An answer given in a lesson is dated as its lesson is."""
    rows = db.execute(
        f"""SELECT lesson, coalesce(started_at, at), {_COLUMNS}
        FROM attempts LEFT JOIN lessons_held ON lessons_held.id = lesson
        WHERE pupil = ?1 AND (?2 IS NULL OR lesson = ?2) ORDER BY attempts.id""",
        (pupil, span.lesson),
    ).fetchall()
    read = _attempt_read_often if span.lesson else _attempt
    return [
        LessonAttempt(lesson, read(*row)) for lesson, date, *row in rows if span.holds(lesson, date)
    ]


def in_lesson(db: Connection, class_id: str, lesson: str) -> dict[str, list[Attempt]]:
    """By pupil id."""
    pupils = db.execute("SELECT id FROM pupils WHERE class = ?", (class_id,)).fetchall()
    found = {pupil: of_pupil(db, pupil, Span(lesson)) for (pupil,) in pupils}
    return {pupil: [one.attempt for one in own] for pupil, own in found.items() if own}


def scores(db: Connection, class_id: str) -> dict[str, float]:
    """The share of right answers, by pupil id. With few answers it stays near the middle."""
    rows = db.execute(
        """SELECT pupil, (sum(mistake IS NULL) + 1.0) / (count(*) + 2) FROM attempts
        WHERE pupil IN (SELECT id FROM pupils WHERE class = ?)
        AND NOT (hinted AND mistake IS NULL) GROUP BY pupil""",
        (class_id,),
    )
    return dict(rows.fetchall())


def _json(value: object) -> str:
    return json.dumps(encode(value), ensure_ascii=False, separators=(",", ":"))


def _attempt(
    topic: str,
    level: int,
    question: str,
    answer: str,
    mistake: str | None,
    suspects: str | None,
    tested: str,
    hinted: int,
    turn: int | None,
    quiz: int | None,
) -> Attempt:
    if suspects is None:  # From before the topics: its cause may be untrue, so it is found anew.
        asked = Asked(Topic(topic), level, first_question(json.loads(question)))
        given = first_answer(json.loads(answer))
        return Attempt(asked, given, diagnose(asked.exercise, given), bool(hinted), turn)
    syllabus_of(Topic(topic))  # Importing it makes its kinds of question known.
    asked = Asked(Topic(topic), level, decode(json.loads(question)))
    diagnosis = Diagnosis(mistake is None, frozenset(suspects.split()), frozenset(tested.split()))
    return Attempt(asked, decode(json.loads(answer)), diagnosis, bool(hinted), turn, quiz)


# The report of a lesson in progress reads all its answers again and again. A year's answers are
# not kept, because the garbage collector would stop everyone to look through them.
_attempt_read_often = lru_cache(maxsize=4096)(_attempt)
