"""Who a connection is. Every kind of forwarding is left at asyncssh's default: refused."""

import logging

import asyncssh

from insiemi_engine.errors import Refusal
from insiemi_server import credentials
from insiemi_server.gate import Connection
from insiemi_server.school import School
from insiemi_server.ssh.session import Session
from insiemi_server.terminal.visit import Role
from insiemi_text import Translator
from insiemi_tui.styles.look import Look

log = logging.getLogger(__name__)

_ROLES = {
    **dict.fromkeys(("watch", "guarda"), Role.SPECTATOR),
    **dict.fromkeys(("teacher", "docente"), Role.TEACHER),
}


class Login(asyncssh.SSHServer):
    def __init__(self, school: School, connection: Connection) -> None:
        self._school, self._connection = school, connection
        self._role: Role | None = None
        self._passwords = self._channels = 0

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._ssh = conn

    async def begin_auth(self, username: str) -> bool:
        """The first name fixes the role: a later one must not finish a login begun as another."""
        role = _ROLES.get(username.lower(), Role.PLAYER)
        self._role = self._role or role
        if role is not self._role:
            self._connection.abort("user_changed")
        elif not self._connection.admitted:
            self._ssh.disconnect(asyncssh.DISC_TOO_MANY_CONNECTIONS, self._text("ssh.full"))
        elif role is not Role.TEACHER:
            return False
        elif warning := await self._warning_for_the_teacher():
            self._ssh.send_auth_banner(self._in_ascii(warning) + "\n")
        return True

    async def _warning_for_the_teacher(self) -> str:
        school, t = self._school, Translator(self._school.language)
        try:
            is_open = await school.classroom.lobby.database.run(credentials.any_set)
        except Refusal as refusal:
            if any(await school.credentials.stored()):
                return t.error(refusal)
            return f"{t.error(refusal)}\n{t('ssh.credentials_unknown')}"
        return "" if is_open else t("teacher.banner")

    def public_key_auth_supported(self) -> bool:
        return self._role is Role.TEACHER

    def password_auth_supported(self) -> bool:
        return self._role is Role.TEACHER

    async def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        return await self._school.credentials.accepts_key(key)

    async def validate_password(self, username: str, password: str) -> bool:
        """`password` is its bytes in hexadecimal: see `SshProtocol`.

        Each reading of them counts as a guess, so a code page buys a guesser nothing.
        """
        school, address = self._school, self._connection.address
        guesses = credentials.readings(bytes.fromhex(password))
        self._passwords += len(guesses)
        if self._passwords > school.gate.limits.passwords:
            reason = self._text("ssh.too_many_passwords")
            self._ssh.disconnect(asyncssh.DISC_NO_MORE_AUTH_METHODS_AVAILABLE, reason)
            return False
        for guess in guesses:
            if await school.credentials.accepts_password(guess, address):
                return True
        log.warning("event=wrong_password address=%s", address)
        await school.gate.clock.sleep(credentials.WRONG_PASSWORD_DELAY * len(guesses))
        return False

    def session_requested(self) -> Session:
        """A second channel takes a place at the gate, as a connection would."""
        assert self._role
        gate = self._school.gate
        if self._channels >= gate.limits.channels or (
            self._channels and not gate.enter(self._connection.address)
        ):
            log.warning("event=refused reason=channels connection=%d", self._connection.number)
            reason = self._text("ssh.too_many_channels")
            raise asyncssh.ChannelOpenError(asyncssh.OPEN_RESOURCE_SHORTAGE, reason)
        self._channels += 1
        return Session(self._school, self._connection, self._role, self._channel_closed)

    def _channel_closed(self) -> None:
        self._channels -= 1
        if self._channels:
            self._school.gate.leave(self._connection.address)

    def _text(self, key: str) -> str:
        return self._in_ascii(Translator(self._school.language)(key))

    def _in_ascii(self, text: str) -> str:
        """Clients print anything else in these messages as octal escapes."""
        return Look(ascii=True, language=self._school.language).fold(text)
