"""A school with something of everything going on, for the mashers to spoil."""

from dataclasses import dataclass

from insiemi_engine.learning.adjustments import Adjustments
from insiemi_engine.learning.exercises.syllabus import Topic
from insiemi_engine.learning.tasks import QuestionTask
from insiemi_engine.presenters import intents, places
from insiemi_engine.storage.work_models import Work, WorkKind
from tests.support.games import RIGHT, SWAPPED, answer, refusal
from tests.support.questions import every_kind
from tests.support.tournament import Contest
from tests.support.works import Class, closed_test

ON_SCREEN = WorkKind.ASSIGNMENT, WorkKind.TEST
_TOPICS_WITH_MANY_WAYS = Topic.EXPRESSIONS, Topic.COUNTING


async def class_in_a_tournament(classroom):
    """In its first round, with answers to report and a test that has been marked."""
    contest = await Contest.set_up(classroom, 7, 6, rounds=2)
    await closed_test(classroom, contest.class_id)
    await contest.deal()
    for pupil in contest.pupils[:3]:
        await answer(pupil, RIGHT, SWAPPED)
    return contest


@dataclass
class ClassAtWork:
    """Each question is answered in a different way, and one pupil has every adjustment."""

    own: Class
    work: Work

    @classmethod
    async def given(cls, classroom, kind, random, size=3, name="2B"):
        own = await Class.of(classroom, size, name)
        every = Adjustments(50, True, True, True, True, "en")
        await own.setter.adjust(own.pupils[-1], every)
        topics = *_TOPICS_WITH_MANY_WAYS, random.choice(list(Topic))
        known = list(every_kind(topics, random.random()))
        random.shuffle(known)
        questions = {type(one.exercise.way): one for one in known}.values()
        minutes = 10 if kind is WorkKind.TEST else None
        return cls(own, await own.give_these(kind, questions, minutes=minutes))

    async def open_on(self, presenter):
        """A test that is open is on show already."""
        if not self.is_at(presenter):
            await refusal(presenter.do(intents.OpenWork(self.work.id)))

    @staticmethod
    def is_at(presenter):
        return isinstance(presenter.snapshot().place, places.WorkCover | QuestionTask)

    async def meddle(self, random):
        """The teacher steps in, and more often than not lets a pupil go on."""
        overseer, pupil = self.own.overseer(self.work), random.choice(self.own.pupils).id
        deeds = *[overseer.admit] * 5, overseer.add_minutes, overseer.mark_absent
        await refusal(random.choice(deeds)(pupil))

    async def close(self):
        await self.own.overseer(self.work).close()

    async def answers(self):
        """How many of its questions have been answered, by all its pupils together."""
        results = await self.own.results(self.work)
        return sum(item.answer is not None for one in results.pupils for item in one.items)
