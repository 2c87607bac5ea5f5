"""What a pupil does in an assignment or a test. Each is stored before anyone sees it."""

from dataclasses import replace

from insiemi_engine.classroom.works.register import Register, Script, seconds_left
from insiemi_engine.errors import Refusal
from insiemi_engine.learning.attempts import Attempt
from insiemi_engine.learning.exercises.ways import Answer
from insiemi_engine.learning.own_questions import is_own
from insiemi_engine.lobby import Visitor, memory
from insiemi_engine.lobby.visitor import command
from insiemi_engine.storage import works
from insiemi_engine.storage.work_models import Item, Outcome, Progress, Sitting, Work


class Doing:
    """One person at one work. `script` is None until it has been read."""

    def __init__(self, register: Register, visitor: Visitor, work_id: str) -> None:
        self.register, self.lobby, self.work_id = register, register.lobby, work_id
        self._visitor, self._pupil = visitor, visitor.person
        self._script: Script | None = None

    @property
    def work(self) -> Work:
        return self.register.work(self.work_id)

    @property
    def sitting(self) -> Sitting | None:
        """None once it has been withdrawn, or the visitor is somebody else."""
        mine = self._visitor.person == self._pupil
        return self.register.find(self.work_id, self._pupil) if mine else None

    @property
    def items(self) -> list[Item]:
        script = self._script
        held = script and self.register.holds(self.work_id, self._pupil, script)
        return script.items if script and held else []

    @property
    def clock_runs(self) -> bool:
        return self.register.clock_runs(self.work_id, self._visitor)

    @command
    async def read(self) -> None:
        async with self.register.lock:
            self._script = await self.register.script(self.work_id, self._pupil)

    @command
    async def begin(self) -> None:
        """Or go on. In a test, this is what sets the clock going."""
        register = self.register
        async with register.lock:
            self._script = await register.script(self.work_id, self._pupil)
            sitting, in_test = self._unfinished(), self.work.terms.kind.marked
            if self.clock_runs:
                return
            if sitting.progress is Progress.DUE:
                sitting = replace(sitting, started_at=self.lobby.clock.date())
            elif in_test:
                sitting = replace(sitting, breaks=sitting.breaks + 1)
            await register.save(sitting := replace(sitting, progress=Progress.STARTED))
            if in_test:
                register.run_clock(self._visitor, sitting)

    @command
    async def put_down(self, position: int, answer: Answer) -> None:
        """In a test, in place of any earlier answer."""
        async with self.register.lock:
            sitting, item = self._unfinished(), self._item(position, answer)
            if not self.clock_runs:
                raise Refusal("too_late")
            memory.spend_attempt(self._visitor)
            sitting = replace(sitting, done=sitting.done + (item.answer is None))
            await self._keep(sitting, replace(item, answer=answer))

    @command
    async def try_answer(self, position: int, answer: Answer) -> Item:
        """In an assignment. The first try at each question counts as practice does."""
        async with self.register.lock:
            sitting, before = self._unfinished(), self._item(position, answer)
            if before.outcome is not Outcome.OPEN:
                raise Refusal("too_late")
            attempt = Attempt.of(before.asked, answer, hinted=before.helped)
            item = replace(before, answer=answer, misses=before.misses + (not attempt.right))
            sitting = replace(sitting, done=sitting.done + (item.outcome is not Outcome.OPEN))
            if sitting.done == sitting.questions:
                sitting = self.register.handed_in(sitting)
            first = before.answer is None and not is_own(item.asked)
            await self._keep(sitting, item, attempt if first else None)
            return item

    @command
    async def note_help(self, position: int) -> None:
        async with self.register.lock:
            sitting = self._unfinished()
            if not (item := self._item(position)).helped:
                await self._keep(sitting, replace(item, helped=True))

    @command
    async def hand_in(self) -> None:
        async with self.register.lock:
            if (sitting := self._unfinished()).progress is not Progress.STARTED:
                raise Refusal("too_late")
            await self.register.save(self.register.handed_in(sitting))

    async def _keep(self, sitting: Sitting, item: Item, attempt: Attempt | None = None) -> None:
        register, date = self.register, self.lobby.clock.date()
        if attempt:
            await register.store(works.save_first_try, sitting, item, attempt, date)
            if self._visitor.person == self._pupil:
                memory.learn(self._visitor.knowledge, attempt, date)
        else:
            await register.store(works.save_item, sitting, item)
        assert self._script
        self._script.put(item)
        register.put([sitting])

    def _unfinished(self) -> Sitting:
        sitting = self.sitting
        if not (sitting and sitting.progress.unfinished):
            raise Refusal("work_closed")
        if seconds_left(sitting) == 0:
            raise Refusal("time_is_up")
        return sitting

    def _item(self, position: int, answer: "Answer | None" = None) -> Item:
        item = next((one for one in self.items if one.position == position), None)
        if item is None:
            raise Refusal("too_late")
        if answer is not None and not item.asked.exercise.way.admits(answer):
            raise Refusal("not_a_choice")
        return item
