"""What one start leaves in the data folder for the next: its ports, and how to reach it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from insiemi_engine.errors import Refusal
from insiemi_engine.storage.lock import FileLock
from insiemi_server.addresses import EVERYWHERE, site_at
from insiemi_server.private_files import read_json, write_json

_LOCK, _RUNNING, _PORTS = "start.lock", "running.json", "ports.json"
# A double click made twice finds the first start still under way, on a slow laptop.
_SECONDS_TO_START = 60
_SECONDS_BETWEEN_LOOKS = 0.2


class Ports(NamedTuple):
    ssh: int = 2222
    web: int = 8080


class Running(NamedTuple):
    """`secret` makes sign-in links."""

    site: str
    secret: str

    @classmethod
    def at(cls, host: str, web_port: int, secret: str) -> "Running":
        reached_at = "127.0.0.1" if host in (*EVERYWHERE, "localhost") else host
        return cls(site_at("::1" if host == "::" else reached_at, web_port), secret)


@contextmanager
def only_one(data_dir: Path) -> Iterator[Running | None]:
    """Gives the start that is already running; or None, and then this one holds the folder."""
    data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    found = _lock_or_other(data_dir)
    if isinstance(found, Running):
        yield found
        return
    with found:
        (data_dir / _RUNNING).unlink(missing_ok=True)  # A crash may have left one.
        try:
            yield None
        finally:
            (data_dir / _RUNNING).unlink(missing_ok=True)


def publish(data_dir: Path, running: Running, ports: Ports) -> None:
    with suppress(OSError):  # The console will tell of a full disk, so it must still open.
        write_json(data_dir / _RUNNING, running._asdict())
        write_json(data_dir / _PORTS, ports._asdict())


def last_ports(data_dir: Path) -> Ports:
    stored = read_json(data_dir / _PORTS)
    found = {name: stored.get(name) for name in Ports._fields}
    return Ports(**{n: port for n, port in found.items() if type(port) is int and 0 < port < 65536})


def _lock_or_other(data_dir: Path) -> FileLock | Running:
    deadline = time.monotonic() + _SECONDS_TO_START
    while True:
        try:
            return FileLock(data_dir / _LOCK, _SECONDS_BETWEEN_LOOKS)
        except Refusal as refusal:
            if refusal.code != "data_dir_in_use" or time.monotonic() > deadline:
                raise
        match read_json(data_dir / _RUNNING):
            case {"site": str(site), "secret": str(secret)}:
                return Running(site, secret)
