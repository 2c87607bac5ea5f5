from random import Random

import pytest

from insiemi_engine.classroom.table_plans import Grouping, draw_up, table_sizes
from insiemi_engine.presenters import console
from tests.support.games import RIGHT, WRONG, answer, refusal, start_lesson
from tests.support.screens import teacher_presenter


def ranks(grouping, count, seed=0):
    plan = draw_up(grouping, {str(rank): -rank for rank in range(count)}, Random(seed))
    return [[int(pupil) for pupil in table] for table in plan]


def together(classroom, lesson):
    tables = classroom.tables_of(lesson)
    return {frozenset(filter(None, (seat.person for seat in t.state.seats))) for t in tables}


def test_27_make_six_tables_of_4_and_one_of_3():
    assert table_sizes(27) == [4] * 6 + [3]


@pytest.mark.parametrize("grouping", Grouping)
def test_everyone_is_seated_once_at_even_tables(grouping):
    for count in range(42):
        tables = ranks(grouping, count)
        assert sorted(rank for table in tables for rank in table) == list(range(count))
        assert sorted(map(len, tables)) == sorted(table_sizes(count))


def test_level_tables_hold_neighbours_and_mixed_ones_a_pupil_of_each_quarter():
    assert sorted(map(sorted, ranks(Grouping.LEVEL, 8))) == [[0, 1, 2, 3], [4, 5, 6, 7]]
    assert sorted(map(sorted, ranks(Grouping.MIXED, 8))) == [[0, 3, 4, 7], [1, 2, 5, 6]]


def test_the_order_of_tables_and_seats_shows_no_ranking():
    assert {ranks(Grouping.LEVEL, 8, seed)[0][0] for seed in range(60)} == set(range(8))


async def test_results_decide_who_sits_together_and_hinted_answers_do_not(classroom):
    teacher, lesson, pupils = await start_lesson(classroom, 6)
    strong, weak = pupils[::2], pupils[1::2]
    for one, other in zip(strong, weak, strict=True):
        await answer(one, RIGHT, RIGHT, WRONG)
        await answer(other, WRONG)
        await answer(other, *[RIGHT] * 9, hinted=True)
    await teacher.seat_everyone(lesson, Grouping.LEVEL)
    halves = {frozenset(one.person for one in half) for half in (strong, weak)}
    assert together(classroom, lesson) == halves


async def test_a_plan_made_by_hand_outlasts_its_page_and_is_dealt_as_shown(classroom):
    _, lesson, pupils = await start_lesson(classroom, 9, present=8)

    async def opened():
        presenter = await teacher_presenter(classroom)
        await presenter.do(console.OpenLesson(lesson.state.class_id))
        await presenter.do(console.ArrangeTables())
        return presenter

    def shown():
        return [[one.pupil.id for one in table] for table in desk.snapshot().place.tables]

    desk = await opened()
    (a, b, c, d), (e, f, g, h) = shown()
    for intent in (*map(console.PickPupil, (a, e, b)), console.PutAtTable(2), console.PickPupil(c)):
        await desk.do(intent)
    assert await refusal(desk.do(console.PutAtTable(1))) == "table_plan_full"
    late = classroom.lobby.connect("x")
    await classroom.enter_code(late, classroom.classes[lesson.state.class_id].pupils[8].code)
    next(one for one in pupils if one.person == h).disconnect()
    desk = await opened()
    assert shown() == [[e, c, d], [a, f, g, h], [b, late.person]]
    await desk.do(console.SeatAsPlanned())
    expected = [e, c, d], [a, f, g], [b, late.person]
    assert together(classroom, lesson) == set(map(frozenset, expected))
    assert isinstance(desk.snapshot().place, console.LessonPage)
