"""The door of a lesson with no list, from each console to each of the pupils' front ends."""

import pytest

from insiemi_engine.classroom.teacher import Teacher
from insiemi_engine.lobby import Options
from tests.support.page_client import left
from tests.support.screens import Person

SHUT_OUT = "Il docente ha chiuso l'entrata"
JOIN = "offer", "join_lesson"


@pytest.fixture
async def lesson(classroom):
    yield await Teacher(classroom).start_lesson(None, Options())
    await Person.close_all()


async def test_on_the_pages(teacher, classroom, lesson, visit):
    console = await teacher.open(f"/docente/lezione/{lesson.state.class_id}")
    await (ada := await visit(name="Ada")).tap(JOIN)
    assert await console.do("door", closed="true") is None
    assert "Entrata chiusa" in console.text
    assert "L'entrata è chiusa" in (await teacher.open("/docente/proiettore")).text
    bruno = await visit(name="Bruno")
    assert SHUT_OUT in await bruno.do(*JOIN)

    await left(ada, *classroom.connected(lesson.state.class_id).values())
    await classroom.lobby.clock.advance(5, classroom.lobby)
    assert not classroom.lobby.pupils
    assert "Ada" not in (await teacher.open(console.path)).text
    ada = await visit(device=ada.facts["device"])
    assert "Sei Ada?" in await ada.text()
    await ada.tap(("its-me", ""))
    assert "Ada" in (await teacher.open(console.path)).text

    assert await console.do("door", closed="false") is None
    assert "Entrata chiusa" not in console.text
    await bruno.tap(JOIN)


async def test_a_removal_says_that_it_has_closed_the_door(teacher, classroom, lesson, visit):
    await (await visit(name="Ada")).tap(JOIN)
    (pupil,) = classroom.lobby.pupils
    console = await teacher.open(f"/docente/lezione/{lesson.state.class_id}/alunni/{pupil}")
    assert await console.do("remove") is None
    assert "Ora l'entrata è chiusa" in console.notices[0]
    assert "Riapri l'entrata" in console.text


async def test_in_the_terminal(classroom, lesson):
    console, pupil = await Person.teacher(classroom), Person.pupil(classroom)
    assert "Entrata chiusa" in await console.press("enter", "e")
    assert SHUT_OUT in await pupil.press("enter", "enter")
    assert "Entrata chiusa" not in await console.press("e")
    await pupil.press("enter")
    assert pupil.visitor.in_lesson
    assert (await console.press("t")).endswith("? aiuto")  # The key bar still has room for all.
