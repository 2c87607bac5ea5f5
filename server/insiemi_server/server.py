"""One server: its data, its lobby and its listeners, started and stopped in order."""

import asyncio
import logging
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from insiemi_engine.classroom.classroom import Classroom
from insiemi_engine.clock import Clock
from insiemi_engine.lobby import Lobby
from insiemi_engine.storage import Database
from insiemi_engine.storage.lock import FileLock
from insiemi_server.addresses import directions_to, parse_announced, reachable_addresses
from insiemi_server.announcing import CHECK_EVERY, announce, follow_the_network
from insiemi_server.backups import finish_restore
from insiemi_server.config import DATABASE_NAME, LOCK_NAME, Settings
from insiemi_server.credentials import Credentials
from insiemi_server.daily_copier import DailyCopier
from insiemi_server.gate import Connection, Gate
from insiemi_server.listening import listen, listen_from
from insiemi_server.school import School
from insiemi_server.sign_in_links import SignInLinks
from insiemi_server.ssh.host_key import host_key
from insiemi_server.ssh.protocol import SshProtocol, ssh_options
from insiemi_tui.ending import Ending

log = logging.getLogger(__name__)

_SECONDS_TO_SAY_GOODBYE = 2
_ERASE_EVERY = 5


@dataclass(frozen=True, slots=True)
class Server:
    school: School
    port: int
    web_port: int | None
    fingerprint: str


@asynccontextmanager
async def running_server(
    wanted: Settings, clock: Clock | None = None, random: Random | None = None
) -> AsyncIterator[Server]:
    host, announced_port = reachable_addresses(wanted.host)[0], None
    if wanted.announce:
        host, announced_port = parse_announced(wanted.announce)
    async with AsyncExitStack() as stack:
        school = _open_school(stack, wanted, clock or Clock(), random)
        key = host_key(wanted.keys_dir)
        speak_ssh = partial(SshProtocol, ssh_options(school, key), school)
        speak_web = None if wanted.web_port is None else await _web_protocol(stack, school)
        stack.push_async_callback(_see_everyone_out, school)
        port = await _listen(stack, school, speak_ssh, wanted.host, wanted.port, "--port")
        web_port = wanted.web_port
        if speak_web and web_port is not None:
            web_host = wanted.web_host or wanted.host
            web_port = await _listen(stack, school, speak_web, web_host, web_port, "--web-port")
        directions = directions_to(host, announced_port or port, web_port)
        await announce(
            school, directions._replace(web_url=wanted.announce_web or directions.web_url)
        )
        if wanted.on_desktop:
            await follow_the_network(school)
            school.classroom.lobby.every(CHECK_EVERY, partial(follow_the_network, school))
        log.info("event=started port=%d tables=%d", port, len(school.classroom.lobby.tables))
        yield Server(school, port, web_port, key.get_fingerprint())
    log.info("event=stopped")


def _open_school(
    stack: AsyncExitStack, wanted: Settings, clock: Clock, random: Random | None
) -> School:
    wanted.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    stack.enter_context(FileLock(wanted.data_dir / LOCK_NAME))
    finish_restore(wanted.data_dir, clock.date())
    folder = Path(stack.enter_context(TemporaryDirectory())) if wanted.rescue else wanted.data_dir
    database = Database(folder / DATABASE_NAME)
    stack.callback(database.close)
    lobby = Lobby(database, clock=clock, random=random, bot_pace=wanted.bot_pace)
    stack.push_async_callback(lobby.stop)
    lobby.start()
    classroom = Classroom(lobby)
    classroom.start()
    credentials = Credentials(database)
    stack.callback(credentials.close)
    if wanted.rescue:
        database.stand_in_for_a_damaged_one()
    lobby.every(_ERASE_EVERY, database.erase_traces)
    gate, links = Gate(wanted.limits, clock), SignInLinks(clock)
    return School(wanted, classroom, gate, credentials, links, DailyCopier(lobby))


async def _web_protocol(
    stack: AsyncExitStack, school: School
) -> Callable[[Connection], asyncio.Protocol]:
    # Imported here: a server with no page does without aiohttp's time and memory.
    from insiemi_server.web.site import web_runner

    runner = web_runner(school)
    await runner.setup()
    stack.push_async_callback(runner.cleanup)
    assert runner.server
    make = runner.server
    return lambda _: make()


async def _listen(
    stack: AsyncExitStack,
    school: School,
    speak: Callable[[Connection], asyncio.Protocol],
    host: str,
    port: int,
    flag: str,
) -> int:
    open_port = listen_from if school.settings.on_desktop else listen
    listener = await open_port(partial(Connection, school.gate, speak), host, port, flag)
    stack.callback(listener.close)
    return int(listener.sockets[0].getsockname()[1])


async def _see_everyone_out(school: School) -> None:
    """Tell everyone and restore their terminals; whoever does not take it in time is cut off."""
    gate = school.gate
    school.classroom.lobby.stopping = True
    for connection in list(gate.connections):
        for visit in list(connection.visits):
            visit.end(Ending.SERVER_STOPPED)
    if school.tasks:
        await asyncio.wait(school.tasks, timeout=_SECONDS_TO_SAY_GOODBYE)
        if gate.connections:
            with suppress(TimeoutError):
                await asyncio.wait_for(gate.emptied.wait(), _SECONDS_TO_SAY_GOODBYE / 4)
    for connection in list(gate.connections):
        connection.abort("stopping")
    if gate.connections:
        await gate.emptied.wait()
    for task in school.tasks:
        task.cancel()
    await asyncio.gather(*school.tasks, return_exceptions=True)
