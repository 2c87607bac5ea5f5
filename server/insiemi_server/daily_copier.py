"""When the server copies its database."""

import asyncio
import logging
import shutil
import sqlite3
from contextlib import suppress

from insiemi_engine.errors import Refusal
from insiemi_engine.lobby import Lobby
from insiemi_engine.storage import daily_copies, settings
from insiemi_server.config import LOW_DISK_BYTES
from insiemi_server.set_aside import holds_data

log = logging.getLogger(__name__)

FIRST_AFTER, THEN_EVERY = 60, 15 * 60


class DailyCopier:
    """`failing` is whether the last copy that was due could not be made."""

    def __init__(self, lobby: Lobby) -> None:
        self._database, self._clock = lobby.database, lobby.clock
        self._copied_after: int | None = None
        self._one_at_a_time = asyncio.Lock()
        self.failing = False
        lobby.every(THEN_EVERY, self.copy_if_changed, first=FIRST_AFTER)

    async def copy_if_changed(self) -> None:
        async with self._one_at_a_time:
            with suppress(Refusal):  # Storage has logged it, and the next round tries again.
                await self._copy_if_changed()

    async def _copy_if_changed(self) -> None:
        database, date = self._database, self._clock.date()
        changes = await database.run(_changes)
        if changes == self._copied_after or not await database.run(holds_data):
            return
        try:
            self._check_room()
            number = await database.read(daily_copies.make, database.path, date)
        except (Refusal, OSError) as error:
            log.warning("event=daily_copy_failed error=%r", str(error))
            self.failing = True
            return
        log.info("event=daily_copy number=%d", number)
        self._copied_after, self.failing = changes, False
        await database.run(daily_copies.note, number, date)

    def _check_room(self) -> None:
        """A copy must never be what fills the disk."""
        path = self._database.path
        if shutil.disk_usage(path.parent).free < path.stat().st_size + LOW_DISK_BYTES:
            raise Refusal("disk_full")


def _changes(db: sqlite3.Connection) -> int:
    """It rises with every write, by this process or another."""
    return db.total_changes + settings.outside_changes(db)
