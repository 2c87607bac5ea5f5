"""The names that the page answers to.

Anyone can point a name of their own at this machine, and a page of theirs would then count as
ours in a visitor's browser. No stranger can own a number, a name with no dot, or these.
"""

import asyncio
import ipaddress
import socket
from urllib.parse import urlsplit

from insiemi_server.config import Settings


class KnownHosts:
    def __init__(self, settings: Settings) -> None:
        own = socket.gethostname()
        configured = settings.host, settings.web_host, settings.announce, settings.announce_web
        names = own, f"{own.partition('.')[0]}.local", *configured, *settings.allowed_hosts
        self._names = {host_name(name) for name in names if name}
        self._full_name: asyncio.Task[str] | None = None

    async def admits(self, name: str) -> bool:
        if not name:
            return False
        if "." not in name or _is_address(name) or name in self._names:
            return True
        # Asked for only now, and once: it may wait for a name server.
        self._full_name = self._full_name or asyncio.create_task(asyncio.to_thread(socket.getfqdn))
        return name == host_name(await asyncio.shield(self._full_name))


def host_name(text: str) -> str:
    """From a Host header or a URL: in lower case, with no port. Empty if it holds none."""
    try:
        url = urlsplit(text if "://" in text else f"//{text}")
    except ValueError:
        return ""
    return "" if url.username is not None else (url.hostname or "").removesuffix(".")


def _is_address(name: str) -> bool:
    try:
        ipaddress.ip_address(name)
    except ValueError:
        return False
    return True
