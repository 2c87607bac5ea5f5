"""Role, pause and staleness are checked by the presenters, whatever a front end sends."""

import pytest

from insiemi_engine.learning import steps
from insiemi_engine.presenters import console, intents
from insiemi_engine.presenters.pupil import PupilPresenter
from insiemi_engine.rules import SpecialDeck
from tests.support.answers import first_attempts
from tests.support.games import full_table, make_move, refusal, start_lesson


async def test_a_closing_question_is_not_answered_in_a_pause(classroom):
    teacher, lesson, (pupil,) = await start_lesson(classroom, 1)
    await teacher.start_quiz(lesson)
    presenter = PupilPresenter(classroom, pupil)
    await presenter.do(intents.StartQuiz())
    answer = steps.GiveAnswer(presenter.snapshot().place.asked.exercise.solution)
    await teacher.pause(lesson, True)
    assert await refusal(presenter.do(answer)) == "paused"
    assert not first_attempts(pupil)


async def test_a_step_meant_for_an_earlier_turn_is_too_late(classroom):
    people = await full_table(classroom.lobby)
    presenter = PupilPresenter(classroom, people[0])
    seen = presenter.snapshot().moment
    for one in people:
        await make_move(one)
    assert await refusal(presenter.do(steps.AskHint(), seen)) == "too_late"
    assert await refusal(presenter.do(steps.AskHint(), presenter.snapshot().moment)) is None


async def test_a_choice_meant_for_an_earlier_place_is_too_late(classroom):
    teacher, lesson, (pupil,) = await start_lesson(classroom, 1)
    presenter = PupilPresenter(classroom, pupil)
    seen = presenter.snapshot().moment
    await teacher.seat_everyone(lesson)
    assert await refusal(presenter.do(intents.Back(), seen)) == "too_late"
    assert pupil.table


@pytest.mark.parametrize("intent", [intents.QuickPlay(), intents.OpenTable(), intents.Nudge()])
async def test_a_spectator_takes_no_seat(classroom, intent):
    presenter = PupilPresenter(classroom, classroom.lobby.connect("Eva", may_play=False))
    assert await refusal(presenter.do(intent)) == "spectators_only"


async def test_a_pupil_cannot_give_the_teachers_commands(classroom):
    _, lesson, (pupil,) = await start_lesson(classroom, 1)
    assert await refusal(PupilPresenter(classroom, pupil).do(console.EndLesson())) == "not_here"
    assert lesson in classroom.lessons.values()


async def test_the_advanced_tutorial_leads_into_an_advanced_game(classroom):
    presenter = PupilPresenter(classroom, classroom.lobby.connect("Ada"))
    await presenter.do(intents.StartTutorial(SpecialDeck.ADVANCED))
    while not presenter.snapshot().offer(intents.QuickPlay):
        task = presenter.snapshot().place
        if task.feedback:
            await presenter.do(steps.GoOn())
        else:
            await presenter.do(task.advice or steps.GiveAnswer(task.turn.question.solution))
    assert presenter.snapshot().offers[0] == intents.QuickPlay(SpecialDeck.ADVANCED)


async def test_the_laboratory_is_shut_wherever_it_would_answer_a_question(classroom):
    teacher, lesson, (pupil, *_) = await start_lesson(classroom, 3)
    presenter = PupilPresenter(classroom, pupil)
    for command in (teacher.seat_everyone, teacher.start_quiz):
        await command(lesson)
        assert await refusal(presenter.do(intents.OpenLaboratory())) == "laboratory_closed"
