"""The teacher prepares an assignment or a test, and gives it. A draft is stored as it grows."""

import asyncio
from collections.abc import Callable, Collection, Mapping
from dataclasses import replace
from random import Random

from insiemi_engine.classroom.teacher import Teacher
from insiemi_engine.codes import new_id
from insiemi_engine.errors import Refusal
from insiemi_engine.learning import papers
from insiemi_engine.learning.adjustments import Adjustments
from insiemi_engine.learning.choosing import kinds_of, level_after
from insiemi_engine.learning.exercises.syllabus import LEVELS, Asked, Topic
from insiemi_engine.learning.marking import POINTS, usual_points
from insiemi_engine.learning.mastery import Knowledge, weak_topics
from insiemi_engine.learning.papers import MAX_QUESTIONS, Slot, Version
from insiemi_engine.learning.programme import Programme
from insiemi_engine.learning.topics import syllabus_of
from insiemi_engine.lobby.visitor import command
from insiemi_engine.names import clean_text
from insiemi_engine.storage import attempts, classes, works
from insiemi_engine.storage.calendar import DAY
from insiemi_engine.storage.models import Pupil, SchoolClass
from insiemi_engine.storage.work_models import (
    Item,
    Progress,
    Sitting,
    Terms,
    Work,
    WorkKind,
    day_of,
)

MAX_TITLE = 40
MAX_WORKS = 300
MINUTES = range(1, 181)
PAPER_VERSIONS = range(1, 7)
CATCH_UP_TOPICS = 3
CATCH_UP_QUESTIONS = 3
DAYS_TO_DO = 7


class Setter:
    def __init__(self, teacher: Teacher) -> None:
        self._teacher, self.lobby = teacher, teacher.lobby
        self._register = teacher.classroom.works

    @command
    async def draft(self, class_id: str, terms: Terms) -> Work:
        async with self._register.lock:
            work = self._new(class_id, _checked(terms))
            self._check_due(terms.due)
            return await self._save(replace(work, slots=await self._plan(work)))

    @command
    async def revise(self, work_id: str, change: Callable[[Terms], Terms]) -> None:
        """Other topics, level or amount bring other questions, but the teacher's own stay."""
        async with self._register.lock:
            before = self._register.work(work_id)
            work = replace(before, terms=_checked(change(before.terms)))
            if work.terms.due != before.terms.due:
                self._check_due(work.terms.due)
            if _fixed_once_given(work.terms) != _fixed_once_given(before.terms):
                self._draft(work_id)
            if _recipe(work.terms) != _recipe(before.terms):
                own = tuple(one for one in work.slots if one.kind is None)
                work = _with_slots(work, (*await self._plan(work), *own))
            await self._save(work)

    @command
    async def add_own(self, work_id: str, asked: Asked) -> None:
        async with self._register.lock:
            work, slot = self._draft(work_id), Slot(asked, None, usual_points(asked.exercise.way))
            await self._save(_with_slots(work, (*work.slots, slot)))

    async def drop(self, work_id: str, position: int) -> None:
        await self._change_slot(work_id, position, lambda *_: None)

    async def set_points(self, work_id: str, position: int, points: int) -> None:
        if points not in POINTS:
            raise Refusal("bad_request")
        await self._change_slot(work_id, position, lambda _, slot: replace(slot, points=points))

    async def redraw(self, work_id: str, position: int) -> None:
        """The topic's next kind of question."""

        def following(work: Work, slot: Slot) -> Slot:
            if slot.kind is None:
                raise Refusal("too_late")
            topic, level = slot.model.topic, slot.model.level
            fitting = kinds_of(topic, level, self._taught(work))
            kinds = list(map(syllabus_of(topic).kinds.index, fitting))
            kind = next((one for one in kinds if one > slot.kind), kinds[0])
            return papers.new_slot(topic, level, kind, self.lobby.random)

        await self._change_slot(work_id, position, following)

    @command
    async def give(self, work_id: str, pupil_ids: Collection[str]) -> None:
        """Whoever has it already keeps what they have. A test opens at once."""
        async with self._register.lock:
            work, given = self._register.work(work_id), self._register.sittings(work_id)
            enrolled = self._teacher.school_class(work.class_id).pupils
            pupils = [one for one in enrolled if one.id in pupil_ids and one.id not in given]
            if not pupils:
                raise Refusal("work_nobody_chosen")
            if not work.slots:
                raise Refusal("work_no_questions")
            if work.terms.kind is WorkKind.TEST:
                self._register.check_free_for(work_id, pupils)
            await self._issue(work, await self._versions(work, pupils))

    @command
    async def catch_up(self, class_id: str, title: str) -> Work:
        """Given at once, to each pupil who has a weak topic."""
        async with self._register.lock:
            due = day_of(self.lobby.clock.date() + DAYS_TO_DO * DAY)
            work = self._new(class_id, _checked(Terms(WorkKind.CATCH_UP, title, due=due)))
            pupils = self._teacher.school_class(class_id).pupils
            if not (drawn := await self._versions(work, pupils)):
                raise Refusal("nobody_to_catch_up")
            await self._issue(work, drawn)
            return work

    @command
    async def adjust(self, pupil: Pupil, adjustments: Adjustments) -> None:
        """They reach what the pupil has been given already, if they have not begun it."""
        classroom, register = self._teacher.classroom, self._register
        await self.lobby.database.run(classes.save_adjustments, pupil.id, adjustments)
        await classroom.reload()
        async with register.lock:
            for work in register.of_class(pupil.class_id):
                sitting = register.find(work.id, pupil.id)
                if sitting and sitting.started_at is None and sitting.progress in _NOT_YET_SAT:
                    drawn = await self._versions(work, [replace(pupil, adjustments=adjustments)])
                    await self._issue(work, drawn, sitting)
        register.announce({pupil.id})

    @command
    async def delete(self, work_id: str) -> None:
        async with self._register.lock:
            await self._register.store(works.delete, self._register.work(work_id).id)
            self._register.forget(work_id)
        await self.lobby.database.erase_traces()

    @command
    async def _change_slot(
        self, work_id: str, position: int, change: Callable[[Work, Slot], Slot | None]
    ) -> None:
        async with self._register.lock:
            work = self._draft(work_id)
            if position >= len(work.slots):
                raise Refusal("too_late")
            changed = filter(None, [change(work, work.slots[position])])
            slots = (*work.slots[:position], *changed, *work.slots[position + 1 :])
            count = sum(one.kind is not None for one in slots)
            await self._save(replace(work, slots=slots, terms=replace(work.terms, count=count)))

    def _new(self, class_id: str, terms: Terms) -> Work:
        if self._teacher.school_class(class_id).walk_in:
            raise Refusal("work_needs_list")
        if len(self._register.of_class(class_id)) >= MAX_WORKS:
            raise Refusal("too_many_works", limit=MAX_WORKS)
        return Work(new_id(), class_id, terms, (), self.lobby.clock.date())

    def _check_due(self, due: str) -> None:
        if due and due < day_of(self.lobby.clock.date()):
            raise Refusal("work_due_past")

    def _draft(self, work_id: str) -> Work:
        if self._register.sittings(work_id):
            raise Refusal("work_given")
        return self._register.work(work_id)

    def _taught(self, work: Work) -> set[Topic]:
        return {*self._teacher.school_class(work.class_id).programme.taught, *work.terms.topics}

    async def _plan(self, work: Work) -> tuple[Slot, ...]:
        terms, random = work.terms, Random(self.lobby.random.getrandbits(64))
        return await asyncio.to_thread(
            papers.plan, terms.topics, terms.level, terms.count, random, self._taught(work)
        )

    async def _save(self, work: Work) -> Work:
        await self._register.store(works.save, work)
        self._register.works[work.id] = work
        self._register.announce(self._register.sittings(work.id))
        return work

    async def _versions(self, work: Work, pupils: Collection[Pupil]) -> dict[Pupil, Version]:
        school_class = self._teacher.school_class(work.class_id)
        if work.terms.kind is not WorkKind.CATCH_UP:
            return await asyncio.to_thread(_versions_of, work, school_class, pupils)
        known = {one: await self.lobby.database.run(attempts.knowledge, one.id) for one in pupils}
        return await asyncio.to_thread(_catching_up, work, school_class.programme, known)

    async def _issue(
        self, work: Work, drawn: Mapping[Pupil, Version], replacing: Sitting | None = None
    ) -> None:
        terms, issued = work.terms, {}
        progress = Progress.ON_PAPER if terms.kind is WorkKind.PAPER_TEST else Progress.DUE
        places = _places(self._teacher.school_class(work.class_id))
        for pupil, version in drawn.items():
            own = papers.adjusted(version, pupil.adjustments)
            sitting = Sitting(
                work.id,
                pupil.id,
                replacing.progress if replacing else progress,
                len(own),
                minutes=terms.minutes and pupil.adjustments.minutes(terms.minutes),
                mark=replacing.mark if replacing else None,
                version=places.get(pupil.id, 0) % terms.versions,
            )
            issued[sitting] = [Item(one.position, one.asked, one.points) for one in own]
        await self._register.store(works.issue, work, issued)
        self._register.works[work.id] = work
        if replacing and issued:
            self._register.remove(replacing)
        self._register.put(issued)


# A test on paper is left alone: it may have been printed.
_NOT_YET_SAT = Progress.DUE, Progress.ABSENT


def paper_versions(work: Work) -> list[Version]:
    """A, B and so on, before any adjustment. The first is the one that the teacher has seen."""
    return papers.versions(work.slots, work.terms.versions, Random(work.id))


def _versions_of(
    work: Work, school_class: SchoolClass, pupils: Collection[Pupil]
) -> dict[Pupil, Version]:
    """By place in the register, so that one who is added later gets yet another."""
    places = _places(school_class)
    if work.terms.kind is WorkKind.PAPER_TEST:
        drawn = paper_versions(work)
    else:  # The first is left out: the teacher may have had it on the projector.
        drawn = papers.versions(work.slots, 1 + len(places), Random(work.id))[1:]
    return {one: drawn[places.get(one.id, 0) % len(drawn)] for one in pupils}


def _catching_up(
    work: Work, programme: Programme, known: Mapping[Pupil, Knowledge]
) -> dict[Pupil, Version]:
    """Each topic is at the level that the pupil's practice has reached in it."""
    drawn = {}
    for pupil, knowledge in known.items():
        random, slots = Random(f"{work.id}/{pupil.id}"), list[Slot]()
        weakest = weak_topics(knowledge, programme)[:CATCH_UP_TOPICS]
        for topic in sorted(weakest, key=list(Topic).index):
            level = level_after(knowledge[topic].recent, programme.level)
            slots += papers.plan([topic], level, CATCH_UP_QUESTIONS, random, programme.taught)
        if slots:
            (drawn[pupil],) = papers.versions(slots, 1, random)
    return drawn


def _places(school_class: SchoolClass) -> dict[str, int]:
    return {pupil.id: place for place, pupil in enumerate(school_class.pupils)}


def _checked(terms: Terms) -> Terms:
    title = clean_text(terms.title)
    if not 0 < len(title) <= MAX_TITLE:
        raise Refusal("bad_work_title", limit=MAX_TITLE)
    if terms.level not in LEVELS or terms.versions not in PAPER_VERSIONS:
        raise Refusal("bad_request")
    if terms.count > MAX_QUESTIONS:
        raise Refusal("too_many_questions", limit=MAX_QUESTIONS)
    if terms.count and not terms.topics:
        raise Refusal("work_no_topics")
    if terms.minutes is not None and terms.minutes not in MINUTES:
        raise Refusal("bad_work_minutes", limit=MINUTES[-1])
    if terms.due and terms.opens > terms.due:
        raise Refusal("work_due_before_open")
    return replace(terms, title=title)


def _with_slots(work: Work, slots: tuple[Slot, ...]) -> Work:
    if len(slots) > MAX_QUESTIONS:
        raise Refusal("too_many_questions", limit=MAX_QUESTIONS)
    return replace(work, slots=slots)


def _recipe(terms: Terms) -> object:
    return terms.topics, terms.level, terms.count


def _fixed_once_given(terms: Terms) -> object:
    return _recipe(terms), terms.kind, terms.minutes, terms.versions
