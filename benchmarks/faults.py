"""Kill the server again and again under many games, and look for a move lost or made twice.

At the end, the moves that each connection was told of, before and after every kill, must be an
unbroken stretch of its game's exported record. No seat may have moved more often than it chose to.
"""

import argparse
import asyncio
import re
from collections import Counter
from contextlib import suppress
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from insiemi_engine.records import positions, read_record
from insiemi_text import Translator
from insiemi_tui.plain.telling import move_lines
from tests.support.clients import CUT_OFF, LineClient, typed_move
from tests.support.process import ServerProcess, cap_memory, run

NAMES = ("Ada", "Bruno", "Carla")
FAULTS = ("stories broken", "moves never sent", "errors logged")
MOVE = re.compile(r"^\w+: “I .*\n.*\n.*\n", re.MULTILINE)


class Run:
    """`heard` has, for each connection, its table's code and all that it was sent."""

    def __init__(self, server, seed):
        self.server, self.random = server, Random(seed)
        self.heard = []
        self.sent, self.counts = Counter(), Counter()

    async def connect(self):
        while True:
            with suppress(*CUT_OFF):
                return await LineClient.open(self.server.port)
            await asyncio.sleep(0.1)

    async def keep_a_table_playing(self):
        while True:
            clients, seats = [await self.connect() for _ in range(3)], []
            with suppress(*CUT_OFF):
                for client, name in zip(clients, NAMES, strict=True):
                    command = f"join {seats[0][0]}" if seats else "new 3"
                    seats.append(await client.seated(f"name {name}\n{command}"))
            if len(seats) == 3:
                await asyncio.gather(*map(self.play_a_seat, clients, seats, NAMES))
                self.counts["games finished"] += 1
            for client in clients:
                client.drop()

    async def play_a_seat(self, client, seat, name):
        table, code = seat
        while True:
            self.heard.append((table, client))
            try:
                while turn := await client.next_turn():
                    self.sent[table, name, turn[0]] += 1
                    await self.misbehave(client, typed_move(*turn))
                return client.drop()
            except TimeoutError:
                self.counts["waits that timed out"] += 1
            except CUT_OFF:
                pass
            client.drop()
            client = await self.connect()
            with suppress(*CUT_OFF):
                client.say(f"resume {code}")

    async def misbehave(self, client, lines):
        await asyncio.sleep(self.random.uniform(0, 0.15))
        fault = self.random.choice(["repeats", "drops", "stalls", *[None] * 5])
        if fault:
            self.counts[fault] += 1
        client.say(*lines, *["done", "done"] * (fault == "repeats"))
        if fault == "drops":
            await asyncio.sleep(self.random.uniform(0, 0.01))
            client.drop()
        elif fault == "stalls":
            client.channel.pause_reading()
            await asyncio.sleep(self.random.uniform(0.1, 1))
            client.channel.resume_reading()

    def judge(self, records):
        t, told = Translator("en", words=True), {}
        for code, record in records:
            turns = [game.last_round[-1] for game in positions(record)[1:]]
            stories = [
                "\n".join(move_lines(t, record.players[one.seat], one)) + "\n" for one in turns
            ]
            told.setdefault(code, []).append("".join(stories))
            self.counts["moves stored"] += len(turns)
            unasked = (
                Counter((code, record.players[one.seat], one.table) for one in turns) - self.sent
            )
            self.counts["moves never sent"] += unasked.total()
        for table, client in self.heard:
            moves = MOVE.findall(client.text)
            self.counts["moves seen"] += len(moves)
            self.counts["stories broken"] += not any(
                "".join(moves) in story for story in told[table]
            )


async def fault_run(folder, kills, tables, seed=1):
    """Counts of what happened."""
    async with ServerProcess(folder) as server:
        state = Run(server, seed)
        playing = asyncio.gather(*(state.keep_a_table_playing() for _ in range(tables)))
        for _ in range(kills):
            await asyncio.sleep(state.random.uniform(0.5, 2.5))
            await server.kill()
            await server.start()
            state.counts["kills"] += 1
        playing.cancel()
        with suppress(asyncio.CancelledError):
            await playing
        run("insiemi-server", "export-games", "--data-dir", server.data_dir, folder / "out")
        state.counts["errors logged"] = server.log.count(" error ")
    state.judge((file.name[:4], read_record(file)) for file in (folder / "out").iterdir())
    return state.counts


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=60, choices=range(1, 501), metavar="1-500")
    parser.add_argument("--tables", type=int, default=12, choices=range(1, 51), metavar="1-50")
    arguments = parser.parse_args()
    cap_memory()
    with TemporaryDirectory() as folder:
        counts = asyncio.run(fault_run(Path(folder), arguments.kills, arguments.tables))
    print("; ".join(f"{name}: {count}" for name, count in counts.items()))
    raise SystemExit(any(counts[fault] for fault in FAULTS))


if __name__ == "__main__":
    main()
