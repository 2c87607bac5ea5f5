"""Assignments and tests, set and sat without a screen."""

from dataclasses import dataclass, replace

from insiemi_engine.classroom.classroom import Classroom
from insiemi_engine.classroom.enrolment import ListedName
from insiemi_engine.classroom.teacher import Teacher
from insiemi_engine.classroom.work_setting import Setter
from insiemi_engine.classroom.works.overseeing import Overseer
from insiemi_engine.classroom.works.results import results
from insiemi_engine.learning import steps, tasks
from insiemi_engine.learning.exercises.syllabus import Topic
from insiemi_engine.learning.papers import Slot
from insiemi_engine.presenters.pupil import PupilPresenter
from insiemi_engine.storage.work_models import Terms, WorkKind
from tests.support.games import pupil_names

TOPICS = Topic.UNION, Topic.INTERSECTION


@dataclass
class Class:
    """A class as its teacher has it."""

    classroom: Classroom
    id: str

    @classmethod
    async def of(cls, classroom, size, name="1A", names=None):
        listed = [ListedName(one) for one in names or pupil_names(size)]
        return cls(classroom, (await Teacher(classroom).enrol(name, listed)).school_class.id)

    @property
    def pupils(self):
        return self.classroom.classes[self.id].pupils

    @property
    def setter(self):
        return Setter(Teacher(self.classroom))

    def overseer(self, work):
        return Overseer(self.classroom.works, work.id)

    async def draft(self, kind=WorkKind.TEST, title="Prova", topics=TOPICS, count=4, **terms):
        return await self.setter.draft(self.id, Terms(kind, title, topics, count=count, **terms))

    async def give(self, kind=WorkKind.TEST, to=None, **terms):
        work = await self.draft(kind, **terms)
        await self.setter.give(work.id, {one.id for one in to or self.pupils})
        return work

    async def give_these(self, kind, questions, **terms):
        """The same to everyone, for 2 points each."""
        work = await self.draft(kind, **terms)
        slots = tuple(Slot(one, None, 2) for one in questions)
        self.classroom.works.works[work.id] = replace(work, slots=slots)
        await self.setter.give(work.id, {one.id for one in self.pupils})
        return work

    async def results(self, work):
        return await results(self.classroom.works, self.classroom.classes[self.id], work.id)

    async def result(self, work, place=0):
        wanted = self.pupils[place].id
        return next(one for one in (await self.results(work)).pupils if one.pupil.id == wanted)

    async def visitor(self, place=0):
        visitor = self.classroom.lobby.connect("x")
        await self.classroom.enter_code(visitor, self.pupils[place].code)
        return visitor

    async def seat(self, place=0):
        return Desk(self.classroom, await self.visitor(place))


class Desk:
    """A pupil's presenter."""

    def __init__(self, classroom, visitor):
        self.visitor, self.presenter = visitor, PupilPresenter(classroom, visitor)

    @property
    def now(self):
        return self.presenter.snapshot()

    @property
    def place(self):
        return self.now.place

    @property
    def exercise(self):
        return self.place.asked.exercise

    async def do(self, *intents):
        for intent in intents:
            await self.presenter.do(intent, self.now.moment)

    async def answer_all(self, answer_to=lambda exercise: exercise.solution):
        """From a cover, until there is one again."""
        await self.do(steps.BeginWork())
        while isinstance(self.place, tasks.QuestionTask):
            await self.do(steps.GiveAnswer(answer_to(self.exercise)))
            if self.now.feedback:
                await self.do(steps.GoOn())


async def closed_test(classroom, class_id):
    """Its id. The last pupil has sat it."""
    own = Class(classroom, class_id)
    work = await own.give(count=1)
    desk = await own.seat(-1)
    await desk.answer_all()
    await own.overseer(work).close()
    return work.id
