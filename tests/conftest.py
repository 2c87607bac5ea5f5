import os
import shutil
from contextlib import AsyncExitStack
from random import Random

import aiohttp
import pytest
from hypothesis import HealthCheck, settings

from insiemi_engine.classroom.classroom import Classroom
from insiemi_server.server import running_server
from tests.support.browser import chromium
from tests.support.clock import HandClock
from tests.support.console import site_of
from tests.support.games import open_lobby, server_settings
from tests.support.page_client import PageClient
from tests.support.screens import Person
from tests.support.web_client import WebClient

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def clock():
    return HandClock()


@pytest.fixture
async def lobby(tmp_path, clock):
    async with open_lobby(tmp_path, clock) as opened:
        yield opened


@pytest.fixture
async def classroom(lobby):
    room = Classroom(lobby)
    room.start()
    yield room
    await Person.close_all()


@pytest.fixture
async def serve(tmp_path, clock):
    """Starts a real server in this process, on loopback, with the clock turned by hand."""
    async with AsyncExitStack() as running:

        def start(language="en", web_port=None, **limits):
            wanted = server_settings(tmp_path, language, web_port, **limits)
            return running.enter_async_context(running_server(wanted, clock, Random(1)))

        yield start


@pytest.fixture
async def server(serve):
    return await serve()


@pytest.fixture
async def visit(server):
    """Opens the page's socket, with any tickets. With a `name`, it goes past the first screen."""
    async with aiohttp.ClientSession() as http:
        opened = []

        async def open_page(path="/", name=None, on=server, **tickets):
            opened.append(page := await PageClient.open(http, site_of(on), path, **tickets))
            assert name is None or await page.introduce(name) is None
            return page

        yield open_page
        for page in opened:
            await page.close()


@pytest.fixture
async def browser_of():
    """Makes a client with cookies of its own, for any server's console."""
    opened = []

    def open_one(server):
        opened.append(WebClient(server))
        return opened[-1]

    yield open_one
    for client in opened:
        await client.http.close()


@pytest.fixture
def program():
    """Finds a program that only a system package provides. CI installs them, and never skips."""

    def find(name):
        if path := shutil.which(name):
            return path
        return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{name} is not installed")

    return find


@pytest.fixture
async def browser(program):
    async with chromium(program("chromium")) as started:
        yield started
