"""Exercises and the laboratory in Chromium: by finger, by keyboard, and through a reload."""

import pytest

from insiemi_engine.learning.exercises import figures, ways
from tests.support.answers import first_attempts, wrong_answer
from tests.support.console import site_of
from tests.support.pupil import Finger, Keyboard
from tests.support.questions import question_with

QUESTIONS = (
    question_with(ways.Choose),
    question_with(ways.Pick, figures.Venn),
    question_with(ways.Count),
    question_with(ways.Shade, sets=3),
    question_with(ways.Place, sets=2),
    question_with(ways.Fill, sets=2),
)


@pytest.fixture
async def server(serve):
    return await serve("it", web_port=0)


@pytest.mark.parametrize("hands", [Finger, Keyboard])
async def test_every_way_is_answered(server, browser, hands):
    pupil = await hands.open(browser, site_of(server))
    await pupil.type("Ada")
    await pupil.press("Allenati")
    for asked in QUESTIONS:
        await pupil.practise(asked)
        await pupil.answer(asked.exercise, asked.exercise.solution)
        await pupil.press("Avanti", "Esci da qui")
    (ada,) = server.school.classroom.lobby.visitors
    assert [one.earned for one in first_attempts(ada)] == [True] * len(QUESTIONS)
    assert pupil.page.errors == []


async def test_what_was_made_on_a_diagram_outlasts_a_miss_and_a_reload(server, browser):
    pupil = await Finger.open(browser, site_of(server))
    await pupil.type("Ada")
    await pupil.press("Allenati")
    for asked in QUESTIONS[3:]:
        exercise = asked.exercise
        await pupil.practise(asked)
        await pupil.answer(exercise, wrong_answer(exercise))
        await pupil.press("Riprova")
        await pupil.reload()
        await pupil.press("Conferma")
        assert "Vediamo perché" in await pupil.text()
        await pupil.press("Riprova", "Esci da qui")
    (ada,) = server.school.classroom.lobby.visitors
    assert len(first_attempts(ada)) == 3


async def test_an_expression_is_tapped_mended_and_kept_through_a_reload(server, browser):
    pupil = await Finger.open(browser, site_of(server))
    line = pupil.page.locator("#line")
    await pupil.type("Ada")
    await pupil.press("Laboratorio", "insieme A", "unione", "Cancella", "intersezione", "Calcola")
    assert await pupil.page.locator(".fault").is_visible()
    await pupil.press("insieme B")
    await pupil.reload()
    assert await line.input_value() == "A ∩ B"
    await pupil.press("Calcola")
    assert "{3; 4}" in await pupil.text()
    await pupil.press("B uguale", "punto e virgola", "1")
    assert await line.input_value() == "B = {3; 4; 5; 6; 1}"
    await pupil.press("Calcola", "Calcola")
    assert "{1; 3; 4}" in await pupil.page.locator("#working").inner_text()
    assert pupil.page.errors == []
