"""Tables, seats, moves and clocks."""

import json
import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, replace
from sqlite3 import Connection
from typing import Any

from insiemi_engine.bots import Level
from insiemi_engine.errors import Refusal
from insiemi_engine.records import Record, action_to_json, positions
from insiemi_engine.records.reading import parse_action, parse_deal
from insiemi_engine.records.writing import deal_to_json
from insiemi_engine.rules import DiscardFrom, SpecialDeck
from insiemi_engine.storage.calendar import stamp
from insiemi_engine.storage.models import FinishedGame, Options, Phase, Seat, TableState

log = logging.getLogger(__name__)

UNREADABLE = (Refusal, ValueError, TypeError, KeyError, AttributeError)


def save(db: Connection, state: TableState, played_seconds: float, date: float) -> None:
    """Write a table and its latest move. Saving the same state again changes nothing."""
    winners = state.game.winners if state.game and state.phase is Phase.FINISHED else None
    db.execute(
        """INSERT INTO games VALUES (?, ?, 1, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET
        seats = excluded.seats, deal = excluded.deal, winners = excluded.winners,
        played_seconds = excluded.played_seconds, updated_at = excluded.updated_at""",
        (
            state.id,
            state.code,
            json.dumps(asdict(state.options)),
            json.dumps([asdict(seat) for seat in state.seats]),
            state.lesson,
            state.deal and json.dumps(deal_to_json(state.deal)),
            winners and json.dumps(winners),
            played_seconds,
            stamp(db, date),
        ),
    )
    if state.moves:
        db.execute(
            "INSERT OR REPLACE INTO moves VALUES (?, ?, ?)",
            (state.id, len(state.moves) - 1, json.dumps(action_to_json(state.moves[-1]))),
        )


def exchange(
    db: Connection,
    closed: Iterable[str],
    opened: Iterable[TableState],
    date: float,
    also: Callable[[Connection], None] = lambda _: None,
) -> None:
    """Close some tables and open others, all or nothing. One that never started leaves no trace."""
    for game_id in closed:
        db.execute("DELETE FROM games WHERE id = ? AND deal IS NULL", (game_id,))
        db.execute("UPDATE games SET live = 0 WHERE id = ?", (game_id,))
    for state in opened:
        save(db, state, 0, date)
    also(db)


def save_clocks(db: Connection, clocks: Sequence[tuple[float, str]]) -> None:
    db.executemany("UPDATE games SET played_seconds = ? WHERE id = ?", clocks)


def live_ids(db: Connection) -> list[str]:
    rows = db.execute("SELECT id FROM games WHERE live = 1 ORDER BY updated_at")
    return [game_id for (game_id,) in rows]


def started_ids(db: Connection) -> list[str]:
    return [game_id for (game_id,) in db.execute("SELECT id FROM games WHERE deal IS NOT NULL")]


def load(db: Connection, game_id: str) -> tuple[TableState, float]:
    """A table, with its moves refereed again, and the seconds played."""
    row = db.execute(
        "SELECT code, options, seats, lesson, deal, played_seconds FROM games WHERE id = ?",
        (game_id,),
    ).fetchone()
    moves = db.execute(
        "SELECT position, action FROM moves WHERE game = ? ORDER BY position", (game_id,)
    ).fetchall()
    try:
        code, options, seats, lesson, deal, played = row
        options, seats = parse_options(json.loads(options)), _seats(seats)
        if deal is None:
            return TableState(game_id, code, options, seats, lesson), float(played)
        if [at for at, _ in moves] != list(range(len(moves))) or len(seats) != options.players:
            raise ValueError
        deal = parse_deal(json.loads(deal), options.specials)
        actions = tuple(parse_action(json.loads(action)) for _, action in moves)
        names = tuple(seat.name for seat in seats)
        game = positions(Record(names, deal, actions, options.discard_from))[-1]
        return TableState(game_id, code, options, seats, lesson, deal, actions, game), float(played)
    except UNREADABLE:
        log.error("event=game_unreadable game=%s", game_id)
        raise Refusal("game_unreadable", game=game_id) from None


def finished(db: Connection, limit: int) -> list[FinishedGame]:
    rows = db.execute(
        """SELECT id, code, seats, winners, updated_at FROM games WHERE winners IS NOT NULL
        ORDER BY updated_at DESC LIMIT ?""",
        (limit,),
    )
    return list(_readable(rows))


def forget_person(db: Connection, person: str) -> None:
    """Cut the link between a deleted pupil and the seats that they held."""
    rows = db.execute("SELECT id, seats FROM games WHERE instr(seats, ?)", (person,)).fetchall()
    for game_id, text in rows:
        seats = [
            asdict(Seat("?", bot=Level.EASY) if seat.person == person else seat)
            for seat in _seats(text)
        ]
        db.execute("UPDATE games SET seats = ? WHERE id = ?", (json.dumps(seats), game_id))


def parse_options(fields: dict[str, Any]) -> Options:
    rule, level = DiscardFrom(fields["discard_from"]), Level(fields["bot_level"])
    # What was stored before there were two decks names none.
    specials = SpecialDeck(fields.get("specials", SpecialDeck.CLASSIC))
    return replace(Options(**fields), discard_from=rule, bot_level=level, specials=specials)


def _seats(text: str) -> tuple[Seat, ...]:
    return tuple(
        Seat(**seat | {"name": str(seat["name"]), "bot": seat["bot"] and Level(seat["bot"])})
        for seat in json.loads(text)
    )


def _readable(rows: Iterable[Any]) -> Iterator[FinishedGame]:
    for game_id, code, seats, winners, date in rows:
        try:
            yield FinishedGame(game_id, code, _seats(seats), tuple(json.loads(winners)), date)
        except UNREADABLE:
            log.error("event=game_unreadable game=%s", game_id)
