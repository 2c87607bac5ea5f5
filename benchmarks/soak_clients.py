"""Who comes and goes in one part of the soak: passers-by, and a teacher with one lesson after
another. It is a process of its own, so that none of its memory is taken for the server's.
"""

import asyncio
import json
import re
import sys
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from functools import partial
from random import Random
from string import ascii_lowercase

import aiohttp

from insiemi_engine.learning.exercises.syllabus import Topic
from tests.support.clients import CUT_OFF, KEYS, SEAT_CODE, Client, LineClient
from tests.support.process import cap_memory
from tests.support.web_client import RULES
from tests.support.web_masher import Masher

MASH = [KEYS[key] for key in ("enter", "enter", "down", "right", "escape")] + list("123ms?")
PASSERS_BY = [*["screen"] * 3, *["page"] * 4, "watch", "lines", "terminal", "silent"]
# Where a guest goes first on the pupils' page.
PASTIMES = "quick_play", "open_topics", "open_laboratory", "start_puzzles", "start_tutorial"
TYPED = "compiti 1", "inizia", "1", "{1, 2}", "avanti", "salta", "tavolo"
PUPILS = [*["page"] * 4, "screen", "lines"]
KEPT_CLASS = "1A"
PAUSE = 0.2


@dataclass(frozen=True)
class Part:
    """`link` signs the teacher in. A different `number` brings different names and choices."""

    number: int
    visits: int
    lessons: int
    seconds: float
    port: int
    link: str

    @property
    def site(self):
        return self.link.partition("/docente")[0]


def made_up_name(random):
    return "".join(random.choices(ascii_lowercase, k=7)).title()


async def pass_by(part, random, got_in):
    """On a screen, in lines, on the page, in its terminal, or silent; leaving politely or not."""
    kind = random.choice(PASSERS_BY)
    keys = ["\r"] * 3 + random.choices(MASH, k=random.randrange(30))
    if kind == "silent":
        _, writer = await asyncio.open_connection("127.0.0.1", part.port)
        got_in()
        await asyncio.sleep(random.uniform(0, 5))
        writer.close()
    elif kind == "page":
        await guest_on_the_page(part, random, len(keys), got_in)
    elif kind == "terminal":
        async with (
            aiohttp.ClientSession() as http,
            http.ws_connect(f"{part.site}/socket/play", origin=part.site) as socket,
        ):
            got_in()
            for key in keys:
                await socket.send_json(["stdin", key])
                await asyncio.sleep(PAUSE)
    elif kind == "lines":
        async with dropped(await LineClient.open(part.port)) as client:
            got_in()
            client.say("play", "bots")
            await client.play_to_the_end()
    else:
        async with dropped(await screen(part, random, kind)) as client:
            got_in()
            for key in keys + ["\x03\x03"] * random.randrange(2):
                client.write(key)
                await asyncio.sleep(PAUSE)


async def guest_on_the_page(part, random, taps, got_in):
    async with aiohttp.ClientSession() as http:
        guest = await Masher(http, part.site, random).open("/")
        await guest.page.introduce(made_up_name(random))
        got_in()
        await guest.page.do("offer", offers(guest.page, random.choice(PASTIMES))[0])
        for _ in range(taps):
            await guest.press()
            await asyncio.sleep(PAUSE)
        if random.random() < 0.3:  # A reload.
            await guest.open("/", tab=guest.page.facts["tab"])


def offers(page, pattern):
    """Those that can be tapped, and whose names begin so."""
    values = (one.fields["value"][0] for one in page.controls().found if one.action == "offer")
    return [one for one in values if re.match(pattern, one)]


def screen(part, random, user="play"):
    size = random.choice([(80, 24), (100, 30), (160, 48)])
    return Client.open(part.port, user, term_type="xterm-256color", term_size=size)


@asynccontextmanager
async def dropped(client):
    try:
        yield client
    finally:
        client.drop()


async def attend(part, random, kind, code):
    """A pupil, until cancelled or until they have quit."""
    with suppress(*CUT_OFF):
        if kind == "page":
            async with aiohttp.ClientSession() as http:
                pupil = await Masher(http, part.site, random, spared={"quit"}).open("/")
                await pupil.page.introduce(code)
                while True:
                    to_work = offers(pupil.page, "(?:open|begin|list)_work")
                    await (pupil.page.do("offer", to_work[0]) if to_work else pupil.press())
                    await asyncio.sleep(PAUSE)
        in_lines = kind == "lines"
        client = await (LineClient.open(part.port) if in_lines else screen(part, random))
        async with dropped(client):
            client.write(f"resume {code}\n" if in_lines else f"{code}\r")
            while True:
                await asyncio.sleep(PAUSE)
                client.write(f"{random.choice(TYPED)}\n" if in_lines else random.choice(MASH))


class Teacher:
    """On the web console. Each step must be accepted, or the run fails."""

    def __init__(self, http, part, random):
        self._http, self._part, self._random = http, part, random
        self._console = Masher(http, part.site, random)
        self._class = ""

    async def give_a_lesson(self, name, seconds):
        """The kept class has the same pupils each time. Any other is deleted afterwards."""
        random, beat = self._random, seconds / 5
        codes = await self._enrol(name, Random(0) if name == KEPT_CLASS else random)
        await self._give_work("assignment")  # Or the pupils would find something else to do.
        pupils = [
            asyncio.create_task(attend(self._part, Random(random.random()), kind, code))
            for kind, code in zip(PUPILS, codes, strict=True)
        ]
        await self._collect_work(after=beat)
        await self._give_work("test")
        await self._collect_work(after=beat)
        await self._at(self._class, "start-lesson", class_id=self._class_id, **RULES)
        lesson = self._console.page.path
        await self._do("seat", grouping="random")
        await self._do("say", text=made_up_name(random))
        await asyncio.sleep(beat)
        await self._use_the_whiteboard(beat)
        await self._at(lesson, "questions")
        await asyncio.sleep(beat)
        await self._at(lesson, "end-lesson")
        for pupil in pupils:
            pupil.cancel()
        for outcome in await asyncio.gather(*pupils, return_exceptions=True):
            if isinstance(outcome, Exception):
                raise outcome
        for report in ("", ".html", ".csv"):
            await self._fetch(f"{self._class}/riepilogo{report}")
        if name != KEPT_CLASS:
            await self._at(self._class, "delete-class")

    async def go_home(self):
        """The server remembers the last lesson, so each part ends with the same empty one."""
        await self._enrol(KEPT_CLASS, Random(0))
        assert await self._classes() == {self._class}
        await self._at(self._class, "start-lesson", class_id=self._class_id, **RULES)
        await self._do("end-lesson")
        await self._at("/docente", "sign-out")

    @property
    def _class_id(self):
        return self._class.rpartition("/")[2]

    async def _enrol(self, name, random):
        """The pupils' codes."""
        names = "\n".join(f"{made_up_name(random)} {made_up_name(random)}" for _ in PUPILS)
        await self._at(f"/docente/elenco?classe={name}", "read-text", text=names)
        await self._do("save-names")
        for address in await self._classes():
            slips = await self._fetch(f"{address}/foglietti.html")
            if names.split()[0] in slips:
                self._class = address
                return dict.fromkeys(re.findall(SEAT_CODE, slips))
        raise AssertionError(f"Class {name} is not on the console's first page.")

    async def _classes(self):
        return set(re.findall(r"/docente/classe/\w+", await self._fetch("/docente")))

    async def _use_the_whiteboard(self, seconds):
        projector = await Masher(self._http, self._part.site, self._random).open(
            "/docente/proiettore"
        )
        await self._console.open(f"/docente/lavagna?classe={self._class_id}")
        for _ in range(1 + int(seconds / PAUSE)):
            await self._console.press()
            await asyncio.sleep(PAUSE)
        await projector.close()

    async def _give_work(self, kind):
        terms = {"kind": kind, "title": made_up_name(self._random), "level": "1", "count": "3"}
        terms |= {f"topic-{self._random.choice(list(Topic))}": "true", "opens": "", "due": ""}
        await self._at(f"{self._class}/lavori", "draft-work", minutes="", **terms)
        (giving,) = (
            one for one in self._console.page.controls().found if one.action == "give-work"
        )
        await self._do("give-work", **dict.fromkeys(giving.fields, "true"))

    async def _collect_work(self, after):
        await asyncio.sleep(after)
        await self._console.page.do("close-work")  # Everyone may have finished it.
        await self._fetch(self._console.page.path.replace("?", "/risultati.csv?"))
        await self._do("delete-work")

    async def _at(self, address, action, **fields):
        await self._console.open(address)
        await self._do(action, **fields)

    async def _do(self, action, **fields):
        page = self._console.page
        refusal = await page.send(action, fields, page.scene)
        assert refusal is None, (page.path, action, refusal)

    async def _fetch(self, address):
        async with self._http.get(self._part.site + address, raise_for_status=True) as answer:
            return await answer.text()


async def teach(part):
    random = Random(f"teacher {part.number}")
    async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as http:
        (await http.get(part.link, raise_for_status=True)).release()
        teacher = Teacher(http, part, random)
        for number in range(part.lessons):
            name = KEPT_CLASS if number % 2 else made_up_name(random)
            await teacher.give_a_lesson(name, part.seconds / part.lessons)
        await teacher.go_home()


async def come_and_go(part):
    outside = set(range(part.visits))

    async def visit(number):
        await asyncio.sleep(part.seconds * number / part.visits)
        random, got_in = Random(f"{part.number} {number}"), partial(outside.remove, number)
        with suppress(*CUT_OFF, aiohttp.ClientError):
            await asyncio.wait_for(pass_by(part, random, got_in), 15)

    await asyncio.gather(teach(part), *map(visit, range(part.visits)))
    assert not outside, f"{len(outside)} of {part.visits} passers-by never got in."


if __name__ == "__main__":
    cap_memory()
    asyncio.run(come_and_go(Part(**json.loads(sys.stdin.read()))))
