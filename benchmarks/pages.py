"""The measures of the pupil's page: its sockets under load, and its first load in Chromium."""

import asyncio
import shutil
from contextlib import asynccontextmanager, suppress
from itertools import count
from statistics import median
from time import perf_counter

import aiohttp

from benchmarks.measures import paced, play
from benchmarks.players import UNANSWERED_AFTER, stored_game
from insiemi_engine.bots import Level, choose_move
from insiemi_engine.learning.tutorial import CHAPTERS
from insiemi_engine.views import view_of
from tests.support.browser import chromium, new_device
from tests.support.page_client import SKIP, PageClient, move_taps
from tests.support.pupil import Pupil
from tests.support.web_client import RULES

ROUND_TRIP = 0.2
# From a click until the first frame in which the control looks different from how it will rest.
TIME_TO_SHOW = """(control) => {
    const look = () => [control, control.firstElementChild ?? control].flatMap((one) =>
        [null, "::after"].map((part) => getComputedStyle(one, part))
            .map((style) => [style.backgroundColor, style.borderColor, style.translate]));
    const before = String(look());
    const start = performance.now();
    control.click();
    return new Promise(function watch(shown) {
        requestAnimationFrame(() =>
            String(look()) === before ? watch(shown) : shown(performance.now() - start));
    });
}"""
_numbers = count(1)


class Tapper(PageClient):
    """A tap is answered in the message that carries its effect."""

    received = moves = endings = unanswered = overtaken = 0

    @classmethod
    async def arrive(cls, http, server):
        tapper = await cls.open(http, server.site)
        tapper.name, tapper.server = f"P{next(_numbers)}x", server
        await tapper.introduce(tapper.name)
        return tapper

    def keep(self, message):
        self.received += len(message.encode())

    @property
    def my_turn(self):
        return 'id="specials"' in self.parts.get("controls", "")

    @property
    def asked(self):
        return "skip_question" in self.parts.get("tools", "")

    async def press(self, tap):
        """Seconds until the answer. None if a turn or the end overtook it."""
        sent = perf_counter()
        try:
            refused = await self.do(*tap)
        except TimeoutError:
            self.unanswered += 1
            return UNANSWERED_AFTER
        self.overtaken += refused is not None
        return None if refused else perf_counter() - sent

    def turn_taps(self):
        game = stored_game(self.server, self.name)
        return move_taps(game.table, choose_move(view_of(game, game.to_move), Level.MEDIUM, 0))

    def keys(self):
        """Endless play: turns, a look at the hands between them, and rematches."""
        while not self.server.plays:
            yield "special", "union"
        while True:
            if "ask_rematch" in self.parts["controls"]:
                self.endings += 1
                yield "offer", "ask_rematch"
            elif "board-over" in self.html:
                yield None
            elif self.my_turn:
                yield from self.turn_taps()
                self.moves += 1
            elif self.asked and not self.parts["covers"]:
                yield SKIP
            else:
                yield ("close", "") if self.parts["covers"] else ("open", "hands")


@asynccontextmanager
async def seated(server, pupils, each):
    """Connected and, where there is a game, at tables of `each` people and bots."""
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(limit=0)) as http:
        everyone = []
        for _ in range(0, pupils, each):
            host, *guests = table = [await Tapper.arrive(http, server) for _ in range(each)]
            everyone += table
            if server.plays:
                await host.do("open-table", players="4", **RULES)
                for guest in guests:
                    await guest.tap(("join", host.path.rpartition("/")[2]))
                await host.tap(*[("offer", "start_with_bots")] * (each < 4))
        yield everyone
        await asyncio.gather(*(one.close() for one in everyone))


async def taps(server, size):
    """Everyone is to move, each at a table of their own, and picks a special and undoes it."""
    async with seated(server, size.room, 1) as pupils:
        while server.plays and not all(one.my_turn for one in pupils):
            await asyncio.gather(*(one.press(SKIP) for one in pupils if one.asked))
            await asyncio.sleep(0.1)
        firsts = [one.turn_taps()[0] if server.plays else ("special", "union") for one in pupils]
        each = max(1, round(10 * size.seconds))
        cpu, received = server.cpu_seconds(), sum(one.received for one in pupils)
        delays = await paced(
            pupils, [iter([one, ("undo", "")] * each) for one in firsts], 2, 2 * each
        )
        cpu, received = server.cpu_seconds() - cpu, sum(one.received for one in pupils) - received
    return {"tap_cpu": 1000 * cpu / len(delays), "tap_bytes": received / len(delays)}


async def crowd(server, size):
    empty = server.megabytes()
    async with seated(server, size.crowd, 4) as pupils:
        cpu, start = server.cpu_seconds(), perf_counter()
        figures = await play("crowd", pupils, 1, 60 * size.seconds)
        return figures | {
            "crowd_busy": 100 * (server.cpu_seconds() - cpu) / (perf_counter() - start),
            "crowd_memory": (server.megabytes() - empty) / size.crowd,
        }


async def first_load(server, size):
    """What comes over the wire up to the first screen, and then the slowest kind of pick."""
    async with chromium(shutil.which("chromium")) as browser, _far_away(server.port) as line:
        pupil = Pupil(await new_device(browser), "en")
        fonts, page = [], pupil.page
        page.on("requestfinished", lambda one: one.resource_type == "font" and fonts.append(one))
        await pupil.go(line.site)
        await page.evaluate("document.fonts.ready")
        await pupil.settled()
        in_fonts = sum([(await one.sizes())["responseBodySize"] for one in fonts])
        figures = {"first_load": (line.received - in_fonts) / 1000, "first_fonts": in_fonts / 1000}
        await pupil.type("Ada")
        await pupil.press("Learn to play", "Next")

        async def time_to_show(selector):
            await pupil.settled()
            return await page.locator(selector).evaluate(TIME_TO_SHOW)

        delays = [await time_to_show(one) for one in ("#do-special-union", "#row-hearts")]
        await pupil.press("clubs")
        delays.append(median([await time_to_show(f"#pick-{number}") for number in (1, 3, 4)]))
        await pupil.press("Confirm")
        discard = pupil.t.show(CHAPTERS[0].move.discard)
        delays.append(await time_to_show(f"[aria-label='Discard {discard}']"))
    return figures | {"pick_shown": max(delays)}


class _Line:
    """A relay that holds everything back for half of ROUND_TRIP, and counts what comes back."""

    def __init__(self, port):
        self.port, self.received, self.site = port, 0, ""

    async def relay(self, reader, writer):
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self.port)
        with suppress(asyncio.CancelledError):  # The measure is over.
            await asyncio.gather(
                self._carry(reader, far_writer), self._carry(far_reader, writer, True)
            )

    async def _carry(self, reader, writer, counted=False):
        later = asyncio.get_running_loop().call_later
        with suppress(ConnectionError):
            while data := await reader.read(65536):
                self.received += len(data) * counted
                later(ROUND_TRIP / 2, writer.write, data)
        later(ROUND_TRIP / 2, writer.close)


@asynccontextmanager
async def _far_away(port):
    line = _Line(port)
    relay = await asyncio.start_server(line.relay, "127.0.0.1", 0)
    line.site = f"http://127.0.0.1:{relay.sockets[0].getsockname()[1]}"
    try:
        yield line
    finally:
        relay.close()
