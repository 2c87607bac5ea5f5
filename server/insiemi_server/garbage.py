"""Collecting garbage in pauses too short to delay a key."""

import gc
import sys
from collections.abc import Callable, Sized

from insiemi_engine.clock import Clock

# Python's own triggers are only a fallback. They count growth, and caches that swap old objects
# for new ones do not grow: the young would pile up into one long pause.
_THRESHOLDS = 50_000, 10, 2**30
_SECONDS_BETWEEN_ROUNDS = 0.25
_ROUNDS_BETWEEN_WEIGHINGS = 20
_GROWTH_WORTH_A_BREAK = 1.1
# About what one player's screens take, in the interpreter's blocks of memory.
_BLOCKS_FOR_A_CONNECTION = 5000


class Collector:
    """Entered when the server has started: what it has made so far is never garbage."""

    def __init__(
        self, connections: Sized, anyone_playing: Callable[[], bool], clock: Clock
    ) -> None:
        self._connections, self._anyone_playing, self._clock = connections, anyone_playing, clock
        self._rounds = 0

    def __enter__(self) -> None:
        self._usual_thresholds = gc.get_threshold()
        gc.collect()
        gc.freeze()
        gc.set_threshold(*_THRESHOLDS)
        self._blocks_at_start = self._shared_blocks = sys.getallocatedblocks()
        self._timer = self._clock.call_later(_SECONDS_BETWEEN_ROUNDS, self._collect_the_young)

    def __exit__(self, *_: object) -> None:
        self._timer.cancel()
        gc.set_threshold(*self._usual_thresholds)
        gc.unfreeze()

    def _collect_the_young(self) -> None:
        self._timer = self._clock.call_later(_SECONDS_BETWEEN_ROUNDS, self._collect_the_young)
        gc.collect(generation=1)
        self._rounds += 1
        if not self._anyone_playing():
            self._collect_all_in_the_break()
        elif not self._rounds % _ROUNDS_BETWEEN_WEIGHINGS:
            self._collect_all_if_worth_it()

    def _collect_all_in_the_break(self) -> None:
        """It holds up no move now, and the next class does not start with this one's garbage."""
        if sys.getallocatedblocks() > _GROWTH_WORTH_A_BREAK * self._shared_blocks:
            gc.collect()
            self._shared_blocks = sys.getallocatedblocks()

    def _collect_all_if_worth_it(self) -> None:
        """That stops everyone, so it waits until half of all memory may be garbage."""
        for_players = _BLOCKS_FOR_A_CONNECTION * len(self._connections)
        if sys.getallocatedblocks() > 2 * (self._shared_blocks + for_players):
            gc.collect()
            self._shared_blocks = max(self._blocks_at_start, sys.getallocatedblocks() - for_players)
