"""Connections come and go for a long time. Memory must level off, and no task may be left.

The server runs in this process, so that its tasks can be counted; the clients run in another.
Its clock runs fast, so that abandoned tables are cleared as they would be over a school day.
"""

import argparse
import asyncio
import gc
import logging
import sys
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import aiohttp
import psutil

from insiemi_engine.clock import Clock
from insiemi_server.garbage import Collector
from insiemi_server.server import running_server
from insiemi_server.terminal.visit import Visit
from insiemi_tui.app import InsiemiApp
from tests.support.clients import CUT_OFF, KEYS, Client, LineClient
from tests.support.games import server_settings
from tests.support.process import cap_memory

FASTER = 30
MASH = [KEYS[key] for key in ("enter", "enter", "down", "right", "escape")] + list("123ms?")


class FastClock(Clock):
    def now(self):
        return FASTER * super().now()

    def call_later(self, seconds, callback):
        return super().call_later(seconds / FASTER, callback)


async def one_visit(ports, random):
    """On a screen, in lines, in the page, or silent; leaving politely or not."""
    port, web_port = ports
    kind = random.choice(["screen"] * 5 + ["watch", "lines", "lines", "page", "silent"])
    keys = ["\r"] * 3 + random.choices(MASH, k=random.randrange(30))
    if kind == "silent":
        _, writer = await asyncio.open_connection("127.0.0.1", port)
        await asyncio.sleep(random.uniform(0, 5))
        return writer.close()
    if kind == "page":
        url = f"http://127.0.0.1:{web_port}"
        async with (
            aiohttp.ClientSession() as http,
            http.ws_connect(f"{url}/socket/play", origin=url) as socket,
        ):
            for key in keys:
                await socket.send_json(["stdin", key])
                await asyncio.sleep(0.2)
        return None
    if kind == "lines":
        client = await LineClient.open(port)
        client.say("play", "bots")
        await client.play_to_the_end()
    else:
        size = random.choice([(80, 24), (100, 30), (160, 48)])
        client = await Client.open(port, kind, term_type="xterm-256color", term_size=size)
        for key in keys + ["\x03\x03"] * random.randrange(2):
            client.write(key)
            await asyncio.sleep(0.2)
    return client.drop()


async def clients(ports, connections, seconds):
    async def visit(number):
        await asyncio.sleep(seconds * number / connections)
        with suppress(*CUT_OFF, aiohttp.ClientError):
            await asyncio.wait_for(one_visit(ports, Random(number)), 15)

    await asyncio.gather(*map(visit, range(connections)))


async def soak(folder, connections, seconds):
    """Memory in MB at each tenth of the run, and what is left at the end."""
    async with running_server(server_settings(folder, web_port=0), FastClock()) as server:
        lobby, tasks = server.school.classroom.lobby, asyncio.all_tasks()
        lobby.bot_pace = 2.5
        numbers = map(str, (connections, seconds, server.port, server.web_port))
        command = "-m", "benchmarks.soak", "--clients", *numbers
        driver = await asyncio.create_subprocess_exec(sys.executable, *command)
        memory = []
        with Collector(server.school.gate.connections, Clock()):
            for _ in range(10):
                await asyncio.sleep(seconds / 10)
                memory.append(round(psutil.Process().memory_info().rss / 1e6))
        assert await driver.wait() == 0
        await server.school.gate.emptied.wait()
        await asyncio.gather(*server.school.tasks)
        await lobby.settle()
        gc.collect()
        return memory, {
            "connections made": next(server.school.gate.numbers) - 1,
            "tasks left": len(asyncio.all_tasks() - tasks),
            "visitors left": len(lobby.visitors),
            "apps left": sum(type(one) in (InsiemiApp, Visit) for one in gc.get_objects()),
        }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--connections", type=int, default=2000, choices=range(1, 10_001), metavar="N"
    )
    parser.add_argument("--seconds", type=int, default=600, choices=range(1, 3601), metavar="S")
    parser.add_argument("--clients", type=int, nargs=4, help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    cap_memory()
    logging.basicConfig(level=logging.ERROR)
    if arguments.clients:
        connections, seconds, *ports = arguments.clients
        return asyncio.run(clients(ports, connections, seconds))
    with TemporaryDirectory() as folder:
        memory, left = asyncio.run(soak(Path(folder), arguments.connections, arguments.seconds))
    print(f"Resident MB at each tenth: {memory}")
    print("; ".join(f"{name}: {count}" for name, count in left.items()))
    raise SystemExit(any(count for name, count in left.items() if name.endswith("left")))


if __name__ == "__main__":
    main()
