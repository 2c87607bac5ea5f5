"""A browser's tab that drops, stalls and repeats: the pupils' page, or the console."""

import json
import socket
from contextlib import suppress
from itertools import count

from aiohttp import WSMsgType

from benchmarks.faults.school import Dropped, expect
from tests.support.clients import PATIENCE


class Tab:
    """It reads only while it waits for something, so in between it is a slow reader."""

    def __init__(self, school):
        self.school, self._socket, self._life = school, None, 0
        self.html, self.parts, self.facts, self.scene, self.path = "", {}, {}, 0, None
        self._numbers = count(1)

    @property
    def is_open(self):
        return self._socket is not None and self._life == self.school.server.life

    async def open(self, path):
        self.drop()
        server = self.school.server
        self._life, self.html, self.parts = server.life, "", {}
        self._socket = await self.school.http.ws_connect(server.site + path, origin=server.site)

    def drop(self):
        gone, self._socket = self._socket, None
        if gone and (connection := gone.get_extra_info("socket")):
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)

    async def tap(self, action, value="", **fields):
        taken = await self._taken(await self._send(action, value, fields))
        expect(taken, f"{action} to be taken")

    async def refresh(self):
        """Whether it is taken or not, the answer comes with the page as it now is."""
        await self._taken(await self._send("close", "", {}))

    async def commit(self, action, value="", **fields):
        """An action that writes. Whether the server said that it was done."""
        mischief = self.school.misbehave()
        number = await self._send(action, value, fields)
        if mischief == "repeats":
            await self._send(action, value, fields)
        elif mischief == "stalls":
            await self.school.pause(0.3)
        elif mischief == "drops":
            await self.school.pause(0.01)
            self.drop()
            raise Dropped
        return await self._taken(number)

    async def receive(self):
        message = await self._socket.receive(PATIENCE)
        if message.type is not WSMsgType.TEXT:
            raise ConnectionResetError
        news = json.loads(message.data)
        if "scene" in news:
            self.scene, self.path = news["scene"], news["path"]
            self.parts = ({} if "html" in news else self.parts) | news["parts"]
            self.html, self.facts = news.get("html", self.html), self.facts | news["facts"]
        return news

    async def _send(self, action, value, fields):
        number = next(self._numbers)
        await self._socket.send_json(
            {"id": number, "scene": self.scene, "do": action, "with": {"value": value, **fields}}
        )
        return number

    async def _taken(self, number):
        while (news := await self.receive()).get("id") != number:
            pass
        return news["refused"] is None


class Console(Tab):
    async def connect(self):
        """Each step says which page it wants."""

    async def go(self, path):
        if not (self.is_open and self.path == f"/docente{path}"):
            await self.open(f"/docente{path}")
            await self.receive()
