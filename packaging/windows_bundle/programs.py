"""Insiemi.exe, and a console program for each of the project's commands."""

import re
from collections.abc import Mapping
from pathlib import Path

from windows_bundle.icon import draw_icon
from windows_bundle.layout import PACKAGING, PROGRAM, PYTHON
from windows_bundle.tools import GCC, WINDRES, call

_SOURCES = PACKAGING / "launcher"
_FLAGS = (
    *("-municode", "-Os", "-s", "-Wall", "-Wextra", "-Werror", f'-DPYTHON=L"{PYTHON}"'),
    # Python's limit on recursion counts on a stack no smaller than python.exe's.
    "-Wl,--stack,4194304",
)


def add_programs(scratch: Path, bundle: Path, version: str, commands: Mapping[str, str]) -> None:
    resources = _compile_resources(scratch, version)
    desktop = _start("desktop", commands["insiemi"]), "-DDESKTOP", "-mwindows"
    _compile(bundle / "Insiemi.exe", resources, *desktop)
    for name, entry_point in commands.items():
        _compile(bundle / PROGRAM / f"{name}.exe", resources, _start("command", entry_point))


def _start(module: str, entry_point: str) -> str:
    statement = f"from insiemi_windows.{module} import run; raise SystemExit(run('{entry_point}'))"
    return f'-DSTART=L"{statement}"'


def _compile_resources(scratch: Path, version: str) -> Path:
    draw_icon(scratch / "insiemi.ico")
    numbers = ",".join(re.findall(r"\d+", version)[:3])
    (scratch / "version.h").write_text(
        f'#define VERSION "{version}"\n#define VERSION_NUMBERS {numbers}\n'
    )
    resources = scratch / "resources.o"
    call(WINDRES, "-I", scratch, "-I", _SOURCES, _SOURCES / "launcher.rc", resources)
    return resources


def _compile(program: Path, resources: Path, *options: str) -> None:
    call(GCC, *_FLAGS, *options, _SOURCES / "launcher.c", resources, "-lpathcch", "-o", program)
