"""This machine's addresses, as others on its network would reach it."""

import ipaddress
import re

import ifaddr

from insiemi_engine.classroom.directions import Directions
from insiemi_engine.errors import Refusal

EVERYWHERE = ("", "0.0.0.0", "::")
_VIRTUAL = re.compile(r"docker|br-|veth|virbr|vbox|vmnet|tun|tap|wg|virtual|vmware|hyper-v", re.I)
_ANNOUNCED = re.compile(r"(?:\[([0-9a-fA-F:]+)\]|([\w.-]+))(?::([0-9]{1,5}))?")


def reachable_addresses(host: str) -> list[str]:
    """The likeliest first. Read from the interfaces: nothing is sent or looked up."""
    if host not in EVERYWHERE:
        return [host]
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), not address.is_private, str(address))
        for adapter in ifaddr.get_adapters()
        for address in (ipaddress.IPv4Address(one.ip) for one in adapter.ips if one.is_IPv4)
        if not address.is_loopback and not address.is_link_local
    ]
    return [address for *_, address in sorted(found)] or ["localhost"]


def parse_announced(text: str) -> tuple[str, int | None]:
    """`host`, `host:port` or `[v6 address]:port`."""
    if not (match := _ANNOUNCED.fullmatch(text)):
        raise Refusal("bad_announce")
    return match[1] or match[2], int(match[3]) if match[3] else None


def directions_to(host: str, port: int, web_port: int | None) -> Directions:
    return Directions(host, port, "" if web_port is None else site_at(host, web_port))


def site_at(host: str, port: int) -> str:
    place = f"[{host}]" if ":" in host else host
    return f"http://{place}" + f":{port}" * (port != 80)
