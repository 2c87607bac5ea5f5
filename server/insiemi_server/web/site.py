"""The site: the pupils' page, the console, and their files."""

from functools import partial
from importlib.util import find_spec
from pathlib import Path

from aiohttp import web

from insiemi_server.school import School
from insiemi_server.sign_in_links import CONSOLE
from insiemi_server.templating import STATIC, render
from insiemi_server.terminal.visit import Role
from insiemi_server.web.console.routes import console_app
from insiemi_server.web.guards import POLICY, add_headers, admission, connection_of
from insiemi_server.web.socket import serve_socket
from insiemi_text import Translator

_PAGES = {"/": Role.PLAYER, "/watch": Role.SPECTATOR, "/guarda": Role.SPECTATOR}
# The terminal's script writes style elements of its own.
_TERMINAL_POLICY = (
    "default-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "frame-ancestors 'none'"
)
# Windows takes these from its registry, where other programs may have changed them.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".ttf": "font/ttf"}


def web_runner(school: School) -> web.AppRunner:
    app = web.Application(middlewares=[admission(school)])
    app.on_response_prepare.append(add_headers)
    for path, role in _PAGES.items():
        app.router.add_get(path, partial(_terminal_page, Translator(school.language), role))
    for role in (Role.PLAYER, Role.SPECTATOR):
        app.router.add_get(f"/socket/{role}", partial(_terminal_socket, school, role))
    for name, file in _files().items():
        app.router.add_get(f"/static/{name}", partial(_file, file))
    for alias in ("/teacher", "/teacher/", f"{CONSOLE}/"):
        app.router.add_get(alias, _to_console)
    app.add_subapp(CONSOLE, console_app(school))
    return web.AppRunner(app, access_log=None, keepalive_timeout=5, shutdown_timeout=1)


def _files() -> dict[str, Path]:
    """The terminal is textual-serve's xterm.js bundle, served from where it is installed."""
    spec = find_spec("textual_serve")
    assert spec and spec.origin
    bundled = Path(spec.origin).parent / "static"
    return {
        **{file.name: file for file in STATIC.iterdir() if file.suffix in _TYPES},
        "terminal.js": bundled / "js" / "textual.js",
        "terminal.css": bundled / "css" / "xterm.css",
        "terminal.ttf": bundled / "fonts" / "RobotoMono-VariableFont_wght.ttf",
    }


async def _terminal_page(t: Translator, role: Role, request: web.Request) -> web.Response:
    page = render("terminal.html", t=t, role=role)
    return web.Response(text=page, content_type="text/html", headers={POLICY: _TERMINAL_POLICY})


async def _terminal_socket(school: School, role: Role, request: web.Request) -> web.StreamResponse:
    return await serve_socket(school, connection_of(request), role, request)


async def _file(path: Path, request: web.Request) -> web.FileResponse:
    """The browser asks each time whether it has changed, so an upgrade is seen at once."""
    headers = {"Content-Type": _TYPES[path.suffix], "Cache-Control": "no-cache"}
    return web.FileResponse(path, headers=headers)


async def _to_console(request: web.Request) -> web.Response:
    raise web.HTTPFound(request.rel_url.with_path(CONSOLE, keep_query=True))
