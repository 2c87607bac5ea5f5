"""The site: the pupils' page, the terminal in a page, the console, and their files."""

from aiohttp import web

from insiemi_server.school import School
from insiemi_server.sign_in_links import CONSOLE
from insiemi_server.web.assets import add_assets
from insiemi_server.web.console.routes import console_app
from insiemi_server.web.guards import add_headers, admission
from insiemi_server.web.pupil.routes import add_pupil_pages, mistyped_addresses
from insiemi_server.web.terminal import add_terminal


def web_runner(school: School) -> web.AppRunner:
    app = web.Application(middlewares=[admission(school), mistyped_addresses(school)])
    app.on_response_prepare.append(add_headers)
    add_pupil_pages(app.router, school)
    add_terminal(app.router, school)
    add_assets(app.router)
    for alias in ("/teacher", "/teacher/", f"{CONSOLE}/"):
        app.router.add_get(alias, _to_console)
    app.add_subapp(CONSOLE, console_app(school))
    return web.AppRunner(app, access_log=None, keepalive_timeout=5, shutdown_timeout=1)


async def _to_console(request: web.Request) -> web.Response:
    raise web.HTTPFound(request.rel_url.with_path(CONSOLE, keep_query=True))
