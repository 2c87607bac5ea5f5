"""The terminal in a page: a visit over a WebSocket, in the protocol of textual-serve's script.

Text messages are JSON lists. In: `["stdin", text]`, `["resize", {"width": w, "height": h}]`, and
first of all our page's `["hello", code]`. Out: the terminal's bytes, and `["code", code]`, which
the page keeps so that a reload finds the person, and their seat, again.
"""

import asyncio
from contextlib import suppress
from functools import partial

from aiohttp import WSMsgType, web

from insiemi_server.config import KIB
from insiemi_server.school import School
from insiemi_server.templating import render
from insiemi_server.terminal.visit import Role, Visit
from insiemi_server.web.guards import POLICY, connection_of
from insiemi_server.web.live import parse_message
from insiemi_text import Translator
from insiemi_tui.ending import Ending
from insiemi_tui.styles.look import Depth, Look

_LARGEST_MESSAGE = 256 * KIB
_PAGES = {
    "/terminale": Role.PLAYER,
    "/terminal": Role.PLAYER,
    "/terminale/guarda": Role.SPECTATOR,
    "/terminal/watch": Role.SPECTATOR,
}
# The terminal's script writes style elements of its own.
_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "frame-ancestors 'none'"
)


def add_terminal(router: web.UrlDispatcher, school: School) -> None:
    for path, role in _PAGES.items():
        router.add_get(path, partial(_page, Translator(school.language), role))
    for role in (Role.PLAYER, Role.SPECTATOR):
        router.add_get(f"/socket/{role}", partial(_serve_socket, school, role))


async def _page(t: Translator, role: Role, request: web.Request) -> web.Response:
    page = render("terminal.html", t=t, role=role)
    return web.Response(text=page, content_type="text/html", headers={POLICY: _POLICY})


class _SocketLink:
    congested = False

    def __init__(self, socket: web.WebSocketResponse) -> None:
        self._socket = socket
        self._unsent = bytearray()
        self._ready = asyncio.Event()
        self._ending: Ending | None = None

    @property
    def backlog(self) -> int:
        return len(self._unsent)

    def send(self, data: bytes) -> None:
        self._unsent += data
        self._ready.set()

    def close(self, ending: Ending) -> None:
        self._ending = ending
        self._ready.set()

    async def pump(self, visit: Visit) -> None:
        visitor, told, ending = visit.visitor, None, None
        with suppress(ConnectionError):
            while not ending:
                await self._ready.wait()
                self._ready.clear()
                data, ending = bytes(self._unsent), self._ending
                self._unsent.clear()
                pupil = visitor.pupil
                code = pupil.code if pupil else visitor.seat_code or visitor.guest_code or ""
                # Whoever quits may be handing the computer to someone else.
                code = "" if ending is Ending.QUIT else code
                if code != told:
                    await self._socket.send_json(["code", told := code])
                await self._socket.send_bytes(data)
            await self._socket.close()


async def _serve_socket(school: School, role: Role, request: web.Request) -> web.WebSocketResponse:
    connection = connection_of(request)
    socket = web.WebSocketResponse(
        timeout=1,
        heartbeat=2 * school.gate.limits.keepalive_seconds,
        compress=False,
        max_msg_size=_LARGEST_MESSAGE,
    )
    await socket.prepare(request)
    visit, link = None, _SocketLink(socket)
    try:
        async for message in socket:
            parsed = parse_message(message.data) if message.type is WSMsgType.TEXT else None
            if visit is None:
                size = _whole(request.query.get("width")), _whole(request.query.get("height"))
                look = Look(Depth.TRUE, language=school.language)
                visit = Visit(school, connection, link, role, look, size)
                visit.start(full_screen=True, code=_greeting_code(parsed))
                school.keep(asyncio.create_task(link.pump(visit)))
            match parsed:
                case ["stdin", str(text)]:
                    visit.feed(text.encode(errors="ignore"))
                case ["resize", {"width": int(width), "height": int(height)}]:
                    visit.resize(width, height)
    finally:
        if visit:
            visit.end(Ending.DROPPED)
    return socket


def _greeting_code(message: object) -> str:
    match message:
        case ["hello", str(code)]:
            return code[:40]
    return ""


def _whole(text: str | None) -> int:
    return int(text[:9]) if text and text.isascii() and text.isdigit() else 0
