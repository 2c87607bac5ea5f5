import asyncio
import re
import socket
import threading
from dataclasses import replace

import aiohttp
import pytest

from insiemi_server import backups, credentials
from insiemi_server.server import running_server
from insiemi_server.sign_in_links import LINK_SECONDS, new_link
from insiemi_server.web.console.actions import CHORES, INTENTS
from insiemi_server.web.console.devices import BRIEFLY, PAIRING_SECONDS
from insiemi_server.web.console.routes import console_app
from tests.support.clients import PATIENCE
from tests.support.console import link_to
from tests.support.games import SWAPPED, answer, server_settings, start_lesson
from tests.support.process import PASSWORD
from tests.support.web_client import RULES
from tests.support.works import closed_test

PUBLIC, PROJECTOR = "/docente/accesso", "/docente/proiettore"


@pytest.fixture
async def lesson(classroom):
    teacher, lesson, pupils = await start_lesson(classroom, 4, 3)
    await teacher.seat_everyone(lesson)
    for pupil in pupils[:2]:
        await answer(pupil, SWAPPED)
    await closed_test(classroom, lesson.state.class_id)
    return lesson


def every_route(server, lesson):
    """From the router itself, so that a route added later is tried too."""
    classroom = server.school.classroom
    parts = {
        "id": lesson.state.class_id,
        "pupil": classroom.classes[lesson.state.class_id].pupils[-1].id,
        "code": classroom.tables_of(lesson)[0].state.code,
    }
    routes = console_app(server.school).router.routes()
    found = {(one.method, f"/docente{one.resource.canonical}".format(**parts)) for one in routes}
    (work,) = classroom.works.works
    return sorted(
        (method, f"{path}?n={work}" if "/lavoro" in path else path)
        for method, path in found
        if path != PUBLIC
    )


def every_message(lesson, pupil):
    """Each action, with fields that would do for any of them."""
    fields = RULES | {"class_id": "", "name": "X", "text": "X", "grouping": "mixed", "line": "0"}
    fields |= {"access": "teacher", "password": PASSWORD, "again": PASSWORD, "language": "en"}
    return [(action, fields | {"pupil": pupil.id}) for action in (*INTENTS, *CHORES)]


async def stored(server):
    return await server.school.classroom.lobby.database.run(lambda db: list(db.iterdump()))


@pytest.mark.parametrize("who", ["nobody", "forger", "projector", "signed out"])
async def test_no_route_or_socket_works_without_the_teachers_credentials(
    server, lesson, teacher, new_browser, who
):
    client = new_browser()
    if who == "forger":
        (cookie,) = teacher.http.cookie_jar
        client.http.cookie_jar.update_cookies({cookie.key: cookie.value[::-1]})
    elif who == "projector":
        await teacher.pair(client, "projector")
    elif who == "signed out":
        await teacher.pair(client, "teacher")
        await (await client.open()).do("sign-out")
    backup, before = await backups.save(server.school), await stored(server)
    routes = [
        one for one in every_route(server, lesson) if (who, one[1]) != ("projector", PROJECTOR)
    ]
    assert len(routes) > 40
    for method, path in routes:
        response = await client.request(method, path, data=backup if method == "POST" else None)
        assert response.status == (403 if method == "POST" else 303), path
        assert response.headers.get("Location", PUBLIC) in (PUBLIC, PROJECTOR)
        assert b"Nome" not in response.body
        if method == "GET":
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await client.open(path)
    assert await stored(server) == before


async def test_every_one_of_those_routes_works_for_the_teacher(server, lesson, teacher):
    pages = [path for method, path in every_route(server, lesson) if method == "GET"]
    responses = [await teacher.request("GET", path) for path in pages]
    assert [response.status for response in responses] == [200] * len(pages)
    for response in responses:
        policy = response.headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'none'")
        assert "unsafe" not in policy
        assert response.headers["Cache-Control"] == "no-store"


async def test_a_projector_can_do_nothing_and_sees_nothing_private(
    server, classroom, lesson, teacher, new_browser
):
    projector, pupils = new_browser(), list(classroom.lobby.pupils.values())
    await teacher.pair(projector, "projector")
    page, before = await projector.open(PROJECTOR), await stored(server)
    for action, fields in every_message(lesson, pupils[0]):
        assert await page.do(action, **fields) == "Qui non si può fare.", action
    assert await stored(server) == before
    assert pupils[0].short_name in page.text
    private = [part for one in pupils for part in (one.code, one.id, one.name.split()[0])]
    assert [part for part in private if part in page.html] == []
    mistake = page.html.partition('id="slide-mistake-1"')[2]
    assert ("Qualcuno ha risposto" in mistake, "Nome" in mistake) == (True, False)


async def test_an_open_socket_obeys_nothing_once_its_device_is_signed_out(
    server, classroom, lesson, teacher
):
    messages = every_message(lesson, next(iter(classroom.lobby.pupils.values())))
    path = f"/docente/lezione/{lesson.state.class_id}"
    pages = [await teacher.open(path) for _ in messages]
    # As from the command line: no socket is told, so each message arrives on an open one.
    await classroom.lobby.database.run(credentials.set_password, "another password")
    before = await stored(server)
    for page, (action, fields) in zip(pages, messages, strict=True):
        assert "non ha accesso" in await page.do(action, **fields), action
        assert page.told_to_leave
    assert (await stored(server), len(lesson.messages)) == (before, 0)


async def test_a_device_is_signed_out_from_another_at_once(teacher, new_browser):
    phone = new_browser()
    await teacher.pair(phone, "teacher")
    theirs, ours = await phone.open(), await teacher.open("/docente/dispositivi")
    await ours.do("sign-out", device=re.search(r'"device": "(\w+)"', ours.html)[1])
    assert await theirs.receive() == {"leave": True}
    assert (await phone.signed_in(), await teacher.signed_in()) == (False, True)


async def test_the_link_works_once_and_briefly_and_cannot_be_made_up(server, new_browser, clock):
    used, late = link_to(server), link_to(server)
    first = new_browser()
    cookie = (await first.follow_link(used)).headers["Set-Cookie"]
    assert all(part in cookie for part in ("HttpOnly", "SameSite=Strict", "Path=/docente"))
    assert await first.signed_in()
    other = new_browser()
    made_up = new_link(other.site, "a guess", clock.date())
    for link in (used, made_up, f"{other.site}/docente?accesso=è.", late.replace("=1", "=2")):
        assert (await other.follow_link(link)).headers["Location"] == f"{PUBLIC}?scaduto"
    clock.seconds += LINK_SECONDS + 1
    await other.follow_link(late)
    assert not await other.signed_in()


async def test_a_pairing_code_works_once_and_briefly_and_guesses_are_slowed(
    teacher, new_browser, clock
):
    page, phone, other = await teacher.open("/docente/dispositivi"), new_browser(), new_browser()
    await page.do("pair", access="teacher")
    code = page.pairing_code
    await phone.request("GET", f"{PUBLIC}?codice={code}")
    assert not await phone.signed_in()
    await phone.sign_in(code=code.lower().replace("-", " "))
    assert await phone.signed_in()
    await page.do("pair", access="teacher")
    clock.seconds += PAIRING_SECONDS
    for guess in (code, page.pairing_code, "", "è"):
        assert (await other.sign_in(code=guess)).status == 403
    assert clock.slept == [credentials.WRONG_PASSWORD_DELAY] * 4


async def test_the_password_is_slowed_as_over_ssh(classroom, new_browser, clock):
    client = new_browser()
    assert (await client.sign_in(password="")).status == 403
    await classroom.lobby.database.run(credentials.set_password, PASSWORD)
    assert "sbagliata" in (await client.sign_in(password=PASSWORD.upper())).body.decode()
    assert clock.slept == [credentials.WRONG_PASSWORD_DELAY] * 2
    await client.sign_in(password=PASSWORD)
    assert await client.signed_in()
    await classroom.lobby.database.run(credentials.clear)
    assert not await client.signed_in()


async def test_a_new_password_signs_out_every_device_but_the_one_that_chose_it(
    teacher, new_browser
):
    phone, page = new_browser(), await teacher.open("/docente/dispositivi")
    await teacher.pair(phone, "teacher")
    assert "8" in await page.do("password", password="corta", again="corta")
    assert await page.do("password", password=PASSWORD, again=PASSWORD) is None
    assert (await teacher.signed_in(), await phone.signed_in()) == (True, False)
    await phone.sign_in(password=PASSWORD)
    assert await phone.signed_in()


async def test_guesses_whose_senders_hung_up_cost_no_hash(
    server, classroom, new_browser, monkeypatch
):
    await classroom.lobby.database.run(credentials.set_password, PASSWORD)
    hashed, release = [], threading.Event()

    def held_up(password, *cost, real=credentials._hashed):
        hashed.append(password)
        release.wait(PATIENCE)
        return real(password, *cost)

    monkeypatch.setattr(credentials, "_hashed", held_up)
    guess = (
        f"POST {PUBLIC} HTTP/1.1\r\nHost: aula\r\nOrigin: http://aula\r\nContent-Length: 18\r\n"
        "Content-Type: application/x-www-form-urlencoded\r\n\r\npassword=sbagliata"
    )
    client = new_browser()
    for _ in range(10):
        reader, writer = await asyncio.open_connection("127.0.0.1", server.web_port)
        writer.write(guess.encode())
        await client.signed_in()  # By its answer, the guess has been read.
        writer.write_eof()
        await reader.read()
        writer.close()
    release.set()
    await client.sign_in(password=PASSWORD)
    assert hashed in ([PASSWORD], ["sbagliata", PASSWORD])


@pytest.mark.parametrize(
    ("charset", "body", "status"),
    [("unicode_escape", b"code=\\ud800", 403), ("utf-8", b"password=" + b"x" * 5000, 413)],
)
async def test_a_form_that_no_browser_would_send_is_refused(new_browser, charset, body, status):
    headers = {"Content-Type": f"application/x-www-form-urlencoded; charset={charset}"}
    response = await new_browser().request("POST", PUBLIC, data=body, headers=headers)
    assert response.status == status


async def test_removing_the_password_brings_back_no_device_that_it_signed_out(
    classroom, teacher, new_browser
):
    phone, page = new_browser(), await teacher.open("/docente/dispositivi")
    await teacher.pair(phone, "teacher")
    await page.do("password", password=PASSWORD, again=PASSWORD)
    await classroom.lobby.database.run(credentials.clear)
    assert not await phone.signed_in()


async def test_a_device_outlasts_a_restart_and_lapses_when_left_unused(
    tmp_path, clock, new_browser
):
    settings = server_settings(tmp_path / "other", web_port=0)
    async with running_server(settings, clock) as server:
        laptop, phone = new_browser(server), new_browser(server)
        await laptop.follow_link()
        page = await laptop.open("/docente/dispositivi")
        await page.do("pair", access="teacher")
        await phone.sign_in(code=page.pairing_code, remember="on")
        await page.socket.close()
    kept = settings.data_dir / "devices.json"
    assert kept.stat().st_mode & 0o777 == 0o600
    assert next(iter(phone.http.cookie_jar)).value not in kept.read_text()
    async with running_server(replace(settings, web_port=server.web_port), clock):
        assert await laptop.signed_in()
        clock.seconds += BRIEFLY
        assert (await laptop.signed_in(), await phone.signed_in()) == (False, True)


@pytest.mark.parametrize("origin", ["", "null", "http://example.invalid", "http://127.0.0.1:1"])
async def test_another_sites_page_cannot_use_the_teachers_cookie(server, teacher, origin):
    backup = await backups.save(server.school)
    for path in ("/docente/copia", PUBLIC):
        response = await teacher.request("POST", path, data=backup, headers={"Origin": origin})
        assert (response.status, b"solo dalle pagine" in response.body) == (403, True)
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await teacher.http.ws_connect(f"{teacher.site}/docente", origin=origin or None)


async def test_only_known_names_are_answered_and_any_other_is_told_the_flag(tmp_path, new_browser):
    settings = replace(
        server_settings(tmp_path / "other", web_port=0),
        allowed_hosts=("Lab.Example",),
        announce_web="https://insiemi.example",
    )
    own = socket.gethostname().partition(".")[0]
    known = "192.0.2.7:80", "[::1]:8080", "aula3", f"{own}.local", "lab.example.", "insiemi.example"
    strange = (
        "rebound.example",
        "127.0.0.1.rebound.example",
        "aula3@rebound.example",
        "x.lab.example",
    )
    async with running_server(settings) as server:
        client = new_browser(server)
        for host in known:
            assert (await client.request("GET", "/", headers={"Host": host})).status == 200, host
        for host in strange:
            headers = {"Host": host, "Origin": f"http://{host}"}
            for path in ("/", PUBLIC, "/static/page.js"):
                response = await client.request("GET", path, headers=headers)
                assert (response.status, b"--allow-host" in response.body) == (403, True)
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await client.http.ws_connect(f"{client.site}/socket/play", headers=headers)


async def test_a_server_that_is_always_on_cannot_be_stopped_from_the_console(server, teacher):
    page = await teacher.open()
    assert "Spegni" not in page.text
    assert await page.do("stop")
    assert not server.school.closing.is_set()


async def test_the_english_address_leads_to_the_console(server, new_browser):
    client = new_browser()
    response = await client.follow_link(link_to(server).replace("/docente", "/teacher"))
    await client.request("GET", response.headers["Location"])
    assert await client.signed_in()
