"""What a person opens on top of where they are: a list, a review or an activity."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from itertools import count

from insiemi_engine.classroom.classroom import Classroom
from insiemi_engine.errors import Refusal
from insiemi_engine.learning.activities import Activity
from insiemi_engine.learning.adjustments import Adjustments
from insiemi_engine.learning.attempts import Attempt
from insiemi_engine.learning.exercises.syllabus import Topic
from insiemi_engine.learning.mastery import Knowledge
from insiemi_engine.learning.programme import Programme
from insiemi_engine.learning.progress import Progress
from insiemi_engine.lobby import Visitor, memory


@dataclass(frozen=True, slots=True)
class Detour:
    """`place` is read afresh for each snapshot. One that `helps` would help in a test."""

    number: int
    place: Callable[[], object]
    activity: Activity | None
    helps: bool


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
        self._open = [one for one in self._open if not (one.activity and one.activity.over)]

    def close_helping(self) -> bool:
        """False if none was open."""
        before, self._open = self._open, [one for one in self._open if not one.helps]
        return len(self._open) < len(before)

    def open(self, place: Callable[[], object], *, helps: bool = False) -> None:
        self._open.append(Detour(next(self._numbers), place, None, helps))

    def begin(self, activity: Activity, *, helps: bool) -> None:
        """It takes the place of any other activity."""
        beneath = [one for one in self._open if not one.activity]
        self._open = [*beneath, Detour(next(self._numbers), activity.task, activity, helps)]

    def close(self) -> None:
        self._open.pop()


class VisitingLearner:
    """A visitor, as an activity needs them."""

    def __init__(self, classroom: Classroom, visitor: Visitor) -> None:
        self._classroom, self._visitor = classroom, visitor
        self.random = visitor.lobby.random

    @property
    def progress(self) -> Progress:
        return self._visitor.profile.progress

    @progress.setter
    def progress(self, progress: Progress) -> None:
        self._visitor.profile = replace(self._visitor.profile, progress=progress)

    @property
    def knowledge(self) -> Knowledge:
        return self._visitor.knowledge

    @property
    def programme(self) -> Programme:
        """Someone with no class has the whole unit, at a level of their own choosing."""
        if pupil := self._visitor.pupil:
            return self._classroom.classes[pupil.class_id].programme
        return Programme(self.progress.level, tuple(Topic))

    @property
    def adjustments(self) -> Adjustments:
        return self._visitor.adjustments

    @property
    def date(self) -> float:
        return self._visitor.lobby.clock.date()

    def choose_level(self, level: int) -> None:
        if self._visitor.pupil:
            raise Refusal("level_fixed")
        self.progress = replace(self.progress, level=Programme(level).level)

    async def record(self, attempt: Attempt) -> None:
        await memory.record(self._visitor, attempt)
