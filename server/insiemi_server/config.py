"""A server's settings and limits. docs/limits.md states the limits for operators."""

from dataclasses import dataclass, field
from pathlib import Path

from insiemi_engine.lobby.limits import BOT_PACE

KIB, MIB = 1024, 1024 * 1024
DATABASE_NAME, LOCK_NAME = "server.db", "server.lock"
LOW_DISK_BYTES = 100 * MIB


@dataclass(frozen=True, slots=True)
class Limits:
    """Times are in seconds. A rate is (what may come at once, what may come each second)."""

    connections: int = 1000
    channels: int = 4
    login_seconds: float = 120
    upload_seconds: float = 600
    idle_seconds: float = 2 * 3600
    keepalive_seconds: float = 20
    passwords: int = 6
    input_bytes: tuple[int, int] = (2 * MIB, 8 * KIB)
    keys: tuple[int, int] = (300, 100)
    lines: tuple[int, int] = (1000, 200)
    lines_waiting: int = 10_000
    output_waiting: int = MIB

    @property
    def connections_per_address(self) -> int:
        """Less than all, so that one machine cannot shut the others out."""
        return max(1, self.connections * 3 // 5)


@dataclass(frozen=True, slots=True)
class Settings:
    """An empty `host` is every interface; port 0 is any free one.

    `on_desktop` is the teacher's own start: ports that are taken are stepped over, the address
    follows the network, and the console can stop the server. In `rescue` the database is
    damaged, and the server runs without it so that the console can restore a backup.
    """

    data_dir: Path
    keys_dir: Path
    host: str = ""
    port: int = 2222
    web_port: int | None = None
    web_host: str | None = None
    announce: str | None = None
    announce_web: str | None = None
    allowed_hosts: tuple[str, ...] = ()
    language: str = "it"
    bot_pace: float = BOT_PACE
    limits: Limits = field(default_factory=Limits)
    on_desktop: bool = False
    rescue: bool = False


def default_keys_dir(data_dir: Path) -> Path:
    """A checkout's own keys/, found from the package's place; once installed, beside the data."""
    root = Path(__file__).resolve().parents[2]
    in_checkout = (root / "pyproject.toml").is_file() and (root / "server").is_dir()
    return (root if in_checkout else data_dir) / "keys"
