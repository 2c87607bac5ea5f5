"""What the teacher has set a pupil: work to find, and what takes their screen unasked."""

from collections.abc import Iterator

from insiemi_engine.classroom.classroom import Classroom
from insiemi_engine.classroom.works.doing import Doing
from insiemi_engine.classroom.works.register import Register
from insiemi_engine.errors import Refusal
from insiemi_engine.learning import steps
from insiemi_engine.lobby import Visitor
from insiemi_engine.presenters import intents
from insiemi_engine.presenters.at_work import Assignment, Examination, Polled
from insiemi_engine.storage.work_models import Progress, Sitting

_ON_THE_MENU = 2


class Duties:
    def __init__(self, classroom: Classroom, register: Register, visitor: Visitor) -> None:
        self._classroom, self._register, self._visitor = classroom, register, visitor
        self._summons: Examination | Polled | None = None

    @property
    def shut(self) -> bool:
        """Whether all that would help in a test is."""
        return self._register.shuts_out(self._visitor)

    def summons(self) -> Examination | Polled | None:
        """A test, or else the whiteboard's question. A test handed in stays until it is left."""
        visitor, before = self._visitor, self._summons
        test = before if isinstance(before, Examination) else None
        poll = self._classroom.whiteboard.poll_for(visitor)
        if self._register.is_sitting_a_test(visitor.person):
            work = self._register.in_test[visitor.person].work
            if not test or test.over or test.doing.work_id != work:
                self._summons = Examination(Doing(self._register, visitor, work), visitor)
        elif poll:
            if not (isinstance(before, Polled) and before.poll is poll):
                self._summons = Polled(poll, visitor)
        elif not (test and (sitting := test.doing.sitting) and sitting.started_at is not None):
            self._summons = None
        return self._summons

    def offers(self) -> Iterator[object]:
        """Of the summons."""
        assert self._summons
        yield from self._summons.offers()
        if self._may_dismiss:
            yield intents.Back()

    async def do(self, intent: object) -> None:
        """In the summons, where nothing else can be done."""
        summons = self._summons
        assert summons
        if isinstance(intent, steps.TaskIntent):
            await summons.do(intent)
        elif isinstance(summons, Polled):
            raise Refusal("look_at_the_board")
        elif not isinstance(intent, intents.Back):
            raise Refusal("leave_test_first" if self._may_dismiss else "in_test")
        elif self._may_dismiss:
            self._summons = None
        else:
            summons.go_back()

    @property
    def _may_dismiss(self) -> bool:
        sitting_it = self._register.is_sitting_a_test(self._visitor.person)
        return isinstance(self._summons, Examination) and not sitting_it

    def on_the_menu(self) -> Iterator[object]:
        """The assignments that are due soonest, and the way to all the rest."""
        if seen := list(self._register.seen_by(self._visitor.person)):
            to_do = [self._offer(one) for one in seen if one.progress.unfinished]
            yield from sorted(to_do, key=lambda one: (not one.due, one.due))[:_ON_THE_MENU]
            yield intents.ListWork()

    def listed(self) -> list[intents.OpenWork]:
        """What is still to do comes first."""
        seen = self._register.seen_by(self._visitor.person)
        return [self._offer(one) for one in sorted(seen, key=lambda s: not s.progress.unfinished)]

    async def open(self, work_id: str) -> Assignment | Examination:
        if all(one.work_id != work_id for one in self.listed()):
            raise Refusal("work_gone")
        doing = Doing(self._register, self._visitor, work_id)
        await doing.read()
        return (Examination if doing.work.terms.kind.marked else Assignment)(doing, self._visitor)

    def _offer(self, sitting: Sitting) -> intents.OpenWork:
        terms, progress = self._register.work(sitting.work).terms, sitting.progress
        if terms.kind.marked and self._register.is_open(sitting.work):
            progress = Progress.HANDED_IN
        return intents.OpenWork(
            sitting.work,
            terms.title,
            terms.kind,
            progress,
            sitting.done,
            sitting.questions,
            terms.due,
        )
