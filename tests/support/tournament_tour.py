"""A walk through a tournament's pages, as a teacher with a class of 27 would take it."""

from random import Random

from insiemi_engine.classroom.enrolment import ListedName
from insiemi_engine.classroom.teacher import Teacher
from tests.support.browser import LAPTOP
from tests.support.console import Console, link_to
from tests.support.tour import FIRST_NAMES, SURNAMES
from tests.support.tournament import Contest


async def walk(server, browser, look, viewport=LAPTOP, *, size=27, laps=2, **device):
    """`look(name, page)` is awaited at each page. One pupil comes late, and one never comes."""
    classroom, random = server.school.classroom, Random(2)
    lobby, teacher = classroom.lobby, Teacher(classroom)
    lobby.bot_pace = 600  # Bots move when the walk moves them.
    names = [
        ListedName(f"{last} {first}") for last, first in zip(SURNAMES, FIRST_NAMES, strict=True)
    ]
    own = (await teacher.enrol("1A", names[:size])).school_class
    skill = {pupil.id: random.uniform(0.3, 1) for pupil in own.pupils}
    console = await Console.open(browser, link_to(server), viewport, **device)

    async def see(name, text, where=console):
        await where.page.bring_to_front()
        await lobby.clock.advance(1, lobby)
        await where.shows(text)
        await look(name, where.page)

    async def play():
        await contest.play(laps, lambda visitor: random.random() < skill[visitor.person])
        await contest.finish_games()

    await console.page.goto(f"{console.page.url.partition('/docente')[0]}/docente/classe/{own.id}")
    await console.click("Torneo")
    await see("set-up", "Quanto contano le stelle")
    await console.page.get_by_label("Quante manche").select_option("2")
    await console.click("Crea il torneo")
    await see("created", "2 manche da giocare")
    await console.click("Inizia una lezione", "Inizia la lezione")
    contest = Contest(teacher, classroom.lessons[own.id], [])
    for number in range(size - 2):
        await contest.come_in(number)
    await see("gathering", f"in linea {size - 2} su {size}")
    projector = await console.new_tab("Proiettore")
    await console.click("Inizia la manche 1")
    await see("deal", "Non in linea")
    await console.click("Dai le carte")
    await contest.come_in(size - 2)
    await see("playing", "stanno giocando")
    await see("projector-tables", "Manche 1 di 2", projector)
    await play()
    await see("all-over", "Tutti i tavoli hanno finito")
    await console.click("Chiudi la manche 1")
    await see("between", "inizia la manche 2")
    await see("projector-leaders", "In testa", projector)
    await console.click("Inizia la manche 2", "Dai le carte")
    await play()
    await see("second-round", "Tutti i tavoli hanno finito")
    await console.click("Chiudi la manche 2")
    await see("finished", "Il torneo è finito")
    await see("projector-podium", "Il podio del torneo", projector)
    await console.click("Tutta la classifica")
    await see("standings", "in ritardo")
    return console
