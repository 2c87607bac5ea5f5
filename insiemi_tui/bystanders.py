"""Whoever has pressed a key is answered before those who are only shown a change."""

import asyncio
from collections.abc import Callable

Wake = Callable[[], None]

# On a server that is never at rest, they are woken all the same.
LONGEST_WAIT = 0.2


class Bystanders:
    """Wakes waiting apps one at a time, each when no other is at work.

    An app is known by the function that wakes it.
    """

    def __init__(self) -> None:
        self._at_work: set[Wake] = set()
        self._waiting: dict[Wake, asyncio.TimerHandle] = {}

    def wait(self, wake: Wake) -> None:
        self._waiting[wake] = asyncio.get_running_loop().call_later(LONGEST_WAIT, wake)
        self._call_next()

    def begin_work(self, wake: Wake) -> None:
        self._at_work.add(wake)
        self._stop_waiting(wake)

    def end_work(self, wake: Wake) -> None:
        self._at_work.discard(wake)
        self._stop_waiting(wake)
        self._call_next()

    def _stop_waiting(self, wake: Wake) -> None:
        if timer := self._waiting.pop(wake, None):
            timer.cancel()

    def _call_next(self) -> None:
        if self._waiting and not self._at_work:
            # Unlike `call_soon`, a timer runs after the keys that have arrived meanwhile are read.
            asyncio.get_running_loop().call_later(0, self._wake_first)

    def _wake_first(self) -> None:
        if self._waiting and not self._at_work:
            next(iter(self._waiting))()
