"""27 pupils, on all three faces, do an assignment and a test, and the server is killed in each.

The pupils answer by the oracles, and their marks are worked out here from the answers that they
gave, by the rules of docs/assignments.md and with none of the product's marking.
"""

import asyncio
import csv
import re
import sqlite3
from contextlib import AsyncExitStack, closing
from fractions import Fraction
from math import floor
from random import Random

import aiohttp
import pytest

from insiemi_engine.learning.exercises import ways
from insiemi_engine.sets.regions import regions
from insiemi_engine.storage import classes, works
from tests.support.answers import answer_keys, typed_answer
from tests.support.clients import PATIENCE, LineClient, Terminal
from tests.support.games import pupil_names
from tests.support.killed_school import KilledSchool
from tests.support.page_client import PageClient
from tests.support.process import run
from tests.topics.oracles import answers
from tests.topics.pupils import slipped

TOPICS = "membership", "counting", "union", "expressions", "problems"
ADJUSTED, OVERRIDDEN, ABSENT = 4, 7, 26


class InLines:
    async def connect(self, server, code):
        self.line = await LineClient.open(server.port)
        await self.line.ask(f"codice {code}", "Hai un compito|Scrivi inizia")

    async def open_assignment(self, work):
        await self.line.ask("compiti 1", "Scrivi inizia")

    async def begin(self, number):
        await self.line.ask("inizia", f"Domanda {number} di")

    async def answer(self, way, answer, then, *, verdict):
        await self.line.ask(typed_answer(way, answer), then)

    async def hand_in(self):
        await self.line.ask("consegna sì", "Consegnata")

    async def shows(self, pattern):
        await self.line.until(lambda: re.search(pattern, self.line.text))

    async def drop(self):
        self.line.drop()


class OnScreen:
    async def connect(self, server, code):
        self.terminal = await Terminal.open(server.port)
        await self.terminal.shows("Come ti chiami")
        await self.terminal.after(code, "enter", shows="► (Compito|Inizia|Continua)")

    async def open_assignment(self, work):
        await self.terminal.after("enter", shows="► (Inizia|Continua)")

    async def begin(self, number):
        await self.terminal.after("enter", shows=f"Domanda {number} di")

    async def answer(self, way, answer, then, *, verdict):
        self.terminal.press(*answer_keys(way, answer))
        if verdict:
            await self.terminal.shows("Avanti")
            self.terminal.press("escape")
        await self.terminal.shows(then)

    async def hand_in(self):
        await self.terminal.after("enter", shows="Non ancora")
        await self.terminal.after("right", "enter", shows="Vedrai la correzione")

    async def shows(self, pattern):
        await self.terminal.shows(pattern)

    async def drop(self):
        self.terminal.drop()


class OnPage:
    def __init__(self, http):
        self._http = http

    async def connect(self, server, code):
        self.page = await PageClient.open(self._http, server.site)
        assert await self.page.introduce(code) is None

    async def open_assignment(self, work):
        await self.page.tap(("offer", f"open_work:{work}"))

    async def begin(self, number):
        await self._take("begin_work")
        await self.shows(f"Domanda {number} di")

    async def answer(self, way, answer, then, *, verdict):
        match way:
            case ways.Choose(options):
                await self.page.tap(("choice", str(options.index(answer) + 1)))
            case ways.Pick() | ways.Count():
                assert await self.page.do("typed", text=typed_answer(way, answer)) is None
            case ways.Shade(names):
                shaded = (("shade", str(regions(names).index(one) + 1)) for one in answer)
                await self.page.tap(*shaded, ("made",))
            case ways.Place():
                placed = (("place", zone) for zone in typed_answer(way, answer).split())
                await self.page.tap(*placed, ("made",))
            case ways.Fill():
                counts = enumerate(typed_answer(way, answer).split(), 1)
                assert await self.page.do("filled", **{f"zone-{n}": c for n, c in counts}) is None
        await self.page.tap(*[("go-on",)] * verdict)
        await self.shows(then)

    async def hand_in(self):
        await self.page.tap(("open", "hand_in"))
        await self._take("hand_in:")

    async def shows(self, pattern):
        assert re.search(pattern, await self.page.text())

    async def drop(self):
        await self.page.close()

    async def _take(self, offer):
        await self.page.tap(("offer", re.search(f'"value": "({offer}[^"]*)"', self.page.markup)[1]))


class Pupil:
    """`given` has each answer that they saw confirmed, beside its question and its solution."""

    def __init__(self, record, face):
        self.record, self.face, self.random = record, face, Random(record.name)
        self.skill, self.given = self.random.uniform(0.2, 1), []

    async def work(self, items, until, *, homework):
        await self.face.begin(len(self.given) + 1)
        for item in items[len(self.given) : until]:
            way, solution = item.asked.exercise.way, answers(item.asked.question)[0]
            right = homework or self.random.random() < self.skill
            answer = solution if right else slipped(way, solution, self.random)
            following = f"Domanda {len(self.given) + 2} di {len(items)}"
            then = following if item is not items[-1] else "Hai risolto|Risposte date"
            await self.face.answer(way, answer, then, verdict=homework)
            self.given.append((way, solution, answer))


def points_of(way, solution, answer):
    """Earned, and possible."""
    if isinstance(way, ways.Place | ways.Fill):
        worth, share = 3, Fraction(len(answer & solution), len(solution))
    elif isinstance(way, ways.Pick | ways.Shade) and solution:
        worth = 2
        share = Fraction(max(0, len(answer & solution) - len(answer - solution)), len(solution))
    else:
        worth, share = 1 if isinstance(way, ways.Choose) else 2, answer == solution
    return Fraction(floor(4 * worth * share), 4), worth


def mark_of(given):
    earned, possible = map(sum, zip(*(points_of(*one) for one in given), strict=True))
    share, passing = earned / possible, Fraction(3, 5)
    if share < passing:
        return min(5.5, floor(2 * (4 + 2 * share / passing) + Fraction(1, 2)) / 2)
    return floor(2 * (6 + 4 * (share - passing) / (1 - passing)) + Fraction(1, 2)) / 2


class School(KilledSchool):
    def stored(self, query, *arguments):
        """A pupil reads their questions off the screen; the test reads them here."""
        path = self.server.data_dir / "server.db"
        with closing(sqlite3.connect(f"file:{path}?mode=ro", uri=True)) as db:
            return query(db, *arguments)

    async def command(self, path, *actions):
        page = await self.teacher.open(path)
        for action, fields in actions:
            assert await page.do(action, **fields) is None, action
        await page.socket.close()
        return page

    async def give(self, own, **terms):
        form = {"level": "2", "opens": "", "due": "", **{f"topic-{t}": "true" for t in TOPICS}}
        everyone = {f"pupil-{one.id}": "true" for one in own.pupils}
        actions = ("draft-work", form | terms), ("give-work", everyone)
        return (await self.command(f"/docente/classe/{own.id}/lavori", *actions)).path

    async def exported(self, path):
        response = await self.teacher.request("GET", path.replace("?", "/risultati.csv?"))
        return list(csv.DictReader(response.body.decode("utf-8-sig").splitlines(), delimiter=";"))


@pytest.mark.timeout(10 * PATIENCE)
async def test_an_assignment_and_a_test_for_27(tmp_path):
    (tmp_path / "1A.csv").write_text("Alunno\n" + "\n".join(pupil_names(27)))
    run(
        "insiemi-server",
        "class",
        "import",
        "--data-dir",
        tmp_path / "data",
        "1A",
        tmp_path / "1A.csv",
    )
    async with AsyncExitStack() as stack:
        school, http = (
            School(tmp_path, stack),
            await stack.enter_async_context(aiohttp.ClientSession()),
        )
        await school.start()
        (own,) = school.stored(classes.load_all)
        faces = InLines, OnScreen, lambda: OnPage(http)
        pupils = [Pupil(one, faces[at % 3]()) for at, one in enumerate(own.pupils)]
        present = pupils[:ABSENT]

        async def each(among, step):
            await asyncio.gather(*map(step, among))

        async def connect(pupil):
            await pupil.face.connect(school.server, pupil.record.code)

        granted = {"extra_time": "30", "fewer_questions": "true", "language": ""}
        of_pupil = f"/docente/classe/{own.id}/alunni/{own.pupils[ADJUSTED].id}"
        await school.command(of_pupil, ("adjust", granted))

        path = await school.give(own, kind="assignment", title="Compito", count="3")
        work = path.rpartition("=")[2]
        items = school.stored(works.items, work)
        for until in (1, 3):
            await each(pupils, connect)
            await each(pupils, lambda one: one.face.open_assignment(work))
            await each(pupils, lambda p, n=until: p.work(items[p.record.id], n, homework=True))
            if until == 1:
                await school.kill_and_start()
        done = [(row["Stato"], row["Al primo colpo"]) for row in await school.exported(path)]
        assert done == [("finito", "3")] * 27

        await each(pupils, lambda one: one.face.drop())
        path = await school.give(own, kind="test", title="=Verifica", count="10", minutes="40")
        items = school.stored(works.items, path.rpartition("=")[2])
        for pupil in pupils:
            pupil.given = []

        async def sit(pupil, until=None):
            await connect(pupil)
            await pupil.work(items[pupil.record.id], until, homework=False)

        await each(present, lambda one: sit(one, one.random.randrange(1, 6)))
        await school.kill_and_start()
        for at, pupil in enumerate(pupils):  # Everyone comes back on another kind of device.
            pupil.face = faces[(at + 1) % 3]()
        await each(present, sit)
        await each(present, lambda p: p.face.shows(f"Ancora {52 if p is pupils[ADJUSTED] else 40}"))
        await each(present[1:], lambda one: one.face.hand_in())
        overriding = {"pupil": own.pupils[OVERRIDDEN].id, "mark": "7+"}
        await school.command(path, ("close-work", {}), ("set-mark", overriding))
        absent = (await school.exported(path))[ABSENT]
        assert (absent["Voto"], absent["Stato"]) == ("", "assente")

        await school.command(path, ("admit", {"pupil": own.pupils[ABSENT].id}))
        await sit(pupils[ABSENT])
        await school.command(path, ("close-work", {}))
        rows = await school.exported(path)

    expected = [mark_of(one.given) for one in pupils]
    expected[OVERRIDDEN] = 7.25
    assert [(row["Alunno"], float(row["Voto"].replace(",", "."))) for row in rows] == [
        (one.name, mark) for one, mark in zip(own.pupils, expected, strict=True)
    ]
    for row, pupil in zip(rows, pupils, strict=True):
        cells = [row[f"Domanda {number}"].replace(",", ".") for number in range(1, 11)]
        assert [float(one) for one in cells if one] == [points_of(*one)[0] for one in pupil.given]
    assert [len(one.given) for one in pupils] == [7 if at == ADJUSTED else 10 for at in range(27)]
    assert len(set(expected)) >= 5
    assert len({tuple(item.asked for item in paper) for paper in items.values()}) == 27
