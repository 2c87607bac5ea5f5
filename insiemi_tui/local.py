"""Play on this computer: a lobby of one's own, and the people who share the keyboard."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from insiemi_engine.classroom.classroom import Classroom
from insiemi_engine.errors import Refusal
from insiemi_engine.lobby import Lobby, Phase, Visitor, joining, recovery
from insiemi_engine.lobby.table import Table
from insiemi_engine.storage import Database, calendar
from insiemi_engine.storage.lock import FileLock


class LocalPlay:
    def __init__(self, lobby: Lobby, name: str) -> None:
        self.classroom = Classroom(lobby)
        self.players = [lobby.connect(name)]
        self._lobby = lobby

    def interrupted(self) -> Table | None:
        """The game that was left most recently."""
        left = [
            t
            for t in self._lobby.tables.values()
            if t.state.phase is Phase.PLAYING and not t.players
        ]
        return max(left, key=lambda table: table.deserted_since, default=None)

    def resume(self) -> None:
        table = self.interrupted()
        if table is None or self.players[0].table:
            raise Refusal("nothing_to_continue")
        seats = [at for at, seat in enumerate(table.state.seats) if seat.person]
        self.players += [self._newcomer() for _ in seats[1:]]
        for player, at in zip(self.players, seats, strict=True):
            recovery.reclaim(player, table, at)

    async def add_player(self, name: str) -> None:
        table, player = self.players[0].table, self._newcomer()
        assert table
        try:
            player.rename(name)
            await joining.join(player, table.state.code)
        except Refusal:
            player.disconnect()
            raise
        self.players.append(player)

    async def leave_table(self) -> None:
        while len(self.players) > 1:
            await joining.leave(self.players[-1])
            self.players.pop().disconnect()
        await joining.leave(self.players[0])

    def _newcomer(self) -> Visitor:
        visitor = self._lobby.connect("")
        visitor.changed = self.players[0].changed
        return visitor


@asynccontextmanager
async def local_lobby(data_dir: Path) -> AsyncIterator[Lobby]:
    """Two copies share the database, and a lock for each game keeps them out of each other's."""
    database = Database(data_dir / "local.db")
    locks: list[FileLock] = []
    lobby = Lobby(database, claim=lambda game: locks.append(FileLock(data_dir / f"{game}.lock")))
    lobby.start()
    with suppress(Refusal):  # There is no teacher to ask about a jump; the grace still holds.
        if database.call(calendar.is_doubtful, lobby.clock.date()):
            database.call(calendar.confirm, lobby.clock.date())
    try:
        yield lobby
    finally:
        await lobby.stop()
        database.close()
        for lock in locks:
            with suppress(OSError):  # Windows keeps a file that is open; an empty one is harmless.
                lock.path.unlink()
            lock.release()
