"""Time, passed in so that tests can turn it by hand."""

import asyncio
import time
from collections.abc import Callable
from contextvars import Context
from typing import Protocol


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock:
    def now(self) -> float:
        """Seconds on a clock that never jumps."""
        return time.monotonic()

    def date(self) -> float:
        """Seconds since the epoch."""
        return time.time()

    def call_later(self, seconds: float, callback: Callable[[], object]) -> Timer:
        # A fresh context: the caller's would keep its whole app alive for as long as the timer.
        return asyncio.get_running_loop().call_later(seconds, callback, context=Context())

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
