"""Play on this computer: a lobby of one's own."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path

from insiemi_engine.classroom.classroom import Classroom
from insiemi_engine.errors import Refusal
from insiemi_engine.lobby import Lobby, memory
from insiemi_engine.presenters.pupil import PupilPresenter
from insiemi_engine.storage import Database, calendar
from insiemi_engine.storage.lock import FileLock

# Whoever plays on this computer is always the same person.
_PERSON = "local"


async def local_presenter(lobby: Lobby, offered_name: str) -> PupilPresenter:
    visitor = lobby.connect(offered_name)
    await memory.recall(visitor, _PERSON)
    return PupilPresenter(Classroom(lobby), visitor, local=True)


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
