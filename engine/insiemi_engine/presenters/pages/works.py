"""A class's assignments and tests; one of them; and one pupil's part in it."""

from collections import Counter
from dataclasses import dataclass
from math import ceil
from typing import assert_never

from insiemi_engine.classroom.work_setting import DAYS_TO_DO, Setter
from insiemi_engine.classroom.works.overseeing import Overseer
from insiemi_engine.classroom.works.register import Register, seconds_left
from insiemi_engine.classroom.works.results import Results, results
from insiemi_engine.errors import Refusal
from insiemi_engine.presenters import console
from insiemi_engine.presenters import work_console as work
from insiemi_engine.presenters.pages.desk import ClassTab, Desk, Page
from insiemi_engine.storage.calendar import DAY
from insiemi_engine.storage.models import SchoolClass
from insiemi_engine.storage.work_models import Progress, Work, day_of


class OpenWorks(ClassTab):
    async def page(self, desk: Desk, class_id: str) -> Page:
        if desk.teacher.school_class(class_id).walk_in:
            raise Refusal("work_needs_list")
        return Works(desk, class_id)


@dataclass(eq=False)
class _OfClass(Page):
    class_id: str

    @property
    def _register(self) -> Register:
        return self.desk.teacher.classroom.works

    @property
    def school_class(self) -> SchoolClass | None:
        return self.desk.teacher.classroom.classes.get(self.class_id)


@dataclass(eq=False)
class Works(_OfClass):
    def place(self) -> work.WorksPage | None:
        if not (school_class := self.school_class):
            return None
        date = self.desk.teacher.lobby.clock.date()
        listed = tuple(map(self._listed, self._register.of_class(self.class_id)))
        return work.WorksPage(school_class, listed, day_of(date), day_of(date + DAYS_TO_DO * DAY))

    async def do(self, intent: object) -> None:
        setter = Setter(self.desk.teacher)
        match intent:
            case work.DraftWork(terms):
                made = await setter.draft(self.class_id, terms)
            case work.CatchUp(title):
                made = await setter.catch_up(self.class_id, title)
            case work.OpenOneWork(work_id):
                if (made := self._register.work(work_id)).class_id != self.class_id:
                    raise Refusal("work_gone")
            case _:
                return await super().do(intent)
        page = OneWork(self.desk, self.class_id, made.id)
        await page.refresh()
        return self.open(page)

    def _listed(self, one: Work) -> work.ListedWork:
        sittings = self._register.sittings(one.id).values()
        finished = sum(s.finished_at is not None for s in sittings)
        return work.ListedWork(one, Counter(s.progress for s in sittings), finished)


@dataclass(eq=False)
class OneWork(_OfClass):
    work_id: str
    found: Results | None = None
    _changes_seen: int | None = None

    def place(self) -> work.WorkDraftPage | work.WorkResultsPage | None:
        register, school_class, found = self._register, self.school_class, self.found
        if not (school_class and found and self.work_id in register.works):
            return None
        present = frozenset(self.desk.teacher.classroom.connected(self.class_id))
        if not found.pupils:
            return work.WorkDraftPage(school_class, found.work, present)
        given = {one.pupil.id for one in found.pupils}
        minutes_left = {
            pupil: ceil(left / 60)
            for pupil, sitting in register.sittings(self.work_id).items()
            if sitting.progress is Progress.STARTED and (left := seconds_left(sitting))
        }
        others = tuple(one for one in school_class.pupils if one.id not in given)
        return work.WorkResultsPage(school_class, found, others, present, minutes_left)

    async def refresh(self) -> None:
        changes, school_class = self._register.changes, self.school_class
        if school_class and changes != self._changes_seen:
            self.found = await results(self._register, school_class, self.work_id)
            self._changes_seen = changes

    async def do(self, intent: object) -> None:
        setter = Setter(self.desk.teacher)
        match intent:
            case console.OpenPupil(pupil_id):
                self._register.sitting(self.work_id, pupil_id)
                self.open(OnePaper(self.desk, self, pupil_id))
            case work.ReviseTerms(change):
                await setter.revise(self.work_id, change)
            case work.GiveWork(pupil_ids):
                await setter.give(self.work_id, pupil_ids)
            case work.CloseWork():
                await Overseer(self._register, self.work_id).close()
            case work.DeleteWork():
                title = self._register.work(self.work_id).terms.title
                await setter.delete(self.work_id)
                self.desk.tell_deleted("work_deleted", title=title)
            case _ if isinstance(intent, work.ForDraft):
                await self._edit(setter, intent)
            case _ if isinstance(intent, work.ForSitting):
                await self._oversee(intent)
            case _:
                await super().do(intent)

    async def _edit(self, setter: Setter, intent: work.ForDraft) -> None:
        match intent:
            case work.AddQuestion(asked):
                await setter.add_own(self.work_id, asked)
                self.desk.tell(
                    "question_added", number=len(self._register.work(self.work_id).slots)
                )
            case work.DropQuestion(position):
                await setter.drop(self.work_id, position)
            case work.RedrawQuestion(position):
                await setter.redraw(self.work_id, position)
            case work.SetPoints(position, points):
                await setter.set_points(self.work_id, position, points)
            case _:
                assert_never(intent)

    async def _oversee(self, intent: work.ForSitting) -> None:
        overseer = Overseer(self._register, self.work_id)
        match intent:
            case work.Admit(pupil_id):
                await overseer.admit(pupil_id)
            case work.MarkAbsent(pupil_id):
                await overseer.mark_absent(pupil_id)
            case work.AddMinutes(pupil_id):
                await overseer.add_minutes(pupil_id)
            case work.Withdraw(pupil_id):
                await overseer.withdraw(pupil_id)
            case work.SetMark(pupil_id, mark):
                await overseer.set_mark(pupil_id, mark)
            case work.Award(pupil_id, position, points):
                await overseer.award(pupil_id, position, points)
            case _:
                assert_never(intent)


@dataclass(eq=False)
class OnePaper(Page):
    whole: OneWork
    pupil_id: str

    def place(self) -> work.WorkPupilPage | None:
        whole = self.whole.place()
        if not isinstance(whole, work.WorkResultsPage):
            return None
        pupils = whole.results.pupils
        for result, after in zip(pupils, (*pupils[1:], None), strict=True):
            if result.pupil.id == self.pupil_id:
                return work.WorkPupilPage(
                    whole.school_class, result, after.pupil if after else None
                )
        return None

    async def refresh(self) -> None:
        await self.whole.refresh()

    async def do(self, intent: object) -> None:
        if not isinstance(intent, work.ForSitting):
            return await super().do(intent)
        return await self.whole.do(intent)
