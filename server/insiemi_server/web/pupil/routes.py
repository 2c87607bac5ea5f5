"""The addresses of the page. A page and its socket have one address."""

import re
from functools import partial

from aiohttp import web
from aiohttp.typedefs import Middleware

from insiemi_server.school import School
from insiemi_server.templating import render
from insiemi_server.web.guards import Handler, wants_socket
from insiemi_server.web.pupil.door import Door
from insiemi_server.web.pupil.page import PupilPage
from insiemi_text import Translator

_TABLE = "{table:[0-9]{1,7}}"
_PLAYING = "/", f"/tavolo/{_TABLE}", f"/table/{_TABLE}", "/{table:[0-9]{4}}"
_WATCHING = "/guarda", "/watch", f"/guarda/{_TABLE}", f"/watch/{_TABLE}"


def add_pupil_pages(router: web.UrlDispatcher, school: School) -> None:
    for paths, may_play in ((_PLAYING, True), (_WATCHING, False)):
        door = Door(school, may_play=may_play)
        shell = render("pupil/shell.html", t=Translator(school.language), may_play=may_play)
        for path in paths:
            router.add_get(path, partial(_page, door, shell))


async def _page(door: Door, shell: str, request: web.Request) -> web.StreamResponse:
    if wants_socket(request):
        return await PupilPage(door, request.match_info.get("table")).serve(request)
    return web.Response(text=shell, content_type="text/html")


def mistyped_addresses(school: School) -> Middleware:
    """A capital or a last slash is forgiven, and any other slip gets a way to the first screen."""
    missing = render("pupil/missing.html", t=Translator(school.language))

    @web.middleware
    async def forgive(request: web.Request, handler: Handler) -> web.StreamResponse:
        try:
            return await handler(request)
        except web.HTTPNotFound:
            meant = request.path.lower().rstrip("/")
            if meant != request.path and re.fullmatch(r"(/[a-z0-9]+)+", meant):
                raise web.HTTPFound(meant) from None
            return web.Response(status=404, text=missing, content_type="text/html")

    return forgive
