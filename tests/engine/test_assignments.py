from dataclasses import replace
from unittest.mock import patch

import pytest

from insiemi_engine.classroom.classroom import Classroom
from insiemi_engine.classroom.overview import pupil_statuses
from insiemi_engine.classroom.teacher import Teacher
from insiemi_engine.learning import steps, tasks
from insiemi_engine.learning.adjustments import Adjustments
from insiemi_engine.learning.exercises.syllabus import Kind, Topic
from insiemi_engine.learning.own_questions import own_choice
from insiemi_engine.lobby import Options
from insiemi_engine.presenters import intents, places
from insiemi_engine.storage import calendar, expiry
from insiemi_engine.storage.history import Span
from insiemi_engine.storage.models import Preferences
from insiemi_engine.storage.work_models import Outcome, Progress, WorkKind, day_of
from tests.support.answers import first_attempts, wrong_answer
from tests.support.games import QUESTION, RIGHT, SWAPPED, answer, open_lobby, refusal
from tests.support.works import Class

HOMEWORK, DAY = WorkKind.ASSIGNMENT, 24 * 3600
TABLES = "works", "sittings", "work_items", "attempts"


@pytest.fixture
async def own(classroom):
    return await Class.of(classroom, 3)


async def rows(lobby):
    return await lobby.database.run(
        lambda db: [db.execute(f"SELECT count(*) FROM {one}").fetchone()[0] for one in TABLES]
    )


async def test_only_those_who_are_given_it_find_it_and_not_before_its_day(own, clock):
    tomorrow = day_of(clock.date() + DAY)
    work = await own.give(HOMEWORK, to=own.pupils[:1], opens=tomorrow, due=tomorrow)
    first, second = await own.seat(0), await own.seat(1)
    assert await refusal(first.do(intents.OpenWork(work.id))) == "work_gone"
    clock.days_wrong = 1
    assert first.now.offers[0].work_id == work.id
    assert await refusal(second.do(intents.OpenWork(work.id))) == "work_gone"
    clock.days_wrong = 2
    await first.do(intents.OpenWork(work.id))
    await first.answer_all()
    assert (await own.result(work)).late


async def test_it_counts_for_mastery_and_for_no_lesson(own, classroom):
    teacher, work = Teacher(classroom), await own.give(HOMEWORK)
    lesson, desk = await teacher.start_lesson(own.id, Options()), await own.seat()
    await desk.do(intents.OpenWork(work.id), steps.BeginWork(), steps.AskHint(), steps.GoOn())
    await desk.do(intents.Back(), intents.OpenWork(work.id))
    await desk.answer_all()
    assert [one.earned for one in first_attempts(desk.visitor)] == [False, True, True, True]
    assert (await own.result(work)).outcomes == {Outcome.WITH_HELP: 1, Outcome.AT_ONCE: 3}
    assert not lesson.attempts
    assert not (await teacher.report(own.id, Span(lesson.state.id))).topics
    assert (await teacher.report(own.id)).topics


async def test_leaving_gives_no_more_tries(own):
    work, desk = await own.give(HOMEWORK, topics=(Topic.PROBLEMS,), count=1), await own.seat()
    for _ in range(3):
        await desk.do(intents.OpenWork(work.id), steps.BeginWork())
        await desk.do(steps.GiveAnswer(wrong_answer(desk.exercise)), intents.Back())
    result = await own.result(work)
    assert (result.sitting.progress, result.outcomes) == (Progress.HANDED_IN, {Outcome.MISSED: 1})
    assert len(first_attempts(desk.visitor)) == 1


async def test_what_was_asked_outlasts_a_restart_with_other_generators(tmp_path, clock):
    async def questions(lobby):
        room = Classroom(lobby)
        room.start()
        own = await Class.of(room, 2)
        (work,) = room.works.of_class(own.id) or [await own.give(HOMEWORK)]
        return work.slots, [one.items for one in (await own.results(work)).pupils]

    async with open_lobby(tmp_path, clock) as lobby:
        before = await questions(lobby)
    with patch.object(Kind, "question", side_effect=AssertionError):
        async with open_lobby(tmp_path, clock, seed=2) as lobby:
            assert await questions(lobby) == before


async def test_a_draft_keeps_the_teachers_own_questions_and_is_fixed_once_given(own, classroom):
    work, setter, mine = await own.draft(HOMEWORK), own.setter, own_choice("?", ["a", "b"], 0, "")
    await setter.add_own(work.id, mine)
    await setter.revise(work.id, lambda terms: replace(terms, topics=(Topic.PRODUCT,), count=3))
    await setter.drop(work.id, 0)
    kind = classroom.works.work(work.id).slots[0].kind
    await setter.redraw(work.id, 0)
    await setter.revise(work.id, lambda terms: replace(terms, title="Altro"))
    first, second, last = classroom.works.work(work.id).slots
    assert (first.kind != kind, second.model.topic, last.model) == (True, Topic.PRODUCT, mine)
    await setter.give(work.id, {own.pupils[0].id})
    assert await refusal(setter.drop(work.id, 0)) == "work_given"
    assert await refusal(setter.revise(work.id, lambda t: replace(t, level=1))) == "work_given"
    desk = await own.seat()
    await desk.do(intents.OpenWork(work.id))
    await desk.answer_all()
    assert [one.asked.topic for one in first_attempts(desk.visitor)] == [Topic.PRODUCT] * 2


@pytest.mark.parametrize(
    ("terms", "code"),
    [
        ({"title": " \u202e"}, "bad_work_title"),
        ({"count": 31}, "too_many_questions"),
        ({"topics": ()}, "work_no_topics"),
        ({"minutes": 0}, "bad_work_minutes"),
        ({"opens": "2031-01-02", "due": "2031-01-01"}, "work_due_before_open"),
        ({"due": "2020-01-01"}, "work_due_past"),
    ],
)
async def test_bad_terms_say_why(own, terms, code):
    assert await refusal(own.draft(HOMEWORK, **terms)) == code


async def test_closing_or_deleting_it_reaches_a_pupil_in_mid_question(own):
    work, desk = await own.give(HOMEWORK), await own.seat()
    await desk.do(intents.OpenWork(work.id), steps.BeginWork())
    solution = desk.exercise.solution
    await own.overseer(work).close()
    assert await refusal(desk.do(steps.GiveAnswer(solution))) == "begin_first"
    await own.overseer(work).admit(desk.visitor.person)
    await desk.do(steps.GiveAnswer(solution))
    await own.setter.delete(work.id)
    assert isinstance(desk.place, places.Home)


async def test_a_catch_up_takes_each_pupils_own_weak_topics(own):
    assert await refusal(own.setter.catch_up(own.id, "Ripasso")) == "nobody_to_catch_up"
    await answer(await own.visitor(0), SWAPPED, SWAPPED, RIGHT)
    await answer(await own.visitor(1), SWAPPED, *[RIGHT] * 4)
    homework, third = await own.give(HOMEWORK, topics=(Topic.SUBSET,), count=2), await own.seat(2)
    await third.do(intents.OpenWork(homework.id))
    await third.answer_all(wrong_answer)
    found = await own.results(await own.setter.catch_up(own.id, "Ripasso"))
    assert [(one.pupil, one.topics, len(one.items)) for one in found.pupils] == [
        (own.pupils[0], (QUESTION.topic,), 3),
        (own.pupils[2], (Topic.SUBSET,), 3),
    ]


async def test_adjustments_shorten_the_closing_questions_and_the_console_does_not_tell(
    own, classroom
):
    granted = Adjustments(fewer_questions=True, definitions=True, language="en")
    await own.setter.adjust(own.pupils[0], granted)
    teacher = Teacher(classroom)
    lesson, desk, other = (
        await teacher.start_lesson(own.id, Options()),
        *[await own.seat(place) for place in (0, 1)],
    )
    await teacher.start_quiz(lesson)
    await other.do(intents.StartQuiz())
    assert await refusal(other.do(steps.ShowDefinitions())) == "answer_first"
    await desk.do(intents.StartQuiz(), steps.ShowDefinitions())
    assert (type(desk.now.feedback), desk.place.count) == (tasks.DefinitionsShown, 4)
    for _ in range(4):
        await desk.do(steps.GiveAnswer(desk.exercise.solution), steps.GoOn())
    assert isinstance(desk.place, places.LessonHall)
    assert [one.quiz_done for one in pupil_statuses(classroom, lesson)] == [5, 0, 0]
    assert (desk.now.preferences.language, other.now.preferences.language) == ("en", None)
    await desk.do(intents.Prefer(Preferences(language="it")))
    assert desk.now.preferences.language == "it"


async def test_deleting_a_pupil_a_work_or_a_class_leaves_nothing_of_it(own, classroom, lobby):
    teacher, homework = Teacher(classroom), await own.give(HOMEWORK, count=1)
    for place in (0, 1):
        desk = await own.seat(place)
        await desk.do(intents.OpenWork(homework.id))
        await desk.answer_all()
    test, gone = await own.give(count=1), own.pupils[1]
    await desk.do(steps.BeginWork())
    assert await rows(lobby) == [2, 6, 6, 2]
    await teacher.delete(gone)
    await lobby.clock.advance(10, lobby)
    assert await rows(lobby) == [2, 4, 4, 1]
    assert gone.id.encode() not in b"".join(
        one.read_bytes() for one in lobby.database.path.parent.glob("server.db*")
    )
    assert (len(classroom.works.sittings(test.id)), classroom.works.clocks.watches) == (2, {})
    await own.setter.delete(homework.id)
    assert await rows(lobby) == [1, 2, 2, 0]
    await teacher.delete(classroom.classes[own.id])
    assert (await rows(lobby), classroom.works.works, classroom.works.in_test) == ([0] * 4, {}, {})


async def test_it_expires_with_a_grace_that_the_teacher_is_told_of(own, classroom, lobby, clock):
    await own.give(WorkKind.PAPER_TEST, count=1)
    clock.days_wrong = 401
    await lobby.database.run(calendar.confirm, clock.date())
    await own.draft(count=1)
    outlook = await lobby.database.run(expiry.outlook, clock.date())
    assert (outlook.works, outlook.classes, outlook.needs_teacher) == (1, (), True)
    for day in range(402, 417):
        assert (await rows(lobby))[0] == 2 or day > 415
        clock.days_wrong = day
        await lobby.database.run(calendar.note_day, clock.date())
        await lobby.database.run(expiry.expire, clock.date())
    await classroom.reload()
    assert (await rows(lobby), len(classroom.works.works)) == ([1, 0, 0, 0], 1)
