"""Nobody keeps a table waiting past the stated limits."""

import pytest

from insiemi_engine.lobby import Phase, limits, playing
from insiemi_engine.presenters import intents
from insiemi_engine.presenters.pupil import PupilPresenter
from tests.support.games import finish_game, full_table, make_move, refusal, start_lesson


@pytest.fixture(params=["free play", "lesson"])
async def seated(request, classroom):
    """Three people in the order of their seats, and the code of the first."""
    if request.param == "lesson":
        teacher, lesson, people = await start_lesson(classroom, 3, learn=False)
        await teacher.seat_everyone(lesson)
        people.sort(key=lambda one: one.seat)
        return people, people[0].pupil.code
    people = await full_table(classroom.lobby, learn=False)
    return people, people[0].seat_code


async def look_in(classroom, code):
    await classroom.enter_code(back := classroom.lobby.connect("x"), code)
    back.disconnect()


async def test_absences_in_one_turn_add_up_to_a_stand_in(classroom, clock, seated):
    (mover, other, _), code = seated
    mover.disconnect()
    await clock.advance(44, classroom.lobby)
    await look_in(classroom, code)
    await clock.advance(15, classroom.lobby)
    assert other.view().game.turns == 0
    await clock.advance(2, classroom.lobby)
    assert other.view().game.turns == 1


async def test_absences_in_an_earlier_turn_are_forgotten(classroom, clock, seated):
    (mover, second, third), code = seated
    mover.disconnect()
    await clock.advance(44, classroom.lobby)
    await classroom.enter_code(back := classroom.lobby.connect("x"), code)
    for one in (back, second, third):
        await make_move(one)
    back.disconnect()
    await clock.advance(44, classroom.lobby)
    assert second.view().game.turns == 3


@pytest.mark.parametrize("pressing_keys", [False, True])
async def test_leaving_does_not_put_off_a_nudge(classroom, clock, seated, pressing_keys):
    (mover, other, _), _ = seated
    limit = limits.LONGEST_TURN if pressing_keys else limits.IDLE_TURN
    for _ in range(limit // 30 - 1):
        await clock.advance(30, classroom.lobby)
        if pressing_keys:
            mover.touch()
    mover.disconnect()
    await clock.advance(29, classroom.lobby)
    assert await refusal(playing.nudge(other)) == "not_idle"
    await clock.advance(1, classroom.lobby)
    assert PupilPresenter(classroom, other).snapshot().offer(intents.Nudge)
    await playing.nudge(other)
    assert other.view().game.turns == 1


async def test_coming_and_going_does_not_put_off_a_rematch(classroom, clock, seated):
    people, code = seated
    await finish_game(people)
    await playing.ask_rematch(people[1])
    people[0].disconnect()
    await clock.advance(44, classroom.lobby)
    await look_in(classroom, code)
    await clock.advance(limits.REMATCH_WAIT - 44, classroom.lobby)
    assert people[1].view().phase is Phase.PLAYING
