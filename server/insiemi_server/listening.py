"""Opening a port."""

import asyncio
import errno
from collections.abc import Callable

from insiemi_engine.errors import Refusal
from insiemi_server.addresses import EVERYWHERE

PORTS_TRIED = 200
_CAUSES = {errno.EADDRINUSE: "port_in_use", errno.EACCES: "port_forbidden"}

Accept = Callable[[], asyncio.BaseProtocol]


async def listen(accept: Accept, host: str, port: int, flag: str) -> asyncio.Server:
    """`flag` is the one that a refusal tells the operator to change."""
    # Any free port would be a different one for IPv4 and for IPv6.
    where = host or (None if port else "0.0.0.0")
    try:
        return await asyncio.get_running_loop().create_server(accept, where, port, backlog=1024)
    except (OSError, ValueError) as error:
        code = _CAUSES.get(getattr(error, "errno", 0), "bad_host")
        raise Refusal(code, port=port, flag=flag, host=host, reason=error) from None


async def listen_from(accept: Accept, host: str, first: int, flag: str) -> asyncio.Server:
    """On the first port that can be had. Windows reserves some in runs of a hundred."""
    *earlier, last = range(first, min(first + PORTS_TRIED, 65536))
    for port in earlier:
        try:
            if host in EVERYWHERE and port:
                # Windows and macOS would share a port with a program that has it on loopback
                # alone, and the sign-in link would then go to that program.
                (await listen(asyncio.Protocol, "127.0.0.1", port, flag)).close()
            return await listen(accept, host, port, flag)
        except Refusal as refusal:
            if refusal.code not in _CAUSES.values():
                raise
    return await listen(accept, host, last, flag)
