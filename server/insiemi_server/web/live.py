"""A page that the server renders and keeps up to date, over one WebSocket.

In: `{"id": n, "scene": n, "do": name, "with": {field: text}}`. Out: `{"html", "scene", "path",
"language"}` whenever the page differs, `{"notice"}`, `{"id", "refused"}` for each
message in, and `{"leave": true}` when the visitor may no longer be here. static/live.js is the
other end.
"""

import asyncio
import json
from collections.abc import Mapping
from contextlib import suppress
from enum import StrEnum
from typing import NamedTuple, Protocol, TypeVar

from aiohttp import WSMsgType, web

from insiemi_engine.errors import Refusal
from insiemi_server.school import School
from insiemi_server.web.guards import connection_of
from insiemi_text import Translator
from insiemi_tui.ending import Ending

# Clocks, and much else that a page shows, tell nobody when they change.
LOOK_EVERY = 1
_Choice = TypeVar("_Choice", bound=StrEnum)


class Rendering(NamedTuple):
    """`scene` counts the places shown, so that a click meant for an earlier one is refused."""

    html: str
    path: str
    scene: int = 0


class Fields:
    """What a form sent. Whatever is missing or malformed is refused."""

    def __init__(self, sent: Mapping[str, object]) -> None:
        self._sent = sent

    def text(self, name: str, default: str | None = None) -> str:
        value = self._sent.get(name, default)
        if not isinstance(value, str):
            raise Refusal("bad_request")
        return value.encode(errors="ignore").decode()  # JSON can carry half a character.

    def number(self, name: str) -> int:
        text = self.text(name)
        if not (text.isascii() and text.isdigit() and len(text) < 10):
            raise Refusal("bad_request")
        return int(text)

    def flag(self, name: str) -> bool:
        return self.text(name, "") == "true"

    def choice(self, name: str, among: type[_Choice]) -> _Choice:
        try:
            return among(self.text(name))
        except ValueError:
            raise Refusal("bad_request") from None


class LivePage(Protocol):
    @property
    def t(self) -> Translator: ...

    async def allowed(self) -> bool:
        """Asked before each message in and out."""

    async def render(self) -> Rendering: ...

    async def notices(self) -> list[str]:
        """Each is given once."""

    async def do(self, action: str, fields: Fields, scene: int) -> None: ...


class Live:
    """One socket. Setting `changed` has the page looked at again."""

    def __init__(self, school: School, page: LivePage, largest_message: int) -> None:
        self.changed = asyncio.Event()
        self._school, self._page = school, page
        self._socket = web.WebSocketResponse(
            timeout=1,
            heartbeat=2 * school.gate.limits.keepalive_seconds,
            max_msg_size=largest_message,
            compress=False,
        )
        self._sent: Rendering | None = None
        self._sending = asyncio.Lock()
        self._ending = False

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        connection = connection_of(request)
        await self._socket.prepare(request)
        connection.attach(self)
        self._ending = self._school.classroom.lobby.stopping
        self._school.keep(asyncio.create_task(self._keep_up_to_date()))
        try:
            with suppress(ConnectionError):
                async for message in self._socket:
                    if message.type is WSMsgType.TEXT:
                        await self._answer(message.data)
        finally:
            self.end(Ending.DROPPED)
            connection.visits.discard(self)
        return self._socket

    def end(self, ending: Ending) -> None:
        self._ending = True
        self.changed.set()

    def flow_changed(self) -> None:
        """Sending waits for a slow reader, who then gets only the newest page."""

    async def _keep_up_to_date(self) -> None:
        try:
            with suppress(ConnectionError):
                while not self._socket.closed:
                    self.changed.clear()
                    last = self._ending
                    if not await self._send_news() or last:
                        break
                    timer = self._school.gate.clock.call_later(LOOK_EVERY, self.changed.set)
                    await self.changed.wait()
                    timer.cancel()
        finally:
            await self._socket.close()

    async def _send_news(self) -> bool:
        """False when the visitor has been told to leave."""
        page = self._page
        async with self._sending:
            if not await page.allowed():
                await self._socket.send_json({"leave": True})
                return False
            if (now := await page.render()) != self._sent:
                self._sent = now
                await self._socket.send_json({**now._asdict(), "language": page.t.language})
            for notice in await page.notices():
                await self._socket.send_json({"notice": notice})
        return True

    async def _answer(self, text: str) -> None:
        number: int | None = None
        refused = None
        try:
            match parse_message(text):
                case {"id": int(number), "scene": int(scene), "do": str(do), "with": dict(fields)}:
                    if not await self._page.allowed():
                        raise Refusal("signed_out")
                    await self._page.do(do, Fields(fields), scene)
                case _:
                    raise Refusal("bad_request")
        except Refusal as refusal:
            refused = self._page.t.error(refusal)
        if not await self._send_news():
            self.end(Ending.QUIT)
        await self._socket.send_json({"id": number, "refused": refused})


def parse_message(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None
