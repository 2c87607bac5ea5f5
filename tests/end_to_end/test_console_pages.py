import pytest

from tests.support.accessibility import Audit, on_a_phone_and_a_laptop
from tests.support.console import Console, link_to, site_of
from tests.support.games import start_lesson
from tests.support.tour import Tour, laptop

DROP = """text => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "1A.csv"));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""


@pytest.fixture
async def server(tmp_path):
    async with laptop(tmp_path) as running:
        yield running


@pytest.fixture
async def console(server, browser):
    return await Console.open(browser, link_to(server))


@pytest.mark.timeout(300)
@on_a_phone_and_a_laptop
async def test_every_page_passes_axe_and_fits_the_screen(server, browser, viewport, themes):
    audit = Audit(themes)
    tour = Tour(server, browser, audit.look, viewport)
    await tour.walk()
    page = tour.console.page
    assert audit.faults == page.errors == []
    assert len(audit.seen) > 35
    assert [url for url in page.requested if not url.startswith(site_of(server))] == []


async def test_a_dropped_list_outlasts_a_reload_and_back_goes_back(server, console):
    page = console.page
    await console.name_first_class("1 A/è?")
    await page.evaluate(DROP, "Cognome;Nome\nAbete;Sofia\nAcero;Luca\n")
    await console.fill("Alunno 2", "Acero Leonardo")
    await page.keyboard.press("Tab")
    await console.shows("Leonardo A.")
    await page.reload()
    await console.fill("Alunno 1", "Abete Sara")
    await console.fill("Manca qualcuno", "Olmo Pia")  # And «Aggiungi» is forgotten.
    await console.control("Salva 2 alunni").dblclick()
    await console.shows("Classe 1 A/è?: 3 alunni")
    pupils = server.school.classroom.lobby.pupils.values()
    assert [pupil.name for pupil in pupils] == ["Abete Sara", "Acero Leonardo", "Olmo Pia"]
    await console.start_lesson()
    await page.go_back()
    await console.shows("Le tue classi")
    await page.go_forward()
    await console.shows("Distribuisci i foglietti")


async def test_news_leaves_a_half_typed_message_alone_and_a_double_click_is_one(server, console):
    classroom, page = server.school.classroom, console.page
    _, lesson, (first, _) = await start_lesson(classroom, 2)
    await page.reload()
    await console.click("Vai alla lezione", "Messaggio")
    await page.keyboard.type("Guardate")
    first.disconnect()
    await classroom.lobby.clock.advance(1, classroom.lobby)
    await console.shows("in linea 1 su 2")
    await page.keyboard.type(" qui\n")
    await console.shows("Il messaggio è sugli schermi")
    assert [message.text for message in lesson.messages] == ["Guardate qui"]
    await console.control("Pausa").dblclick(delay=60)
    await console.shows("Gli schermi sono coperti")
    await console.click("Messaggio", "Annulla")
    assert lesson.state.paused


async def test_a_whiteboard_is_paired_turns_its_pages_and_is_signed_out(server, console, browser):
    await start_lesson(server.school.classroom, 4)
    await console.click("Dispositivi", "Collega come proiettore")
    board = await Console.open(browser, f"{site_of(server)}/docente")
    await board.fill("Codice di collegamento", await console.page.locator(".secret").inner_text())
    await board.click("Collega")
    await board.shows("in linea 4 su 4")
    await console.click("Vai alla lezione", "Forma i tavoli", "Dai le carte")
    await board.shows("I tavoli")
    await board.page.keyboard.press("ArrowRight")
    await board.shows("Come si entra")
    await console.click("Dispositivi", "Scollega")
    await board.shows("Codice di collegamento")
    assert board.page.errors == []
