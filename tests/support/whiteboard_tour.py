"""A walk through the whiteboard by touch alone, with a class of 27 and a paired projector."""

from random import Random

from insiemi_engine.bots import Level, choose_move
from insiemi_engine.learning.show_of_hands import options_for
from insiemi_engine.records import positions
from insiemi_engine.rules import OPERATIONS, card_code, result_of
from insiemi_engine.storage import team_games
from insiemi_engine.views import view_of
from tests.support.console import Console, link_to, site_of
from tests.support.games import start_lesson

SCREENS = [{"width": w, "height": h} for w, h in ((1280, 720), (1024, 768), (1920, 1080))]


def answer_as_a_class(poll, pupil_ids, random):
    """Half of them rightly, and the others as the exercise's traps would have it."""
    exercise = poll.asked.exercise
    wrong = [one for one in options_for(exercise, random) if one != exercise.solution]
    for number, pupil_id in enumerate(pupil_ids):
        mistaken = random.choice([wrong[0], *wrong])
        poll.answer(pupil_id, mistaken if number % 2 else exercise.solution)


class Screen(Console):
    """It is tapped. A finger that comes down twice on one spot in a moment counts once."""

    async def tap(self, *selectors):
        for selector in selectors:
            await self.page.dispatch_event("body", "pointermove", {"clientX": -99, "clientY": -99})
            await self.page.locator(selector).first.tap()
            await self.settled()

    async def press(self, *labels):
        for label in labels:
            await self.tap(f"button:visible:has-text({label!r})")

    async def play(self, view):
        """One whole turn, as a bot would play it."""
        move = choose_move(view, Level.MEDIUM, 0)
        await self.tap(f"#do-special-{move.play}", *(f"#row-{s.name.lower()}" for s in move.sets))
        if OPERATIONS[move.play].picked:
            numbers = move.take.numbers(move.sets[0])
        else:
            numbers = result_of(move.play, view.table, *move.sets)
        await self.tap(*(f"#pick-{number}" for number in numbers), "#do-numbers-")
        if move.discard:
            await self.tap(f"#do-discard-{card_code(move.discard)}")
        await self.tap("#do-confirm-")


class WhiteboardTour:
    """`look(name, page)` is awaited at each page. The teacher and the projector have one each."""

    def __init__(self, server, browser, look):
        self._server, self._browser, self._look = server, browser, look
        self._classroom = server.school.classroom

    async def walk(self):
        staff, lesson, self._pupils = await start_lesson(self._classroom, 27)
        await staff.seat_everyone(lesson)
        self.teacher = await self._open(link_to(self._server))
        await self.teacher.click("Dispositivi", "Collega come proiettore")
        code = await self.teacher.page.locator(".secret").inner_text()
        self.projector = await self._open(f"{site_of(self._server)}/docente/accesso?codice={code}")
        await self.projector.page.locator("form:has([name=code]) button").click()
        await self.teacher.click("Lavagna")
        await self._on_devices()
        await self._by_hands()
        await self._teams(lesson.state.class_id)
        await self._laboratory()

    async def _open(self, url):
        device = {"has_touch": True, "reduced_motion": "reduce"}
        return await Screen.open(self._browser, url, SCREENS[0], **device)

    async def _see(self, name, text, screen):
        await screen.shows(text)
        await self._look(name, screen.page)

    async def _on_devices(self):
        teacher, projector = self.teacher, self.projector
        await self._see("menu", "Una domanda", teacher)
        await teacher.press("Una posizione")
        await teacher.tap("#row-hearts", "#row-spades")
        await self._see("position", "Quali carte", teacher)
        await teacher.press("Chiedi alla classe")
        poll = self._classroom.whiteboard.poll_for(self._pupils[0])
        answer_as_a_class(poll, (one.person for one in self._pupils[:25]), Random(1))
        await teacher.press("Mostra le risposte")
        await self._see("answers", "Le vostre 25 risposte", projector)
        await teacher.press("Un aiuto", "Soluzione")
        await self._see("solution", "Risposte giuste: 13 su 25", projector)
        await teacher.press("errore più comune")
        await self._see("mistake", "hanno risposto così", projector)

    async def _by_hands(self):
        teacher = self.teacher
        await teacher.press("Argomenti", "Per alzata di mano")
        await self._see("topics", "Tocca un argomento", teacher)
        await teacher.press("Differenza", "Conta le mani")
        await teacher.tap("#hands-14")
        await teacher.page.reload()
        await self._see("hands", "Quante mani per B?", teacher)
        await teacher.press("Un aiuto")
        await self._see("hint", "Un aiuto", self.projector)
        await teacher.press("Fine")
        await self.projector.shows("I tavoli")

    async def _teams(self, class_id):
        teacher, projector = self.teacher, self.projector
        await teacher.press("Partita a squadre", "Mazzo avanzato")
        await self._see("teams", "Inizia una partita", teacher)
        await teacher.press("Inizia una partita")
        for _ in range(2):
            stored = await self._classroom.lobby.database.run(team_games.load)
            game = positions(stored[class_id].record)[-1]
            await projector.play(view_of(game, game.to_move))
        await projector.page.reload()
        await self._see("game", "Scegli una carta speciale", projector)
        await teacher.press("Chiama lo stallo")
        await self._see("stall", "Si finisce il giro", teacher)
        await teacher.press("Annulla", "Fine")

    async def _laboratory(self):
        await self.teacher.press("Laboratorio")
        keys = (f"[data-inserts={key!r}]" for key in ("A", " ∩ ", "∁", "B"))
        await self.projector.tap(*keys, "#work-out", "#panel-last")
        await self.teacher.shows("{1; 2}")
        await self._see("laboratory", "{1; 2}", self.projector)
