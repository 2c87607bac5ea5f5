"""One open page of the console: the teacher's presenter, rendered."""

import asyncio
import re
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress

from aiohttp import web

from insiemi_engine.errors import Refusal
from insiemi_engine.presenters import intents, places
from insiemi_engine.presenters.snapshot import Snapshot
from insiemi_engine.presenters.teacher import TeacherPresenter
from insiemi_server.class_lists import read_list
from insiemi_server.templating import render
from insiemi_server.web.console.actions import CHORES, INTENTS
from insiemi_server.web.console.devices import Device
from insiemi_server.web.console.office import DEVICE, OFFICE, Office
from insiemi_server.web.console.paths import DATA, path_of
from insiemi_server.web.console.surroundings import data_page, surroundings
from insiemi_server.web.fields import Fields
from insiemi_server.web.live import Rendering
from insiemi_text import Translator
from insiemi_text.tables import notice_text

Panel = Callable[[Office, Device], Awaitable[object]]


class ConsolePage:
    """A `panel` is about the server itself, and is shown in place of the presenter's first page."""

    def __init__(self, request: web.Request, panel: Panel | None = None) -> None:
        self._request, self._panel = request, panel
        self._office, self._device = request.config_dict[OFFICE], request[DEVICE]
        school = self._office.school
        self._visitor = school.classroom.lobby.connect(self.t("console.teacher"), may_play=False)
        self.presenter = TeacherPresenter(
            school.classroom, self._visitor, school.directions, read_list, self._office.drafts
        )
        self._path, self._scene = request.rel_url.raw_path_qs, 0
        self._now = self.presenter.snapshot()
        self._notices: list[str] = []
        self._drawn: dict[str, object] = {}
        self._html = ""

    @property
    def t(self) -> Translator:
        return self._office.t

    async def walk(self, trail: Callable[[], Iterable[object]]) -> None:
        """As far as it goes, with a notice of why if that is not to its end."""
        try:
            with suppress(Refusal):  # Trouble with storage has a warning of its own.
                await self.presenter.arrive()
            for intent in trail():
                await self.presenter.do(intent)
        except Refusal as refusal:
            self._notices.append(self.t.error(refusal))
            self._path = path_of(self.presenter.snapshot().place)
        self._now = self.presenter.snapshot()

    def close(self) -> None:
        self._visitor.disconnect()

    async def allowed(self) -> bool:
        return await self._office.still_admits(self._request)

    async def render(self) -> Rendering:
        office, school = self._office, self._office.school
        if school.classroom.lobby.stopping:
            return farewell(office, self._path)
        await self.presenter.refresh()
        if school.settings.rescue:  # No other page could do anything.
            self._panel, self._path = data_page, DATA
        place = await self._panel(office, self._device) if self._panel else None
        self._follow(self.presenter.snapshot())
        values = {
            "t": self.t,
            "place": place or self._now.place,
            "around": surroundings(school),
            "path": self._path,
        }
        if values != self._drawn:
            # A long page, or a template's first use, would hold up the pupils' moves.
            self._html = await asyncio.to_thread(render, _template_of(values["place"]), **values)
            self._drawn = values
        return Rendering(self._html, self._path, self._scene)

    async def notices(self) -> list[str]:
        told, self._notices = self._notices, []
        for notice in self.presenter.snapshot().notices:
            told.append(notice_text(self.t, notice))
            await self.presenter.do(intents.ReadNotice())
        return told

    async def do(self, action: str, fields: Fields, scene: int) -> None:
        if action in CHORES:
            await CHORES[action](self._office, self._device, fields)
        elif action not in INTENTS:
            raise Refusal("bad_request")
        elif scene != self._scene:
            raise Refusal("too_late")
        else:
            await self.presenter.do(INTENTS[action](fields), self._now.moment)
            await self._office.follow_language()
        self._office.tell_everyone()

    def _follow(self, now: Snapshot) -> None:
        if now.moment != self._now.moment:
            self._scene, self._path, self._panel = self._scene + 1, path_of(now.place), None
        self._now = now


def farewell(office: Office, path: str) -> Rendering:
    html = render("console/farewell.html", t=office.t, restarting=office.school.restarting)
    return Rendering(html, path)


def _template_of(place: object) -> str:
    if isinstance(place, places.Waiting | places.Playing | places.Finished):
        return "console/table.html"
    name = re.sub(r"(?<!^)(?=[A-Z])", "_", type(place).__name__.removesuffix("Page"))
    return f"console/{name.lower()}.html"
