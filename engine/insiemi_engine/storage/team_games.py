"""The games that teams play on the whiteboard: one for each class, all in one setting."""

import json
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from sqlite3 import Connection
from typing import Any

from insiemi_engine.errors import Refusal
from insiemi_engine.records import Record, dump_record, parse_record, positions
from insiemi_engine.storage import settings

_KEY = "team_games"


@dataclass(frozen=True, slots=True)
class TeamGameState:
    """`stars` are by seat, and none can be won any more in the `spent_turn`.

    `shown_at` is the date on which it was last in use, or None once it has been put away.
    """

    record: Record
    learn: bool
    stars: tuple[int, ...]
    spent_turn: int | None = None
    shown_at: float | None = None


def load(db: Connection) -> dict[str, TeamGameState]:
    """By the id of the class, which is empty for none. One that cannot be read is left out."""
    found = {}
    for class_id, fields in _stored(db).items():
        with suppress(Refusal, KeyError, TypeError):
            record = parse_record(fields["record"])
            positions(record)
            found[class_id] = TeamGameState(
                record,
                fields["learn"],
                tuple(fields["stars"]),
                fields["spent_turn"],
                fields["shown_at"],
            )
    return found


def save(db: Connection, class_id: str, state: TeamGameState, classes: Collection[str]) -> None:
    """The games of classes that are no longer among `classes` go."""
    kept = {key: one for key, one in _stored(db).items() if not key or key in classes}
    kept[class_id] = {
        "record": dump_record(state.record),
        "learn": state.learn,
        "stars": state.stars,
        "spent_turn": state.spent_turn,
        "shown_at": state.shown_at,
    }
    settings.put(db, _KEY, json.dumps(kept))


def _stored(db: Connection) -> dict[str, Any]:
    try:
        return dict(json.loads(settings.get(db, _KEY)))
    except (ValueError, TypeError):
        return {}
