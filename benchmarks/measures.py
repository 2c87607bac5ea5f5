"""Each measure drives one fresh server, and returns its figures by name."""

import asyncio
import os
import re
import sys
from dataclasses import dataclass
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from benchmarks.players import Player, seated
from benchmarks.servers import CLIENT_CORES, OURS, SERVER_CORE, started
from insiemi_engine.bots import Level
from tests.support.clients import KEYS
from tests.support.process import BIN, PASSWORD, run
from tests.support.pty_program import PtyProgram

EMPTY_APP = "from textual.app import App; App().run()"


@dataclass(frozen=True)
class Size:
    """`seconds` scales every wait."""

    room: int = 30
    pupils: int = 27
    school: int = 200
    crowd: int = 500
    idle: int = 300
    tables: int = 8
    seconds: float = 1


TINY = Size(room=1, pupils=1, school=2, crowd=4, idle=4, tables=1, seconds=0.02)


async def burst(server, size):
    start = perf_counter()
    await asyncio.gather(*(Player.arrive(server) for _ in range(size.room)))
    return {"burst": perf_counter() - start}


async def selection(server, size):
    """Everyone is to move, each at a table of their own, and moves among the special cards."""
    empty = server.megabytes()
    players = await seated(server, size.room)
    if server.plays:
        await asyncio.gather(*(one.reach_a_turn() for one in players))
    cpu, received = await _move_selections(server, players, 2, 10 * size.seconds)
    figures = {
        "key_cpu": cpu,
        "key_bytes": received,
        "memory": (server.megabytes() - empty) / size.room,
    }
    if server.name == OURS:  # The step that the page's tap is measured on.
        steps = [([], ["enter", "backspace"])] * len(players)
        figures["step_cpu"], _ = await _move_selections(
            server, players, 2, 10 * size.seconds, steps
        )
    return figures


async def classroom(server, size):
    """Shared tables need longer than the others to finish games."""
    each, seconds = (3, 90) if server.name == OURS else (1, 30)
    return await play("room", await seated(server, size.room, each), 2, seconds * size.seconds)


async def school(server, size):
    players = await seated(server, size.school, 2, Level.HARD)
    figures = await play("school", players, 1, 30 * size.seconds)
    return figures | (await _hard_moves("school", server, size) if server.name == OURS else {})


async def hard_shared(server, size):
    """One class at tables of three and a hard bot."""
    return await _among_hard_bots("shared", server, size, 3)


async def hard_alone(server, size):
    """One class, each pupil against three hard bots: the most that a class can ask of them."""
    return await _among_hard_bots("alone", server, size, 1)


async def audience(server, size):
    """The slowest move of a game, from its last key until everyone has been sent it."""
    players = await seated(server, 4, 4)
    watchers = [await Player.arrive(server, "watch") for _ in range(size.room)]
    for watcher in watchers:
        await watcher.go("enter", to="Who is near")
    everyone, delays = players + watchers, []
    while players[0].game().to_move is not None and len(delays) < 20:
        mover, confirm = await _build_a_turn(players)
        await asyncio.sleep(0.2 * size.seconds)
        start = perf_counter()
        await mover.press(confirm)
        for one in everyone:
            await one.until(lambda one=one, start=start: one.heard_at > start)
        delays.append(max(one.heard_at for one in everyone) - start)
    return {"move_shown": 1000 * max(delays)}


async def herd(server, size):
    """The slowest of the teacher's commands that put a new screen before every pupil at once."""
    run(
        "insiemi-server",
        "teacher",
        "password",
        "--data-dir",
        server.folder / "data",
        stdin=PASSWORD,
    )
    pupils = await asyncio.gather(*(Player.arrive(server) for _ in range(size.room)))
    for pupil in pupils:
        await pupil.go("enter", to="Play now")
    teacher = await Player.arrive(server, "teacher", password=PASSWORD)
    delays = []
    for lead, ready, key, shown in (
        (["enter"], "Start the lesson", "enter", "will soon seat"),
        ([], "Then press T", "t", "Your hand"),
        ([], "Playing", "p", "has paused"),
        ([], "Paused", "p", "Your hand"),
        (["m", *"Look up"], "Look up", "enter", "Message from"),
    ):
        await teacher.go(*lead, to=ready)
        await asyncio.sleep(0.5 * size.seconds)
        start = perf_counter()
        teacher.write(KEYS.get(key, key))
        await asyncio.gather(*(one.go(to=shown) for one in pupils))
        delays.append(perf_counter() - start)
    return {"herd": max(delays)}


async def idle(server, size):
    """Seated in games, whose clocks run, and long enough for two rounds of keep-alives."""
    await seated(server, size.idle, 4)
    await asyncio.sleep(2 * size.seconds)
    cpu, start = server.cpu_seconds(), perf_counter()
    await asyncio.sleep(40 * size.seconds)
    return {"idle": 100 * (server.cpu_seconds() - cpu) / (perf_counter() - start)}


async def growth(server, size):
    few = await _costs(server, size.tables, size)
    async with started(server.name) as other:
        many = await _costs(other, 10 * size.tables, size)
    return {"key_growth": many[0] / few[0], "move_growth": many[1] / few[1]}


async def start_up(server, size):
    async def first_screen(*command):
        start = perf_counter()
        os.sched_setaffinity(0, SERVER_CORE)
        async with PtyProgram(command, (100, 30)) as program:
            os.sched_setaffinity(0, CLIENT_CORES)
            await program.until(lambda: len(program.raw) > 3000)
            return perf_counter() - start

    with TemporaryDirectory() as data:
        pairs = [
            (
                await first_screen(BIN / "insiemi-tui", "--data-dir", data),
                await first_screen(sys.executable, "-c", EMPTY_APP),
            )
            for _ in range(size.tables)
        ]
    ours, empty = map(median, zip(*pairs, strict=True))
    return {"start_up": ours / empty}


async def _among_hard_bots(name, server, size, each):
    players = await seated(server, size.pupils, each, Level.HARD)
    await paced(players, [one.keys() for one in players], 1, round(60 * size.seconds) + 1)
    return await _hard_moves(name, server, size)


async def _hard_moves(name, server, size):
    """From the totals that the server logs as it stops, which end the measure."""
    totals = re.findall(r"event=hard_bots moves=(\d+) as_medium=(\d+)", await server.stop())
    assert totals or size is TINY, "No hard bot moved."
    moves, as_medium = map(int, totals[-1]) if totals else (0, 0)
    return {f"{name}_as_medium": 100 * as_medium / max(moves, 1), f"{name}_hard_moves": moves}


async def _costs(server, tables, size):
    """CPU for a selection key, at one total rate whatever the tables, and for a whole move."""
    players = await seated(server, 4 * tables, 4)
    await asyncio.sleep(0.5)
    movers = [one for one in players if one.my_turn]
    key, _ = await _move_selections(server, movers, 80 / tables, 6 * size.seconds)
    spent = 0
    for _ in range(3):
        for first in range(0, len(players), 4):
            mover, confirm = await _build_a_turn(players[first : first + 4])
            cpu = server.cpu_seconds()
            await mover.press(confirm)
            await asyncio.sleep(0.02)
            spent += server.cpu_seconds() - cpu
    return key, spent / (3 * tables)


async def _build_a_turn(table):
    while not (mover := next((one for one in table if one.my_turn), None)):
        await asyncio.sleep(0.005)
    *building, confirm = mover.turn_keys()
    await mover.type(*building)
    for other in table:  # An open question would keep the move from their screens.
        if other is not mover:
            await other.until(lambda other=other: other.asked)
            await other.press("escape")
    mover.my_turn = False
    return mover, confirm


async def _move_selections(server, players, rate, seconds, choices=None):
    """Milliseconds of the server's CPU, and bytes received, for each key."""
    choices = choices or [one.selection_keys() for one in players]
    each = 2 * max(1, round(rate * seconds / 2))
    for one, (lead, _) in zip(players, choices, strict=True):
        await one.type(*lead)
    await asyncio.sleep(0.2)
    cpu, received = server.cpu_seconds(), sum(one.received for one in players)
    await paced(players, [iter(keys * (each // 2)) for _, keys in choices], rate, each)
    await asyncio.sleep(0.2)
    cpu, received = server.cpu_seconds() - cpu, sum(one.received for one in players) - received
    for one, (lead, _) in zip(players, choices, strict=True):
        await one.type(*["backspace"] * len(lead))
    return 1000 * cpu / (each * len(players)), received / (each * len(players))


async def play(name, players, rate, seconds):
    delays = sorted(
        await paced(players, [one.keys() for one in players], rate, round(rate * seconds) + 1)
    )
    return {
        f"{name}_p99": 1000 * delays[len(delays) * 99 // 100],
        f"{name}_moves": sum(one.moves for one in players),
        f"{name}_endings": sum(one.endings for one in players),
        f"{name}_overtaken": sum(one.overtaken for one in players),
        f"{name}_unanswered": sum(one.unanswered for one in players),
    }


async def paced(players, sources, rate, keys):
    """Each presses one key in every slot of time, at a random moment of it."""
    start, random, delays = perf_counter(), Random(1), []

    async def press(player, source):
        for slot in range(keys):
            await asyncio.sleep(start + (slot + random.random()) / rate - perf_counter())
            # The server waits on purpose after an Esc, in case it begins a longer sequence.
            if (key := next(source)) and (delay := await player.press(key)) and key != "escape":
                delays.append(delay)

    await asyncio.gather(*map(press, players, sources))
    return delays
