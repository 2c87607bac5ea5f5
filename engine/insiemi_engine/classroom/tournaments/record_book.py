"""Every class's tournaments, as they are stored.

An open round's results are in its tables, which outlast a restart. They are copied here in the
write that closes those tables, so that none can be lost or counted twice.
"""

from collections.abc import Container, Sequence
from dataclasses import replace
from functools import partial
from sqlite3 import Connection

from insiemi_engine.classroom.tournaments import rounds
from insiemi_engine.classroom.tournaments.standings import Standing, standings
from insiemi_engine.errors import Refusal
from insiemi_engine.lobby import Lobby
from insiemi_engine.lobby.table import Table
from insiemi_engine.storage import attempts, tournaments
from insiemi_engine.storage.models import TableState
from insiemi_engine.storage.tournaments import Round, Tournament


class RecordBook:
    """Whoever changes a tournament holds the lobby's `seating`."""

    def __init__(self, lobby: Lobby) -> None:
        self.lobby = lobby
        self._all: dict[str, Tournament] = {}
        self._standings: dict[str, tuple[Standing, ...]] = {}

    def start(self) -> None:
        for tournament in self.lobby.database.call(tournaments.load_all):
            self._put(tournament)

    def of_class(self, class_id: str) -> list[Tournament]:
        """Newest first. Only the newest can be unfinished."""
        return [one for one in reversed(self._all.values()) if one.class_id == class_id]

    def newest(self, class_id: str) -> Tournament | None:
        return next(iter(self.of_class(class_id)), None)

    def find(self, class_id: str, tournament_id: str) -> Tournament:
        found = self._all.get(tournament_id)
        if not found or found.class_id != class_id:
            raise Refusal("tournament_gone")
        return found

    def in_play(self, class_id: str) -> Tournament | None:
        """The class's tournament, while it has a round open."""
        newest = self.newest(class_id)
        return newest if newest and newest.in_play else None

    def standings(self, tournament: Tournament) -> tuple[Standing, ...]:
        return self._standings[tournament.id]

    async def add(self, tournament: Tournament) -> None:
        await self.lobby.database.run(tournaments.add, tournament)
        self._put(tournament)

    async def save(
        self,
        tournament: Tournament,
        closed: Sequence[Table] = (),
        opened: Sequence[TableState] = (),
    ) -> list[Table]:
        """In one write with the tables that close and open."""
        also = partial(tournaments.save, tournament=tournament)
        tables = await self.lobby.exchange(closed, opened, also)
        self._put(tournament)
        return tables

    async def close_round(self, tournament: Tournament, tables: Sequence[Table]) -> None:
        counted = tournament

        def count(db: Connection) -> None:
            """The tables are locked by now, and every answer that was on its way is stored."""
            nonlocal counted
            states = [table.state for table in tables]
            stars = {state.id: attempts.stars(db, state.id) for state in states}
            counted = rounds.closed(tournament, states, stars)
            tournaments.save(db, counted)

        await self.lobby.exchange(tables, [], count)
        self._put(counted)

    async def wind_up(self, class_id: str) -> None:
        """For a class that will not meet again: its tournament ends with the rounds played."""
        if not (tournament := self.newest(class_id)) or tournament.finished:
            return
        if played := len(tournament.rounds):
            await self.save(replace(tournament, terms=replace(tournament.terms, rounds=played)))
        else:
            await self.delete(tournament)

    async def close_strays(self, lessons: Container[str | None]) -> None:
        """Rounds that are open in none of these lessons, since theirs could not be read back."""
        for one in list(self._all.values()):
            if one.in_play and one.lesson not in lessons:
                tables = [t for t in self.lobby.tables.values() if t.state.lesson == one.lesson]
                await self.close_round(one, tables)

    async def delete(self, tournament: Tournament, closed: Sequence[Table] = ()) -> None:
        also = partial(tournaments.delete, tournament_id=tournament.id)
        await self.lobby.exchange(closed, [], also)
        self._forget(tournament.id)

    async def drop_deleted(self) -> None:
        """Tournaments that have expired or gone with their class, and pupils who are no more."""
        for gone in set(self._all) - await self.lobby.database.run(tournaments.ids):
            self._forget(gone)
        for tournament in list(self._all.values()):
            self._put(tournament)

    def _put(self, tournament: Tournament) -> None:
        pupils = self.lobby.pupils
        kept = tuple(
            Round(one.dealt_at, {key: own for key, own in one.outcomes.items() if key in pupils})
            for one in tournament.rounds
        )
        tournament = replace(tournament, rounds=kept)
        if self._all.get(tournament.id) != tournament:
            self._all[tournament.id] = tournament
            self._standings[tournament.id] = standings(tournament.closed_rounds)

    def _forget(self, tournament_id: str) -> None:
        self._all.pop(tournament_id, None)
        self._standings.pop(tournament_id, None)
