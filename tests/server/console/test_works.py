"""Assignments and tests through the console's socket and files."""

import re

import pytest

from insiemi_engine.learning.own_questions import own_choice
from insiemi_engine.storage.work_models import WorkKind
from insiemi_server.web.console.jobs.work.forms import INTENTS
from tests.support.answers import wrong_answer
from tests.support.page_client import PageClient
from tests.support.web_client import words
from tests.support.works import Class

MARKUP = '<img src=x onerror="1">{0}'


@pytest.fixture
async def own(classroom):
    return await Class.of(classroom, 2, names=["=1+1 Rossi", "Bianchi Ada"])


def address(work, more=""):
    return f"/docente/classe/{work.class_id}/lavoro{more}?n={work.id}"


async def stored(own):
    return await own.classroom.lobby.database.run(lambda db: list(db.iterdump()))


async def with_a_secret(own, kind):
    work = await own.draft(kind, title=MARKUP, count=0)
    await own.setter.add_own(work.id, own_choice(MARKUP, [MARKUP, "no"], 0, "Segreto"))
    return work


async def test_no_page_has_a_solution_until_the_test_is_closed(own, teacher):
    work = await with_a_secret(own, WorkKind.TEST)
    await own.setter.give(work.id, {one.id for one in own.pupils})
    pages = [await PageClient.open(teacher.http, teacher.site) for _ in own.pupils]
    for page, pupil, choice in zip(pages, own.pupils, "12", strict=True):
        await page.introduce(pupil.code)
        await page.tap(("offer", "begin_work:False"), ("choice", choice))
        await page.tap(("open", "hand_in"), ("offer", "hand_in:0"))
        assert "Segreto" not in "".join(page.heard)
    right, wrong = (re.sub(r'<button class="who".*?</button>', "", one.markup) for one in pages)
    assert right == wrong

    await (await teacher.open(address(work))).do("close-work")
    await pages[0].text()
    await pages[0].tap(("offer", "see_mark"), ("offer", "go_to_question:1"))
    assert "Segreto" in await pages[0].text()
    assert (MARKUP in words(pages[0].markup), "<img src=x" in pages[0].markup) == (True, False)


async def test_what_anyone_typed_stays_text(own, teacher):
    work = await with_a_secret(own, WorkKind.TEST)
    draft = await teacher.open(address(work))
    await own.setter.give(work.id, {one.id for one in own.pupils})
    await (await own.seat()).answer_all(wrong_answer)
    others = f"/docente/classe/{own.id}/lavori", address(work, f"/alunni/{own.pupils[0].id}")
    for page in (draft, *[await teacher.open(one) for one in (address(work), *others)]):
        assert (MARKUP in words(page.html), "<img src=x" in page.html) == (True, False)
    await own.overseer(work).close()
    sheet = await teacher.request("GET", address(work, "/risultati.csv"))
    assert sheet.body.decode("utf-8-sig").splitlines() == [
        "Alunno;Voto;Punti;Su;Stato;Domanda 1",
        "'=1+1 Rossi;4;0;1;consegnata;0",
        "Bianchi Ada;;;;assente;",
    ]


async def test_a_preview_shows_the_marking_and_stores_nothing(own, teacher):
    work, visitors = await with_a_secret(own, WorkKind.TEST), len(own.classroom.lobby.visitors)
    before = await stored(own)
    page = await PageClient.open(teacher.http, teacher.site, address(work, "/prova"))
    await page.tap(("offer", "begin_work:False"), ("choice", "1"), ("open", "hand_in"))
    await page.tap(("offer", "hand_in:0"), ("offer", "see_mark"))
    assert "Voto 10" in await page.text()
    await page.tap(("leave",), ("offer", "begin_work:False"))
    assert await page.do("introduce", text=own.pupils[0].code, offered="") is not None
    assert (await stored(own), own.classroom.works.in_test) == (before, {})
    assert len(own.classroom.lobby.visitors) == visitors + 1
    await page.close()


async def test_every_paper_prints_and_one_that_cannot_says_why(own, teacher):
    work = await own.draft(WorkKind.PAPER_TEST, count=2)
    early = await teacher.request("GET", address(work, "/corrette.pdf"))
    assert (early.status, "nessuna verifica con i punti" in early.body.decode()) == (400, True)
    printed = [await teacher.request("GET", address(work, "/fogli.pdf"))]
    await own.setter.give(work.id, {one.id for one in own.pupils})
    await own.overseer(work).award(own.pupils[0].id, 0, 1)
    for name in ("fogli", "soluzioni", "corrette"):
        path = address(work, f"/{name}.pdf") + f"&alunno={own.pupils[0].id}"
        printed.append(await teacher.request("GET", path))
    assert [one.body[:5] for one in printed] == [b"%PDF-"] * 4
    elsewhere = address(work, "/fogli.pdf").replace(own.id, "other")
    assert (await teacher.request("GET", elsewhere)).status == 400


@pytest.mark.parametrize("given", [False, True])
async def test_nonsense_in_any_form_is_refused_and_changes_nothing(own, teacher, given):
    work = await (own.give() if given else own.draft())
    page, before = await teacher.open(address(work)), await stored(own)
    names = "title kind level count minutes floor pass_percent steps sets expression position"
    names += " points pupil mark text why right extra_time language"
    for junk in ("", "9" * 400, "\ud83d"):
        for action in INTENTS.keys() - {"close-work", "delete-work"}:
            assert await page.do(action, **dict.fromkeys(names.split(), junk)), (action, junk)
    assert await stored(own) == before


async def test_every_page_tells_of_a_test_that_is_still_open(own, teacher):
    work = await own.give(title="Verifica di marzo")
    assert "Verifica aperta: Verifica di marzo" in (await teacher.open()).text
    await own.overseer(work).close()
    assert "Verifica aperta" not in (await teacher.open()).text
