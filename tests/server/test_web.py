import asyncio
import re

import aiohttp
import pytest

from insiemi_server.config import Limits
from tests.support.clients import SEAT_CODE, Display, LineClient


@pytest.fixture
async def http():
    async with aiohttp.ClientSession() as session:
        yield session


@pytest.fixture
async def site(serve):
    server = await serve(web_port=0, connections=5)
    return server, f"http://127.0.0.1:{server.web_port}"


async def screen(socket, pattern):
    display, raw = Display(250, 80), b""
    async with asyncio.timeout(20):
        while not (found := re.search(pattern, display.show(raw))):
            message = await socket.receive()
            raw += message.data if message.type is aiohttp.WSMsgType.BINARY else b""
    return found


async def opened(http, url, role="play", code=""):
    socket = await http.ws_connect(f"{url}/socket/{role}?width=99999&height=x", origin=url)
    await socket.send_json(["hello", code])
    return socket


async def test_there_is_no_page_unless_asked_for(server):
    assert server.web_port is None


@pytest.mark.parametrize(
    "origin", [None, "null", "http://example.invalid", "http://127.0.0.1:1", "//["]
)
async def test_another_origin_is_refused(http, site, origin):
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await http.ws_connect(f"{site[1]}/socket/play", origin=origin)


@pytest.mark.parametrize("path", ["socket/teacher", "static/..%2fsite.py", "static/"])
async def test_nothing_else_is_served(http, site, path):
    async with http.get(f"{site[1]}/{path}", headers={"Origin": site[1]}) as response:
        assert response.status == 404


@pytest.mark.parametrize(
    ("typed", "status", "reached"),
    [
        ("/Guarda", 200, "/guarda"),
        ("/tavolo/2086/", 200, "/tavolo/2086"),
        ("/2086", 200, "/2086"),
        ("/Terminale/", 200, "/terminale"),
        ("/giuoco", 404, "/giuoco"),
        ("//Giuoco/", 404, "//Giuoco/"),
    ],
)
async def test_a_mistyped_address_is_forgiven_or_shows_the_way(http, site, typed, status, reached):
    async with http.get(site[1] + typed) as response:
        assert (response.status, response.url.path) == (status, reached)
        assert ("Go to the game" in await response.text()) == (status == 404)


async def test_bad_messages_are_ignored_and_a_code_takes_the_seat(http, site):
    server, url = site
    _, code = await (await LineClient.open(server.port)).seated("new 3")
    socket = await opened(http, url, code=code)
    for bad in (
        "{",
        "[" * 50_000,
        '["stdin", 1]',
        '["resize", {"width": 1e9}]',
        '["stdin", "\\ud800"]',
    ):
        await socket.send_str(bad)
    await socket.send_bytes(b"x")
    await socket.send_json(["stdin", "\x1b[A\x1b[A\x1b[A\r"])
    assert (await screen(socket, f"Your code is ({SEAT_CODE})"))[1] == code


async def test_a_spectators_page_cannot_use_a_code(http, site):
    server, url = site
    player = await LineClient.open(server.port)
    _, code = await player.seated("new 3")
    await screen(await opened(http, url, "watch", code), "Watch a game")
    assert await player.ask("table", "Type bots")


async def test_the_same_limits_hold(http, site, clock):
    server, url = site
    flooder, _ = await opened(http, url), await opened(http, url)
    reader, writer = await asyncio.open_connection("127.0.0.1", server.web_port)
    async with http.get(url) as response:
        assert (response.status, "full" in await response.text()) == (503, True)
    for _ in range(11):
        await flooder.send_json(["stdin", "x" * 200_000])
    await screen(flooder, "too much data")
    await clock.advance(Limits().login_seconds, server.school.classroom.lobby)
    assert await reader.read() == b""
    writer.close()


async def test_a_script_is_compressed_and_not_sent_again_until_it_changes(http, site):
    address = f"{site[1]}/static/pupil.js"
    async with http.get(address) as first:
        assert (first.headers["Content-Encoding"], "import" in await first.text()) == ("gzip", True)
    for tag, status in ((first.headers["ETag"], 304), ('"older"', 200)):
        async with http.get(address, headers={"If-None-Match": tag}) as again:
            assert again.status == status
