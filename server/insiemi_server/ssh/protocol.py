"""asyncssh, set up to offer nothing but sessions. Its internals are used only here."""

import asyncio
from collections.abc import Awaitable, Callable
from functools import partial
from typing import cast

import asyncssh
from asyncssh.constants import MSG_USERAUTH_REQUEST
from asyncssh.kex import get_kex_algs
from asyncssh.packet import SSHPacket, String

from insiemi_server import credentials
from insiemi_server.config import KIB
from insiemi_server.gate import Connection
from insiemi_server.school import School
from insiemi_server.ssh.login import Login

# Any client of the last ten years has one of these, and none costs the server much.
# The client's order decides, but Dropbear fails unless its guess, curve25519, is our first too.
_KEY_EXCHANGES = (
    "curve25519-sha256",
    "curve25519-sha256@libssh.org",
    "mlkem768x25519-sha256",
    "ecdh-sha2-nistp256",
)
# Without chacha20, which asyncssh sets up afresh for every packet.
_CIPHERS = "aes128-gcm@openssh.com,aes256-gcm@openssh.com,aes128-ctr,aes256-ctr"
_LARGEST_PACKET = 256 * KIB
_MISSED_KEEPALIVES = 3
_BOOLEAN_SIZE = 1


class SshProtocol(asyncssh.SSHServerConnection):
    """asyncssh hangs up on a user name or a password that is not UTF-8, which older Windows
    clients send, and on a password with an emoji. So those fields are rewritten before it looks.
    """

    def __init__(
        self, options: asyncssh.SSHServerConnectionOptions, school: School, connection: Connection
    ) -> None:
        super().__init__(asyncio.get_running_loop(), options)
        self._protocol_factory = partial(Login, school, connection)
        self._gated = connection

    def data_received(self, data: bytes, datatype: int | None = None) -> None:
        super().data_received(data, datatype)
        if len(self._inpbuf) > _LARGEST_PACKET:  # asyncssh would wait for as much as 4 GB.
            self._gated.abort("packet_size")

    def process_packet(self, pkttype: int, pktid: int, packet: SSHPacket) -> bool | Awaitable[None]:
        if pkttype == MSG_USERAUTH_REQUEST:
            packet = _with_string_changed(packet, _in_utf_8)
        return super().process_packet(pkttype, pktid, packet)

    async def _finish_userauth(self, begin_auth: bool, method: bytes, packet: SSHPacket) -> None:
        if method == b"password":
            packet = _with_string_changed(packet, _in_hexadecimal, after=_BOOLEAN_SIZE)
        await super()._finish_userauth(begin_auth, method, packet)

    async def reload_config(self) -> None:
        """There is no sshd_config to read again at each login."""


def _with_string_changed(
    packet: SSHPacket, change: Callable[[bytes], str], after: int = 0
) -> SSHPacket:
    """A copy, read as far, with a change to the string that starts `after` bytes further on."""
    read = packet.get_consumed_payload()
    skipped, string = packet.get_bytes(after), packet.get_string()
    copy = SSHPacket(read + skipped + String(change(string)) + packet.get_remaining_payload())
    copy.get_bytes(len(read))
    return copy


def _in_utf_8(user_name: bytes) -> str:
    """It only chooses a role, and the names that do are ASCII."""
    return user_name.decode(errors="replace").replace("\N{REPLACEMENT CHARACTER}", "?")


def _in_hexadecimal(password: bytes) -> str:
    return password[: credentials.LONGEST_SENT].hex()


def ssh_options(school: School, key: asyncssh.SSHKey) -> asyncssh.SSHServerConnectionOptions:
    return asyncssh.SSHServerConnectionOptions(
        server_host_keys=[key],
        server_version="Insiemi",
        config=None,
        # A `cryptography` that was built on a system's own OpenSSL may have no ML-KEM.
        kex_algs=[name for name in _KEY_EXCHANGES if name.encode() in get_kex_algs()],
        encryption_algs=_CIPHERS,
        mac_algs="hmac-sha2-*",
        compression_algs=["none"],
        encoding=None,
        line_editor=False,
        agent_forwarding=False,
        x11_forwarding=False,
        gss_host=None,
        x509_trusted_certs=cast(list[str], None),
        host_based_auth=False,
        kbdint_auth=False,
        max_auth_tries=None,  # `Login` counts passwords; an agent may offer many keys.
        login_timeout=0,  # The gate's lasts until the game starts.
        keepalive_interval=school.gate.limits.keepalive_seconds,
        keepalive_count_max=_MISSED_KEEPALIVES,
    )
