"""Each contender as a process on one core, and what it has used."""

import asyncio
import os
import shutil
import socket
import subprocess
import sys
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from tests.support.process import ServerProcess, cap_memory, environment

OURS, FLOOR, TEXTISH, PROCESS_EACH = CONTENDERS = "ours", "floor", "textish", "process each"
TEXTISH_VERSION = "textish==0.5.1"
_HERE = Path(__file__).parent
_CORES = sorted(os.sched_getaffinity(0))
SERVER_CORE, CLIENT_CORES = {_CORES[0]}, set(_CORES[1:] or _CORES)


@dataclass
class Running:
    name: str
    port: int
    folder: Path
    process: psutil.Process

    @property
    def plays(self):
        return self.name in (OURS, PROCESS_EACH)

    @property
    def site(self):
        return f"http://127.0.0.1:{self.port}"

    def database_of(self, user):
        return self.folder / ("data/server.db" if self.name == OURS else f"{user}/local.db")

    async def stop(self):
        """Politely, so that its log is complete. The log is returned."""
        self.process.terminate()
        await asyncio.to_thread(self.process.wait, 60)
        return (self.folder / "log").read_text()

    def family(self):
        return [self.process, *self.process.children(recursive=True)]

    def cpu_seconds(self):
        """From the scheduler, which counts nanoseconds, for every thread of every process."""
        stats = (
            s for one in self.family() for s in Path(f"/proc/{one.pid}/task").glob("*/schedstat")
        )
        return sum(int(stat.read_text().split()[0]) for stat in stats) / 1e9

    def megabytes(self):
        """Proportional set size: pages that processes share are counted once."""
        return sum(one.memory_full_info().pss for one in self.family()) / 1e6


def textish_python():
    """Its environment is made on first use. None with no Python 3.12 or later."""
    python = _HERE / ".textish" / "bin" / "python"
    if not python.exists():
        found = (shutil.which(f"python3.{minor}") for minor in range(12, 16))
        if not (base := next(filter(None, found), None)):
            return None
        subprocess.run([base, "-m", "venv", python.parents[1]], check=True)
        pins = "--constraint", _HERE.parent / "requirements.lock"
        subprocess.run([python, "-m", "pip", "install", "-q", *pins, TEXTISH_VERSION], check=True)
    return python


def on_server_core():
    cap_memory()
    os.sched_setaffinity(0, SERVER_CORE)


@asynccontextmanager
async def started(name, on_the_web=False):
    """`on_the_web`, its port is that of the page, and the floor is a WebSocket's."""
    with TemporaryDirectory() as scratch:
        folder, port = Path(scratch), _free_port()
        with (folder / "log").open("w") as log:
            process = subprocess.Popen(
                list(map(str, _command(name, port, folder, on_the_web))),
                cwd=_HERE.parent,
                env=environment(),
                stdout=subprocess.DEVNULL,
                stderr=log,
                preexec_fn=on_server_core,
            )
        running = Running(name, port, folder, psutil.Process(process.pid))
        try:
            await _listening(port)
            await _quiet(running)
            yield running
        finally:
            family = running.family() if running.process.is_running() else []
            for one in family:
                with suppress(psutil.NoSuchProcess):
                    one.kill()
            psutil.wait_procs(family, 5)


def _command(name, port, folder, on_the_web):
    if on_the_web:
        echo = [sys.executable, "-m", "benchmarks.peers.socket_echo", port]
        return ServerProcess(folder, "--web-port", port).command() if name == OURS else echo
    if name == OURS:
        ours = ServerProcess(folder)
        ours.port = port
        return ours.command()
    if name == TEXTISH:
        return [textish_python(), _HERE / "peers" / "small_app.py", port, folder]
    return [sys.executable, "-m", f"benchmarks.peers.{name.replace(' ', '_')}", port, folder]


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


async def _listening(port):
    async with asyncio.timeout(30):
        while True:
            with suppress(ConnectionError):
                reader, writer = await asyncio.open_connection("127.0.0.1", port)
                writer.write(b"HEAD / HTTP/1.0\r\n\r\n")  # SSH greets whatever it is sent.
                await reader.readline()
                return writer.close()
            await asyncio.sleep(0.05)


async def _quiet(server):
    """A server may listen before it has finished starting, and that is no part of any measure."""
    async with asyncio.timeout(30):
        while True:
            before = server.cpu_seconds()
            await asyncio.sleep(0.1)
            if server.cpu_seconds() - before < 0.005:
                return
