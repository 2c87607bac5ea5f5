"""Mastery, the map of topics, and what practice and the closing questions may ask."""

from random import Random

import pytest

from insiemi_engine.classroom.classroom import Classroom
from insiemi_engine.learning import steps, tasks
from insiemi_engine.learning.choosing import kinds_of
from insiemi_engine.learning.closing import quiz
from insiemi_engine.learning.exercises.syllabus import LEVELS, Topic
from insiemi_engine.learning.mastery import BACK_AFTER_DAYS, Standing, standing_of
from insiemi_engine.learning.programme import GAME_TOPICS, Programme
from insiemi_engine.learning.topics import syllabus_of
from insiemi_engine.lobby import recovery
from insiemi_engine.presenters import intents
from insiemi_engine.presenters.pupil import PupilPresenter
from insiemi_text import Translator
from insiemi_text.exercises import statement
from tests.support.answers import first_attempts, wrong_answer
from tests.support.games import open_lobby, refusal, start_lesson


class Learner:
    def __init__(self, classroom, visitor=None):
        self.visitor = visitor or classroom.lobby.connect("Ada")
        self.presenter = PupilPresenter(classroom, self.visitor)
        self.do = self.presenter.do

    @property
    def task(self):
        return self.presenter.snapshot().place

    async def read(self):
        """All the feedback there is."""
        seen = []
        while feedback := self.task.feedback:
            seen.append(feedback)
            await self.do(steps.GoOn())
        return seen

    async def answer(self, *, right=True):
        await self.read()
        asked = self.task.asked
        if not right:
            await self.do(steps.GiveAnswer(wrong_answer(asked.exercise)))
            await self.read()
        if self.task.asked is asked:
            await self.do(steps.GiveAnswer(asked.exercise.solution))
        return asked

    async def map(self):
        await self.do(intents.OpenTopics())
        return self.task

    async def standing(self, topic):
        return next(one.standing for one in (await self.map()).topics if one.topic is topic)


@pytest.mark.parametrize(
    ("marks", "standing"),
    [
        ("", Standing.NEW),
        ("111", Standing.LEARNING),
        ("1111", Standing.MASTERED),
        ("11011", Standing.MASTERED),
        ("10101", Standing.LEARNING),
        ("00101", Standing.STRUGGLING),
    ],
)
def test_four_of_the_last_five_is_mastery(marks, standing):
    assert standing_of([mark == "1" for mark in marks]) is standing


async def test_a_topic_is_explained_once_and_its_mastery_is_told(classroom):
    await (ada := Learner(classroom)).do(intents.StartPractice(Topic.UNION))
    told = await ada.read()
    for _ in range(4):
        await ada.answer()
        told += await ada.read()
    kinds = [type(one).__name__ for one in told]
    assert kinds == ["TopicExplained", *["Verdict"] * 4, "TopicMastered"]


async def test_the_map_is_there_tomorrow_and_a_mastered_topic_comes_back(tmp_path, clock):
    async with open_lobby(tmp_path, clock) as lobby:
        await (ada := Learner(Classroom(lobby))).do(intents.StartPractice(Topic.UNION))
        for _ in range(4):
            await ada.answer()
    for days, standing in ((1, Standing.MASTERED), (BACK_AFTER_DAYS, Standing.DUE)):
        clock.days_wrong = days + 0.1
        async with open_lobby(tmp_path, clock) as lobby:
            await recovery.resume(visitor := lobby.connect("x"), ada.visitor.guest_code)
            back = Learner(Classroom(lobby), visitor)
            assert await back.standing(Topic.UNION) is standing
            assert (back.task.suggested is Topic.UNION) == (standing is Standing.DUE)


async def test_leaving_brings_back_the_same_question_and_remembers_its_help(classroom):
    await (ada := Learner(classroom)).do(intents.StartPractice(Topic.UNION))
    await ada.read()
    asked = ada.task.asked
    await ada.do(steps.AskHint())
    assert ada.task.feedback == tasks.HelpGiven(asked.exercise.hints[:1], more=True)
    await ada.do(intents.Back())
    await ada.do(intents.StartPractice(Topic.UNION))
    assert await ada.answer() == asked
    assert (ada.task.marks, ada.task.score) == ((False,), tasks.Score(0, 1))


async def test_the_level_rises_and_falls_and_never_passes_the_one_chosen(classroom):
    await (ada := Learner(classroom)).do(intents.ChooseLevel(3))
    await ada.do(intents.StartPractice(Topic.UNION))
    levels = [(await ada.answer(right=mark == "1")).level for mark in "1111000000"]
    assert levels == [2, 2, 3, 3, 3, 3, 2, 2, 1, 1]


async def test_practice_goes_through_the_unit_each_topic_after_those_it_needs(classroom):
    await (ada := Learner(classroom)).do(intents.StartPractice())
    met = list(dict.fromkeys([(await ada.answer()).topic for _ in range(4 * len(Topic))]))
    assert sorted(met) == sorted(Topic)
    assert all(set(syllabus_of(one).after) <= set(met[:at]) for at, one in enumerate(met))
    assert {one.standing for one in (await ada.map()).topics} == {Standing.MASTERED}


async def test_nothing_untaught_is_asked_or_opened(classroom):
    teacher, lesson, (pupil,) = await start_lesson(classroom, 1)
    taught = Programme(1, (Topic.MEMBERSHIP, Topic.DIFFERENCE))
    await teacher.change_programme(lesson.state.class_id, lambda _: taught)
    ada = Learner(classroom, pupil)
    assert await refusal(ada.do(intents.StartPractice(Topic.UNION))) == "topic_not_taught"
    assert await refusal(ada.do(intents.ChooseLevel(3))) == "level_fixed"
    await ada.do(intents.StartPractice())
    for _ in range(12):
        await ada.answer()
    asked = {(one.asked.topic, one.asked.level) for one in first_attempts(pupil)}
    assert asked == {(Topic.MEMBERSHIP, 1), (Topic.DIFFERENCE, 1)}
    assert await ada.standing(Topic.UNION) is Standing.UNTAUGHT


def test_a_class_gets_the_same_kinds_of_closing_question_with_other_elements():
    programme = Programme(2, tuple(Topic)[:8])
    first, second = quiz(programme, 1, "a"), quiz(programme, 1, "b")
    assert [one.topic for one in first] == [one.topic for one in second]
    assert [one.topic for one in first][:3] == list(programme.ticked[-3:])
    assert len({one.topic for one in first}) == 5
    assert first != second


def test_a_first_lesson_closes_with_a_first_meeting_of_what_the_game_plays():
    asked = [one for seed in range(20) for one in quiz(Programme(), seed, "a")]
    assert {(one.topic, one.level) for one in asked} == {(topic, 1) for topic in GAME_TOPICS}


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("topic", Topic)
def test_a_topic_that_is_taught_alone_uses_no_sign_of_a_later_one(topic, level):
    signs = {"∪": Topic.UNION, "∩": Topic.INTERSECTION, "∁": Topic.COMPLEMENT}
    signs |= {"×": Topic.PRODUCT, "℘": Topic.POWERSET}
    order, random = list(Topic), Random(1)
    later = {sign for sign, own in signs.items() if order.index(own) > order.index(topic)}
    for kind in kinds_of(topic, level, order[: order.index(topic) + 1]):
        for _ in range(10):
            exercise = kind.question(level, random).exercise
            said = " ".join(statement(Translator(), exercise))
            assert not later.intersection(said), said
