"""Small files of the server's own, which only its user may read."""

import json
import os
from pathlib import Path
from typing import Any


def write_private(path: Path, data: bytes) -> None:
    """Whole or not at all."""
    partial = path.with_name(f"{path.name}.partial")
    try:
        partial.touch(mode=0o600)
        with partial.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)


def write_json(path: Path, fields: dict[str, Any]) -> None:
    write_private(path, json.dumps(fields).encode())


def read_json(path: Path) -> dict[str, Any]:
    """Empty when missing or unreadable: nothing kept this way is worth failing to start for."""
    try:
        fields = json.loads(path.read_bytes())
    except (OSError, ValueError):
        return {}
    return fields if isinstance(fields, dict) else {}
