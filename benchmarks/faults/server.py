"""The real `insiemi` on loopback, under a memory cap, to be started and killed many times."""

import asyncio
import os
import re
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from insiemi_server.config import DATABASE_NAME
from tests.support.process import cap_memory, environment

_SECONDS_TO_START = 120


class Server:
    """`life` counts its starts."""

    def __init__(self, folder):
        self._folder, self._pid = folder, None
        self.database, self.log = folder / "data" / DATABASE_NAME, folder / "log"
        self.life = 0

    async def __aenter__(self):
        with self.log.open("a") as log:
            self._starter = await asyncio.create_subprocess_exec(
                *(sys.executable, "-m", "benchmarks.faults.starter", "--lang", "en"),
                *("--no-browser", "--host", "127.0.0.1", "--port", "0", "--web-port", "0"),
                *("--data-dir", self.database.parent, "--keys-dir", self._folder / "keys"),
                cwd=Path(__file__).parents[2],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                env=environment(),
                preexec_fn=cap_memory,
            )
        return self

    async def __aexit__(self, *_):
        self._starter.stdin.close()
        self._signal()
        while line := await self._starter.stdout.readline():
            if starting := re.match(rb"process (\d+)", line):
                self._pid = int(starting[1])
                self._signal()
        await self._starter.wait()

    async def start(self):
        self._starter.stdin.write(b"\n")
        self._pid = int((await self._hear(r"process (\d+)"))[1])
        self.port = int((await self._hear(r"-p (\d+)"))[1])
        self.link, self.site = (await self._hear(r"((http://\S+)/docente\?\S+)")).groups()
        self.life += 1

    async def kill(self):
        """False if it had ended by itself."""
        self._signal()
        return int((await self._hear(r"ended with (\S+)"))[1]) == -signal.SIGKILL

    def _signal(self):
        pid, self._pid = self._pid, None
        if pid:
            with suppress(ProcessLookupError):
                os.kill(pid, signal.SIGKILL)

    async def _hear(self, pattern):
        async with asyncio.timeout(_SECONDS_TO_START):
            while line := (await self._starter.stdout.readline()).decode():
                if found := re.search(pattern, line):
                    return found
                if line.startswith("process ended"):
                    break
        self._pid = None
        raise RuntimeError(f"The server did not start:\n{self.log.read_text()[-2000:]}")
