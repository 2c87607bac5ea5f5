from contextlib import asynccontextmanager
from dataclasses import replace

import pytest

from insiemi_server.server import running_server
from tests.support.games import server_settings


@pytest.fixture
async def server(serve):
    return await serve("it", web_port=0)


@pytest.fixture
def classroom(server):
    return server.school.classroom


@pytest.fixture
def new_browser(server, browser_of):
    return lambda of=server: browser_of(of)


@pytest.fixture
def run_in(clock, browser_of):
    """Each use is one run of a server with its data in `folder`, and the teacher signed in."""

    @asynccontextmanager
    async def one_run(folder, **changes):
        wanted = replace(server_settings(folder, "it", 0), **changes)
        async with running_server(wanted, clock) as server:
            client = browser_of(server)
            await client.follow_link()
            client.classroom = server.school.classroom
            client.copy = server.school.copier.copy_if_changed
            yield client

    return one_run


@pytest.fixture
async def teacher(new_browser):
    client = new_browser()
    await client.follow_link()
    return client
