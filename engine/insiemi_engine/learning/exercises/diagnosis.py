"""What one answer shows, and what several show together."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass

from insiemi_engine.learning.exercises.model import Exercise, Trap
from insiemi_engine.learning.exercises.ways import Answer

# Fewer answers than this could be slips.
ANSWERS_TO_NAME = 3


@dataclass(frozen=True, slots=True)
class Diagnosis:
    """`tested` are the mistakes that the exercise could show; `suspects` give this very answer."""

    right: bool
    suspects: frozenset[str] = frozenset()
    tested: frozenset[str] = frozenset()

    @property
    def cause(self) -> str | None:
        """Named only when the answer singles it out."""
        return next(iter(self.suspects)) if len(self.suspects) == 1 else None


def live_traps(exercise: Exercise) -> list[Trap]:
    return [trap for trap in exercise.traps if trap.answer != exercise.solution]


def sprung(exercise: Exercise, answer: Answer) -> list[Trap]:
    if answer == exercise.solution:
        return []
    return [trap for trap in exercise.traps if trap.answer is None or trap.answer == answer]


def diagnose(exercise: Exercise, answer: Answer) -> Diagnosis:
    return Diagnosis(
        answer == exercise.solution,
        frozenset(str(trap.mistake) for trap in sprung(exercise, answer)),
        frozenset(str(trap.mistake) for trap in live_traps(exercise)),
    )


class Evidence:
    """For each mistake, the answers that fit it, and those that it would not have given."""

    def __init__(self, diagnoses: Iterable[Diagnosis]) -> None:
        self.fits: Counter[str] = Counter()
        self.tested: Counter[str] = Counter()
        for one in diagnoses:
            self.fits.update(one.suspects)
            self.tested.update(one.tested)

    def lead(self, mistake: str) -> int:
        """Answers for it, less answers against it."""
        return 2 * self.fits[mistake] - self.tested[mistake]

    @property
    def usual(self) -> str | None:
        """The one that fits three answers or more, most of those that test it, and best of all."""
        ranked = sorted(self.fits, key=self.lead, reverse=True)
        if not ranked or (len(ranked) > 1 and self.lead(ranked[0]) == self.lead(ranked[1])):
            return None
        best = ranked[0]
        return best if self.fits[best] >= ANSWERS_TO_NAME and self.lead(best) > 0 else None

    @property
    def in_doubt(self) -> frozenset[str]:
        """Suspected, and as yet neither named nor outweighed."""
        if self.usual:
            return frozenset()
        return frozenset(mistake for mistake in self.fits if self.lead(mistake) >= 0)
