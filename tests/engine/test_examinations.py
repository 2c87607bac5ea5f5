"""A test: its clock, what is shut during it, and its marks."""

import sqlite3
from dataclasses import replace
from unittest.mock import patch

import pytest

from insiemi_engine.classroom.teacher import Teacher
from insiemi_engine.learning import steps, tasks
from insiemi_engine.learning.adjustments import Adjustments
from insiemi_engine.learning.marking import Scale
from insiemi_engine.lobby import Options
from insiemi_engine.presenters import intents, places
from insiemi_engine.storage import works
from insiemi_engine.storage.work_models import Progress, WorkKind
from tests.support.answers import first_attempts, wrong_answer
from tests.support.games import refusal
from tests.support.works import Class, Desk

HELPS = intents.OpenLaboratory(), intents.StartPractice(), intents.OpenTopics(), intents.ListWork()


@pytest.fixture
async def own(classroom):
    return await Class.of(classroom, 3)


@pytest.fixture
async def work(own):
    return await own.give(minutes=10)


@pytest.fixture
async def desk(own, work):
    seated = await own.seat()
    await seated.do(steps.BeginWork())
    return seated


def used(own, work):
    return own.classroom.works.sitting(work.id, own.pupils[0].id).seconds_used


async def test_nothing_helps_or_tells_until_it_is_closed(own, work, desk):
    for intent in (steps.AskHint(), steps.ExplainTopic(), steps.ShowDefinitions()):
        assert await refusal(desk.do(intent)) == "no_help_in_test"
    for intent in (*HELPS, intents.QuickPlay(), intents.EnterCode(own.pupils[1].code)):
        assert await refusal(desk.do(intent)) in ("shut_for_test", "in_test")
    await desk.answer_all()
    await desk.do(steps.HandIn())
    assert await refusal(desk.do(steps.SeeMark())) == "not_marked_yet"
    assert await refusal(desk.do(steps.GoToQuestion(1))) == "work_closed"
    await desk.do(intents.Back())
    for intent in (*HELPS, intents.OpenWork(work.id)):
        assert await refusal(desk.do(intent)) == "shut_for_test"
    assert first_attempts(desk.visitor) == []

    await own.overseer(work).close()
    await desk.do(intents.OpenWork(work.id), steps.SeeMark())
    assert (desk.place.paper.mark, len(first_attempts(desk.visitor))) == (10, 4)
    await desk.do(intents.Back(), intents.OpenLaboratory())


async def test_a_guests_laboratory_shuts_while_it_is_sat_and_another_class_goes_on(own, classroom):
    guest = Desk(classroom, classroom.lobby.connect("Ospite"))
    other = await (await Class.of(classroom, 1, "2B")).seat()
    await guest.do(intents.Introduce("Ospite"), intents.OpenLaboratory())
    await other.do(intents.OpenLaboratory())
    await own.give()
    assert isinstance(guest.place, places.Laboratory)
    pupil = await own.seat()
    await pupil.do(steps.BeginWork())
    assert (type(guest.place), type(other.place)) == (places.Home, places.Laboratory)
    assert guest.now.notices[0].code == "shut_for_test"
    await pupil.do(steps.HandIn())
    await guest.do(intents.OpenLaboratory())


async def test_time_that_is_up_hands_in_what_there_is(own, work, desk, clock, lobby):
    await desk.do(steps.GiveAnswer(desk.exercise.solution))
    await clock.advance(599, lobby)
    assert desk.place.setting.minutes_left == 1
    solution, clock.seconds = desk.exercise.solution, clock.seconds + 1
    assert await refusal(desk.do(steps.GiveAnswer(solution))) == "time_is_up"
    await clock.advance(1, lobby)
    assert (desk.place.progress, desk.place.done, used(own, work)) == (Progress.HANDED_IN, 1, 600)
    await own.overseer(work).admit(desk.visitor.person)
    await desk.do(steps.BeginWork())
    assert (desk.place.number, desk.place.setting.minutes_left) == (2, 5)
    assert (await own.result(work)).sitting.breaks == 0


@pytest.mark.parametrize("how", ["dropped", "another device", "page back"])
async def test_a_silent_drop_costs_no_time(own, work, desk, clock, lobby, how):
    await clock.advance(100, lobby)
    await desk.do(steps.GiveAnswer(desk.exercise.solution))
    await clock.advance(60, lobby)  # The connection is dead, and nobody knows yet.
    if how == "dropped":
        desk.visitor.disconnect()
        await clock.advance(200, lobby)
    if how == "page back":
        desk.visitor.reconnect()
    else:
        desk = await own.seat()
        await desk.do(steps.BeginWork())
    assert (used(own, work), desk.place.number) == (100, 2)
    assert own.classroom.works.sitting(work.id, desk.visitor.person).breaks == 1


async def test_reloading_gains_no_time(own, work, desk, clock, lobby):
    for _ in range(5):
        await clock.advance(60, lobby)
        desk.visitor.heard_at = clock.now()  # A page pings.
        await clock.advance(1, lobby)
        desk.visitor.reconnect()
    assert used(own, work) == 305


async def test_a_pause_and_a_wrong_date_leave_the_clock_alone(own, classroom, clock, lobby):
    teacher = Teacher(classroom)
    lesson, desk = await teacher.start_lesson(own.id, Options()), await own.seat()
    work = await own.give(minutes=10)
    await desk.do(steps.BeginWork())
    await clock.advance(30, lobby)
    await teacher.pause(lesson, True)
    clock.days_wrong = -300
    await clock.advance(60, lobby)
    assert (desk.now.covered, used(own, work)) == (True, 30)


async def test_an_answer_that_cannot_be_stored_is_not_taken(desk):
    solution = desk.exercise.solution
    with patch.object(works, "save_sittings", side_effect=sqlite3.OperationalError("disk")):
        assert await refusal(desk.do(steps.GiveAnswer(solution))) == "storage_failed"
    assert (desk.place.number, desk.place.given) == (1, None)


async def test_an_answer_meant_for_another_question_is_refused(desk):
    seen, solution = desk.now.moment, desk.exercise.solution
    await desk.do(steps.GiveAnswer(solution))
    assert await refusal(desk.presenter.do(steps.GiveAnswer(solution), seen)) == "too_late"


async def test_an_absent_pupil_sits_it_later_and_nobody_sees_solutions_meanwhile(own, work, desk):
    overseer, late = own.overseer(work), own.pupils[1]
    await desk.answer_all()
    await overseer.close()
    assert [one.mark for one in (await own.results(work)).pupils] == [10, None, None]
    assert await refusal(overseer.admit(desk.visitor.person)) == "too_late"
    await desk.do(steps.SeeMark(), steps.GoToQuestion(1))
    assert isinstance(desk.now.feedback, tasks.Corrected)

    await overseer.admit(late.id)
    assert (desk.now.feedback, desk.place.paper) == (None, None)
    await (await own.seat(1)).answer_all(wrong_answer)
    await overseer.close()
    first, second, absent = (await own.results(work)).pupils
    assert (second.mark < 10, absent.mark, desk.place.paper.mark) == (True, None, 10)
    assert [one.asked for one in first.items] != [one.asked for one in second.items]


async def test_whoever_sits_it_leaves_their_table_and_gets_no_new_one(own, classroom):
    teacher = Teacher(classroom)
    lesson = await teacher.start_lesson(own.id, Options())
    sitting, *playing = [await own.seat(place) for place in range(3)]
    await teacher.seat_everyone(lesson)
    work = await own.give(to=own.pupils[:1])
    await teacher.seat_everyone(lesson)
    assert [one.visitor.table is None for one in (sitting, *playing)] == [True, False, False]
    assert await refusal(own.give()) == "other_test_open"
    await own.overseer(work).mark_absent(sitting.visitor.person)
    assert isinstance(sitting.place, places.LessonHall)


async def test_adjustments_reach_a_test_that_has_not_been_begun(own):
    work, granted = await own.give(count=10, minutes=35), Adjustments(30, fewer_questions=True)
    begun, waiting = await own.seat(0), await own.seat(1)
    await begun.do(steps.BeginWork(), intents.Back())
    for pupil in own.pupils[:2]:
        await own.setter.adjust(pupil, granted)
    covers = begun.place, waiting.place
    assert [(one.questions, one.minutes_left) for one in covers] == [(10, 35), (7, 46)]
    await waiting.answer_all()
    await waiting.do(steps.HandIn())
    assert (await own.result(work, 1)).mark == 10


async def test_points_the_scale_and_the_mark_can_each_be_changed(own):
    work = await own.draft(WorkKind.PAPER_TEST, count=2)
    for position in (0, 1):
        await own.setter.set_points(work.id, position, 5)
    await own.setter.give(work.id, {one.id for one in own.pupils})
    overseer, pupil = own.overseer(work), own.pupils[0].id
    first, second, third = (one.items for one in (await own.results(work)).pupils)
    assert first == third != second
    assert (await own.seat()).now.offer(intents.ListWork) is None

    async def mark_after(change):
        await change
        return (await own.result(work)).mark

    assert await mark_after(overseer.award(pupil, 0, 3)) == 5
    assert await refusal(overseer.award(pupil, 1, 5.25)) == "points_out_of_range"
    stricter = own.setter.revise(work.id, lambda terms: replace(terms, scale=Scale(floor=2)))
    assert await mark_after(stricter) == 4
    assert await mark_after(overseer.set_mark(pupil, 6.25)) == 6.25
    assert await mark_after(overseer.set_mark(pupil, None)) == 4
    assert await mark_after(overseer.award(pupil, 0, None)) is None
