"""A real program in a pseudo-terminal, read as a screen."""

import asyncio
import fcntl
import os
import pty
import signal
import struct
import termios
from contextlib import suppress

from tests.support.clients import Display, Terminal
from tests.support.process import environment


def openssh(port, user="play", *options):
    settings = "StrictHostKeyChecking=no", "UserKnownHostsFile=/dev/null", "IdentityAgent=none"
    flags = [word for one in (*settings, "LogLevel=ERROR", *options) for word in ("-o", one)]
    return ["ssh", "-F", "none", *flags, "-p", str(port), f"{user}@127.0.0.1"]


class PtyProgram(Terminal):
    def __init__(self, command, size=(80, 24), **variables):
        super().__init__()
        self._command, self._variables = list(map(str, command)), variables
        self.display = Display(*size)
        self._master, self._slave = pty.openpty()
        fcntl.ioctl(self._slave, termios.TIOCSWINSZ, struct.pack("4H", *size[::-1], 0, 0))

    @property
    def modes(self):
        return termios.tcgetattr(self._slave)

    async def __aenter__(self):
        self.modes_before = self.modes
        self.process = await asyncio.create_subprocess_exec(
            *self._command,
            stdin=self._slave,
            stdout=self._slave,
            stderr=self._slave,
            env=environment(TERM="xterm-256color", **self._variables),
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )
        asyncio.get_running_loop().add_reader(
            self._master, lambda: self.data_received(os.read(self._master, 65536), None)
        )
        return self

    async def __aexit__(self, *_):
        asyncio.get_running_loop().remove_reader(self._master)
        if self.process.returncode is None:
            with suppress(ProcessLookupError):  # `kill` would reap it behind asyncio's back.
                os.kill(self.process.pid, signal.SIGKILL)
        await self.process.wait()
        os.close(self._master)
        os.close(self._slave)

    def write(self, data):
        os.write(self._master, data.encode() if isinstance(data, str) else data)
