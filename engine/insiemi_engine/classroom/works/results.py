"""Who did what in an assignment or a test."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from insiemi_engine.classroom.works.overseeing import may_go_on
from insiemi_engine.classroom.works.register import Register
from insiemi_engine.learning.exercises.syllabus import Topic
from insiemi_engine.learning.marking import PASS_MARK, MarkedPaper
from insiemi_engine.learning.own_questions import is_own
from insiemi_engine.storage import works
from insiemi_engine.storage.models import Pupil, SchoolClass
from insiemi_engine.storage.work_models import Item, Outcome, Progress, Sitting, Work, day_of


def marked_paper(work: Work, sitting: Sitting, items: Sequence[Item]) -> MarkedPaper:
    return MarkedPaper(tuple(one.marked for one in items), work.terms.scale, sitting.mark)


@dataclass(frozen=True, slots=True)
class PupilResult:
    work: Work
    pupil: Pupil
    sitting: Sitting
    items: tuple[Item, ...]

    @property
    def paper(self) -> MarkedPaper:
        return marked_paper(self.work, self.sitting, self.items)

    @property
    def has_points(self) -> bool:
        """On paper, once the teacher has typed some."""
        if self.sitting.progress is Progress.ON_PAPER:
            return any(one.awarded is not None for one in self.items)
        return self.sitting.progress in (Progress.HANDED_IN, Progress.CLOSED)

    @property
    def mark(self) -> float | None:
        """None is no mark, and never a low one: they were absent, or have not finished."""
        return self.paper.mark if self.has_points else self.sitting.mark

    @property
    def may_go_on(self) -> bool:
        return may_go_on(self.work.terms.kind, self.sitting)

    @property
    def outcomes(self) -> Counter[Outcome]:
        return Counter(one.outcome for one in self.items)

    @property
    def late(self) -> bool:
        due, finished = self.work.terms.due, self.sitting.finished_at
        return bool(due and finished and day_of(finished) > due)

    @property
    def topics(self) -> tuple[Topic, ...]:
        return tuple(dict.fromkeys(one.asked.topic for one in self.items if not is_own(one.asked)))


@dataclass(frozen=True, slots=True)
class QuestionResult:
    """Of the pupils who have `done` it, those who were `right`: in an assignment, at once."""

    done: int
    right: int


@dataclass(frozen=True, slots=True)
class Results:
    """`pupils` are in the register's order."""

    work: Work
    pupils: tuple[PupilResult, ...]

    @property
    def marks(self) -> list[float]:
        return [mark for one in self.pupils if (mark := one.mark) is not None]

    @property
    def mean(self) -> float | None:
        return round(sum(marks) / len(marks), 2) if (marks := self.marks) else None

    @property
    def below_pass(self) -> int:
        return sum(mark < PASS_MARK for mark in self.marks)

    def of_question(self, position: int) -> QuestionResult:
        def theirs(pupils: Sequence[PupilResult]) -> list[Item]:
            return [item for one in pupils for item in one.items if item.position == position]

        if self.work.terms.kind.marked:
            done = theirs([one for one in self.pupils if one.has_points])
            return QuestionResult(len(done), sum(one.marked.earned == one.points for one in done))
        outcomes = [one.outcome for one in theirs(self.pupils) if one.outcome is not Outcome.OPEN]
        return QuestionResult(len(outcomes), outcomes.count(Outcome.AT_ONCE))


async def results(register: Register, school_class: SchoolClass, work_id: str) -> Results:
    items = await register.lobby.database.run(works.items, register.work(work_id).id)
    work, sittings = register.work(work_id), register.sittings(work_id)
    given = (one for one in school_class.pupils if one.id in sittings and one.id in items)
    return Results(
        work, tuple(PupilResult(work, one, sittings[one.id], tuple(items[one.id])) for one in given)
    )
