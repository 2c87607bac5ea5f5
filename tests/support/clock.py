"""A clock that is turned by hand."""

import asyncio
from dataclasses import dataclass

from insiemi_engine.clock import Clock

START = 1_800_000_000.0


@dataclass
class _Timer:
    due: float
    callback: object

    def cancel(self):
        self.callback = None


class HandClock(Clock):
    """Sleeping takes no time: it is noted in `slept`, and moves the clock on.

    `days_wrong` sets the date ahead or back, and leaves the steady time alone.
    """

    def __init__(self):
        self.seconds = 0.0
        self.days_wrong = 0
        self.slept = []
        self._timers = []

    def now(self):
        return self.seconds

    def date(self):
        return START + self.seconds + self.days_wrong * 24 * 3600

    def call_later(self, seconds, callback):
        if seconds <= 0:
            return asyncio.get_running_loop().call_soon(callback)
        self._timers = [timer for timer in self._timers if timer.callback]
        self._timers.append(_Timer(self.seconds + seconds, callback))
        return self._timers[-1]

    async def sleep(self, seconds):
        self.slept.append(seconds)
        self.seconds += seconds
        await asyncio.sleep(0)

    async def advance(self, seconds, lobby):
        """Fire each timer in its turn, and let what it starts finish before the next."""
        end = self.seconds + seconds
        await settled(lobby)
        while due := [timer for timer in self._timers if timer.callback and timer.due <= end]:
            timer = min(due, key=lambda one: one.due)
            self.seconds = max(self.seconds, timer.due)
            callback, timer.callback = timer.callback, None
            callback()
            await settled(lobby)
        self.seconds = max(self.seconds, end)


async def settled(lobby):
    """Until no chore is under way, those that follow one another at once included."""
    while True:
        for _ in range(3):
            await asyncio.sleep(0)
        if not lobby.busy:
            return
        await lobby.settle()
