"""The presenter of a record opened from a file: there is nothing behind it to go back to."""

from collections.abc import Callable

from insiemi_engine.clock import Clock
from insiemi_engine.learning.review import Replay
from insiemi_engine.presenters import intents
from insiemi_engine.presenters.places import Review
from insiemi_engine.presenters.snapshot import Moment, Snapshot
from insiemi_engine.storage.models import Preferences


class RecordPresenter:
    def __init__(self, replay: Replay) -> None:
        self.clock, self.over = Clock(), False
        self._place, self._preferences = Review((replay,)), Preferences()

    def snapshot(self) -> Snapshot:
        return Snapshot(self._place, Moment(None), "", self._preferences, (intents.Back(),))

    async def do(self, intent: object, seen: Moment | None = None) -> None:
        if isinstance(intent, intents.Prefer):
            self._preferences = self._preferences.updated(intent.chosen)
        self.over = isinstance(intent, intents.Back | intents.Quit)

    def on_change(self, changed: Callable[[], None]) -> None:
        """Nobody else can change a record."""

    def touch(self) -> None:
        """Nobody waits for whoever reads a record."""
