import pytest

from tests.support.web_client import WebClient


@pytest.fixture
async def server(serve):
    return await serve("it", web_port=0)


@pytest.fixture
def classroom(server):
    return server.school.classroom


@pytest.fixture
async def new_browser(server):
    made = []

    def make(of=server):
        made.append(WebClient(of))
        return made[-1]

    yield make
    for client in made:
        await client.http.close()


@pytest.fixture
async def teacher(new_browser):
    client = new_browser()
    await client.follow_link()
    return client
