"""One SSH channel: a visit, or one of the teacher's two commands."""

import asyncio
import logging
from collections.abc import Callable, Mapping
from contextlib import suppress

import asyncssh

from insiemi_engine.errors import Refusal
from insiemi_server.gate import Connection
from insiemi_server.school import School
from insiemi_server.ssh.fetch import fetch
from insiemi_server.terminal.visit import Role, Visit
from insiemi_text import Translator
from insiemi_tui.ending import Ending
from insiemi_tui.styles.look import detect_look

log = logging.getLogger(__name__)

_VARIABLES = ("LANG", "LC_ALL", "LC_CTYPE", "COLORTERM", "NO_COLOR")


class Session(asyncssh.SSHServerSession[bytes]):
    """Subsystems, SFTP among them, are left at asyncssh's default: refused."""

    def __init__(
        self, school: School, connection: Connection, role: Role, closed: Callable[[], None]
    ) -> None:
        self._school, self._connection, self._role, self._closed = school, connection, role, closed
        self._visit: Visit | None = None
        self.congested = False

    @property
    def backlog(self) -> int:
        return self._channel.get_write_buffer_size()

    def send(self, data: bytes) -> None:
        with suppress(BrokenPipeError):
            self._channel.write(data)

    def close(self, ending: Ending) -> None:
        self._channel.exit(int(ending in (Ending.CRASH, Ending.FLOOD)))

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        return True

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        """Never run: accepted only so that the refusal can say why."""
        return True

    def session_started(self) -> None:
        channel, school = self._channel, self._school
        command, term = channel.get_command(), channel.get_terminal_type()
        full_screen = term not in (None, "dumb")
        if self._role is Role.TEACHER and (command is not None or not full_screen):
            school.keep(asyncio.create_task(self._run_command(command or "")))
        elif command is not None:
            log.warning("event=refused reason=command connection=%d", self._connection.number)
            self._fail(Translator(school.language)("ssh.no_commands"))
        else:
            sent = channel.get_environment_bytes()
            variables = {
                name: sent.get(name.encode(), b"").decode("latin-1") for name in _VARIABLES
            }
            look = detect_look({**variables, "TERM": (term or "")[:100]}, school.language)
            size = None if term is None else channel.get_terminal_size()[:2]
            is_putty = "PuTTY" in channel.get_extra_info("client_version")
            self._visit = Visit(
                school, self._connection, self, self._role, look, size, window_closes=is_putty
            )
            self._visit.start(full_screen=full_screen)

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if self._visit:
            self._visit.feed(data)

    def eof_received(self) -> bool:
        if self._visit:
            self._visit.end_of_input()
        return True

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._visit:
            self._visit.resize(width, height)

    def pause_writing(self) -> None:
        self._set_congested(True)

    def resume_writing(self) -> None:
        self._set_congested(False)

    def connection_lost(self, exc: Exception | None) -> None:
        self._closed()
        if self._visit:
            self._visit.end(Ending.DROPPED)
            self._visit = None

    def _set_congested(self, congested: bool) -> None:
        self.congested = congested
        if self._visit:
            self._visit.flow_changed()

    async def _run_command(self, command: str) -> None:
        try:
            self.send(await fetch(self._school, command))
        except Refusal as refusal:
            self._fail(Translator(self._school.language).error(refusal))
        else:
            log.info("event=fetched connection=%d", self._connection.number)
            self._channel.exit(0)

    def _fail(self, text: str) -> None:
        with suppress(BrokenPipeError):
            self._channel.write_stderr(f"{text}\r\n".encode())
        self._channel.exit(1)
