"""A server's whole life in a process: until a signal or the teacher stops it."""

import asyncio
import errno
import signal
import sys
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from insiemi_engine.errors import Refusal
from insiemi_server.config import Settings
from insiemi_server.garbage import Collector
from insiemi_server.log import EventLog
from insiemi_server.server import Server, running_server
from insiemi_server.terminal.warm_up import warm_up
from insiemi_text import Translator

Started = Callable[[Server], Awaitable[None]]

# A move takes the interpreter's lock dozens of times, and each time waits this long for a thread
# that is adding up a report or reading a list. Python's own 5 ms would make that a visible pause.
_SECONDS_A_THREAD_MAY_RUN = 0.0002


def serve_until_stopped(settings: Settings, started: Started) -> None:
    """`started` is called again whenever restoring a backup has restarted the server."""
    _allow_open_files(settings.limits.connections + 256)
    sys.setswitchinterval(_SECONDS_A_THREAD_MAY_RUN)
    with EventLog():
        asyncio.run(_serve(settings, started))
    with suppress(OSError):  # After a hang-up there is no terminal to tell.
        print(Translator(settings.language)("serve.stopped"), flush=True)


async def _serve(settings: Settings, started: Started) -> None:
    stop = asyncio.Event()
    _set_on_signals(stop)
    while not stop.is_set():
        try:
            server = await _serve_once(settings, started, stop)
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT):
                raise Refusal("no_room_to_start", path=settings.data_dir) from None
            raise
        except Refusal as refusal:
            # A teacher has no other way to a backup than the console, so it must still open.
            if refusal.code != "database_damaged" or not settings.on_desktop or settings.rescue:
                raise
            settings = replace(settings, rescue=True)
        else:
            if not server.school.restarting:
                return
            settings = replace(settings, port=server.port, web_port=server.web_port, rescue=False)


async def _serve_once(settings: Settings, started: Started, stop: asyncio.Event) -> Server:
    async with running_server(settings) as server:
        school = server.school
        await warm_up(school.classroom)
        with Collector(school.gate.connections, school.anyone_playing, school.gate.clock):
            await started(server)
            reasons = [asyncio.create_task(event.wait()) for event in (stop, school.closing)]
            await asyncio.wait(reasons, return_when=asyncio.FIRST_COMPLETED)
            for reason in reasons:
                reason.cancel()
        if not school.restarting:
            await school.copier.copy_if_changed()
    return server


def _set_on_signals(stop: asyncio.Event) -> None:
    loop = asyncio.get_running_loop()
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        number = getattr(signal, name, None)
        # Under nohup a hang-up is ignored, and must stay so.
        if number and (name != "SIGHUP" or signal.getsignal(number) is not signal.SIG_IGN):
            signal.signal(number, lambda *_: loop.call_soon_threadsafe(stop.set))


def _allow_open_files(count: int) -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < count:
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (count if hard < 0 else min(count, hard), hard)
            )
