"""What the teacher does once a work is given: close it, let one pupil sit it, and mark it."""

from collections.abc import Callable
from dataclasses import replace

from insiemi_engine.classroom.works.register import Register, seconds_left
from insiemi_engine.errors import Refusal
from insiemi_engine.lobby.visitor import command
from insiemi_engine.storage import attempts, works
from insiemi_engine.storage.work_models import Progress, Sitting, WorkKind

MORE_MINUTES = 5


class Overseer:
    def __init__(self, register: Register, work_id: str) -> None:
        self._register, self._id, self.lobby = register, work_id, register.lobby

    @command
    async def close(self) -> None:
        """Whoever is still at it hands in, and whoever has not begun is absent."""
        register = self._register
        async with register.lock:
            in_test = self._kind is WorkKind.TEST
            still_open = [one for one in register.sittings(self._id).values() if one.progress.open]
            if not (closed := [self._closed(one, in_test) for one in still_open]):
                raise Refusal("too_late")
            if not in_test:
                return await register.save(*closed)
            await register.store(works.close_test, closed, self.lobby.clock.date())
            register.put(closed)
            register.announce(register.sittings(self._id))  # Their papers may now be seen.
        concerned = {one.pupil for one in closed}
        for visitor in [one for one in self.lobby.visitors if one.person in concerned]:
            person = visitor.person
            known = await self.lobby.database.run(attempts.knowledge, person)
            if visitor.person == person:
                visitor.knowledge = known
        return None

    async def admit(self, pupil_id: str) -> None:
        """One who was absent may sit it. One who has stopped may go on, but not with a test whose
        solutions they may have seen.
        """

        def admitted(sitting: Sitting) -> Sitting:
            in_test = self._kind is WorkKind.TEST
            if in_test:
                self._register.check_free_for(self._id, [self.lobby.pupils[pupil_id]])
            if sitting.progress is Progress.ABSENT:
                return replace(sitting, progress=Progress.DUE)
            if not may_go_on(self._kind, sitting):
                raise Refusal("too_late")
            sitting = replace(sitting, progress=Progress.STARTED, finished_at=None)
            # Going on is then no break in their connection.
            sitting = replace(sitting, breaks=sitting.breaks - in_test)
            return _with_more_minutes(sitting) if seconds_left(sitting) == 0 else sitting

        await self._change(pupil_id, admitted)

    async def mark_absent(self, pupil_id: str) -> None:
        """So that it cannot be sat from home."""

        def absent(sitting: Sitting) -> Sitting:
            if sitting.progress is not Progress.DUE:
                raise Refusal("too_late")
            return replace(sitting, progress=Progress.ABSENT)

        await self._change(pupil_id, absent)

    async def add_minutes(self, pupil_id: str) -> None:
        await self._change(pupil_id, _with_more_minutes)

    @command
    async def withdraw(self, pupil_id: str) -> None:
        async with self._register.lock:
            sitting = self._register.sitting(self._id, pupil_id)
            await self._register.store(works.withdraw, self._id, pupil_id)
            self._register.remove(sitting)

    async def set_mark(self, pupil_id: str, mark: float | None) -> None:
        """None goes back to the scale's mark."""
        if not self._kind.marked:
            raise Refusal("not_here")
        await self._change(pupil_id, lambda sitting: replace(sitting, mark=mark))

    @command
    async def award(self, pupil_id: str, position: int, points: float | None) -> None:
        """None goes back to what was worked out."""
        register = self._register
        async with register.lock:
            register.sitting(self._id, pupil_id)  # Refused if it has been withdrawn.
            script = await register.script(self._id, pupil_id)
            item = next((one for one in script.items if one.position == position), None)
            if not (item and self._kind.marked):
                raise Refusal("too_late")
            if points is not None and points > item.points:
                raise Refusal("points_out_of_range", limit=item.points)
            item = replace(item, awarded=points)
            await register.store(works.save_item, register.sitting(self._id, pupil_id), item)
            script.put(item)
            register.announce({pupil_id})

    @property
    def _kind(self) -> WorkKind:
        return self._register.work(self._id).terms.kind

    @command
    async def _change(self, pupil_id: str, change: Callable[[Sitting], Sitting]) -> None:
        async with self._register.lock:
            await self._register.save(change(self._register.sitting(self._id, pupil_id)))

    def _closed(self, sitting: Sitting, in_test: bool) -> Sitting:
        if sitting.progress is Progress.DUE:
            return replace(sitting, progress=Progress.ABSENT)
        if in_test and sitting.progress is Progress.STARTED:
            sitting = self._register.handed_in(sitting)
        return replace(sitting, progress=Progress.CLOSED)


def may_go_on(kind: WorkKind, sitting: Sitting) -> bool:
    if kind.marked:
        return sitting.progress is Progress.HANDED_IN
    return sitting.progress is Progress.CLOSED and sitting.done < sitting.questions


def _with_more_minutes(sitting: Sitting) -> Sitting:
    if not (sitting.minutes and sitting.progress.unfinished):
        raise Refusal("too_late")
    return replace(sitting, minutes=sitting.minutes + MORE_MINUTES)
