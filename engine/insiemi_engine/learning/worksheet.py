"""A sheet to be printed. Nothing of it is stored: these values always give the same questions."""

from dataclasses import dataclass
from random import Random
from string import ascii_uppercase

from insiemi_engine.errors import Refusal
from insiemi_engine.learning import papers
from insiemi_engine.learning.exercises.syllabus import DEFAULT_LEVEL, LEVELS, Topic

MAX_VERSIONS = len(ascii_uppercase)
MAX_MINUTES = 240
MAX_TITLE = 100


@dataclass(frozen=True, slots=True)
class Worksheet:
    """With `named`, each pupil of a class has a copy of their own."""

    topics: frozenset[Topic]
    count: int
    level: int = DEFAULT_LEVEL
    versions: int = 1
    seed: int = 0
    title: str = ""
    minutes: int | None = None
    named: bool = False
    both_sides: bool = False

    def __post_init__(self) -> None:
        if not self.topics:
            raise Refusal("sheet_topics")
        if not 1 <= self.count <= papers.MAX_QUESTIONS:
            raise Refusal("sheet_count", high=papers.MAX_QUESTIONS)
        if self.level not in LEVELS:
            raise Refusal("bad_level", high=LEVELS[-1])
        if not 1 <= self.versions <= MAX_VERSIONS:
            raise Refusal("sheet_versions", high=MAX_VERSIONS)
        if len(self.title) > MAX_TITLE:
            raise Refusal("sheet_title", limit=MAX_TITLE)
        if self.minutes is not None and not 1 <= self.minutes <= MAX_MINUTES:
            raise Refusal("sheet_minutes", high=MAX_MINUTES)

    @property
    def asked(self) -> tuple[Topic, ...]:
        """In the order of teaching, and no more than there are questions."""
        return tuple(topic for topic in Topic if topic in self.topics)[: self.count]

    @property
    def left_out(self) -> tuple[Topic, ...]:
        return tuple(topic for topic in Topic if topic in self.topics - set(self.asked))

    @property
    def labels(self) -> tuple[str, ...]:
        """A version that is the only one needs no letter."""
        return tuple(ascii_uppercase[: self.versions]) if self.versions > 1 else ("",)

    def draw(self) -> dict[str, papers.Version]:
        """By label. No question needs another topic, so what a class is taught changes nothing."""
        random = Random(str(self.seed))  # As a number, −1 would be 1.
        slots = papers.plan(self.asked, self.level, self.count, random, taught=())
        return dict(zip(self.labels, papers.versions(slots, self.versions, random), strict=True))
