"""The page for the whole room. It holds no Teacher, and does nothing that it is sent."""

from aiohttp import web

from insiemi_engine.errors import Refusal
from insiemi_engine.presenters.projection import newest_lesson, projection
from insiemi_server.templating import render
from insiemi_server.web.console.office import DEVICE, OFFICE
from insiemi_server.web.console.page import farewell
from insiemi_server.web.fields import Fields
from insiemi_server.web.live import Rendering
from insiemi_text import Translator


class ProjectorPage:
    def __init__(self, request: web.Request) -> None:
        self._request, self._office = request, request.config_dict[OFFICE]

    @property
    def t(self) -> Translator:
        return self._office.t

    async def allowed(self) -> bool:
        return await self._office.device_of(self._request) is self._request[DEVICE]

    async def render(self) -> Rendering:
        school, path = self._office.school, self._request.rel_url.raw_path_qs
        if school.classroom.lobby.stopping:
            return farewell(self._office, path)
        lesson = newest_lesson(school.classroom, self._request.query.get("classe"))
        shown = projection(school.classroom, lesson, school.directions)
        return Rendering(render("console/projector.html", t=self.t, shown=shown), path)

    async def notices(self) -> list[str]:
        return []

    async def do(self, action: str, fields: Fields, scene: int) -> None:
        raise Refusal("not_here")
