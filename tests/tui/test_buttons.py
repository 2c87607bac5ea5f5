import pytest

from insiemi_engine.presenters import intents
from insiemi_engine.storage.models import Preferences
from insiemi_tui.styles.look import Look
from tests.support.screens import Person


async def list_button(console):
    await console.lines()
    return console.app.screen.query_one("Button").region


async def at_a_new_list(classroom, language):
    console = await Person.teacher(classroom, look=Look(language=language))
    console.app.send(intents.Prefer(Preferences(language=language)))
    await console.click("Nuova classe" if language == "it" else "New class")
    await console.press("2", "enter")
    return console


@pytest.mark.parametrize(("first", "then"), [("it", "en"), ("en", "it")])
async def test_a_button_takes_the_width_of_its_new_label(classroom, first, then):
    fitting = await list_button(await at_a_new_list(classroom, then))
    console = await at_a_new_list(classroom, first)
    assert await list_button(console) != fitting
    console.app.send(intents.Prefer(Preferences(language=then)))
    assert await list_button(console) == fitting
