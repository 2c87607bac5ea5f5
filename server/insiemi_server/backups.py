"""A backup is one SQLite file: the database with the host key, and without the credentials.

Restoring has two steps. The running server checks the file and stages it; the next start puts
it in the database's place. A crash between any two steps loses nothing.
"""

import asyncio
import logging
import shutil
import sqlite3
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from insiemi_engine.errors import Refusal
from insiemi_engine.storage import Database, classes, daily_copies, erasure, settings
from insiemi_engine.storage.inspection import damage_in
from insiemi_server import credentials, set_aside
from insiemi_server.config import DATABASE_NAME, MIB
from insiemi_server.private_files import write_private
from insiemi_server.school import School
from insiemi_server.ssh.host_key import KEY_NAME, adopt_key

log = logging.getLogger(__name__)

MAX_BACKUP_BYTES = 500 * MIB
_STAGED = f"{DATABASE_NAME}.restoring"
_CHECKING = "checking-"
_HOST_KEY, _SAVED_AT = "host_key", "backup_saved_at"
_OF_THE_FILE = {
    "database_damaged": "backup_damaged",
    "database_foreign": "backup_foreign",
    "database_newer": "backup_newer",
    "migration_failed": "backup_damaged",
}


@dataclass(frozen=True, slots=True)
class InForce:
    """What a restored database takes from the one that it replaces.

    `deletions` are those that have yet to reach the daily copies.
    """

    credentials: credentials.Stored
    deletions: tuple[erasure.Deletion, ...] = ()


def in_force(db: sqlite3.Connection) -> InForce:
    return InForce(credentials.get(db), tuple(erasure.unfinished(db)))


async def save(school: School) -> bytes:
    """Made in memory, so that it works on a full disk."""
    lobby = school.classroom.lobby
    host_key = (school.settings.keys_dir / KEY_NAME).read_text("ascii")
    data = await lobby.database.read(_copy, host_key)
    with suppress(Refusal):
        await lobby.database.run(settings.put, _SAVED_AT, str(lobby.clock.date()))
    return data


def last_saved(db: sqlite3.Connection) -> float | None:
    return float(settings.get(db, _SAVED_AT) or 0) or None


async def restore(school: School, data: bytes) -> None:
    if not data.startswith(b"SQLite format 3\0"):
        raise Refusal("backup_foreign")
    await _restart_with(school, data, await _in_force_at(school))


async def start_afresh(school: School) -> None:
    """For a damaged database with no backup. The damaged file is kept."""
    if not school.classroom.lobby.database.damaged:
        raise Refusal("not_here")
    await _restart_with(school, b"", await _in_force_at(school))


async def put_back(school: School, number: int) -> None:
    """Data that an earlier restoring set aside."""
    await restore(school, await asyncio.to_thread(set_aside.read, school.settings.data_dir, number))


async def go_back_to_daily_copy(school: School, number: int) -> None:
    database = school.settings.data_dir / DATABASE_NAME
    data = await asyncio.to_thread(daily_copies.read, database, number)
    await _restart_with(
        school, data, None if school.settings.rescue else await _in_force_at(school)
    )


def stage(data_dir: Path, data: bytes, carried: InForce | None) -> str:
    """Migrated and read whole before it counts. Returns the host key that it held.

    With nothing `carried` over, it keeps its own credentials.
    """
    try:
        with TemporaryDirectory(dir=data_dir, prefix=_CHECKING) as folder:
            path = Path(folder) / DATABASE_NAME
            write_private(path, data)
            with closing(Database(path)) as database:
                host_key = database.call(_prepare, carried)
            path.replace(data_dir / _STAGED)
    except OSError as error:
        raise Refusal("restore_failed", reason=error.strerror) from None
    except Refusal as refusal:
        raise Refusal(_OF_THE_FILE.get(refusal.code, refusal.code), **refusal.details) from None
    return host_key


def finish_restore(data_dir: Path, date: float) -> None:
    """Call with the server's lock held, before the database is opened."""
    staged, current = data_dir / _STAGED, data_dir / DATABASE_NAME
    for cut_short in data_dir.glob(f"{_CHECKING}*"):  # No deletion would reach it.
        shutil.rmtree(cut_short, ignore_errors=True)
    if not staged.exists():
        return
    try:
        set_aside.put(current, date)
        staged.replace(current)
    except PermissionError:  # Windows cannot move a file that is open.
        raise Refusal("restore_waits") from None
    log.info("event=restored")


def _copy(db: sqlite3.Connection, host_key: str) -> bytes:
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as copy:
        db.backup(copy)
        credentials.clear(copy)
        settings.put(copy, _HOST_KEY, host_key)
        # It drops the pages that held the credentials, and fails on any that is damaged.
        copy.execute("VACUUM")
        return copy.serialize()


async def _in_force_at(school: School) -> InForce:
    with suppress(Refusal):
        return await school.classroom.lobby.database.run(in_force)
    return InForce(await school.credentials.stored())


async def _restart_with(school: School, data: bytes, carried: InForce | None) -> None:
    classroom = school.classroom
    if classroom.lessons and not classroom.lobby.database.damaged:
        raise Refusal("restore_in_lesson")
    host_key = await asyncio.to_thread(stage, school.settings.data_dir, data, carried)
    # A computer that takes another's place keeps its key, or every ssh client would warn.
    if host_key and not classroom.classes and not school.settings.rescue:
        with suppress(OSError, ValueError):  # The classes matter more than a warning.
            adopt_key(school.settings.keys_dir, host_key.encode())
    school.close(restart=True)


def _prepare(db: sqlite3.Connection, carried: InForce | None) -> str:
    if damage_in(db):
        raise Refusal("backup_damaged")
    classes.load_all(db)
    host_key = settings.get(db, _HOST_KEY)
    settings.put(db, _HOST_KEY, "")
    daily_copies.disown(db)
    if carried:
        credentials.put(db, carried.credentials)
        for deletion in carried.deletions:
            erasure.delete(db, *deletion)
    return host_key
