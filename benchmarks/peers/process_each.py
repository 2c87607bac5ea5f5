"""One `insiemi-tui` in a pseudo-terminal for each connection, as sshd's ForceCommand would."""

import asyncio
import fcntl
import os
import pty
import struct
import subprocess
import sys
import termios
import tty
from pathlib import Path

from benchmarks.peers.floor import Echo, serve


class Relay(Echo):
    def session_started(self):
        self.master, slave = pty.openpty()
        width, height, *_ = self.channel.get_terminal_size()
        fcntl.ioctl(slave, termios.TIOCSWINSZ, struct.pack("4H", height, width, 0, 0))
        tty.setraw(slave)
        command = [Path(sys.executable).parent / "insiemi-tui", "--lang", "en"]
        self.game = subprocess.Popen(
            [*command, "--data-dir", Path(sys.argv[2]) / self.channel.get_extra_info("username")],
            stdin=slave,
            stdout=slave,
            stderr=slave,
            env=os.environ | {"TERM": self.channel.get_terminal_type()},
        )
        os.close(slave)
        asyncio.get_running_loop().add_reader(self.master, self.pass_on)

    def pass_on(self):
        try:
            self.channel.write(os.read(self.master, 65536))
        except OSError:
            asyncio.get_running_loop().remove_reader(self.master)

    def data_received(self, data, datatype):
        os.write(self.master, data)

    def connection_lost(self, exc):
        asyncio.get_running_loop().remove_reader(self.master)
        self.game.kill()
        os.close(self.master)


if __name__ == "__main__":
    asyncio.run(serve(int(sys.argv[1]), Relay))
