"""Keeping the computer and its screen awake while a lesson is on."""

import logging
import threading
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Protocol, Self

from wakepy import keep

from insiemi_engine.classroom.classroom import Classroom

log = logging.getLogger(__name__)

CHECK_EVERY = 5


class Wakefulness(Protocol):
    @property
    def active(self) -> bool: ...


def _presenting() -> AbstractContextManager[Wakefulness]:
    return keep.presenting(on_fail="pass")


class Vigil:
    def __init__(
        self, awake: Callable[[], AbstractContextManager[Wakefulness]] = _presenting
    ) -> None:
        self._awake = awake
        self._released = threading.Event()
        self._holder: threading.Thread | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._release()

    def watch(self, classroom: Classroom) -> None:
        async def check() -> None:
            if not classroom.lessons:
                self._release()
            elif not self._holder:
                self._released = threading.Event()
                # Asking the system may take a while, and one thread has to ask and to let go.
                self._holder = threading.Thread(target=self._hold, args=(self._released,))
                self._holder.start()

        classroom.lobby.every(CHECK_EVERY, check)

    def _release(self) -> None:
        self._released.set()
        self._holder = None

    def _hold(self, released: threading.Event) -> None:
        with self._awake() as mode:
            log.info("event=keeping_awake granted=%s", mode.active)
            released.wait()
