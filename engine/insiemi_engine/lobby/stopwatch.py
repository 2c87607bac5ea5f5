"""Time that counts only while something holds."""

from collections.abc import Callable


class Stopwatch:
    def __init__(self, now: Callable[[], float], seconds: float = 0) -> None:
        self._now, self._counted = now, seconds
        self._running_since: float | None = None

    @property
    def seconds(self) -> float:
        since = self._running_since
        return self._counted + (0 if since is None else self._now() - since)

    def run_if(self, condition: bool) -> None:
        self._counted = self.seconds
        self._running_since = self._now() if condition else None

    def reset(self) -> None:
        self._counted, self._running_since = 0, None
