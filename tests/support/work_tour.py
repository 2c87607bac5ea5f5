"""A walk through a teacher's week in a browser: an assignment, a test, and a test on paper."""

from random import Random

from insiemi_engine.classroom.teacher import Teacher
from insiemi_engine.learning import steps
from insiemi_engine.learning.exercises.syllabus import Topic
from insiemi_engine.learning.programme import Programme
from insiemi_engine.presenters import intents
from tests.support.answers import wrong_answer
from tests.support.browser import LAPTOP
from tests.support.console import Console, link_to, site_of
from tests.support.pupil import TABLET_ON_ITS_SIDE, Finger
from tests.support.tour import FIRST_NAMES, SURNAMES
from tests.support.works import Class

TAUGHT = Topic.MEMBERSHIP, Topic.SUBSET, Topic.UNION, Topic.INTERSECTION, Topic.DIFFERENCE


class WorkTour:
    """`look` is given each page's name and the page. The first pupil is on a tablet."""

    def __init__(self, server, browser, look, viewport=LAPTOP, tablet=TABLET_ON_ITS_SIDE, **more):
        self._server, self._browser, self._look = server, browser, look
        self._viewport, self._tablet, self._more = viewport, tablet, more
        self._classroom, self._random = server.school.classroom, Random(3)

    async def walk(self, size=8):
        names = [f"{last} {first}" for last, first in zip(SURNAMES, FIRST_NAMES, strict=True)]
        self.own = own = await Class.of(self._classroom, size, names=names[:size])
        await Teacher(self._classroom).change_programme(own.id, lambda _: Programme(2, TAUGHT))
        browser, server = self._browser, self._server
        self.teacher = await Console.open(browser, link_to(server), self._viewport, **self._more)
        self.pupil = await Finger.open(browser, site_of(server), self._tablet, **self._more)
        self._others = [await own.seat(place) for place in range(1, size - 1)]
        await self._adjust()
        await self._assignment()
        await self._test()
        await self._on_paper()

    async def _see(self, name):
        await self.teacher.settled()
        await self._look(name, self.teacher.page)

    async def _pupil_sees(self, name):
        await self.pupil.settled()
        await self._look(f"pupil-{name}", self.pupil.page)

    async def _pass(self, seconds):
        await self._classroom.lobby.clock.advance(seconds, self._classroom.lobby)

    async def _go(self, path):
        await self.teacher.page.goto(f"{site_of(self._server)}/docente/classe/{self.own.id}{path}")

    @property
    def _newest(self):
        return self._classroom.works.of_class(self.own.id)[0]

    async def _questions(self):
        return [one.asked.exercise for one in (await self.own.result(self._newest)).items]

    def _mostly_right(self, skill):
        return lambda one: one.solution if self._random.random() < skill else wrong_answer(one)

    async def _adjust(self):
        teacher = self.teacher
        await self._go(f"/alunni/{self.own.pupils[0].id}")
        await teacher.click("Vedi e cambia")
        await teacher.page.get_by_label("Tempo nelle verifiche").select_option("30")
        for granted in ("Meno domande", "Scheda delle", "Testo più grande", "Lettura ad alta"):
            await teacher.page.get_by_label(granted).check()
        await self._see("adjustments")
        await teacher.click("Salva")

    async def _assignment(self):
        teacher, pupil = self.teacher, self.pupil
        await self._go("/lavori")
        await teacher.click("Nuovo compito")
        await teacher.fill("Quante domande", "4")
        await self._see("new-assignment")
        await teacher.click("Avanti", "Insiemi ed espressione")
        await teacher.fill("Gli insiemi", "A = {rosa; viola; giglio}\nB = {viola; iris}")
        await teacher.fill("Che cosa devono", "A ")
        await teacher.click("∩")
        await teacher.page.keyboard.type(" C")
        await teacher.click("Aggiungi")
        await teacher.shows("Non conosco")
        await self._see("own-expression")
        await teacher.fill("Che cosa devono", "A meno B")
        await teacher.click("Aggiungi", "Scelta multipla")
        await teacher.fill("La domanda", "Quale di questi è un <b>insieme</b>?")
        await teacher.fill("Risposta 1", "I film belli")
        await teacher.fill("Risposta 2", "I mesi di 30 giorni")
        await teacher.page.get_by_label("La numero 2").check()
        await self._see("own-choice")
        await teacher.click("Aggiungi")
        await self._see("draft")
        preview = await teacher.new_tab("Prova come alunno")
        await preview.shows("Anteprima")
        await preview.click("Inizia")
        await preview.shows("Domanda 1 di 6")
        await self._look("preview", preview.page)
        await preview.page.close()
        await teacher.click("Assegna")
        await self._see("give")
        await teacher.click("Assegna")

        await pupil.type(self.own.pupils[0].code)
        await self._pupil_sees("home")
        await pupil.press("Compito sugli insiemi")
        await self._pupil_sees("assignment")
        await pupil.press("Inizia", "Definizioni")
        await self._pupil_sees("definitions")
        await pupil.press("OK")
        await self._pupil_sees("assignment-question")
        for exercise in await self._questions():
            await pupil.answer(exercise, exercise.solution)
            await pupil.press("Avanti")
        await self._pupil_sees("assignment-done")
        await pupil.press("Torna al menu")
        for at, desk in enumerate(self._others[:-1]):
            await desk.do(intents.OpenWork(self._newest.id))
            await desk.answer_all(self._mostly_right(0.9 - at % 4 / 6))
        await self._pass(1)
        await teacher.shows(f"Hanno finito: {len(self._others)} su")
        await self._see("assignment-results")
        await teacher.click(self.own.pupils[2].name)
        await self._see("assignment-of-one")
        await self._go("/lavori")
        await teacher.click("Assegna un ripasso")
        await self._see("catch-up")

    async def _test(self):
        teacher, pupil = self.teacher, self.pupil
        await self._go("/lavori")
        await teacher.click("Nuova verifica", "Avanti")
        await self._see("test-draft")
        await teacher.click("Apri la verifica", "Apri la verifica")
        await pupil.shows("Hai 46 minuti")
        await self._pupil_sees("test")
        await pupil.press("Inizia")
        first, _, *later = await self._questions()
        await pupil.answer(first, first.solution)
        await pupil.press("Salta")
        for at, exercise in enumerate(later):
            await pupil.answer(exercise, exercise.solution if at else wrong_answer(exercise))
        await self._pupil_sees("overview")
        await pupil.press("Domanda 1")
        await self._pupil_sees("test-question")
        for at, desk in enumerate(self._others):
            await desk.answer_all(self._mostly_right(0.9 - at % 4 / 5))
            await self._pass(20)
            if at % 3:
                await desk.do(steps.HandIn())
        await self._pass(1)
        await teacher.shows("ancora 4")
        await self._see("test-open")
        await pupil.press("Esci da qui", "Consegna")
        await self._pupil_sees("hand-in")
        await pupil.press("Consegna")
        await self._pupil_sees("handed-in")
        await teacher.click("Chiudi la verifica", "Chiudi la verifica")
        await teacher.fill(f"Voto di {self.own.pupils[3].name}", "6+")
        await teacher.page.keyboard.press("Enter")
        await self._see("marks")
        await pupil.press("Vedi il voto")
        await self._pupil_sees("mark")
        await pupil.press("Domanda 3")
        await self._pupil_sees("correction")
        await pupil.press("OK", "Esci da qui", "Compiti e verifiche")
        await self._pupil_sees("list")
        await teacher.click(self.own.pupils[0].name)
        await self._see("test-of-one")

    async def _on_paper(self):
        teacher = self.teacher
        await self._go("/lavori")
        await teacher.click("Nuova verifica su carta", "Avanti", *["Prepara i fogli"] * 2)
        await teacher.page.get_by_label("Voto di").first.focus()
        await teacher.page.keyboard.type("7,5\n8-\n5\n")
        await teacher.shows("Insufficienze: 1 su 3")
        await self._see("paper-test")
        await self._go("/lavori")
        await self._see("works")
