"""Finished games, to list, replay and review. A running game is never opened here."""

from dataclasses import dataclass, replace

from insiemi_engine.errors import Refusal
from insiemi_engine.learning.review import Replay, review
from insiemi_engine.lobby import limits
from insiemi_engine.lobby.visitor import Visitor
from insiemi_engine.storage import attempts, games
from insiemi_engine.storage.models import Phase


@dataclass(frozen=True, slots=True)
class ListedGame:
    id: str
    code: str
    names: tuple[str, ...]
    winners: tuple[int, ...]
    ended_at: float


async def finished_games(viewer: Visitor) -> list[ListedGame]:
    found = await viewer.lobby.database.run(games.finished, limits.FINISHED_LISTED)
    return [
        ListedGame(
            one.id, one.code, tuple(map(viewer.name_of, one.seats)), one.winners, one.ended_at
        )
        for one in found
    ]


async def open_replay(viewer: Visitor, game_id: str) -> Replay:
    database = viewer.lobby.database
    state, _ = await database.run(games.load, game_id)
    if state.phase is not Phase.FINISHED:
        raise Refusal("not_finished")
    seat = state.seat_of(viewer.person)
    own = await database.run(attempts.in_game, game_id, viewer.person)
    names = tuple(map(viewer.name_of, state.seats))
    return review(replace(state.record, players=names), seat, own)
