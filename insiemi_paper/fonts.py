"""The typefaces, which are files in installed packages. Pages and paper share them."""

from importlib.util import find_spec
from pathlib import Path


def folder_of(package: str) -> Path:
    """Found without importing it."""
    spec = find_spec(package)
    assert spec and spec.origin
    return Path(spec.origin).parent


def signs_font() -> Path:
    """DejaVu Sans: it has every sign of set theory, and the suits."""
    return folder_of("ziafont") / "fonts" / "DejaVuSans.ttf"
