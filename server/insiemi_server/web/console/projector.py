"""The page for the whole room. It holds no Teacher, and obeys only touches on a game or a bench."""

from contextlib import suppress
from dataclasses import replace

from aiohttp import web

from insiemi_engine.errors import Refusal
from insiemi_engine.presenters.projection import newest_lesson, projection
from insiemi_engine.presenters.whiteboard.board import Board
from insiemi_engine.presenters.whiteboard.boards import Boards
from insiemi_server.templating import render
from insiemi_server.web.console.office import OFFICE, Office
from insiemi_server.web.console.page import farewell
from insiemi_server.web.fields import Fields
from insiemi_server.web.live import Rendering
from insiemi_server.web.whiteboard.viewer import Viewer
from insiemi_text import Translator

BOARDS = web.AppKey("boards", Boards)


class ProjectorPage:
    def __init__(self, request: web.Request) -> None:
        self._request, self._office = request, request.config_dict[OFFICE]
        self._class_id, self._viewer = request.query.get("classe"), Viewer(teacher=False)
        self._board: Board | None = None

    @property
    def t(self) -> Translator:
        return self._office.t

    async def allowed(self) -> bool:
        return await self._office.still_admits(self._request)

    async def render(self) -> Rendering:
        school, path = self._office.school, self._request.rel_url.raw_path_qs
        if school.classroom.lobby.stopping:
            return goodbye(self._office, path)
        boards = self._request.config_dict[BOARDS]
        with suppress(Refusal):  # It can still show how to get in.
            await boards.load()
        self._board = boards.projected(self._class_id)
        if self._board and (now := self._board.snapshot()):
            return self._viewer.render(self.t, now, path)
        return _off_the_board(self._lesson(path))

    def _lesson(self, path: str) -> Rendering:
        school = self._office.school
        lesson = newest_lesson(school.classroom, self._class_id)
        shown = projection(school.classroom, lesson, school.directions)
        return Rendering(render("console/projector.html", t=self.t, shown=shown), path)

    async def notices(self) -> list[str]:
        return []

    async def do(self, action: str, fields: Fields, scene: int) -> None:
        if not self._board:
            raise Refusal("not_here")
        await self._viewer.do(action, fields, scene, self._board.touch)
        self._office.tell_everyone()


def goodbye(office: Office, path: str) -> Rendering:
    return _off_the_board(farewell(office, path))


def _off_the_board(page: Rendering) -> Rendering:
    slots = dict.fromkeys(("bar", "covers", "said"), "")
    return replace(page, parts=slots, facts={"board": False})
