"""The teacher tries a work on the pupils' own page. Nothing of it is stored."""

from contextlib import closing
from functools import partial

from aiohttp import web

from insiemi_engine.classroom.works.rehearsal import Rehearsal
from insiemi_engine.codes import new_id
from insiemi_engine.errors import Refusal
from insiemi_engine.learning.tasks import QuestionTask
from insiemi_engine.presenters import intents, places
from insiemi_engine.presenters.snapshot import Event, Moment
from insiemi_engine.storage.work_models import Work
from insiemi_server.config import KIB
from insiemi_server.templating import render
from insiemi_server.web.console.jobs.work.files import work_in
from insiemi_server.web.console.office import OFFICE
from insiemi_server.web.fields import Fields
from insiemi_server.web.guards import wants_socket
from insiemi_server.web.live import Live, Rendering
from insiemi_server.web.pupil.stay import Stay
from insiemi_server.web.pupil.views import view_of
from insiemi_text import Translator

_LARGEST_MESSAGE = 16 * KIB


class _Preview:
    """Leaving the work starts it again."""

    def __init__(self, request: web.Request, work: Work) -> None:
        self._request, self._office, self._work = request, request.config_dict[OFFICE], work
        self.live = Live(self._office.school, self, _LARGEST_MESSAGE)
        self._stay = self._new_stay()
        self._scene, self._moment = 0, Moment(None)

    @property
    def t(self) -> Translator:
        return self._stay.t

    def close(self) -> None:
        self._stay.visitor.disconnect()

    async def allowed(self) -> bool:
        return await self._office.still_admits(self._request)

    async def notices(self) -> list[str]:
        return []

    async def render(self) -> Rendering:
        if not isinstance((await self._stay.look()).place, places.WorkCover | QuestionTask):
            self.close()
            self._stay = self._new_stay()
            if not self._work.terms.kind.marked:
                await self._stay.presenter.do(intents.OpenWork(self._work.id))
            await self._stay.look()
        now = self._stay.now
        if isinstance(now.place, places.WorkCover):
            self._stay.news = Event("preview")
        if now.moment != self._moment:
            self._scene, self._moment = self._scene + 1, now.moment
        view, path = view_of(self._stay, "", None), self._request.rel_url.raw_path_qs
        facts = {"title": view.title, "theme": now.preferences.theme}
        return Rendering(view.html, path, self._scene, view.parts, facts, now.stale_in)

    async def do(self, action: str, fields: Fields, scene: int) -> None:
        if action != "hello":
            self._stay.note_use()
            await self._stay.do(action, fields, self._moment if scene == self._scene else Moment(0))

    def _new_stay(self) -> Stay:
        classroom, language = self._office.school.classroom, self._office.t.language
        works = partial(Rehearsal, classroom.lobby, self._work)
        stay = Stay(classroom, new_id(), language, may_play=False, works=works)
        stay.presenter.on_change(self.live.changed.set)
        return stay


async def serve(request: web.Request) -> web.StreamResponse:
    office, work = request.config_dict[OFFICE], work_in(request)
    if not work.slots:
        raise Refusal("work_no_questions")
    if not wants_socket(request):
        shell = render("pupil/shell.html", t=office.t, may_play=False)
        return web.Response(text=shell, content_type="text/html")
    with closing(_Preview(request, work)) as page:
        return await office.keep_live(page.live, request)
