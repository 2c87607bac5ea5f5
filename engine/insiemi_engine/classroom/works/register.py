"""Every assignment and test, and who has it. Questions are read only when they are wanted."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from sqlite3 import Connection
from typing import Concatenate, ParamSpec
from weakref import WeakValueDictionary

from insiemi_engine.classroom.works.clocks import Clocks
from insiemi_engine.clock import Timer
from insiemi_engine.errors import Refusal
from insiemi_engine.lobby import Lobby, Visitor, limits
from insiemi_engine.storage import works
from insiemi_engine.storage.models import Pupil
from insiemi_engine.storage.work_models import Item, Progress, Sitting, Work, WorkKind, day_of

_P = ParamSpec("_P")
_TICK = 1


@dataclass(eq=False)
class Script:
    """One pupil's questions and answers. All who have it open share one, so none is out of date."""

    items: list[Item]

    def put(self, item: Item) -> None:
        self.items = [item if one.position == item.position else one for one in self.items]


class Register:
    """Whoever writes holds `lock`, stores, and only then changes what is here.

    `changes` grows with each change, for the pages that read from storage.
    """

    def __init__(self, lobby: Lobby, paused: Callable[[Visitor], bool]) -> None:
        self.lobby, self.lock, self.changes = lobby, asyncio.Lock(), 0
        self.clocks = Clocks(lobby, paused)
        self.works: dict[str, Work] = {}
        # By work and then pupil, and the other way round.
        self._by_work: dict[str, dict[str, Sitting]] = {}
        self._by_pupil: dict[str, dict[str, Sitting]] = {}
        # The sittings of tests that are open, by pupil id: a pupil has one at most.
        self.in_test: dict[str, Sitting] = {}
        self._scripts: WeakValueDictionary[tuple[str, str], Script] = WeakValueDictionary()
        self._timer: Timer | None = None
        self._saved_at = 0.0

    def start(self) -> None:
        database = self.lobby.database
        self.works = {one.id: one for one in database.call(works.load_all)}
        self.put(one for one in database.call(works.load_sittings) if one.work in self.works)

    async def drop_deleted(self) -> None:
        """Of works that have expired, and of classes and pupils that are no more."""
        async with self.lock:
            for work in self.works.keys() - await self.lobby.database.run(works.ids):
                self.forget(work)
            for pupil in self._by_pupil.keys() - self.lobby.pupils.keys():
                for sitting in list(self._by_pupil[pupil].values()):
                    self.remove(sitting)

    def work(self, work_id: str) -> Work:
        if work_id not in self.works:
            raise Refusal("work_gone")
        return self.works[work_id]

    def of_class(self, class_id: str) -> list[Work]:
        """Newest first."""
        return [one for one in reversed(self.works.values()) if one.class_id == class_id]

    def sittings(self, work_id: str) -> dict[str, Sitting]:
        """By pupil id."""
        kept = self._by_work.get(work_id, {})
        return {pupil: self._timed(sitting) for pupil, sitting in kept.items()}

    def find(self, work_id: str, pupil_id: str) -> Sitting | None:
        sitting = self._by_work.get(work_id, {}).get(pupil_id)
        return sitting and self._timed(sitting)

    def sitting(self, work_id: str, pupil_id: str) -> Sitting:
        if not (sitting := self.find(work_id, pupil_id)):
            raise Refusal("work_gone")
        return sitting

    def seen_by(self, pupil_id: str) -> Iterator[Sitting]:
        """Newest first: not what is on paper, or opens on a later day, or was closed untouched."""
        if not (own := self._by_pupil.get(pupil_id)):
            return
        today = day_of(self.lobby.clock.date())
        for sitting in sorted(own.values(), key=lambda one: -self.works[one.work].made_at):
            hidden = sitting.progress in (Progress.ON_PAPER, Progress.ABSENT)
            if not hidden and self.works[sitting.work].terms.opens <= today:
                yield sitting

    def is_open(self, work_id: str) -> bool:
        return any(one.progress.open for one in self._by_work.get(work_id, {}).values())

    def open_tests(self) -> tuple[Work, ...]:
        return tuple(self.works[one] for one in sorted({s.work for s in self.in_test.values()}))

    def is_sitting_a_test(self, pupil_id: str) -> bool:
        return pupil_id in self.in_test and self.in_test[pupil_id].progress.unfinished

    def check_free_for(self, work_id: str, pupils: Iterable[Pupil]) -> None:
        for pupil in pupils:
            if (other := self.in_test.get(pupil.id)) and other.work != work_id:
                title = self.works[other.work].terms.title
                raise Refusal("other_test_open", name=pupil.name, title=title)

    def shuts_out(self, visitor: Visitor) -> bool:
        """From what would solve a test. A guest may be one of its pupils, in another window."""
        if visitor.pupil:
            return visitor.person in self.in_test
        return self._test_under_way()

    async def script(self, work_id: str, pupil_id: str) -> Script:
        """The caller holds `lock`."""
        if not (script := self._scripts.get((work_id, pupil_id))):
            found = await self.lobby.database.run(works.items, work_id, pupil_id)
            script = self._scripts[work_id, pupil_id] = Script(found[pupil_id])
        return script

    def holds(self, work_id: str, pupil_id: str, script: Script | None) -> bool:
        """A script is dropped when the teacher gives its pupil other questions."""
        return script is not None and self._scripts.get((work_id, pupil_id)) is script

    async def store(
        self, query: Callable[Concatenate[Connection, _P], None], *args: _P.args, **named: _P.kwargs
    ) -> None:
        await self.lobby.database.run(query, *args, **named)

    async def save(self, *sittings: Sitting) -> None:
        await self.store(works.save_sittings, sittings)
        self.put(sittings)

    def put(self, sittings: Iterable[Sitting]) -> None:
        before, concerned = self._test_under_way(), set()
        for sitting in sittings:
            self._by_work.setdefault(sitting.work, {})[sitting.pupil] = sitting
            self._by_pupil.setdefault(sitting.pupil, {})[sitting.work] = sitting
            self._follow_test(sitting, gone=False)
            concerned.add(sitting.pupil)
        self.announce(concerned, guests=before != self._test_under_way())

    def remove(self, sitting: Sitting) -> None:
        del self._by_work[sitting.work][sitting.pupil], self._by_pupil[sitting.pupil][sitting.work]
        if not self._by_pupil[sitting.pupil]:
            del self._by_pupil[sitting.pupil]
        self._scripts.pop((sitting.work, sitting.pupil), None)
        self._follow_test(sitting, gone=True)
        self.announce({sitting.pupil}, guests=True)

    def forget(self, work_id: str) -> None:
        for sitting in list(self._by_work.get(work_id, {}).values()):
            self.remove(sitting)
        self._by_work.pop(work_id, None)
        del self.works[work_id]
        self.changes += 1

    def announce(self, pupil_ids: Iterable[str], *, guests: bool = False) -> None:
        self.changes, concerned = self.changes + 1, set(pupil_ids)
        for visitor in list(self.lobby.visitors):
            if visitor.person in concerned and self.is_sitting_a_test(visitor.person):
                visitor.stand_up()  # Their seat waits for them.
            if visitor.person in concerned or (guests and not visitor.pupil):
                visitor.changed()

    def handed_in(self, sitting: Sitting) -> Sitting:
        used = min(sitting.seconds_used, 60 * sitting.minutes) if sitting.minutes else None
        return replace(
            sitting,
            progress=Progress.HANDED_IN,
            finished_at=self.lobby.clock.date(),
            seconds_used=used or sitting.seconds_used,
        )

    def run_clock(self, visitor: Visitor, sitting: Sitting) -> None:
        self.clocks.start(visitor, sitting.work, sitting.seconds_used, sitting.breaks)
        self._tick_soon()

    def clock_runs(self, work_id: str, visitor: Visitor) -> bool:
        watch = self.clocks.read(visitor.person, work_id)
        return watch is not None and watch.visitor is visitor and not watch.stopped

    def _timed(self, sitting: Sitting) -> Sitting:
        if watch := self.clocks.read(sitting.pupil, sitting.work):
            return replace(sitting, seconds_used=watch.used, breaks=watch.breaks)
        return sitting

    def _test_under_way(self) -> bool:
        return any(one.progress is Progress.STARTED for one in self.in_test.values())

    def _follow_test(self, sitting: Sitting, *, gone: bool) -> None:
        pupil, known = sitting.pupil, self.in_test.get(sitting.pupil)
        is_test = self.works[sitting.work].terms.kind is WorkKind.TEST
        if is_test and sitting.progress.open and not gone:
            self.in_test[pupil] = sitting
        elif known and known.work == sitting.work:
            del self.in_test[pupil]
        stopped = gone or sitting.progress is not Progress.STARTED
        if stopped and self.clocks.read(pupil, sitting.work):
            del self.clocks.watches[pupil]

    def _tick_soon(self) -> None:
        def tick() -> None:
            self._timer = None
            if not self.lobby.stopping:
                self.lobby.spawn(self._keep_time())

        if self.clocks.watches and not self._timer:
            self._timer = self.lobby.clock.call_later(_TICK, tick)

    async def _keep_time(self) -> None:
        """Hand in for those whose time is up. A kill loses nobody any time: what was used since
        the clocks were last stored is simply given back.
        """
        async with self.lock:
            watches, now = dict(self.clocks.watches), self.lobby.clock.now()
            timed = [self.sitting(watch.work, pupil) for pupil, watch in watches.items()]
            stopped = {pupil for pupil, watch in watches.items() if watch.stopped}
            with suppress(Refusal):  # Storage has logged it, and the next tick tries again.
                if over := [self.handed_in(one) for one in timed if seconds_left(one) == 0]:
                    await self.save(*over)
                elif stopped or now - self._saved_at >= limits.CLOCK_SAVED_EVERY:
                    await self.store(works.save_sittings, timed)
                    self._saved_at = now
                    for pupil in stopped:
                        del self.clocks.watches[pupil]
                    self.put(one for one in timed if one.pupil in stopped)
        self._tick_soon()


def seconds_left(sitting: Sitting) -> float | None:
    return max(0, 60 * sitting.minutes - sitting.seconds_used) if sitting.minutes else None
