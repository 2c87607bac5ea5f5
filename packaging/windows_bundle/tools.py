"""The programs that a build runs."""

import shutil
import subprocess
from pathlib import Path

GCC, WINDRES, OBJDUMP = (f"x86_64-w64-mingw32-{name}" for name in ("gcc", "windres", "objdump"))

_MINGW = "MinGW-w64 (Debian and Ubuntu: apt install gcc-mingw-w64-x86-64-win32)"
_SOURCES = {
    "micromamba": "micromamba, which fetches Python for Windows from conda-forge",
    GCC: _MINGW,
    WINDRES: _MINGW,
    OBJDUMP: _MINGW,
}


class BuildError(Exception):
    pass


def require_tools() -> None:
    if missing := {source for tool, source in _SOURCES.items() if not shutil.which(tool)}:
        raise BuildError(f"Install {'; and '.join(sorted(missing))}.")


def call(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True)
    if done.returncode:
        raise BuildError(f"{Path(command[0]).name} failed:\n{done.stdout}{done.stderr}")
    return done.stdout
