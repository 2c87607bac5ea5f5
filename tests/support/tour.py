"""A walk through every page of the console, with a class of 27 that plays and makes mistakes."""

import asyncio
from contextlib import asynccontextmanager
from dataclasses import replace
from random import Random
from shutil import copy
from unittest.mock import patch

from insiemi_engine.bots import Level, choose_move
from insiemi_engine.learning.exercises.syllabus import Topic
from insiemi_engine.lobby import Phase, chores, playing
from insiemi_engine.rules import Special, result_of
from insiemi_server import announcing
from insiemi_server.server import running_server
from tests.support.browser import LAPTOP
from tests.support.clock import HandClock
from tests.support.console import Console, link_to, site_of
from tests.support.games import DATA, SWAPPED, answer, finish_game, server_settings
from tests.support.screens import DIRECTIONS
from tests.support.simulated_class import practise

FIRST_NAMES = """Sofia Leonardo Giulia Francesco Aurora Marco Ginevra Lorenzo Niccolò Chiara Mattia
Alice Tommaso Emma Gabriele Wei Giorgia Andrea Beatrice Omar Anna Edoardo Viola Luca Matteo Greta
Pietro""".split()  # noqa: SIM905
SURNAMES = """Abete Acero Alloro Betulla Castagno Cedro Cipresso Corniolo Faggio Frassino Gelso
Ginepro Larice Leccio Mandorlo Mirto Nocciolo Noce Olmo Ontano Pioppo Platano Quercia Rovere Salice
Sambuco Tiglio""".split()  # noqa: SIM905
ROWS = [f"{last};{first};Frequenta" for last, first in zip(SURNAMES, FIRST_NAMES, strict=True)]
ROSTER = "\n".join(["Cognome;Nome;Stato", *ROWS, "Ulivo;Sara;Ritirata"])
AMBIGUOUS = "Abete;Acero\nAlloro;Betulla\nCedro;Faggio\n"
DOUBTFUL = "Cognome;Nome\nAbete;Sofia\nAcero;\nAlloro;Giulia\n"


@asynccontextmanager
async def laptop(folder):
    """A teacher's server on loopback, that believes itself to have a school's addresses."""
    settings = replace(server_settings(folder, "it", web_port=0), on_desktop=True)
    addresses = [DIRECTIONS.host, "192.168.56.1"]
    with patch.object(announcing, "reachable_addresses", lambda _: addresses):
        async with running_server(settings, HandClock(), Random(5)) as server:
            server.school.directions = DIRECTIONS
            yield server


async def reach_from_another_device(server):
    reader, writer = await asyncio.open_connection(
        "127.0.0.1", server.port, local_addr=("127.0.0.2", 0)
    )
    await reader.readline()
    writer.close()


async def slip_and_move(pupil, random):
    view = pupil.view().game
    move = choose_move(view, Level.EASY, 0)
    if move.play is not Special.SUBSET:
        left, right = map(view.table.numbers, move.sets)
        playing.draft(pupil).declare(move.play, move.sets)
        right_one = result_of(move.play, view.table, *move.sets)
        swapped = left & right if move.play is Special.UNION else left | right
        habit = [swapped, left ^ right, right_one, right_one][pupil.seat]
        await playing.draft(pupil).answer(random.choice([habit, habit, habit, right_one]))
    await playing.play(pupil, move, view.turns)


class Tour:
    """`look(name, page)` is awaited at each page."""

    def __init__(self, server, browser, look, viewport=LAPTOP, **device):
        self._server, self._browser, self._look = server, browser, look
        self._device = {"viewport": viewport, **device}
        self._classroom, self._random = server.school.classroom, Random(1)
        self._lobby = self._classroom.lobby

    async def walk(self):
        self.console = await Console.open(self._browser, link_to(self._server), **self._device)
        await self._first_visit()
        await self._a_lesson()
        await self._afterwards()
        await self._the_computer()

    async def _see(self, name, text, console=None):
        console = console or self.console
        await console.page.wait_for_load_state()
        await self._lobby.clock.advance(1, self._lobby)
        await console.shows(text)
        await self._look(name, console.page)

    async def _upload(self, text):
        file = {"name": "1A.csv", "mimeType": "text/csv", "buffer": text.encode()}
        await self.console.choose_file(file)

    async def _first_visit(self):
        console, see = self.console, self._see
        await see("first-visit", "Cominciamo")
        await console.name_first_class("1A")
        await see("names", "Trascina qui")
        await self._upload(AMBIGUOUS)
        await see("names-question", "in più modi")
        await console.click("Usa un altro elenco")
        await self._upload(DOUBTFUL)
        await see("names-doubtful", "1 riga da controllare")
        await console.click("Usa un altro elenco")
        await self._upload(ROSTER)
        await see("names-preview", "Salva 27 alunni")
        await console.click("Salva 27 alunni")
        slips = await console.new_tab("Stampa")
        await see("slips", "Abete Sofia", slips)
        await slips.page.close()
        await console.page.get_by_text("Le cause più probabili").click()
        await see("first-steps", "firewall")
        await reach_from_another_device(self._server)
        await console.click("Inizia la lezione con 1A")
        await console.page.locator("dialog[open] summary").click()
        await see("start-lesson", "Minuti prima dello stallo")
        await console.click("Inizia la lezione")

    async def _a_lesson(self):
        console, see = self.console, self._see
        self._pupils = []
        for pupil in list(self._lobby.pupils.values())[:25]:
            self._pupils.append(self._lobby.connect("x"))
            await self._classroom.enter_code(self._pupils[-1], pupil.code)
        await see("lesson-gathering", "in linea 25 su 27")
        projector = await console.new_tab("Proiettore")
        await see("projector-join", "Come si entra", projector)
        await console.click("Forma i tavoli")
        await see("seat", "Chi gioca con chi")
        await console.click("Scelgo io", "Sofia A.")
        await see("seating", "Ora tocca")
        await console.click("Dai le carte")
        await self._play(75)
        for pupil in self._pupils[:3]:  # Whatever the deals, the projector has a mistake to show.
            await answer(pupil, *[SWAPPED] * 4)
        self._pupils.pop(5).disconnect()
        await see("lesson", "in linea 24 su 27")
        await see("projector-tables", "I tavoli", projector)
        await console.click("Pausa con le carte in vista")
        await see("lesson-paused", "le carte restano")
        await see("projector-cards", "1 / ", projector)
        await console.click("Riprendi", "Pausa", "Messaggio")
        await console.fill("Compare subito", "Guardate la lavagna")
        await console.click("Invia")
        await see("projector-pause", "Guardate la lavagna", projector)
        await console.click("Riprendi", "Giulia A.")
        await see("pupil", "In questa lezione")
        await console.click("Mostra il codice")
        await see("pupil-code", self._pupils[2].pupil.code)
        await console.click("Chiudi", "Partite")
        await self._watch()
        await console.click("Vai alla lezione", "Cinque domande", "Manda le domande")
        await see("lesson-questions", "Risposte date")
        await see("projector-questions", "Cinque domande", projector)
        await console.click("Termina la lezione", "Termina la lezione")
        await see("lesson-ended", "La lezione è finita")
        await see("projector-mistake", "Qualcuno ha risposto", projector)
        await projector.page.close()

    async def _play(self, moves):
        for _ in range(moves):
            if movers := [one for one in self._pupils if one.my_turn]:
                mover = self._random.choice(movers)
                if self._random.random() < 0.06:
                    await playing.hint(mover)
                await slip_and_move(mover, self._random)
                self._lobby.clock.seconds += 0.5

    async def _watch(self):
        await self._see("games", "Le partite in corso")
        table = next(
            table
            for table in self._lobby.listing()
            if table.state.phase is Phase.PLAYING and len(table.players) == len(table.state.seats)
        )
        await self.console.click(f"Tavolo {table.state.code}")
        await self._see("table", "Tocca a")
        await chores.call_last_round(table)  # Two hands can block each other for ever.
        await finish_game(list(table.players.values()))
        await self._see("table-finished", "Rivedi la partita")
        await self.console.click("Rivedi la partita", "dopo")
        await self._see("review", "2 / ")

    async def _afterwards(self):
        console, see = self.console, self._see
        await console.click("Riepilogo")
        await see("report-of-a-lesson", "25 presenti su 27")
        self._lobby.clock.seconds += 3 * 3600
        self._lobby.clock.days_wrong += 0.3
        await console.click("Classi")
        await see("home", "Le tue classi")
        await console.start_lesson()
        await console.click("Forma i tavoli", "Dai le carte")
        await self._play(150)
        await console.click("Termina la lezione", "Termina la lezione", "Classi", "Classe 1A")
        await see("class", "Le lezioni fatte")
        await console.click("Argomenti")
        for number in range(8):
            await console.page.get_by_role("checkbox").nth(number).click()
            await console.settled()
        await see("topics", "Le cinque domande")
        await practise(self._pupils, Topic, self._random, most=5)
        await console.click("Alunni")
        await see("pupils", "Scegli un alunno")
        await console.click("Riepilogo")
        await see("report", "Lezione per lezione")
        printed = await console.new_tab("Stampa")
        await see("report-printed", "Alunno per alunno", printed)
        await printed.page.close()
        await console.click("Cambia lezione")
        await see("report-span", "Dal giorno")
        await console.click("Chiudi", "Abete Sofia")
        await see("report-of-a-pupil", "Appartenenza")

    async def _the_computer(self):
        console, see = self.console, self._see
        await console.click("Rete")
        await see("network", "La rete funziona")
        await console.click("Dispositivi")
        await see("devices", "Chi ha accesso")
        await console.click("Collega come docente")
        await see("pairing", "Vale una volta sola")
        site = site_of(self._server)
        stranger = await Console.open(self._browser, f"{site}/docente", **self._device)
        await see("sign-in", "Codice di collegamento", stranger)
        await console.page.goto(f"{site}/docente/nulla")
        await see("missing", "Questa pagina non esiste")
        replaced = self._lobby.database.path.with_name("server.db.replaced-1")
        copy(DATA / "format-1" / "server.db", replaced)
        await self._server.school.copier.copy_if_changed()
        await console.click("Torna alle classi", "Copie")
        await see("backups", "I dati messi da parte")
        self._lobby.database.damaged = True
        await see("damaged", "Riparti da zero")
