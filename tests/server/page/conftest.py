import aiohttp
import pytest

from tests.support.console import site_of
from tests.support.page_client import PageClient


@pytest.fixture
async def server(serve):
    return await serve(web_port=0)


@pytest.fixture
def classroom(server):
    return server.school.classroom


@pytest.fixture
def lobby(classroom):
    return classroom.lobby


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
