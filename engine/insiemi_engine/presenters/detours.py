"""What a person opens on top of where they are: a list, a review or an activity."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, replace
from itertools import count

from insiemi_engine.learning.activities import Activity
from insiemi_engine.learning.diagnosis import Attempt
from insiemi_engine.learning.progress import Progress
from insiemi_engine.lobby import Visitor, memory


@dataclass(frozen=True, slots=True)
class Detour:
    """`place` is read afresh for each snapshot."""

    number: int
    place: Callable[[], object]
    activity: Activity | None


class Detours:
    """They all close when the situation beneath them changes: a game starts, or a turn comes."""

    def __init__(self) -> None:
        self._open: list[Detour] = []
        self._numbers = count(1)
        self._situation: Hashable = None

    @property
    def top(self) -> Detour | None:
        return self._open[-1] if self._open else None

    def follow(self, situation: Hashable) -> None:
        if situation != self._situation:
            self._situation = situation
            self._open.clear()

    def open(self, place: Callable[[], object]) -> None:
        self._open.append(Detour(next(self._numbers), place, None))

    def begin(self, activity: Activity) -> None:
        self._open = [Detour(next(self._numbers), activity.task, activity)]

    def close(self) -> None:
        self._open.pop()


class VisitingLearner:
    """A visitor, as an activity needs them."""

    def __init__(self, visitor: Visitor) -> None:
        self._visitor = visitor
        self.random = visitor.lobby.random

    @property
    def progress(self) -> Progress:
        return self._visitor.profile.progress

    @progress.setter
    def progress(self, progress: Progress) -> None:
        self._visitor.profile = replace(self._visitor.profile, progress=progress)

    @property
    def history(self) -> Sequence[Attempt]:
        return self._visitor.history

    async def record(self, attempt: Attempt) -> None:
        await memory.record(self._visitor, attempt)
