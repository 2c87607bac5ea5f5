"""The routes under /docente. A page and its socket have one address."""

from collections.abc import Callable
from contextlib import closing
from functools import partial

from aiohttp import web

from insiemi_engine.errors import Refusal
from insiemi_engine.presenters.whiteboard.boards import Boards
from insiemi_server.budget import Budget
from insiemi_server.class_lists import MAX_FILE_BYTES
from insiemi_server.config import KIB
from insiemi_server.school import School
from insiemi_server.sign_in_links import CONSOLE
from insiemi_server.templating import render
from insiemi_server.web.console import access, files, surroundings
from insiemi_server.web.console.board_page import WHITEBOARD, BoardPage
from insiemi_server.web.console.job import Parts
from insiemi_server.web.console.jobs import JOBS
from insiemi_server.web.console.office import OFFICE, Office
from insiemi_server.web.console.page import ConsolePage, Panel
from insiemi_server.web.console.paths import TRAILS
from insiemi_server.web.console.projector import BOARDS, ProjectorPage
from insiemi_server.web.guards import Handler, connection_of, wants_socket
from insiemi_server.web.live import Live, LivePage

_PANELS: dict[str, Panel] = {
    "/rete": surroundings.network_page,
    "/dispositivi": surroundings.devices_page,
    "/dati": surroundings.data_page,
}
# A class list's file comes in a message, in base64.
_LARGEST_MESSAGE = 2 * MAX_FILE_BYTES
# A line of the laboratory is the most that a board sends.
_LARGEST_TOUCH = 16 * KIB


def console_app(school: School) -> web.Application:
    app = web.Application(middlewares=[access.only_the_signed_in, _explain_refusals])
    app[OFFICE], app[BOARDS] = Office(school), Boards(school.classroom)
    router = app.router
    router.add_get(access.SIGN_IN.removeprefix(CONSOLE), access.show_sign_in)
    router.add_post(access.SIGN_IN.removeprefix(CONSOLE), access.sign_in)
    router.add_get(access.PROJECTOR.removeprefix(CONSOLE), _projector)
    router.add_get(WHITEBOARD.removeprefix(CONSOLE), _whiteboard)
    for path, trail in TRAILS.items():
        router.add_get(path, partial(_console, trail, None))
    for path, panel in _PANELS.items():
        router.add_get(path, partial(_console, TRAILS[""], panel))
    router.add_get("/classe/{id}/foglietti.html", files.slips)
    router.add_get("/classe/{id}/riepilogo.html", files.report)
    router.add_get("/classe/{id}/riepilogo.csv", files.spreadsheet)
    for job in JOBS:
        for path, handler in job.handlers.items():
            router.add_get(path, handler)
    router.add_get("/copia", files.save_backup)
    router.add_post("/copia", files.restore_backup)
    return app


@web.middleware
async def _explain_refusals(request: web.Request, handler: Handler) -> web.StreamResponse:
    t = request.config_dict[OFFICE].t
    try:
        return await handler(request)
    except Refusal as refusal:
        status, text = 400, t.error(refusal)
    except web.HTTPNotFound:
        status, text = 404, t("page.missing")
    if request.method == "POST":
        return web.Response(status=status, text=text)
    page = render("console/refused.html", t=t, text=text)
    return web.Response(status=status, text=page, content_type="text/html")


async def _console(
    trail: Callable[[Parts], list[object]], panel: Panel | None, request: web.Request
) -> web.StreamResponse:
    office = request.config_dict[OFFICE]
    with closing(ConsolePage(request, panel)) as page:
        await page.walk(partial(trail, {**request.query, **request.match_info}))
        if not wants_socket(request):
            return await _whole_page(page, "live.html")
        connection_of(request).trust()
        live = Live(office.school, page, _LARGEST_MESSAGE)
        page.presenter.on_change(live.changed.set)
        return await office.keep_live(live, request)


async def _projector(request: web.Request) -> web.StreamResponse:
    return await _for_the_room(ProjectorPage(request), request)


async def _whiteboard(request: web.Request) -> web.StreamResponse:
    await request.config_dict[OFFICE].school.classroom.sync()
    await request.config_dict[BOARDS].load()
    return await _for_the_room(BoardPage(request), request)


async def _for_the_room(page: LivePage, request: web.Request) -> web.StreamResponse:
    if not wants_socket(request):
        return await _whole_page(page, "whiteboard/shell.html")
    office = request.config_dict[OFFICE]
    taps = Budget(office.school.gate.limits.keys, office.school.gate.clock.now)
    return await office.keep_live(Live(office.school, page, _LARGEST_TOUCH, taps), request)


async def _whole_page(page: LivePage, template: str) -> web.Response:
    text = render(template, t=page.t, shown=await page.render())
    return web.Response(text=text, content_type="text/html")
