"""Every button, form and link of the console and the whiteboard, with junk among them."""

import re
from itertools import product
from random import Random

import pytest
from yarl import URL

from insiemi_engine.lobby import Options
from insiemi_engine.storage.work_models import WorkKind
from insiemi_server.web.console.actions import CHORES, INTENTS
from insiemi_server.web.pupil import actions, workings
from insiemi_server.web.whiteboard.actions import COMMANDS, TOUCHES
from tests.support.busy_school import ON_SCREEN, ClassAtWork, class_in_a_tournament
from tests.support.fuzzing import LENGTH, ROUNDS, logged_errors
from tests.support.tournament import play_a_turn
from tests.support.web_masher import JUNK, NOT_TEXT, Masher

CONSOLE = {*INTENTS, *CHORES}
BOARD = {*COMMANDS, *TOUCHES, "class", "open", "close"}
PUPIL = {*actions.INTENTS, *workings.CHANGES, *workings.ANSWERS, "open", "close", "back"}
# These would end the masher's own visit.
SIGNING_OUT = {"sign-out", "put-data-back"}
# These leave less to mash, and so come last.
DESTROYING = {"end-lesson", "close-work", *(one for one in INTENTS if one.startswith("delete-"))}
CLASS_TABS = "", "/alunni", "/elenco", "/argomenti", "/riepilogo", "/carta", "/torneo", "/lavori"
SHEET = "argomenti=union&livello=1&domande=1&versioni=1&numero=3&titolo=Prova&minuti=5"
# A PDF takes up to a second, so only the longer runs ask for them.
PRINTING = ROUNDS > 1


async def busy_addresses(classroom, random):
    contest = await class_in_a_tournament(classroom)
    at_work = await ClassAtWork.given(classroom, random.choice(ON_SCREEN), random)
    own, playing = at_work.own, contest.class_id
    desk = await own.seat()
    await at_work.open_on(desk.presenter)
    await desk.answer_all()
    await contest.teacher.start_lesson(own.id, Options())
    await own.visitor(2)
    on_paper = await own.give(WorkKind.PAPER_TEST, count=2)
    drafts = [await own.draft(kind, count=2) for kind in (WorkKind.TEST, WorkKind.ASSIGNMENT)]
    addresses = [
        *("", "/elenco?classe=3C", "/dati", "/rete", "/dispositivi", "/partite"),
        *(f"/classe/{one}{tab}" for one in (playing, own.id) for tab in CLASS_TABS),
        *(f"/lezione/{one}{tab}" for one in (playing, own.id) for tab in ("", "/tavoli")),
        f"/classe/{own.id}/carta/scheda?{SHEET}",
        f"/lezione/{playing}/alunni/{contest.pupils[0].person}",
        f"/classe/{own.id}/alunni/{own.pupils[0].id}",
        f"/classe/{own.id}/lavoro/alunni/{own.pupils[0].id}?n={at_work.work.id}",
        *(f"/classe/{own.id}/lavoro?n={one.id}" for one in (at_work.work, on_paper, *drafts)),
    ]
    return contest, own, [f"/docente{one}" for one in addresses]


async def follow_a_link(masher, teacher):
    """Its address if it leads to a page of the console."""
    if not (link := masher.link()) or (".pdf" in link and not PRINTING):
        return None
    answer = await teacher.request("GET", link)
    assert answer.status < 500, link
    is_console = answer.status == 200 and b"/static/console.js" in answer.body
    return link if is_console else None


@pytest.mark.parametrize("seed", range(ROUNDS))
async def test_the_console_stands_any_message_and_any_address(
    classroom, teacher, clock, caplog, seed
):
    random, lobby = Random(seed), classroom.lobby
    contest, own, addresses = await busy_addresses(classroom, random)
    spared = SIGNING_OUT | DESTROYING | {"language"}
    tabs = [Masher(teacher.http, teacher.site, random, CONSOLE, spared) for _ in range(2)]
    projector, pupil = (Masher(teacher.http, teacher.site, random) for _ in range(2))
    await projector.open("/docente/proiettore")
    await (await pupil.open("/")).page.introduce(own.pupils[1].code)
    await tabs[1].open("/docente")
    visits = random.sample(addresses * 2, 8 * LENGTH)
    for number, address in enumerate(visits):
        tab, left_open = tabs = tabs[::-1] if number else tabs
        tab.spared = SIGNING_OUT if number >= 7 * LENGTH else spared
        await tab.open(address)
        for _ in range(10):
            await (tab if random.random() < 0.85 else left_open).press()
            if random.random() < 0.15 and (link := await follow_a_link(tab, teacher)):
                await tab.open(link)
        for table in contest.tables:
            if table.running:
                await play_a_turn(table)
        await pupil.press()
        await projector.press()
        await clock.advance(random.choice([1, 1, 20]), lobby)
    assert logged_errors(caplog) == []
    assert len(tabs[0].accepted + tabs[1].accepted) >= 5


@pytest.mark.long
@pytest.mark.timeout(300)
async def test_each_field_of_each_form_stands_each_kind_of_junk(classroom, teacher, caplog):
    random, swept = Random(0), set()
    *_, addresses = await busy_addresses(classroom, random)
    tab = Masher(teacher.http, teacher.site, random)
    for address in addresses:
        await tab.open(address)
        forms = {one.action: one for one in tab.page.controls().found if one.action not in swept}
        for action in sorted(forms.keys() - SIGNING_OUT - DESTROYING):
            swept.add(action)
            # Of a row of boxes, one will do.
            names = {name.partition("-")[0]: name for name in forms[action].fields}.values()
            for name, junk in product(names, (*JUNK, *NOT_TEXT, "è" * 300_000)):
                scene = tab.page.scene
                await tab.page.send(action, forms[action].filled(random) | {name: junk}, scene)
                if tab.page.scene != scene:
                    await tab.open(address)
    assert logged_errors(caplog) == []
    assert len(swept) >= 30


@pytest.mark.long
async def test_each_action_stands_being_sent_from_each_page(classroom, teacher, caplog):
    """With the fields of every form at once, as far as they go together."""
    random, fields = Random(0), {"file": "", "about": "", "value": "", "line": "0", "table": "0"}
    *_, addresses = await busy_addresses(classroom, random)
    tab = Masher(teacher.http, teacher.site, random)
    for address in addresses:
        for control in (await tab.open(address)).page.controls().found:
            fields |= control.filled(random)
    for actions_now in (INTENTS.keys() - DESTROYING, DESTROYING):
        for address, action in product(addresses, sorted(actions_now)):
            if tab.page.path != address:
                await tab.open(address)
            await tab.page.send(action, fields, tab.page.scene)
    assert logged_errors(caplog) == []


@pytest.mark.long
@pytest.mark.timeout(300)
async def test_each_part_of_each_address_stands_each_kind_of_junk(classroom, teacher, caplog):
    random, links = Random(0), {}
    *_, addresses = await busy_addresses(classroom, random)
    tab = Masher(teacher.http, teacher.site, random)
    for address in addresses:
        for link in map(URL, (address, *(await tab.open(address)).page.controls().links)):
            links.setdefault((re.sub(r"\w*\d\w*", "", link.path), *link.query), link)
    statuses = set()
    for link in links.values():
        report = ("dal", "al", "lezione") if "/riepilogo" in link.path else ()
        for name, junk in product({*link.query, *report}, JUNK):
            spoilt = link.update_query({name: junk[:600].encode(errors="replace").decode()})
            statuses.add((await teacher.request("GET", str(spoilt))).status)
    assert logged_errors(caplog) == []
    assert {200, 400} <= statuses <= {200, 400, 404}


@pytest.mark.parametrize("seed", range(ROUNDS))
async def test_the_whiteboard_and_the_projector_stand_any_touch(
    classroom, teacher, clock, caplog, seed
):
    random, lobby = Random(seed), classroom.lobby
    contest = await class_in_a_tournament(classroom)
    board, projector = (Masher(teacher.http, teacher.site, random, BOARD) for _ in range(2))
    pupil = Masher(teacher.http, teacher.site, random, PUPIL)
    await board.open("/docente/lavagna")
    await projector.open("/docente/proiettore")
    await (await pupil.open("/")).page.introduce(
        classroom.classes[contest.class_id].pupils[-1].code
    )
    for step in range(100 * LENGTH):
        if step % 40 == 39:
            await board.page.do("leave")
        await random.choices((board, projector, pupil), (6, 3, 1))[0].press()
        if step % 100 == 50:
            await contest.teacher.pause(contest.lesson, not contest.lesson.state.paused)
        if step == 90 * LENGTH:
            await contest.teacher.end_lesson(contest.lesson)
        await clock.advance(0.5, lobby)
    assert logged_errors(caplog) == []
    assert len(board.accepted) >= 5
    assert not projector.accepted.keys() & COMMANDS.keys()


@pytest.mark.parametrize("kind", ON_SCREEN)
@pytest.mark.parametrize("seed", range(ROUNDS))
async def test_a_work_and_its_preview_stand_any_tap(classroom, teacher, clock, caplog, seed, kind):
    random, lobby = Random(seed), classroom.lobby
    at_work = await ClassAtWork.given(classroom, kind, random)
    wandering = {"open-table", "join", "watch", "quit"}
    *pupils, preview = everyone = [
        Masher(teacher.http, teacher.site, random, PUPIL, wandering) for _ in range(4)
    ]
    await preview.open(f"/docente/classe/{at_work.own.id}/lavoro/prova?n={at_work.work.id}")
    for step in range(100 * LENGTH):
        if step % 100 == 0:  # On a new device, which takes the place of the old one.
            for masher, pupil in zip(pupils, at_work.own.pupils, strict=True):
                await (await masher.open("/")).page.introduce(pupil.code)
        masher = random.choice(everyone)
        if "list_work" in masher.page.markup:
            await masher.page.do("offer", "list_work")
        await masher.press()
        if step % 20 == 19:
            await at_work.meddle(random)
        if step == 85 * LENGTH:
            await at_work.close()
        await clock.advance(2, lobby)
    assert logged_errors(caplog) == []
    assert await at_work.answers() > 0
