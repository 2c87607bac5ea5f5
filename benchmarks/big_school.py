"""How long a move waits while the teacher of a large school works.

Three line-mode players move without a break, on a server with 30 classes and 300,000 answers.
The console does each of its heavy jobs meanwhile, for one class after another.
"""

import argparse
import asyncio
import base64
import os
import statistics
import time
from contextlib import AsyncExitStack, closing
from itertools import islice
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

import psutil

from insiemi_engine.classroom.enrolment import ListedName, enrol
from insiemi_engine.learning.attempts import Attempt
from insiemi_engine.learning.choosing import series
from insiemi_engine.learning.exercises.syllabus import LEVELS, Topic
from insiemi_engine.storage import Database, attempts
from tests.support.answers import wrong_answer
from tests.support.class_lists import xlsx
from tests.support.clients import LineClient, typed_move
from tests.support.games import pupil_names
from tests.support.process import Launcher, cap_memory
from tests.support.web_client import WebClient

PUPILS, LESSONS = 27, 30
TARGET_MS = 100
TURNS_IN_A_GAME = 12
SECONDS_BETWEEN_MOVES = 0.02


class Stretch(NamedTuple):
    start: float
    end: float

    @property
    def seconds(self):
        return self.end - self.start

    def overlaps(self, other):
        return self.start < other.end and other.start < self.end


def fill(db, classes, answers):
    """The classes' ids. Each has answered the same questions, a lesson at a time in turn."""
    random, now, each = Random(1), time.time(), answers // classes
    made = [
        Attempt.of(
            one, one.exercise.solution if random.random() < 0.7 else wrong_answer(one.exercise)
        )
        for one in islice(series(list(Topic), LEVELS, random), each)
    ]
    names, enrolled = [ListedName(name) for name in pupil_names(PUPILS)], []
    for number in range(classes):
        enrolled.append(enrol(db, f"C{number}", names, now).school_class)
        db.commit()
    for lesson in range(LESSONS):
        for own in enrolled:
            held = f"{own.id}-{lesson}"
            db.execute("INSERT INTO lessons_held VALUES (?, ?, ?)", (held, own.id, now))
            for attempt in made[lesson::LESSONS]:
                pupil = random.choice(own.pupils).id
                attempts.add(db, attempt, attempts.Origin(pupil, pupil, held), now)
    return [own.id for own in enrolled]


async def keep_moving(port, moves):
    """Each move is timed from sending it until its mover is told of it."""

    async def play(client, name):
        for _ in range(TURNS_IN_A_GAME):
            if not (turn := await client.next_turn()):
                return
            await asyncio.sleep(SECONDS_BETWEEN_MOVES)
            start = time.perf_counter()
            client.say(*typed_move(*turn))
            await client.hears(f"{name}: “I ")
            moves.append(Stretch(start, time.perf_counter()))

    while True:
        seated, table = {}, None
        for name in ("Ada", "Bruno", "Carla"):
            seated[name] = client = await LineClient.open(port)
            table, _ = await client.seated(f"name {name}\n{f'join {table}' if table else 'new 3'}")
        await asyncio.gather(*(play(client, name) for name, client in seated.items()))
        for client in seated.values():
            client.drop()


class Jobs:
    """What the teacher does for one class."""

    def __init__(self, teacher):
        self._teacher = teacher
        rows = [(f"C{at // PUPILS}", *name.split()) for at, name in enumerate(pupil_names(676))]
        self._register = base64.b64encode(xlsx(Alunni=[("Classe", "Cognome", "Nome"), *rows]))

    async def _get(self, path):
        assert (await self._teacher.request("GET", f"/docente{path}")).status == 200, path

    async def _do(self, path, *actions):
        page = await self._teacher.open(f"/docente{path}")
        for action, fields in actions:
            assert (refused := await page.do(action, **fields)) is None, refused
        await page.socket.close()

    def by_name(self):
        return {
            "nothing": lambda _: asyncio.sleep(1),
            "the first page": lambda _: self._get(""),
            "the report": lambda own: self._get(f"/classe/{own}/riepilogo"),
            "the report to print": lambda own: self._get(f"/classe/{own}/riepilogo.html"),
            "the spreadsheet": lambda own: self._get(f"/classe/{own}/riepilogo.csv"),
            "an import": self._import,
            "a PDF": self._worksheets,
            "a backup": lambda _: self._get("/copia"),
            "deleting a class": lambda own: self._do(f"/classe/{own}", ("delete-class", {})),
        }

    async def _import(self, own):
        read = "read-file", {"file": self._register.decode()}
        await self._do(f"/classe/{own}/elenco", read, ("save-names", {}))

    async def _worksheets(self, own):
        query = "argomenti=union+intersection&livello=2&domande=10&versioni=2&numero=1&nomi=true"
        await self._get(f"/classe/{own}/carta/scheda.pdf?{query}")


def share_the_cores(server):
    """One for the server and all that it starts, and the rest for the clients."""
    first, *others = sorted(os.sched_getaffinity(0))
    for thread in psutil.Process(server.process.pid).threads():
        os.sched_setaffinity(thread.id, {first})
    os.sched_setaffinity(0, others or {first})


async def measure(folder, class_ids, rounds):
    """For each job, the stretches that it took; and those of all the moves."""
    async with AsyncExitStack() as stack:
        flags = "--no-browser", "--lang", "en", "--port", 0, "--web-port", 0
        server = await stack.enter_async_context(Launcher(folder, *flags))
        share_the_cores(server)
        teacher = WebClient(server)
        stack.push_async_callback(teacher.http.close)
        await teacher.follow_link(server.link)
        jobs, moves = Jobs(teacher).by_name(), []
        moving = asyncio.create_task(keep_moving(server.port, moves))
        stack.callback(moving.cancel)
        taken = {name: [] for name in jobs}
        for name, job in jobs.items():
            for own in class_ids[:rounds]:
                await asyncio.sleep(0.3)
                start = time.perf_counter()
                await job(own)
                taken[name].append(Stretch(start, time.perf_counter()))
        await asyncio.sleep(1)
        if moving.done():
            moving.result()
    return taken, moves


def table(taken, moves):
    yield "| Meanwhile | It takes (s) | Moves | Median move (ms) | Slowest move (ms) | Met |"
    yield "|---|---|---|---|---|---|"
    for name, stretches in taken.items():
        waits = [1000 * one.seconds for one in moves if any(map(one.overlaps, stretches))]
        took = statistics.median(one.seconds for one in stretches)
        met = "yes" if waits and max(waits) <= TARGET_MS else "NO"
        figures = f"{statistics.median(waits):.0f} | {max(waits):.0f}" if waits else " | "
        yield f"| {name} | {took:.2f} | {len(waits)} | {figures} | {met} |"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--classes", type=int, default=30, choices=range(1, 61), metavar="1-60")
    parser.add_argument(
        "--answers", type=int, default=300_000, choices=range(100, 1_000_001), metavar="N"
    )
    parser.add_argument("--rounds", type=int, default=10, choices=range(1, 26), metavar="1-25")
    arguments = parser.parse_args()
    cap_memory()
    with TemporaryDirectory() as name:
        path = Path(name) / "data" / "server.db"
        with closing(Database(path)) as database:
            class_ids = database.call(fill, arguments.classes, arguments.answers)
        print(f"The database takes {path.stat().st_size / 1e6:.0f} MB.\n", flush=True)
        taken, moves = asyncio.run(measure(Path(name), class_ids, arguments.rounds))
    print(*table(taken, moves), sep="\n")


if __name__ == "__main__":
    main()
