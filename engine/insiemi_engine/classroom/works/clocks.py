"""The clocks of those who are sitting a test. One runs only while its pupil can work."""

from collections.abc import Callable
from dataclasses import dataclass

from insiemi_engine.lobby import Lobby, Visitor

# No connection that has died in silence goes unnoticed for longer than this.
LONGEST_UNNOTICED = 90
# The page is heard from more often than this, so a reload is no break.
_SHORTEST_BREAK = 15


@dataclass(slots=True)
class Stopwatch:
    """One pupil's, on one connection. `used` is as it was when `read_at`."""

    visitor: Visitor
    work: str
    used: float
    breaks: int
    read_at: float
    heard_at: float
    connection: int
    # What had been used when this connection began: giving time back never goes below it.
    least: float
    stopped: bool = False


class Clocks:
    """`paused` tells whether a visitor's lesson is in a pause."""

    def __init__(self, lobby: Lobby, paused: Callable[[Visitor], bool]) -> None:
        self._lobby, self._paused = lobby, paused
        # By pupil id.
        self.watches: dict[str, Stopwatch] = {}

    def start(self, visitor: Visitor, work: str, used: float, breaks: int) -> None:
        now = self._lobby.clock.now()
        watch = Stopwatch(visitor, work, used, breaks, now, now, visitor.connections, used)
        self.watches[visitor.person] = watch

    def read(self, pupil_id: str, work: str) -> Stopwatch | None:
        """Up to date, and stopped if the pupil has gone."""
        watch = self.watches.get(pupil_id)
        if watch is None or watch.work != work:
            return None
        if not watch.stopped:
            self._advance(pupil_id, watch)
        return watch

    def _advance(self, pupil_id: str, watch: Stopwatch) -> None:
        visitor, now = watch.visitor, self._lobby.clock.now()
        if not self._paused(visitor):
            watch.used += now - watch.read_at
        watch.read_at = now
        watch.stopped = visitor.person != pupil_id or visitor not in self._lobby.visitors
        silence = now - watch.heard_at
        came_back = visitor.connections != watch.connection and silence > _SHORTEST_BREAK
        if watch.stopped or came_back:
            # The connection may have died at any time since the pupil was last heard from.
            watch.used = max(watch.least, watch.used - min(silence, LONGEST_UNNOTICED))
            watch.least, watch.breaks = watch.used, watch.breaks + (not watch.stopped)
        watch.heard_at, watch.connection = visitor.heard_at, visitor.connections
