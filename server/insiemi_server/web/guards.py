"""What every request must pass, and what every answer tells the browser."""

from collections.abc import Awaitable, Callable
from urllib.parse import urlsplit

from aiohttp import web
from aiohttp.typedefs import Middleware

from insiemi_server.gate import Connection
from insiemi_server.school import School
from insiemi_server.web.hosts import KnownHosts, host_name
from insiemi_text import Translator

Handler = Callable[[web.Request], Awaitable[web.StreamResponse]]

POLICY = "Content-Security-Policy"
STRICT_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; font-src 'self'; "
    "connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    POLICY: STRICT_POLICY,
    "X-Content-Type-Options": "nosniff",
    # With none at all, a browser would hide the Origin of our own forms.
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


def connection_of(request: web.Request) -> Connection:
    connection = request.transport.get_protocol() if request.transport else None
    if not isinstance(connection, Connection):  # It has already gone.
        raise web.HTTPBadRequest
    return connection


def admission(school: School) -> Middleware:
    t, hosts = Translator(school.language), KnownHosts(school.settings)

    @web.middleware
    async def check(request: web.Request, handler: Handler) -> web.StreamResponse:
        if not connection_of(request).admitted:
            raise web.HTTPServiceUnavailable(text=t("ssh.full"))
        name = host_name(request.host)
        if not await hosts.admits(name):
            shown = name.encode("ascii", "replace").decode()[:100]
            raise web.HTTPForbidden(text=t("web.bad_host", name=shown))
        # Another site's page must not be able to act here, in a visitor's browser.
        acts = request.method not in ("GET", "HEAD") or wants_socket(request)
        if acts and not _from_our_page(school, request):
            raise web.HTTPForbidden(text=t("web.bad_origin"))
        return await handler(request)

    return check


def wants_socket(request: web.Request) -> bool:
    return "websocket" in request.headers.get("Upgrade", "").lower()


async def add_headers(request: web.Request, response: web.StreamResponse) -> None:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)


def _from_our_page(school: School, request: web.Request) -> bool:
    try:
        origin = urlsplit(request.headers.get("Origin", "")).netloc.lower()
    except ValueError:
        return False
    ours = request.host.lower(), urlsplit(school.directions.web_url).netloc.lower()
    return bool(origin) and origin in ours
