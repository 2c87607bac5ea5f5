"""What a class has been taught, and at which level. Field names are the stored format."""

from dataclasses import dataclass, replace

from insiemi_engine.errors import Refusal
from insiemi_engine.learning.exercises.syllabus import DEFAULT_LEVEL, LEVELS, Topic

# What the classic game itself teaches.
GAME_TOPICS = (Topic.SUBSET, Topic.UNION, Topic.INTERSECTION)


@dataclass(frozen=True, slots=True)
class Programme:
    """`ticked` is in the order in which the teacher ticked it."""

    level: int = DEFAULT_LEVEL
    ticked: tuple[Topic, ...] = ()

    def __post_init__(self) -> None:
        if self.level not in LEVELS:
            raise Refusal("bad_level", high=LEVELS[-1])

    @property
    def taught(self) -> tuple[Topic, ...]:
        """What may be asked unbidden."""
        return self.ticked or GAME_TOPICS

    @property
    def open(self) -> tuple[Topic, ...]:
        """What a pupil may choose to practise: anything, until the teacher starts ticking."""
        return self.ticked or tuple(Topic)

    def ticking(self, topic: Topic, taught: bool) -> "Programme":
        others = tuple(one for one in self.ticked if one is not topic)
        return replace(self, ticked=(*others, topic) if taught else others)
