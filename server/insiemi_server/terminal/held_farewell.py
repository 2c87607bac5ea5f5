"""PuTTY closes its window as soon as a session ends cleanly, whatever the exit status."""

from collections.abc import Callable

from insiemi_engine.clock import Clock
from insiemi_tui.ending import Ending

SECONDS_TO_READ = 60
# A key that comes sooner was pressed before the farewell was seen.
_SECONDS_TO_NOTICE = 1
_CLOSING_KEYS = b"\r\n\x03\x04"


class HeldFarewell:
    """Puts off `close`, so that the code in a farewell can be copied down.

    Someone who quit was there to read it. After any other ending they may be away, so the gate is
    left to cut the connection, which PuTTY reports with its window still open.
    """

    def __init__(self, clock: Clock, ending: Ending, close: Callable[[], None]) -> None:
        self._clock, self._close = clock, close
        self._shown_at = clock.now()
        self._timer = clock.call_later(SECONDS_TO_READ, close) if ending is Ending.QUIT else None

    def feed(self, data: bytes) -> None:
        noticed = self._clock.now() - self._shown_at >= _SECONDS_TO_NOTICE
        if noticed and any(key in data for key in _CLOSING_KEYS):
            self.release()

    def release(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._close()
