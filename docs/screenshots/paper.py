"""The pictures of docs/guida/carta.md: the console's tab, and pages of its PDFs."""

from io import BytesIO

from PIL import Image, ImageOps

from docs.screenshots.guide import GUIDE
from docs.screenshots.picture import write
from insiemi_engine.classroom.enrolment import ListedName
from insiemi_engine.classroom.teacher import Teacher
from insiemi_engine.learning.exercises.syllabus import Topic
from insiemi_engine.learning.programme import Programme
from tests.support.console import Console, link_to, site_of
from tests.support.paper import Printed
from tests.support.tour import FIRST_NAMES, SURNAMES

TAUGHT = Topic.MEMBERSHIP, Topic.SUBSET, Topic.UNION, Topic.INTERSECTION, Topic.PROBLEMS


def side_by_side(pages):
    framed = [ImageOps.expand(page.convert("RGB").reduce(3), 8, "#d9dde3") for page in pages]
    whole = Image.new("RGB", (sum(one.width for one in framed), framed[0].height))
    for at, one in enumerate(framed):
        whole.paste(one, (at * one.width, 0))
    return whole


async def take(server, browser):
    teacher = Teacher(server.school.classroom)
    names = [ListedName(" ".join(one)) for one in zip(SURNAMES, FIRST_NAMES, strict=True)]
    own = (await teacher.enrol("1A", names)).school_class
    await teacher.change_programme(own.id, lambda _: Programme(ticked=TAUGHT))
    console = await Console.open(browser, link_to(server), {"width": 1280, "height": 940})
    await console.page.goto(f"{site_of(server)}/docente/classe/{own.id}/carta")
    await console.fill("Titolo", "Verifica sugli insiemi")
    await console.fill("Minuti", "45")
    write(Image.open(BytesIO(await console.page.screenshot())), GUIDE / "paper.png")

    async def printed(label):
        address = site_of(server) + await console.control(label).get_attribute("href")
        return Printed(await (await console.page.request.get(address)).body())

    game, summary = await printed("Stampa tutto il gioco"), await printed("Stampa la sintesi")
    await console.fill("Numero della scheda", "4821")
    await console.click("Prepara la scheda")
    sheet, key = await printed("Stampa la scheda"), await printed("Stampa le soluzioni")
    pages = (one.picture(0, 2.7) for one in (sheet, key, summary))
    write(side_by_side(pages), GUIDE / "paper-sheet.png")
    write(side_by_side(game.picture(page, 2.7) for page in (0, 2, 6)), GUIDE / "paper-game.png")
