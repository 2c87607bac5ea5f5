from contextlib import AsyncExitStack

import pytest

from tests.contract.faces import InLines, OnPage, OnScreen
from tests.support.browser import chromium
from tests.support.console import site_of


@pytest.fixture
async def server(serve):
    return await serve("it", web_port=0)


@pytest.fixture
def classroom(server):
    return server.school.classroom


@pytest.fixture
def lobby(classroom):
    return classroom.lobby


@pytest.fixture(params=[OnScreen, InLines, OnPage])
async def arrive(request, server, classroom, program):
    """Opens the front end under test for a visitor, or for a newcomer."""
    opened = []

    async def open_face(visitor=None):
        visitor = visitor or classroom.lobby.connect("Volpe")
        if request.param is OnPage:
            opened.append(OnPage(classroom, visitor, browser, site_of(server)))
            await opened[-1].open()
        else:
            opened.append(request.param(classroom, visitor))
        return opened[-1]

    async with AsyncExitStack() as running:
        if request.param is OnPage:
            browser = await running.enter_async_context(chromium(program("chromium")))
        yield open_face
        for face in opened:
            if face.visitor in classroom.lobby.visitors:
                await face.close()
