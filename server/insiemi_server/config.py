"""A server's settings and limits. docs/limits.md states the limits for operators."""

from dataclasses import dataclass
from pathlib import Path

KIB, MIB = 1024, 1024 * 1024
DATABASE_NAME = "server.db"


@dataclass(frozen=True, slots=True)
class Limits:
    """Times are in seconds. A rate is (what may come at once, what may come each second)."""

    connections: int = 1000
    channels: int = 4
    login_seconds: float = 120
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


def default_keys_dir(data_dir: Path) -> Path:
    """A checkout's own keys/, found from the package's place; once installed, beside the data."""
    root = Path(__file__).resolve().parents[2]
    in_checkout = (root / "pyproject.toml").is_file() and (root / "server").is_dir()
    return (root if in_checkout else data_dir) / "keys"
