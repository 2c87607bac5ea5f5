"""One question being answered, with up to three tries."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from insiemi_engine.learning.diagnosis import MISSES_ALLOWED, Attempt, diagnose
from insiemi_engine.learning.questions import Answer, Question

Recorder = Callable[[Attempt], Awaitable[None]]


@dataclass(slots=True)
class Exercise:
    question: Question
    record: Recorder | None = None
    hinted: bool = False
    misses: int = 0
    last: Attempt | None = None

    @property
    def solved(self) -> bool:
        return self.last is not None and self.last.mistake is None

    @property
    def finished(self) -> bool:
        return self.solved or self.misses >= MISSES_ALLOWED

    async def answer(self, answer: Answer) -> Attempt:
        """A first attempt is stored before its verdict is known to the pupil."""
        attempt = Attempt(self.question, answer, diagnose(self.question, answer), self.hinted)
        if self.last is None and self.record:
            await self.record(attempt)
        self.last = attempt
        self.misses += attempt.mistake is not None
        return attempt
