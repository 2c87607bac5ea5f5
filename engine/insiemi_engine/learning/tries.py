"""One question being answered: a few tries, and a verdict on each."""

from dataclasses import dataclass

from insiemi_engine.errors import Refusal
from insiemi_engine.learning.attempts import Attempt, Recorder
from insiemi_engine.learning.exercises.model import Exercise
from insiemi_engine.learning.exercises.syllabus import Asked
from insiemi_engine.learning.exercises.ways import Answer, Choose

# A nudge, then the reason, then the worked answer.
MISSES_ALLOWED = 3


@dataclass(frozen=True, slots=True)
class Verdict:
    """`misses` counts this answer, if it is one. It has won a `star`, or not."""

    exercise: Exercise
    answer: Answer
    misses: int
    star: bool = False

    @property
    def right(self) -> bool:
        return self.answer == self.exercise.solution

    @property
    def final(self) -> bool:
        """There is no further try when only one option is left to try."""
        way = self.exercise.way
        options = len(way.options) - 1 if isinstance(way, Choose) else MISSES_ALLOWED
        return self.right or self.misses >= min(options, MISSES_ALLOWED)


@dataclass(slots=True)
class Tries:
    asked: Asked
    hinted: bool = False
    verdict: Verdict | None = None

    @property
    def misses(self) -> int:
        return self.verdict.misses if self.verdict else 0

    @property
    def finished(self) -> bool:
        return self.verdict is not None and self.verdict.final

    async def answer(self, answer: Answer, record: Recorder | None = None) -> Verdict:
        """A first answer is stored before its verdict is known to the pupil."""
        exercise, star = self.asked.exercise, False
        if self.finished:
            raise Refusal("answer_first")
        if not exercise.way.admits(answer):
            raise Refusal("not_a_choice")
        attempt = Attempt.of(self.asked, answer, hinted=self.hinted)
        if self.verdict is None and record:
            star = await record(attempt)
        self.verdict = Verdict(exercise, answer, self.misses + (not attempt.right), star)
        return self.verdict
