import pytest


@pytest.fixture
async def server(serve):
    return await serve(web_port=0)


@pytest.fixture
def classroom(server):
    return server.school.classroom


@pytest.fixture
def lobby(classroom):
    return classroom.lobby
