import html
import os
import re
from functools import partial

import pytest

from insiemi_engine.classroom.enrolment import ListedName
from insiemi_engine.classroom.teacher import Teacher
from insiemi_engine.errors import Refusal
from insiemi_engine.learning.exercises.syllabus import Topic
from insiemi_engine.learning.programme import Programme
from insiemi_paper.sheets import Sheet, sheets_pdf
from insiemi_server.web.console.printing import pdf_response
from insiemi_text import Translator
from insiemi_tui.cli import main
from tests.support.accessibility import violations
from tests.support.browser import LAPTOP, PHONE
from tests.support.console import Console, link_to, site_of
from tests.support.paper import Printed, every_form
from tests.support.web_client import WebClient

FORM = {"topic-union": "true", "domande": "3", "livello": "2", "versioni": "2"}


@pytest.fixture
async def server(serve):
    return await serve("it", web_port=0)


@pytest.fixture
async def tab(server):
    """Its address, for a class of two that has been taught the difference."""
    teacher = Teacher(server.school.classroom)
    done = await teacher.enrol("1A", [ListedName("Abete Sofia"), ListedName("Acero Luca")])
    await teacher.change_programme(
        done.school_class.id, lambda _: Programme(3, (Topic.DIFFERENCE,))
    )
    return f"/docente/classe/{done.school_class.id}/carta"


@pytest.fixture
async def teacher(server):
    client = WebClient(server)
    await client.follow_link()
    yield client
    await client.http.close()


async def printed(teacher, page, name):
    address = html.unescape(re.search(rf'href="([^"]*/{name}[^"]*)"', page.html)[1])
    answer = await teacher.request("GET", address)
    assert answer.content_type == "application/pdf"
    assert answer.headers["Content-Disposition"].startswith("inline")
    return Printed(answer.body)


async def test_a_sheets_address_prints_it_again_and_so_does_the_command(teacher, tab, tmp_path):
    page = await teacher.open(tab)
    await page.do("prepare-sheet", **FORM, titolo="<b>Più & meno")
    sheet, address = await printed(teacher, page, "scheda.pdf"), page.path
    assert "<b>Più & meno" in page.text and sheet.has("<b>Più & meno")
    assert (await printed(teacher, page, "soluzioni.pdf")).text.count("Soluzione:") == 6

    await page.do("redraw-sheet")
    assert (await printed(teacher, page, "scheda.pdf")).pages != sheet.pages
    assert (await printed(teacher, await teacher.open(address), "scheda.pdf")).pages == sheet.pages

    seed, file = re.search(r"Scheda n\. (\d+)", sheet.text)[1], tmp_path / "sheet.pdf"
    wanted = "--topics", "union", "--count", "3", "--versions", "2", "--title", "<b>Più & meno"
    assert main(["print", "sheet", *wanted, "--seed", seed, "-o", str(file)]) == 0
    assert Printed(file.read_bytes()).text == sheet.text.replace("Classe 1A", "Classe")


async def test_each_pupil_can_have_a_copy_and_topics_with_no_room_are_named(teacher, tab):
    page = await teacher.open(tab)
    await page.do("prepare-sheet", **FORM | {"domande": "1", "topic-problems": "true"}, nomi="true")
    assert "Non c'è posto per «Problemi»" in page.text
    first, second = (await printed(teacher, page, "scheda.pdf")).pages
    assert "Abete Sofia · Fila A" in first and "Acero Luca · Fila B" in second


async def test_the_summary_is_of_what_was_taught_and_the_game_comes_in_parts(teacher, tab):
    page = await teacher.open(tab)
    summary = await printed(teacher, page, "sintesi.pdf")
    assert summary.has("Differenza") and not summary.has("Unione")
    assert (await printed(teacher, page, r"sintesi.pdf\?lingua=en")).has("Sets in brief")
    assert len((await printed(teacher, page, r"gioco.pdf\?parte=numbers")).pages) == 5


async def test_a_wrong_field_is_named_in_the_form_and_in_an_address(teacher, tab):
    page = await teacher.open(tab)
    for wrong, named in [
        ({"topic-union": ""}, "almeno un argomento"),
        ({"domande": "dieci"}, "domande devono essere un numero da 1 a 30"),
        ({"versioni": "27"}, "versioni devono essere un numero da 1 a 26"),
        ({"minuti": "-5"}, "minuti devono essere un numero da 1 a 240"),
        ({"numero": "12a"}, "numero della scheda"),
        ({"titolo": "x" * 101}, "100 caratteri"),
    ]:
        assert named in await page.do("prepare-sheet", **FORM | wrong)
    answer = await teacher.request("GET", f"{tab}/scheda.pdf?argomenti=union&domande=99")
    assert (answer.status, "da 1 a 30" in answer.body.decode()) == (400, True)


async def test_after_its_process_dies_the_next_pdf_is_made():
    with pytest.raises(Refusal, match="printing_failed"):
        await pdf_response("a.pdf", partial(os._exit, 1))
    build = partial(sheets_pdf, Translator(), [Sheet("Prova", every_form()[::4])])
    assert await (await pdf_response("a.pdf", build)).body.as_bytes() == build()


@pytest.mark.parametrize(("viewport", "theme"), [(LAPTOP, "light"), (PHONE, "dark")])
async def test_the_form_keeps_what_was_typed_and_passes_axe(server, browser, tab, viewport, theme):
    console = await Console.open(browser, link_to(server), viewport, color_scheme=theme)
    page = console.page

    async def look():
        assert await violations(page) == []
        assert not await page.evaluate("document.documentElement.scrollWidth > innerWidth")

    await page.goto(site_of(server) + tab)
    await console.fill("Titolo", "Ripasso")
    await page.get_by_label("Differenza").uncheck()
    await console.click("Prepara la scheda")
    await console.shows("Scegli almeno un argomento")
    await look()
    await page.get_by_label("Unione").check()
    await console.click("Prepara la scheda")
    await console.shows("Da stampare: Ripasso")
    await console.shows("Superiori")
    await look()
    seed = await page.locator(".secret").inner_text()
    await console.click("Modifica")
    assert await page.get_by_label("Numero della scheda").input_value() == seed
    assert await page.get_by_label("Unione").is_checked()
    assert page.errors == []
