"""asyncssh, set up to offer nothing but sessions. Its internals are used only here."""

import asyncio
from functools import partial
from typing import cast

import asyncssh

from insiemi_server.config import KIB
from insiemi_server.gate import Connection
from insiemi_server.school import School
from insiemi_server.ssh.login import Login

# Any client of the last ten years has one of these, and none costs the server much.
# The client's order decides, but Dropbear fails unless its guess, curve25519, is our first too.
_KEY_EXCHANGES = "curve25519-sha256*,mlkem768x25519*,ecdh-sha2-nistp256"
# Without chacha20, which asyncssh sets up afresh for every packet.
_CIPHERS = "aes128-gcm@openssh.com,aes256-gcm@openssh.com,aes128-ctr,aes256-ctr"
_LARGEST_PACKET = 256 * KIB
_MISSED_KEEPALIVES = 3


class SshProtocol(asyncssh.SSHServerConnection):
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

    async def reload_config(self) -> None:
        """There is no sshd_config to read again at each login."""


def ssh_options(school: School, key: asyncssh.SSHKey) -> asyncssh.SSHServerConnectionOptions:
    return asyncssh.SSHServerConnectionOptions(
        server_host_keys=[key],
        server_version="Insiemi",
        config=None,
        kex_algs=_KEY_EXCHANGES,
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
        login_timeout=0,  # The gate's lasts until the game starts.
        keepalive_interval=school.gate.limits.keepalive_seconds,
        keepalive_count_max=_MISSED_KEEPALIVES,
    )
