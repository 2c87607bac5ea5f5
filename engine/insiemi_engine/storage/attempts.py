"""First attempts."""

import json
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any

from insiemi_engine.learning.diagnosis import Attempt
from insiemi_engine.learning.questions import Answer, Ask, Question, Relation
from insiemi_engine.learning.skills import Mistake, Skill
from insiemi_engine.rules import Special, Suit, card_code, cards
from insiemi_engine.storage.calendar import stamp

_COLUMNS = "skill, question, answer, mistake, hinted, turn"


@dataclass(frozen=True, slots=True)
class Origin:
    """Who answered, and in which lesson and game if any."""

    person: str
    pupil: str | None = None
    lesson: str | None = None
    game: str | None = None


def add(db: Connection, attempt: Attempt, origin: Origin, date: float) -> bool:
    """False when this person has already answered this question in this turn of the game."""
    question, answer = attempt.question, attempt.answer
    fields = {
        "ask": question.ask,
        "cards": " ".join(map(card_code, question.cards)),
        "suits": sorted(question.suits),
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


def of_class(db: Connection, class_id: str, lesson: str | None = None) -> dict[str, list[Attempt]]:
    """Each pupil's attempts by pupil id, oldest first: in one lesson, or in all."""
    found: dict[str, list[Attempt]] = {}
    rows = db.execute(
        f"""SELECT pupil, {_COLUMNS} FROM attempts
        WHERE pupil IN (SELECT id FROM pupils WHERE class = ?1) AND (?2 IS NULL OR lesson = ?2)
        ORDER BY id""",
        (class_id, lesson),
    )
    for pupil, *row in rows:
        found.setdefault(pupil, []).append(_attempt(*row))
    return found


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
