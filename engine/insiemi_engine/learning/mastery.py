"""A topic is mastered when four of the last five answers were right at once, with no help."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum

from insiemi_engine.learning.attempts import Attempt
from insiemi_engine.learning.exercises.syllabus import Topic
from insiemi_engine.learning.programme import Programme
from insiemi_engine.learning.topics import syllabus_of

LAST = 5
NEEDED = 4
# How many of a topic's answers guide the choice of its next question.
REMEMBERED = 12
BACK_AFTER_DAYS = 5
_BACK_AFTER = BACK_AFTER_DAYS * 24 * 3600


class Standing(StrEnum):
    UNTAUGHT = "untaught"
    NEW = "new"
    LEARNING = "learning"
    STRUGGLING = "struggling"
    MASTERED = "mastered"
    # Mastered, some days ago.
    DUE = "due"


def last_marks(made: Iterable[Attempt]) -> tuple[bool, ...]:
    """For each of the last five answers, oldest first, whether it counts towards mastery."""
    return tuple(one.earned for one in made if one.asked.question.shows_mastery)[-LAST:]


def standing_of(marks: Sequence[bool]) -> Standing:
    """One who struggles has missed, or needed help with, two or more and at least half."""
    earned, missed = marks.count(True), marks.count(False)
    if earned >= NEEDED:
        return Standing.MASTERED
    if missed >= max(2, earned):
        return Standing.STRUGGLING
    return Standing.LEARNING if marks else Standing.NEW


@dataclass(frozen=True, slots=True)
class Practised:
    """One topic's `recent` answers, oldest first, out of `count`; and the date of the last."""

    recent: tuple[Attempt, ...] = ()
    count: int = 0
    last_at: float = 0

    @property
    def marks(self) -> tuple[bool, ...]:
        return last_marks(self.recent)

    @property
    def mastered(self) -> bool:
        return standing_of(self.marks) is Standing.MASTERED

    def with_answer(self, attempt: Attempt, date: float) -> "Practised":
        return Practised((*self.recent, attempt)[-REMEMBERED:], self.count + 1, date)


Knowledge = dict[Topic, Practised]


def nothing_known() -> Knowledge:
    return dict.fromkeys(Topic, Practised())


def standing(practised: Practised, date: float) -> Standing:
    due = practised.mastered and date - practised.last_at >= _BACK_AFTER
    return Standing.DUE if due else standing_of(practised.marks)


def weak_topics(known: Knowledge, programme: Programme) -> list[Topic]:
    """Taught, not mastered, and missed lately: the most missed first."""
    missed = {topic: known[topic].marks.count(False) for topic in programme.taught}
    weak = (topic for topic in missed if missed[topic] and not known[topic].mastered)
    return sorted(weak, key=lambda topic: -missed[topic])


def next_topic(known: Knowledge, programme: Programme, date: float) -> Topic:
    """A mastered topic that is due back; or the weakest whose taught prerequisites are mastered."""
    taught = [topic for topic in Topic if topic in programme.taught]
    ready = [
        topic
        for topic in taught
        if not known[topic].mastered
        and all(known[one].mastered for one in syllabus_of(topic).after if one in taught)
    ]
    due = [topic for topic in taught if standing(known[topic], date) is Standing.DUE]
    if ready and not due:
        return max(ready, key=lambda one: (known[one].marks.count(False), bool(known[one].marks)))
    return min(due or taught, key=lambda one: (known[one].last_at, known[one].count))
