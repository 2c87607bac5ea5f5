"""The page, its few files, and the door to the socket."""

import html
from collections.abc import Awaitable, Callable
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from string import Template
from urllib.parse import urlsplit

from aiohttp import web

from insiemi_server.gate import Connection
from insiemi_server.school import School
from insiemi_server.terminal.visit import Role
from insiemi_server.web.socket import serve_socket
from insiemi_text import Translator

_Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]
_OWN = Path(__file__).parent / "static"
_PAGES = {"/": Role.PLAYER, "/watch": Role.SPECTATOR, "/guarda": Role.SPECTATOR}
_HEADERS = {
    # The terminal's script writes style elements of its own.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}


def web_runner(school: School) -> web.AppRunner:
    app = web.Application(middlewares=[_admitted_only(school)])
    for path, role in _PAGES.items():
        app.router.add_get(path, partial(_page, Translator(school.language), role))
    for role in (Role.PLAYER, Role.SPECTATOR):
        app.router.add_get(f"/socket/{role}", partial(_socket, school, role))
    for name, file in _files().items():
        app.router.add_get(f"/static/{name}", partial(_file, file))
    return web.AppRunner(app, access_log=None, keepalive_timeout=5, shutdown_timeout=1)


def _files() -> dict[str, Path]:
    """The terminal is textual-serve's xterm.js bundle, served from where it is installed."""
    spec = find_spec("textual_serve")
    assert spec and spec.origin
    bundled = Path(spec.origin).parent / "static"
    return {
        "page.js": _OWN / "page.js",
        "page.css": _OWN / "page.css",
        "terminal.js": bundled / "js" / "textual.js",
        "terminal.css": bundled / "css" / "xterm.css",
        "terminal.ttf": bundled / "fonts" / "RobotoMono-VariableFont_wght.ttf",
    }


def _connection(request: web.Request) -> Connection:
    connection = request.transport.get_protocol() if request.transport else None
    if not isinstance(connection, Connection):  # It has already gone.
        raise web.HTTPBadRequest
    return connection


def _admitted_only(school: School) -> Callable[..., Awaitable[web.StreamResponse]]:
    @web.middleware
    async def check(request: web.Request, handler: _Handler) -> web.StreamResponse:
        if not _connection(request).admitted:
            raise web.HTTPServiceUnavailable(text=Translator(school.language)("ssh.full"))
        return await handler(request)

    return check


async def _page(t: Translator, role: Role, request: web.Request) -> web.Response:
    words = {name: html.escape(t(f"web.{name}")) for name in ("loading", "closed", "again")}
    page = Template((_OWN / "index.html").read_text("utf-8"))
    text = page.substitute(words, language=t.language, role=role)
    return web.Response(text=text, content_type="text/html", headers=_HEADERS)


async def _file(path: Path, request: web.Request) -> web.FileResponse:
    return web.FileResponse(path, headers=_HEADERS)


async def _socket(school: School, role: Role, request: web.Request) -> web.StreamResponse:
    """Another site's page must not be able to play here in a visitor's browser."""
    try:
        origin = urlsplit(request.headers.get("Origin", "")).netloc.lower()
    except ValueError:
        origin = ""
    allowed = request.host.lower(), urlsplit(school.directions.web_url).netloc.lower()
    if not origin or origin not in allowed:
        raise web.HTTPForbidden(text=Translator(school.language)("web.bad_origin"))
    return await serve_socket(school, _connection(request), role, request)
