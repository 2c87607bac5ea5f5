"""Python itself, from conda-forge."""

import json
import re
import shutil
from pathlib import Path

from windows_bundle.layout import LIBRARIES, LICENCES, PROGRAM, PYTHON, PYTHON_VERSION
from windows_bundle.tools import OBJDUMP, BuildError, call

_UNUSED_MODULES = (
    *("__pycache__", "site-packages", "test", "ensurepip", "venv", "lib2to3", "pydoc_data"),
    *("idlelib", "tkinter", "turtle*", "msilib", "curses"),
)
# `platform` does without _wmi, whose query crashes Wine.
_UNUSED_EXTENSIONS = re.compile(r".*test.*|xx.*|_tkinter|_msi|_wmi")
_PART_OF_WINDOWS_10 = re.compile(
    r"(api-ms-win-.*|advapi32|bcrypt|bcryptprimitives|crypt32|gdi32|iphlpapi|kernel32|msvcrt"
    r"|ntdll|ole32|oleaut32|rpcrt4|user32|version|winmm|ws2_32)\.dll"
)


def fetch_python(prefix: Path, *options: str) -> Path:
    channel = "--override-channels", "--channel", "conda-forge"
    python = f"python={PYTHON_VERSION}"
    call("micromamba", "create", "--yes", "--prefix", prefix, *channel, *options, python)
    return prefix


def add_python(prefix: Path, bundle: Path) -> None:
    program = bundle / PROGRAM
    ignore = shutil.ignore_patterns(*_UNUSED_MODULES)
    shutil.copytree(prefix / "Lib", bundle / LIBRARIES, ignore=ignore)
    for name in ("python.exe", "python3.dll", f"{PYTHON}.dll"):
        shutil.copy(prefix / name, program)
    for extension in (prefix / "DLLs").glob("*.pyd"):
        if not _UNUSED_EXTENSIONS.fullmatch(extension.stem):
            shutil.copy(extension, bundle / LIBRARIES)
    # With this file, Python ignores the registry, PYTHONPATH and any other Python's packages.
    (program / f"{PYTHON}._pth").write_text(f"{PYTHON}.zip\n{LIBRARIES.name}\n")


def add_needed_dlls(prefix: Path, bundle: Path) -> None:
    """Read from the binaries, because Wine has its own copy of some that Windows lacks."""
    offered = {
        dll.name.lower(): dll
        for folder in (prefix / "Library" / "bin", prefix)
        for dll in folder.glob("*.dll")
    }
    unread = [file for file in bundle.rglob("*") if file.suffix in (".exe", ".dll", ".pyd")]
    present = {file.name.lower() for file in unread}
    while unread:
        binary = unread.pop()
        for name in _dlls_needed_by(binary) - present:
            if name not in offered:
                raise BuildError(
                    f"{binary.name} needs {name}, which is not known to be in Windows."
                )
            unread.append(Path(shutil.copy(offered[name], bundle / PROGRAM)))
            present.add(name)


def _dlls_needed_by(binary: Path) -> set[str]:
    names = re.findall(r"dll name: (\S+)", call(OBJDUMP, "-p", binary).lower())
    return {name for name in names if not _PART_OF_WINDOWS_10.fullmatch(name)}


def add_licences(prefix: Path, bundle: Path) -> None:
    """Of each conda package that gave the bundle a DLL. SQLite, in the public domain, has none."""
    shipped = {dll.name for dll in (bundle / PROGRAM).glob("*.dll")}
    for record in (prefix / "conda-meta").glob("*.json"):
        package = json.loads(record.read_text())
        texts = Path(package["extracted_package_dir"]) / "info" / "licenses"
        if texts.is_dir() and shipped & {Path(file).name for file in package["files"]}:
            shutil.copytree(texts, bundle / LICENCES / f"{package['name']}-{package['version']}")
