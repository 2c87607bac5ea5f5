"""People come and go on every face for a long time. Memory must level off, and nothing be left.

The server runs in this process, so that its objects can be counted. Its clock runs fast, and a
night passes after each tenth of the run, so that whatever is kept for a while has gone by then.
"""

import argparse
import asyncio
import gc
import json
import logging
import sys
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import asdict, dataclass, field, replace
from functools import cache
from itertools import pairwise
from multiprocessing import get_context
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil
from textual.cache import LRUCache

from benchmarks.soak_clients import Part
from insiemi_engine.clock import Clock
from insiemi_server.config import Limits
from insiemi_server.garbage import Collector
from insiemi_server.server import running_server
from tests.support.console import link_to
from tests.support.games import server_settings
from tests.support.process import cap_memory

FASTER = 30
NIGHT = 12 * 3600
LESSON_SECONDS = 15
# The collector keeps real time, and needs one round of the night.
COLLECTOR_ROUND = 0.3
# None of these may outlast the night.
PASSING = (
    *("InsiemiApp", "Visit", "Stay", "Live", "Visitor", "Table", "Script", "Connection"),
    *("PupilPresenter", "TeacherPresenter", "ListDraft"),
)
# The most that the usual step of the last half may add. It is not nothing, because a module or a
# worked example is loaded when it is first needed, and the rarest are needed late.
KEPT_GROWTH = 0.001
# The most over the last three tenths together: resident memory rises in rare leaps.
RESIDENT_GROWTH = 0.03
_CACHED_FUNCTION = type(cache(int))


class FastClock(Clock):
    def __init__(self):
        self._skipped, self._timers = 0, set()

    def now(self):
        return FASTER * super().now() + self._skipped

    def call_later(self, seconds, callback):
        timer = _Timer(self._timers, callback)
        timer.handle = super().call_later(seconds / FASTER, timer.fire)
        return timer

    def skip_a_night(self):
        """Every timer is due."""
        self._skipped += NIGHT
        for timer in list(self._timers):
            if timer in self._timers:
                timer.fire()


class _Timer:
    def __init__(self, waiting, callback):
        self._waiting, self._callback, self.handle = waiting, callback, None
        waiting.add(self)

    def cancel(self):
        self.handle.cancel()
        self._waiting.discard(self)
        self._callback = None

    def fire(self):
        callback = self._callback
        self.cancel()
        callback()


@dataclass(frozen=True)
class Weight:
    """The interpreter's `blocks` of memory after a full collection, and those `kept` once the
    bounded caches are emptied too. `objects` counts what is then left, by type.
    """

    resident: float
    blocks: int
    kept: int
    objects: Counter = field(repr=False)


async def weigh():
    """In a copy of this process, so that the server's own caches and garbage are left alone."""
    resident = psutil.Process().memory_info().rss // 10**5 / 10
    with ProcessPoolExecutor(1, get_context("fork")) as copy:
        weight = copy.submit(_weigh_the_copy, resident).result()
    # The weights share the names of the types, or they would themselves be a creep.
    objects = Counter({sys.intern(kind): count for kind, count in weight.objects.items()})
    return replace(weight, objects=objects)


def _weigh_the_copy(resident):
    gc.unfreeze()
    gc.collect()
    blocks = sys.getallocatedblocks()
    _empty_bounded_caches()
    gc.collect()
    kept = sys.getallocatedblocks()
    kinds = Counter(map(type, gc.get_objects()))
    objects = Counter({f"{one.__module__}.{one.__name__}": count for one, count in kinds.items()})
    return Weight(resident, blocks, kept, objects)


def _empty_bounded_caches():
    for one in gc.get_objects():
        if type(one) is _CACHED_FUNCTION and one.cache_info().maxsize is not None:
            one.cache_clear()
        elif type(one) is LRUCache:
            one.clear()


class _Errors(logging.Handler):
    count = 0

    def emit(self, record):
        self.count += 1


async def _one_part(server, part):
    """From the first visitor until the next morning."""
    school, lobby = server.school, server.school.classroom.lobby
    clients = await asyncio.create_subprocess_exec(
        sys.executable, "-m", "benchmarks.soak_clients", stdin=asyncio.subprocess.PIPE
    )
    await clients.communicate(json.dumps(asdict(part)).encode())
    assert clients.returncode == 0
    await school.gate.emptied.wait()
    await asyncio.gather(*school.tasks)
    for _ in range(4):  # One wait may lead to the next: a reload, a seat, a table.
        lobby.clock.skip_a_night()
        await asyncio.sleep(0)
        await lobby.settle()
    await asyncio.sleep(COLLECTOR_ROUND)
    await lobby.settle()  # A chore that has begun meanwhile would be weighed too.


async def soak(folder, visits, seconds, parts=10):
    """The weight after each part, and what is left at the end."""
    weights, errors = [], _Errors(logging.ERROR)
    lessons = round(seconds / parts / LESSON_SECONDS)
    logging.getLogger().addHandler(errors)
    settings = server_settings(folder, web_port=0, login_seconds=FASTER * Limits().login_seconds)
    async with running_server(settings, FastClock()) as server:
        lobby, tasks = server.school.classroom.lobby, asyncio.all_tasks()
        lobby.bot_pace, at_start = 2.5, await weigh()
        with Collector(server.school.gate.connections, server.school.anyone_playing, Clock()):
            for number in range(parts):
                size = visits // parts, lessons, seconds / parts
                await _one_part(server, Part(number, *size, server.port, link_to(server)))
                weights.append(await weigh())
                print(f"{number + 1}/{parts}: {weights[-1]}", file=sys.stderr)
        left = {
            "errors logged": errors.count,
            "tasks left": len(asyncio.all_tasks() - tasks),
            **{
                f"{kind} left": count
                for kind, count in (weights[-1].objects - at_start.objects).items()
                if kind.startswith("insiemi_") and kind.rpartition(".")[2] in PASSING
            },
        }
        print(f"{next(server.school.gate.numbers) - 1} connections; {parts * lessons} lessons")
    logging.getLogger().removeHandler(errors)
    return weights, left


def usual_step(figures):
    """Of the last half. A median, since whatever is loaded on first use makes a step of its own."""
    return median(after - before for before, after in pairwise(figures[len(figures) // 2 - 1 :]))


def still_growing(weights):
    """The names of the figures that are."""
    resident, kept = [one.resident for one in weights], [one.kept for one in weights]
    return [
        *["resident memory"] * (resident[-1] > (1 + RESIDENT_GROWTH) * resident[-4]),
        *["blocks kept"] * (usual_step(kept) > KEPT_GROWTH * kept[-1]),
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--connections", type=int, default=2000, choices=range(10, 10_001), metavar="N"
    )
    parser.add_argument("--seconds", type=int, default=600, choices=range(1, 3601), metavar="S")
    arguments = parser.parse_args()
    cap_memory()
    logging.basicConfig(level=logging.ERROR)
    with TemporaryDirectory() as folder:
        weights, left = asyncio.run(soak(Path(folder), arguments.connections, arguments.seconds))
    print(f"Resident MB after each tenth: {[round(one.resident) for one in weights]}")
    print(f"Blocks in use, after a full collection: {[one.blocks for one in weights]}")
    print(f"Blocks kept, with the bounded caches emptied: {[one.kept for one in weights]}")
    grown = weights[-1].objects - weights[len(weights) // 2 - 1].objects
    print(f"Objects gained in the last half: {dict(grown.most_common(12))}")
    print("; ".join(f"{name}: {count}" for name, count in left.items()))
    growing = still_growing(weights)
    print(f"Still growing: {', '.join(growing) or 'nothing'}")
    raise SystemExit(bool(growing) or any(left.values()))


if __name__ == "__main__":
    main()
