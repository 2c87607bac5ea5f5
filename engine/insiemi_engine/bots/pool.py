"""Searching bots think in another process, so that nobody's keys wait for them."""

from __future__ import annotations

import asyncio
import logging
import os
import signal
import sys
import threading
from concurrent.futures import BrokenExecutor, Executor

from insiemi_engine.bots.levels import Level, choose_move
from insiemi_engine.rules import Move
from insiemi_engine.views import GameView

log = logging.getLogger(__name__)

_WAITING_PER_WORKER = 4
_PATIENCE_SECONDS = 10
_IDLE_PRIORITY_CLASS = 0x40


def spawn_pool(workers: int, *, lowest_priority: bool = True) -> Executor:
    # Imported here: most local games never search, and start-up would pay for it.
    from concurrent.futures import ProcessPoolExecutor
    from multiprocessing import get_context

    return ProcessPoolExecutor(workers, get_context("spawn"), _prepare_worker, (lowest_priority,))


def _prepare_worker(lowest_priority: bool) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if lowest_priority:
        _take_lowest_priority()
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _take_lowest_priority() -> None:
    if sys.platform == "win32":
        import ctypes

        this_process = ctypes.c_void_p(-1)
        ctypes.windll.kernel32.SetPriorityClass(this_process, _IDLE_PRIORITY_CLASS)
    else:
        os.nice(19)


def _exit_with_parent() -> None:
    """A parent that is killed cannot shut its workers down."""
    from multiprocessing import parent_process

    if parent := parent_process():
        parent.join()
        os._exit(0)


class BotPool:
    """Falls back to the medium bot when the workers are busy or broken."""

    def __init__(self, workers: int = 1) -> None:
        self._workers = workers
        self._executor: Executor | None = None
        self._searches = 0

    async def move(self, view: GameView, level: Level, seed: int) -> Move:
        if level is not Level.HARD:
            return choose_move(view, level, seed)
        if self._searches < self._workers * _WAITING_PER_WORKER:
            self._searches += 1
            try:
                return await self._search(view, seed)
            except (BrokenExecutor, OSError, ValueError) as error:
                log.warning("event=bot_pool_failed error=%s", type(error).__name__)
                self.close()
            finally:
                self._searches -= 1
        return choose_move(view, Level.MEDIUM, seed)

    async def _search(self, view: GameView, seed: int) -> Move:
        self._executor = self._executor or spawn_pool(self._workers)
        work = self._executor.submit(choose_move, view, Level.HARD, seed)
        try:
            return await asyncio.wait_for(asyncio.wrap_future(work), _PATIENCE_SECONDS)
        except TimeoutError:
            return choose_move(view, Level.MEDIUM, seed)

    def close(self) -> None:
        if self._executor:
            self._executor.shutdown(wait=False)
            self._executor = None
