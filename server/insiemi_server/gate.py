"""What every TCP connection passes through, SSH or web: the limits that need no protocol."""

from __future__ import annotations

import asyncio
import logging
from collections import Counter
from collections.abc import Callable
from itertools import count
from typing import Protocol, cast

from insiemi_engine.clock import Clock, Timer
from insiemi_server.budget import Budget
from insiemi_server.config import KIB, Limits
from insiemi_tui.ending import Ending

log = logging.getLogger(__name__)

# Those past the limit stay just long enough to be told why, and only so many at once.
_BEING_REFUSED = 64
_SECONDS_TO_HEAR = 3
# Small reads take turns, so that one client's flood never holds the loop for long.
_READ_SIZE = 4 * KIB


class Visit(Protocol):
    """What a connection needs of each visit that it carries."""

    def end(self, ending: Ending) -> None: ...

    def flow_changed(self) -> None: ...


class Gate:
    """`other_devices` are the addresses that have connected, but for this machine's own."""

    def __init__(self, limits: Limits, clock: Clock) -> None:
        self.limits, self.clock = limits, clock
        self.connections: set[Connection] = set()
        self.other_devices: set[str] = set()
        self.emptied = asyncio.Event()
        self.numbers = count(1)
        self.read_buffer = memoryview(bytearray(_READ_SIZE))
        self._places: Counter[str] = Counter()

    def enter(self, address: str) -> bool:
        if (
            self._places.total() >= self.limits.connections
            or self._places[address] >= self.limits.connections_per_address
        ):
            return False
        self._places[address] += 1
        return True

    def leave(self, address: str) -> None:
        self._places[address] -= 1
        if not self._places[address]:
            del self._places[address]


class Connection(asyncio.BufferedProtocol):
    """Stands between a socket and the protocol that `speak` makes for it."""

    def __init__(self, gate: Gate, speak: Callable[[Connection], asyncio.Protocol]) -> None:
        self._gate, self._speak = gate, speak
        self.number = next(gate.numbers)
        self.visits: set[Visit] = set()
        self.congested = False
        self._input: Budget | None = Budget(gate.limits.input_bytes, gate.clock.now)
        self._deadline: Timer | None = None
        self._doomed = False

    @property
    def backlog(self) -> int:
        return self._transport.get_write_buffer_size()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        gate = self._gate
        self._transport = cast(asyncio.Transport, transport)
        self.address = str((transport.get_extra_info("peername") or "?")[0])
        self.admitted = gate.enter(self.address)
        own = "127.0.0.1", transport.get_extra_info("sockname")[0]
        if self.address not in own and len(gate.other_devices) < gate.limits.connections:
            gate.other_devices.add(self.address)
        gate.connections.add(self)
        gate.emptied.clear()
        self._inner = self._speak(self)
        self._inner.connection_made(transport)
        if self.admitted:
            self.expect_visit()
            return
        log.warning("event=refused reason=connections address=%s", self.address)
        self._doom()
        if sum(not other.admitted for other in gate.connections) > _BEING_REFUSED:
            self._transport.abort()

    def expect_visit(self) -> None:
        """Close in the login time unless a visit starts."""
        if not self.visits and self in self._gate.connections:
            self._close_in(self._gate.limits.login_seconds, "login_time")

    def trust(self) -> None:
        """For the teacher, who sends whole files: no limit on input, and time for an upload."""
        self._input = None
        if not self.visits:
            self._close_in(self._gate.limits.upload_seconds, "upload_time")

    def attach(self, visit: Visit) -> None:
        self.visits.add(visit)
        if self._deadline and not self._doomed:
            self._deadline.cancel()

    def abort(self, reason: str) -> None:
        if not self._transport.is_closing():
            # A browser keeps idle connections open, so every stop meets some.
            level = logging.INFO if reason == "stopping" and not self.visits else logging.WARNING
            log.log(level, "event=cut_off connection=%d reason=%s", self.number, reason)
        self._transport.abort()

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._gate.read_buffer

    def buffer_updated(self, nbytes: int) -> None:
        if self._input and not self._input.spend(nbytes):
            self._transport.pause_reading()
            for visit in list(self.visits):
                visit.end(Ending.FLOOD)
            self._doom()
        elif self.backlog > self._gate.limits.output_waiting:
            self.abort("slow_reader")
        else:
            self._inner.data_received(bytes(self._gate.read_buffer[:nbytes]))

    def eof_received(self) -> bool | None:
        return self._inner.eof_received()

    def pause_writing(self) -> None:
        self._inner.pause_writing()
        self._set_congested(True)

    def resume_writing(self) -> None:
        self._inner.resume_writing()
        self._set_congested(False)

    def connection_lost(self, exc: Exception | None) -> None:
        gate = self._gate
        if self._deadline:
            self._deadline.cancel()
        gate.connections.discard(self)
        if self.admitted:
            gate.leave(self.address)
        if not gate.connections:
            gate.emptied.set()
        for visit in list(self.visits):
            visit.end(Ending.DROPPED)
        self._inner.connection_lost(exc)

    def _set_congested(self, congested: bool) -> None:
        self.congested = congested
        for visit in list(self.visits):
            visit.flow_changed()

    def _doom(self) -> None:
        self._close_in(_SECONDS_TO_HEAR, "over_limit")
        self._doomed = True

    def _close_in(self, seconds: float, reason: str) -> None:
        if self._doomed:
            return
        if self._deadline:
            self._deadline.cancel()
        self._deadline = self._gate.clock.call_later(seconds, lambda: self.abort(reason))
