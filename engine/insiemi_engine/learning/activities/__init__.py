"""What can be done alone. The tutorial, puzzles, practice and the closing questions are alike."""

from random import Random
from typing import Protocol

from insiemi_engine.learning.adjustments import Adjustments
from insiemi_engine.learning.attempts import Attempt
from insiemi_engine.learning.mastery import Knowledge
from insiemi_engine.learning.programme import Programme
from insiemi_engine.learning.progress import Progress
from insiemi_engine.learning.steps import TaskIntent


class Learner(Protocol):
    """Whoever does an activity. Setting `progress` keeps it for their next visit."""

    random: Random

    @property
    def progress(self) -> Progress: ...

    @progress.setter
    def progress(self, progress: Progress) -> None: ...

    @property
    def knowledge(self) -> Knowledge: ...

    @property
    def programme(self) -> Programme: ...

    @property
    def adjustments(self) -> Adjustments: ...

    @property
    def date(self) -> float: ...

    async def record(self, attempt: Attempt) -> None: ...


class Activity(Protocol):
    """`number` rises with each new task, so that an answer to an earlier one can be told."""

    number: int

    @property
    def over(self) -> bool: ...

    def task(self) -> object:
        """The place to show."""

    async def do(self, intent: TaskIntent) -> None: ...
