"""Most of these fail when an upgrade of Textual moves an internal that textual_host.py uses."""

import ast
import gc
import re
from pathlib import Path

import pytest
import textual
from textual.geometry import Size

import insiemi_server
import insiemi_tui
from insiemi_tui import textual_host
from insiemi_tui.app import InsiemiApp
from insiemi_tui.screens.welcome import WelcomeScreen
from tests.support.screens import Person

TEXTUAL = "".join(path.read_text() for path in Path(textual.__file__).parent.rglob("*.py"))
HOST = Path(textual_host.__file__)
OURS = {
    *("_arranged", "_breakpoint_classes", "_bystanders", "_composed"),
    *("_deliver", "_deliver_key", "_drawing_of", "_free_removed_widgets"),
    *("_handlers", "_host_screen", "_inputs", "_is_idle"),
    *("_matched", "_mounted", "_named_handlers", "_outline"),
    *("_paint", "_parsed", "_plan", "_planned_for"),
    *("_rest", "_resting", "_ring", "_screens_in_sight"),
    *("_serve", "_serving", "_settle", "_settling"),
    *("_stale", "_take_size", "_theme_variables", "_waiters"),
    *("_work",),
}


def private_names(path):
    nodes = ast.walk(ast.parse(path.read_text()))
    names = {getattr(node, "attr", None) or getattr(node, "name", None) for node in nodes}
    return {name for name in names if name and re.match("_[a-z]", name)}


def test_every_internal_that_we_use_is_still_there():
    used = private_names(HOST) - OURS
    assert len(used) > 30
    assert [name for name in used if not re.search(rf"(def |\.){name}\b", TEXTUAL)] == []


def test_no_other_file_reaches_into_another_objects_internals():
    sources = [
        path
        for package in (insiemi_tui, insiemi_server)
        for path in Path(package.__file__).parent.rglob("*.py")
        if path != HOST and re.search(r"from textual(?!.geometry)", path.read_text())
    ]
    reaching = r"(?<!self)(?<!cls)\._(?!replace|asdict|_)\w+|textual\._"
    assert {path.name for path in sources if re.search(reaching, path.read_text())} == set()


@pytest.mark.parametrize("turns", range(0, 40, 2))
async def test_a_resize_at_any_moment_of_the_start_loses_no_frame(classroom, turns):
    person = Person.pupil(classroom)
    for _ in range(turns):
        await classroom.lobby.clock.sleep(0)
    person.app.resize(Size(100, 30))
    assert "Come ti chiami" in await person.words()
    assert "Come ti chiami" in person.sent.rpartition("\x1b[2J")[2]


async def test_screens_and_apps_that_have_gone_leave_nothing_behind(classroom):
    def alive(kind):
        gc.collect()
        return sum(type(one) is kind and bool(vars(one)) for one in gc.get_objects())

    before = alive(WelcomeScreen), alive(InsiemiApp)
    person = Person.pupil(classroom)
    await person.press("enter")
    assert alive(WelcomeScreen) <= before[0]
    await person.close()
    person.visitor.disconnect()
    del person
    await classroom.lobby.clock.sleep(0)
    assert alive(InsiemiApp) <= before[1]
