"""The real commands, as processes on loopback under a memory cap."""

import asyncio
import os
import re
import resource
import subprocess
import sys
from pathlib import Path

BIN = Path(sys.executable).parent
MEMORY_CAP = 6 * 1024**3
PASSWORD = "insieme-vuoto"


def cap_memory():
    resource.setrlimit(resource.RLIMIT_AS, (MEMORY_CAP, MEMORY_CAP))


def environment(**changes):
    return {**os.environ, "LC_ALL": "C.UTF-8", **changes}


def run(command, *arguments, stdin="", **settings):
    return subprocess.run(
        [BIN / command, *map(str, arguments)],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env=environment(),
        timeout=100,
        **settings,
    )


class Launcher:
    """`insiemi`, as a teacher starts it. `link` is the sign-in link that it printed."""

    def __init__(self, folder, *flags, **variables):
        self.folder, self.data_dir = folder, folder / "data"
        self._flags, self._variables = flags, variables

    async def __aenter__(self):
        with (self.folder / "log").open("a") as log:
            self.process = await asyncio.create_subprocess_exec(
                BIN / "insiemi",
                *("--host", "127.0.0.1", "--data-dir", self.data_dir),
                *("--keys-dir", self.folder / "keys", *map(str, self._flags)),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=log,
                env=environment(**self._variables),
                preexec_fn=cap_memory,
            )
        async with asyncio.timeout(30):
            said = await self.process.stdout.readuntil(b"/docente?")
            self.said = (said + await self.process.stdout.readline()).decode()
        self.link = self.said.split()[-1]
        self.site = self.link.partition("/docente")[0]
        self.web_port = int(self.site.rpartition(":")[2])
        ssh = re.search(r"-p (\d+)", self.said)
        self.port = ssh and int(ssh[1])
        return self

    async def __aexit__(self, *_):
        if self.process.returncode is None:
            self.process.terminate()
        await self.process.communicate()


class ServerProcess:
    """Started again, it keeps its port. Its log goes to `folder/log`."""

    def __init__(self, folder, *flags):
        self.folder, self.data_dir, self.flags = folder, folder / "data", flags
        self.port = 0
        self.process = None

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def command(self):
        return [
            BIN / "insiemi-server",
            *("--lang", "en", "--host", "127.0.0.1", "--port", str(self.port)),
            *("--data-dir", self.data_dir, "--keys-dir", self.folder / "keys", *self.flags),
        ]

    async def start(self):
        with (self.folder / "log").open("a") as log:
            self.process = await asyncio.create_subprocess_exec(
                *self.command(),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=log,
                env=environment(),
                preexec_fn=cap_memory,
            )
        said = await asyncio.wait_for(self.process.stdout.readuntil(b"The data is in"), 30)
        self.greeting = said.decode()
        self.port = int(re.search(r"-p (\d+)", self.greeting)[1])
        return self

    async def kill(self):
        if self.process.returncode is None:
            self.process.kill()
        await self.process.communicate()

    async def __aenter__(self):
        return await self.start()

    async def __aexit__(self, *_):
        await self.kill()
