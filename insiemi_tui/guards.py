"""Tells what a child meant from a key held down or a click made twice."""

from collections.abc import Callable

from textual.geometry import Offset


class EnterGuard:
    """Once armed, it blocks the Enters that follow on from the step before."""

    _FIRST_REPEAT, _REPEAT = 0.7, 0.15

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._blocked_until = 0.0
        self.reminder = ""

    def arm(self, reminder: str) -> None:
        self._blocked_until, self.reminder = self._now() + self._FIRST_REPEAT, reminder

    def blocks(self, key: str) -> bool:
        now = self._now()
        blocked = key in ("enter", " ", "space") and now < self._blocked_until
        self._blocked_until = now + self._REPEAT if blocked else 0
        return blocked


class DoubleClickGuard:
    """The second click of a double would land on whatever the first had brought up."""

    _WITHIN = 0.45

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._last: tuple[float, Offset] | None = None

    def blocks(self, place: Offset) -> bool:
        last, self._last = self._last, (self._now(), place)
        if last is None:
            return False
        return self._now() - last[0] < self._WITHIN and place.get_distance_to(last[1]) < 1.5
