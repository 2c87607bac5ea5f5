"""Lines that a client has sent and line mode has not handled yet."""

import asyncio
from collections import deque

from insiemi_engine.clock import Clock
from insiemi_server.budget import Budget
from insiemi_server.config import MIB, Limits


class LineQueue:
    """Too fast a script is slowed, and one that does not read is not listened to."""

    def __init__(self, limits: Limits, clock: Clock) -> None:
        self._limits, self._clock = limits, clock
        self._budget = Budget(limits.lines, clock.now)
        self._lines: deque[str | None] = deque()
        self._characters = 0
        self._held = False
        self._ready = asyncio.Event()

    @property
    def overflowing(self) -> bool:
        return len(self._lines) > self._limits.lines_waiting or self._characters > 2 * MIB

    def put(self, line: str | None) -> None:
        """None is the end of input."""
        self._lines.append(line)
        self._characters += len(line or "")
        self._ready.set()

    def hold(self, held: bool) -> None:
        self._held = held
        self._ready.set()

    async def get(self) -> str | None:
        while self._held or not self._lines:
            self._ready.clear()
            await self._ready.wait()
        while not self._budget.spend():
            await self._clock.sleep(10 / self._budget.per_second)
        line = self._lines.popleft()
        self._characters -= len(line or "")
        return line
