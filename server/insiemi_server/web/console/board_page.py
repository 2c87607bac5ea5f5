"""The teacher's page of the whiteboard: what the projector shows, with the commands."""

from urllib.parse import urlencode

from aiohttp import web

from insiemi_engine.classroom.teacher import Teacher
from insiemi_engine.presenters.whiteboard.boards import Boards
from insiemi_engine.presenters.whiteboard.teacher import TeacherAtBoard
from insiemi_server.sign_in_links import CONSOLE
from insiemi_server.web.console.office import OFFICE
from insiemi_server.web.console.projector import BOARDS, goodbye
from insiemi_server.web.fields import Fields
from insiemi_server.web.guards import wants_socket
from insiemi_server.web.live import Rendering
from insiemi_server.web.whiteboard.viewer import Viewer
from insiemi_text import Translator

WHITEBOARD = f"{CONSOLE}/lavagna"


class BoardPage:
    """For the class in its address: none if that is empty, and the likeliest if left out."""

    def __init__(self, request: web.Request) -> None:
        self._request, self._office = request, request.config_dict[OFFICE]
        self._boards: Boards = request.config_dict[BOARDS]
        self._teacher, self._viewer = Teacher(self._office.school.classroom), Viewer(teacher=True)
        class_id = request.query.get("classe")
        board = self._boards.likeliest() if class_id is None else self._boards.of(class_id)
        # Opening it brings it back to the projector, but a forgotten tab that reconnects does not.
        if request.method == "GET" and not wants_socket(request):
            board.note_use()
        self._presenter = TeacherAtBoard(self._teacher, board)

    @property
    def t(self) -> Translator:
        return self._office.t

    async def allowed(self) -> bool:
        return await self._office.still_admits(self._request)

    async def render(self) -> Rendering:
        path = f"{WHITEBOARD}?{urlencode({'classe': self._presenter.board.class_id})}"
        if self._teacher.lobby.stopping:
            return goodbye(self._office, path)
        return self._viewer.render(self.t, self._presenter.snapshot(), path)

    async def notices(self) -> list[str]:
        return []

    async def do(self, action: str, fields: Fields, scene: int) -> None:
        if action == "class":
            self._presenter = TeacherAtBoard(self._teacher, self._boards.of(fields.text("value")))
        else:
            await self._viewer.do(action, fields, scene, self._presenter.do)
        self._office.tell_everyone()
