"""What every presenter gives, and takes: a snapshot out, an intent in."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple, Protocol

from insiemi_engine.classroom.lesson import LessonView, Message
from insiemi_engine.clock import Clock
from insiemi_engine.learning.adjustments import NO_ADJUSTMENTS, Adjustments
from insiemi_engine.learning.tasks import Feedback
from insiemi_engine.lobby import TableView
from insiemi_engine.storage.models import Preferences


class Moment(NamedTuple):
    """What an intent was meant for. `scene` changes with the place, and `task` with each turn
    or question in it.
    """

    scene: Hashable
    task: Hashable = None


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened to the person, by the code that words it."""

    code: str
    details: tuple[tuple[str, object], ...] = ()


Notice = Event | Message


class Leaving(StrEnum):
    """What `Back` would do here, where it deserves a question first."""

    TABLE_CLOSES = "table_closes"
    SEAT_FREED = "seat_freed"
    SEAT_KEPT = "seat_kept"
    GAME_SAVED = "game_saved"
    RESULT = "result"
    TUTORIAL = "tutorial"
    PUZZLE = "puzzle"


@dataclass(frozen=True, slots=True)
class Snapshot:
    """`offers` are the intents open here, in the order to show them.

    `notices` are unread, oldest first. `table` and `lesson` are given whatever the place. `code`
    is the secret that brings the person back. In `stale_in` seconds the snapshot would differ
    with no event.
    """

    place: object
    moment: Moment
    name: str
    preferences: Preferences
    offers: tuple[object, ...] = ()
    notices: tuple[Notice, ...] = ()
    feedback: Feedback | None = None
    table: TableView | None = None
    lesson: LessonView | None = None
    code: str | None = None
    has_seat: bool = False
    leaving: Leaving | None = None
    stale_in: float | None = None
    local: bool = False
    adjustments: Adjustments = NO_ADJUSTMENTS

    @property
    def paused(self) -> bool:
        return self.lesson is not None and self.lesson.paused

    @property
    def covered(self) -> bool:
        """A pause hides the screen, unless the teacher has left a game's cards in sight."""
        in_sight = self.lesson and self.lesson.cards_in_sight and self.table
        return self.paused and not in_sight

    def offer(self, kind: type) -> object | None:
        return next((offer for offer in self.offers if isinstance(offer, kind)), None)


class Presenter(Protocol):
    """`over` is set once the person has left."""

    over: bool
    clock: Clock

    def snapshot(self) -> Snapshot: ...

    async def do(self, intent: object, seen: Moment | None = None) -> None:
        """Raises Refusal, also when the intent was meant for a moment that has passed."""

    def on_change(self, changed: Callable[[], None]) -> None:
        """`changed` is called whenever the snapshot may differ."""

    def touch(self) -> None:
        """The person is still there, though they have asked for nothing."""
