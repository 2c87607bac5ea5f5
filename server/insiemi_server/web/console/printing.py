"""A PDF, made while the server goes on serving, and shown in the browser."""

import asyncio
import atexit
import logging
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, ThreadPoolExecutor

from aiohttp import web

from insiemi_engine.bots.pool import spawn_pool
from insiemi_engine.errors import Refusal
from insiemi_server.web.console.downloads import download

log = logging.getLogger(__name__)

_TRIES = 2


class _Press:
    """A process, started on first use. On a thread, a class's copies would hold up every key."""

    def __init__(self) -> None:
        self._worker: Executor | None = None
        # Starting a process blocks too, so this thread does that, and waits for each PDF in turn.
        self._queue = ThreadPoolExecutor(1, "paper")
        atexit.register(self._dismiss)

    async def make(self, build: Callable[[], bytes]) -> bytes:
        return await asyncio.wrap_future(self._queue.submit(self._make, build))

    def _make(self, build: Callable[[], bytes]) -> bytes:
        """A worker that has died since the last time is replaced."""
        for _ in range(_TRIES):
            try:
                self._worker = self._worker or spawn_pool(1, lowest_priority=False)
                return self._worker.submit(build).result()
            except (BrokenExecutor, OSError) as error:
                log.warning("event=printing_failed error=%s", type(error).__name__)
                self._dismiss()
        raise Refusal("printing_failed")

    def _dismiss(self) -> None:
        if self._worker:
            self._worker.shutdown()
            self._worker = None


_PRESS = _Press()


async def pdf_response(name: str, build: Callable[[], bytes]) -> web.Response:
    """`build` goes to another process, so it is a `partial` of a module's function and values."""
    return download(await _PRESS.make(build), "application/pdf", name, shown=True)
