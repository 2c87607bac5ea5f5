import os
import shutil
from contextlib import AsyncExitStack
from random import Random

import pytest
from hypothesis import HealthCheck, settings

from insiemi_engine.classroom.classroom import Classroom
from insiemi_server.server import running_server
from tests.support.browser import chromium
from tests.support.clock import HandClock
from tests.support.games import open_lobby, server_settings
from tests.support.screens import Person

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
