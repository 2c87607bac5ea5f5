"""Set the actors going, and kill the server under them."""

import asyncio
from contextlib import suppress

import aiohttp

from benchmarks.faults import assignments, class_lists, games, giving, lessons, practice, tests
from benchmarks.faults.school import School
from benchmarks.faults.server import Server

JUDGED = games, practice, assignments, tests, giving, class_lists, lessons
# In seconds: a life lasts so long, then until a chosen kind of write is sent, and a moment more.
_LIFE, _WAIT_FOR_A_WRITE, _AFTER_THE_WRITE = (0.6, 2.6), 1, 0.02
_WAIT_FOR_EVERY_KIND, _LAST_LIVES = 60, 20


async def fault_run(folder, kills, tables, seed, after_kill=lambda school, kills: None):
    """The school, once its server has been killed for the last time."""
    connector, jar = aiohttp.TCPConnector(limit=0), aiohttp.CookieJar(unsafe=True)
    async with (
        Server(folder) as server,
        aiohttp.ClientSession(connector=connector, cookie_jar=jar) as http,
    ):
        school = School(server, http, [kind for one in JUDGED for kind in one.KINDS], seed)
        await server.start()
        await (await http.get(server.link)).read()
        actors = [
            *(games.act(school, number) for number in range(tables)),
            *(one.act(school) for one in (practice, assignments, tests, class_lists, lessons)),
        ]
        acting = [asyncio.create_task(one) for one in actors]
        try:
            await _kill_again_and_again(school, kills, after_kill)
        finally:
            for one in acting:
                one.cancel()
            ends = await asyncio.gather(*acting, return_exceptions=True)
    school.mishaps += [f"an actor stopped: {one!r}" for one in ends if isinstance(one, Exception)]
    return school


async def _kill_again_and_again(school, kills, after_kill):
    for done in range(1, kills + 1):
        school.up.set()
        if done == max(1, kills - _LAST_LIVES):
            earlier = {one: one.confirmed.total() for one in school.ledgers.values()}
        await asyncio.sleep(school.random.uniform(*_LIFE))
        if done == kills:
            await _see_every_kind_confirmed(school, earlier)
        await _aim(school)
        school.up.clear()
        for ledger in school.ledgers.values():
            ledger.cut_short += ledger.in_flight > 0
        if not await school.server.kill():
            school.mishaps.append(f"the server had ended by itself before kill {done}")
        await school.server.start()
        after_kill(school, done)


async def _see_every_kind_confirmed(school, earlier):
    """An actor that got stuck half way has proved nothing since."""

    def silent():
        return [one for one, count in earlier.items() if one.confirmed.total() == count]

    with suppress(TimeoutError):
        async with asyncio.timeout(_WAIT_FOR_EVERY_KIND):
            while silent():
                await school.next_write(earlier)
    school.mishaps += [f"{one.kind.name}: none was confirmed towards the end" for one in silent()]


async def _aim(school):
    """Until just after a write is sent, of a kind that kills have met least."""
    least_met = sorted(school.ledgers.values(), key=lambda one: one.cut_short)[:3]
    with suppress(TimeoutError):
        async with asyncio.timeout(_WAIT_FOR_A_WRITE):
            await school.next_write(least_met)
    await school.pause(_AFTER_THE_WRITE)
