"""What all the open consoles of one server share."""

import asyncio
from contextlib import suppress

from aiohttp import web

from insiemi_engine.classroom.list_draft import ListDraft
from insiemi_engine.errors import Refusal
from insiemi_engine.presenters.teacher import preferences
from insiemi_server.school import School
from insiemi_server.web.console.devices import Device, Devices, digest
from insiemi_server.web.live import Live
from insiemi_text import LANGUAGES, Translator


class Office:
    def __init__(self, school: School) -> None:
        self.school = school
        self.devices = Devices(school.settings.data_dir, school.gate.clock)
        self.drafts: dict[str, ListDraft] = {}
        self.sockets: set[Live] = set()
        # Between a new password and its device's new seal, that device would look signed out.
        self.resealing = asyncio.Lock()
        self.t = Translator(school.language)

    @property
    def cookie(self) -> str:
        """Browsers share cookies among a host's ports, and it may run two servers."""
        return f"insiemi-{digest(str(self.school.settings.data_dir.absolute()))[:8]}"

    async def seal(self) -> str:
        return digest((await self.school.credentials.stored()).password_hash)

    async def device_of(self, request: web.Request) -> Device | None:
        async with self.resealing:
            return self.devices.find(request.cookies.get(self.cookie, ""), await self.seal())

    async def still_admits(self, request: web.Request) -> bool:
        """Whether the device that made this request is signed in as it was then."""
        return await self.device_of(request) is request[DEVICE]

    async def keep_live(self, live: Live, request: web.Request) -> web.StreamResponse:
        """Serve a page's socket, which hears of every console's changes meanwhile."""
        self.sockets.add(live)
        try:
            return await live.serve(request)
        finally:
            self.sockets.discard(live)

    async def follow_language(self) -> None:
        """The teacher's choice holds for the projector and the documents too."""
        with suppress(Refusal):
            chosen = (await self.school.classroom.lobby.database.run(preferences)).language
            self.t = Translator(chosen if chosen in LANGUAGES else self.school.language)

    def tell_everyone(self) -> None:
        for socket in self.sockets:
            socket.changed.set()


OFFICE = web.AppKey("office", Office)
DEVICE = web.RequestKey("device", Device)
