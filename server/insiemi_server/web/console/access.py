"""Who gets in. Every route of the console is the teacher's, unless it is named here."""

import logging

from aiohttp import web

from insiemi_server.config import KIB
from insiemi_server.credentials import WRONG_PASSWORD_DELAY
from insiemi_server.sign_in_links import CONSOLE, LINK_PARAMETER
from insiemi_server.templating import render
from insiemi_server.web.console.devices import BRIEFLY, REMEMBERED, Access
from insiemi_server.web.console.office import DEVICE, OFFICE, Office
from insiemi_server.web.guards import Handler, connection_of, wants_socket

log = logging.getLogger(__name__)

SIGN_IN, PROJECTOR = f"{CONSOLE}/accesso", f"{CONSOLE}/proiettore"
_LARGEST_FORM = 4 * KIB


@web.middleware
async def only_the_signed_in(request: web.Request, handler: Handler) -> web.StreamResponse:
    office, resource = request.config_dict[OFFICE], request.match_info.route.resource
    route = resource.canonical if resource else ""
    await office.follow_language()
    if route == SIGN_IN:
        return await handler(request)
    browsing = request.method in ("GET", "HEAD") and not wants_socket(request)
    if route == CONSOLE and request.method == "GET" and LINK_PARAMETER in request.query:
        return await _follow_link(office, request)
    device = await office.device_of(request)
    if device and (device.access is Access.TEACHER or route == PROJECTOR):
        request[DEVICE] = device
        return await handler(request)
    if browsing:
        raise web.HTTPSeeOther(PROJECTOR if device else SIGN_IN)
    raise web.HTTPForbidden(text=office.t("error.signed_out"))


async def show_sign_in(request: web.Request) -> web.Response:
    """A QR code only fills the form in: a camera that previews links must not use the code up."""
    problem = "link" if "scaduto" in request.query else None
    return await _form(request.config_dict[OFFICE], problem, request.query.get("codice", "")[:20])


async def sign_in(request: web.Request) -> web.Response:
    office, address = request.config_dict[OFFICE], connection_of(request).address
    try:
        form = await request.clone(client_max_size=_LARGEST_FORM).post()
    except (ValueError, LookupError):
        raise web.HTTPBadRequest from None
    # A form may name a charset that yields half characters, which no page could hold.
    code = str(form.get("code", ""))[:40].encode(errors="ignore").decode()
    if "password" in form:
        right = await office.school.credentials.accepts_password(
            str(form["password"]), address, lambda: request.transport is None
        )
        access = Access.TEACHER if right else None
    else:
        access = office.devices.redeem(code)
    if access is None:
        wrong = "password" if "password" in form else "code"
        log.warning("event=wrong_%s address=%s", wrong, address)
        await office.school.gate.clock.sleep(WRONG_PASSWORD_DELAY)
        response = await _form(office, wrong, code, status=403)
        response.force_close()
        return response
    remembered = access is Access.PROJECTOR or "remember" in form
    return await _admit(office, request, access, REMEMBERED if remembered else BRIEFLY)


async def _follow_link(office: Office, request: web.Request) -> web.Response:
    valid = office.school.links.redeem(request.query[LINK_PARAMETER])
    device = await office.device_of(request)
    if device and device.access is Access.TEACHER:
        raise web.HTTPSeeOther(CONSOLE)
    if not valid:
        raise web.HTTPSeeOther(f"{SIGN_IN}?scaduto")
    return await _admit(office, request, Access.TEACHER, BRIEFLY)


async def _admit(
    office: Office, request: web.Request, access: Access, lasts: float
) -> web.Response:
    if earlier := await office.device_of(request):
        office.devices.sign_out(earlier.id)
    agent = request.headers.get("User-Agent", "")
    token = office.devices.admit(access, agent, await office.seal(), lasts)
    log.info("event=signed_in access=%s address=%s", access, connection_of(request).address)
    office.tell_everyone()
    place = CONSOLE if access is Access.TEACHER else PROJECTOR
    response = web.Response(status=303, headers={"Location": place})
    response.set_cookie(
        office.cookie,
        token,
        path=CONSOLE,
        httponly=True,
        samesite="Strict",
        secure=request.headers.get("Origin", "").startswith("https:") or None,
        # The server decides when it lapses. Otherwise it goes when the browser is closed.
        max_age=12 * REMEMBERED if lasts == REMEMBERED else None,
    )
    return response


async def _form(office: Office, problem: str | None, code: str, status: int = 200) -> web.Response:
    school = office.school
    page = render(
        "console/sign_in.html",
        t=office.t,
        problem=problem,
        code=code,
        has_password=bool((await school.credentials.stored()).password_hash),
        on_desktop=school.settings.on_desktop,
    )
    return web.Response(text=page, content_type="text/html", status=status)
