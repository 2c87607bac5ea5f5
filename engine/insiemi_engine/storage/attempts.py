"""First attempts."""

import json
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any

from insiemi_engine.learning.diagnosis import Attempt
from insiemi_engine.learning.questions import Answer, Ask, Question, Relation
from insiemi_engine.learning.skills import Mistake, Skill
from insiemi_engine.rules import OPERATIONS, Special, Suit, card_code, cards
from insiemi_engine.storage.calendar import stamp
from insiemi_engine.storage.history import Span

UNTRIED_SCORE = 0.5
_COLUMNS = "skill, question, answer, mistake, hinted, turn"


@dataclass(frozen=True, slots=True)
class Origin:
    """Who answered, and in which lesson and game if any."""

    person: str
    pupil: str | None = None
    lesson: str | None = None
    game: str | None = None


@dataclass(frozen=True, slots=True)
class PupilAttempt:
    pupil: str
    lesson: str | None
    attempt: Attempt


def add(db: Connection, attempt: Attempt, origin: Origin, date: float) -> bool:
    """False when this person has already answered this question in this turn of the game."""
    question, answer = attempt.question, attempt.answer
    fields = {
        "ask": question.ask,
        "cards": " ".join(map(card_code, question.cards)),
        "suits": OPERATIONS[question.play].normal_order(question.suits),
        "play": question.play,
        "subject": sorted(question.subject),
    }
    values = (
        question.skill,
        json.dumps(fields),
        json.dumps(sorted(answer) if isinstance(answer, frozenset) else answer),
        attempt.mistake,
        attempt.hinted,
        attempt.turn,
    )
    added = db.execute(
        f"INSERT OR IGNORE INTO attempts ({_COLUMNS}, person, pupil, lesson, game, at)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        (*values, origin.person, origin.pupil, origin.lesson, origin.game, stamp(db, date)),
    )
    return added.rowcount == 1


def in_game(db: Connection, game: str, person: str) -> list[Attempt]:
    query = f"SELECT {_COLUMNS} FROM attempts WHERE game = ? AND person = ? ORDER BY id"
    return [_attempt(*row) for row in db.execute(query, (game, person))]


def latest(db: Connection, person: str, count: int) -> list[Attempt]:
    """Oldest first."""
    query = f"SELECT {_COLUMNS} FROM attempts WHERE person = ? ORDER BY id DESC LIMIT ?"
    return [_attempt(*row) for row in db.execute(query, (person, count))][::-1]


def of_class(db: Connection, class_id: str, span: Span) -> list[PupilAttempt]:
    """Oldest first. An answer given in a lesson is dated as its lesson is."""
    rows = db.execute(
        f"""SELECT pupil, lesson, coalesce(started_at, at), {_COLUMNS}
        FROM attempts LEFT JOIN lessons_held ON lessons_held.id = lesson
        WHERE pupil IN (SELECT id FROM pupils WHERE class = ?1) AND (?2 IS NULL OR lesson = ?2)
        ORDER BY attempts.id""",
        (class_id, span.lesson),
    )
    return [
        PupilAttempt(pupil, lesson, _attempt(*row))
        for pupil, lesson, date, *row in rows
        if span.holds(lesson, date)
    ]


def scores(db: Connection, class_id: str) -> dict[str, float]:
    """The share of right answers, by pupil id. With few answers it stays near the middle."""
    rows = db.execute(
        """SELECT pupil, (sum(mistake IS NULL) + 1.0) / (count(*) + 2) FROM attempts
        WHERE pupil IN (SELECT id FROM pupils WHERE class = ?) AND NOT hinted GROUP BY pupil""",
        (class_id,),
    )
    return dict(rows.fetchall())


def _attempt(
    skill: str, asked: str, answer: str, mistake: str | None, hinted: int, turn: int | None
) -> Attempt:
    fields = json.loads(asked)
    question = Question(
        Skill(skill),
        Ask(fields["ask"]),
        cards(fields["cards"]),
        tuple(map(Suit, fields["suits"])),
        Special(fields["play"]),
        frozenset(fields["subject"]),
    )
    diagnosis = Mistake(mistake) if mistake else None
    return Attempt(question, _answer(json.loads(answer)), diagnosis, bool(hinted), turn)


def _answer(value: Any) -> Answer:
    if isinstance(value, list):
        return frozenset(value)
    return Relation(value) if isinstance(value, str) else int(value)
