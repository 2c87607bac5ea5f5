"""Tournaments. Field names are the stored format; what is a pupil's is in that pupil's own rows."""

import json
import logging
from collections.abc import Mapping
from dataclasses import asdict, dataclass, replace
from sqlite3 import Connection
from typing import Any

from insiemi_engine.errors import Refusal
from insiemi_engine.storage import erasure
from insiemi_engine.storage.calendar import stamp
from insiemi_engine.storage.games import UNREADABLE

log = logging.getLogger(__name__)

ROUND_COUNTS = range(1, 13)
STAR_POINTS = 0, 4, 8


@dataclass(frozen=True, slots=True)
class Terms:
    """`star_points` is the most that one round's stars can bring."""

    rounds: int = 3
    star_points: int = 4

    def __post_init__(self) -> None:
        if self.rounds not in ROUND_COUNTS:
            raise Refusal("bad_round_count", limit=ROUND_COUNTS[-1])
        if self.star_points not in STAR_POINTS:
            raise Refusal("bad_star_points", choices=STAR_POINTS)


@dataclass(frozen=True, slots=True)
class Chair:
    """Where a pupil sat when the cards were dealt. Seat 0 moves first."""

    game: str
    seat: int
    players: int


@dataclass(frozen=True, slots=True)
class Result:
    """There is no `place` for one who came late, or whom the teacher replaced with a bot."""

    place: int | None
    stars: int
    for_place: int
    for_stars: int

    @property
    def points(self) -> int:
        return self.for_place + self.for_stars


@dataclass(frozen=True, slots=True)
class Outcome:
    """A latecomer has no `chair`, and nobody has a `result` until the round is closed."""

    chair: Chair | None
    result: Result | None = None


@dataclass(frozen=True, slots=True)
class Round:
    """`outcomes` are by pupil id. Whoever has none was absent."""

    dealt_at: float
    outcomes: Mapping[str, Outcome]


@dataclass(frozen=True, slots=True)
class Tournament:
    """While `in_play`, the last of `rounds` is open. `lesson` is the last that had a part in it."""

    id: str
    class_id: str
    started_at: float
    terms: Terms
    rounds: tuple[Round, ...] = ()
    in_play: bool = False
    lesson: str | None = None

    @property
    def closed_rounds(self) -> tuple[Round, ...]:
        return self.rounds[:-1] if self.in_play else self.rounds

    @property
    def finished(self) -> bool:
        return len(self.closed_rounds) == self.terms.rounds


def add(db: Connection, tournament: Tournament) -> None:
    date = stamp(db, tournament.started_at)
    row = tournament.id, tournament.class_id, _state(tournament), date
    db.execute("INSERT INTO tournaments VALUES (?, ?, ?, ?)", row)


def save(db: Connection, tournament: Tournament) -> None:
    """It brings back no tournament and no pupil that another process has just deleted."""
    query = "UPDATE tournaments SET state = ? WHERE id = ?"
    if not db.execute(query, (_state(tournament), tournament.id)).rowcount:
        return
    db.execute("DELETE FROM tournament_seats WHERE tournament = ?", (tournament.id,))
    db.executemany(
        "INSERT INTO tournament_seats SELECT ?, ?, id, ? FROM pupils WHERE id = ?",
        (
            (tournament.id, number, json.dumps(asdict(outcome)), pupil)
            for number, one in enumerate(tournament.rounds, 1)
            for pupil, outcome in one.outcomes.items()
        ),
    )


def delete(db: Connection, tournament_id: str) -> None:
    erasure.delete(db, erasure.Erasable.TOURNAMENT, tournament_id)


def ids(db: Connection) -> set[str]:
    return {one for (one,) in db.execute("SELECT id FROM tournaments")}


def load_all(db: Connection) -> list[Tournament]:
    """Oldest first. One that cannot be read is left as it is."""
    found = []
    for row in db.execute("SELECT * FROM tournaments ORDER BY rowid").fetchall():
        try:
            found.append(_load(db, *row))
        except UNREADABLE:
            log.error("event=tournament_unreadable tournament=%s", row[0])
    return found


def _state(tournament: Tournament) -> str:
    return json.dumps(
        {
            "terms": asdict(tournament.terms),
            "dealt_at": [one.dealt_at for one in tournament.rounds],
            "in_play": tournament.in_play,
            "lesson": tournament.lesson,
        }
    )


def _load(db: Connection, key: str, class_id: str, text: str, started_at: float) -> Tournament:
    state = json.loads(text)
    query = "SELECT pupil, outcome FROM tournament_seats WHERE tournament = ? AND round = ?"
    rounds = tuple(
        Round(
            date,
            {one: _outcome(json.loads(kept)) for one, kept in db.execute(query, (key, number))},
        )
        for number, date in enumerate(state["dealt_at"], 1)
    )
    tournament = Tournament(key, class_id, started_at, Terms(**state["terms"]), rounds)
    return replace(tournament, in_play=state["in_play"], lesson=state["lesson"])


def _outcome(fields: dict[str, Any]) -> Outcome:
    chair, result = fields["chair"], fields["result"]
    return Outcome(chair and Chair(**chair), result and Result(**result))
