"""A rate limit that allows bursts."""

from collections.abc import Callable


class Budget:
    def __init__(self, rate: tuple[int, int], now: Callable[[], float]) -> None:
        self._burst, self.per_second = rate
        self._now = now
        self._left, self._at = float(self._burst), now()

    def spend(self, amount: int = 1) -> bool:
        now = self._now()
        self._left = min(self._burst, self._left + (now - self._at) * self.per_second)
        self._at = now
        if amount > self._left:
            return False
        self._left -= amount
        return True
