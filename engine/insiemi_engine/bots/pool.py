"""Searching bots think in another process, so that nobody's keys wait for them."""

from __future__ import annotations

import asyncio
import logging
import os
import signal
import sys
import threading
from collections import Counter
from concurrent.futures import BrokenExecutor, Executor
from enum import StrEnum
from math import inf

from insiemi_engine.bots.levels import Level, choose_move
from insiemi_engine.clock import Clock
from insiemi_engine.rules import Move
from insiemi_engine.views import GameView

log = logging.getLogger(__name__)

_WAITING_PER_WORKER = 4
_PATIENCE_SECONDS = 10
_SECONDS_BETWEEN_WARNINGS = 60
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


class Fallback(StrEnum):
    """Why a hard bot moved as a medium one."""

    BUSY = "busy"
    SLOW = "slow"
    BROKEN = "broken"


class BotPool:
    """Falls back to the medium bot when the workers are busy, slow or broken.

    The log has the totals since the start: on falling back, at most once a minute, and on closing.
    """

    def __init__(self, workers: int = 1, clock: Clock | None = None) -> None:
        self._workers, self._clock = workers, clock or Clock()
        self._executor: Executor | None = None
        self._searches = 0
        self._hard_moves = 0
        self._as_medium: Counter[Fallback] = Counter()
        self._logged_at = -inf

    async def move(self, view: GameView, level: Level, seed: int) -> Move:
        if level is not Level.HARD:
            return choose_move(view, level, seed)
        found = await self._search(view, seed)
        self._hard_moves += 1
        if not isinstance(found, Fallback):
            return found
        self._as_medium[found] += 1
        if self._clock.now() - self._logged_at >= _SECONDS_BETWEEN_WARNINGS:
            self._log_totals(logging.WARNING)
        return choose_move(view, Level.MEDIUM, seed)

    def close(self) -> None:
        self._dismiss_workers()
        if self._hard_moves:
            self._log_totals(logging.INFO)

    async def _search(self, view: GameView, seed: int) -> Move | Fallback:
        if self._searches >= self._workers * _WAITING_PER_WORKER:
            return Fallback.BUSY
        self._searches += 1
        try:
            self._executor = self._executor or spawn_pool(self._workers)
            work = self._executor.submit(choose_move, view, Level.HARD, seed)
            return await asyncio.wait_for(asyncio.wrap_future(work), _PATIENCE_SECONDS)
        except TimeoutError:
            return Fallback.SLOW
        except (BrokenExecutor, OSError, ValueError) as error:
            log.warning("event=bot_pool_failed error=%s", type(error).__name__)
            self._dismiss_workers()
            return Fallback.BROKEN
        finally:
            self._searches -= 1

    def _dismiss_workers(self) -> None:
        if self._executor:
            self._executor.shutdown(wait=False)
            self._executor = None

    def _log_totals(self, level: int) -> None:
        self._logged_at = self._clock.now()
        causes = " ".join(f"{cause}={self._as_medium[cause]}" for cause in Fallback)
        totals = self._hard_moves, self._as_medium.total(), causes
        log.log(level, "event=hard_bots moves=%d as_medium=%d %s", *totals)
