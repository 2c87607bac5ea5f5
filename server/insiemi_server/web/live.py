"""A page that the server renders and keeps up to date, over one WebSocket.

In: `{"id": n, "scene": n, "do": name, "with": {field: text}}`. Out, in one message whatever there
is to tell: `"id"` and `"refused"` for a message in; `"scene"`, `"path"` and `"language"` when the
page differs, with its `"html"`, `"parts"` and `"facts"` as far as they have changed; `"notices"`;
and `"leave"` when the visitor may no longer be here. static/socket.js is the other end.
"""

import asyncio
import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf
from typing import Protocol, TypeVar

from aiohttp import WSMsgType, web

from insiemi_engine.clock import Timer
from insiemi_engine.errors import Refusal
from insiemi_server.budget import Budget
from insiemi_server.school import School
from insiemi_server.web.fields import Fields
from insiemi_server.web.guards import connection_of
from insiemi_text import Translator
from insiemi_tui.ending import Ending

# Clocks, and much else that the console shows, tell nobody when they change.
LOOK_EVERY = 1
_TOGETHER = 0.05
_Value = TypeVar("_Value")
_as_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


@dataclass(frozen=True, slots=True)
class Rendering:
    """`scene` counts the places shown, so that a click meant for an earlier one is refused.

    `parts` fill the elements with those ids, so that a small change is a small message. `facts`
    are for the page's script. In `stale_in` seconds the page is looked at again.
    """

    html: str
    path: str
    scene: int = 0
    parts: Mapping[str, str] = field(default_factory=dict)
    facts: Mapping[str, object] = field(default_factory=dict)
    stale_in: float | None = field(default=LOOK_EVERY, compare=False)


class LivePage(Protocol):
    @property
    def t(self) -> Translator: ...

    async def allowed(self) -> bool:
        """Asked before each message in and out."""

    async def render(self) -> Rendering | None:
        """None while there is nothing to show."""

    async def notices(self) -> list[str]:
        """Each is given once."""

    async def do(self, action: str, fields: Fields, scene: int) -> None: ...


class Live:
    """One socket. Setting `changed` has the page looked at again.

    Whoever sends more messages than the `budget` allows is told so, and the socket is closed.
    """

    def __init__(
        self, school: School, page: LivePage, largest_message: int, budget: Budget | None = None
    ) -> None:
        self.changed = asyncio.Event()
        self.on_ping: Callable[[], None] = lambda: None
        self._school, self._page, self._budget = school, page, budget
        self._socket = web.WebSocketResponse(
            timeout=1,
            heartbeat=2 * school.gate.limits.keepalive_seconds,
            max_msg_size=largest_message,
            compress=False,
        )
        self._sent: Rendering | None = None
        self._sending = asyncio.Lock()
        self._timer: Timer | None = None
        self._due = inf
        self._ending = False

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        connection = connection_of(request)
        await self._socket.prepare(request)
        connection.attach(self)
        self._ending = self._school.classroom.lobby.stopping
        self._school.keep(asyncio.create_task(self._keep_up_to_date()))
        clock, heard_at = self._school.gate.clock, 0.0
        try:
            with suppress(ConnectionError):
                async for message in self._socket:
                    if self._budget and not self._budget.spend():
                        await self._tell({"notices": [self._page.t("farewell.flood")]})
                        break
                    is_text = message.type is WSMsgType.TEXT
                    await self._answer(parse_message(message.data) if is_text else None)
                    # Messages that came together take turns with other people's.
                    before, heard_at = heard_at, clock.now()
                    if heard_at - before < _TOGETHER:
                        await asyncio.sleep(0)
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
        self.changed.set()
        try:
            with suppress(ConnectionError):
                while not self._socket.closed:
                    await self.changed.wait()
                    last = self._ending
                    if (last or self.changed.is_set()) and (not await self._tell({}) or last):
                        break
        finally:
            if self._timer:
                self._timer.cancel()
            await self._socket.close()

    async def _answer(self, message: object) -> None:
        number: int | None = None
        refused = None
        try:
            match message:
                case {"id": int(number), "do": "ping"}:
                    self.on_ping()
                    async with self._sending:  # After any news that is on its way.
                        return await self._socket.send_json({"id": number, "refused": None})
                case {"id": int(number), "scene": int(scene), "do": str(do), "with": dict(fields)}:
                    if not await self._page.allowed():
                        raise Refusal("signed_out")
                    await self._page.do(do, Fields(fields), scene)
                case _:
                    raise Refusal("bad_request")
        except Refusal as refusal:
            refused = self._page.t.error(refusal)
        if not await self._tell({"id": number, "refused": refused}):
            self.end(Ending.QUIT)
        return None

    async def _tell(self, answer: Mapping[str, object]) -> bool:
        """False when the visitor has been told to leave."""
        page, news = self._page, dict(answer)
        async with self._sending:
            if not self._ending:
                self.changed.clear()
            if allowed := await page.allowed():
                if now := await page.render():
                    news |= self._changes(now)
                    self._sent = now
                    if now.stale_in is not None and not self._ending:
                        self._look_again_in(now.stale_in)
                if notices := await page.notices():
                    news["notices"] = notices
            else:
                news["leave"] = True
            if news:
                await self._socket.send_json(news, dumps=_as_json)
        return allowed

    def _changes(self, now: Rendering) -> dict[str, object]:
        before = self._sent or Rendering("", "")
        if now == before:
            return {}
        # New HTML has new slots, and they are empty.
        afresh = now.html != before.html
        return {
            **({"html": now.html} if afresh else {}),
            "parts": now.parts if afresh else _changed(before.parts, now.parts),
            "facts": _changed(before.facts, now.facts),
            "scene": now.scene,
            "path": now.path,
            "language": self._page.t.language,
        }

    def _look_again_in(self, seconds: float) -> None:
        """A timer that is due about as soon is left alone: most taps would set the same one."""
        clock = self._school.gate.clock
        if clock.now() + seconds < self._due - _TOGETHER:
            if self._timer:
                self._timer.cancel()
            self._due, self._timer = clock.now() + seconds, clock.call_later(seconds, self._wake)

    def _wake(self) -> None:
        self._due = inf
        self.changed.set()


def _changed(before: Mapping[str, _Value], now: Mapping[str, _Value]) -> dict[str, _Value]:
    return {key: value for key, value in now.items() if key not in before or before[key] != value}


def parse_message(text: str) -> object:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None
