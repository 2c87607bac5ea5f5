"""Insiemi and the packages that it depends on, at the lock file's versions for Windows."""

import re
import shutil
import sys
from pathlib import Path

from insiemi_text import LANGUAGES
from windows_bundle.layout import LIBRARIES, LICENCES, PACKAGING, PYTHON_VERSION, REPOSITORY
from windows_bundle.tools import BuildError, call

_LICENCE_NAME = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)
_FOR_DEVELOPERS = (".pyi", ".typed", ".pyx", ".pxd", ".pxi", ".c", ".h")


def add_libraries(scratch: Path, bundle: Path) -> None:
    site = scratch / "site"
    _install(_build_wheel(scratch / "wheel"), site)
    for metadata in site.glob("*.dist-info"):
        _move_licences(metadata, bundle / LICENCES / metadata.stem)
    _prune(site)
    shutil.copytree(site, bundle / LIBRARIES, dirs_exist_ok=True)
    shutil.copytree(
        PACKAGING / "insiemi_windows",
        bundle / LIBRARIES / "insiemi_windows",
        ignore=shutil.ignore_patterns("__pycache__"),
    )


def _build_wheel(folder: Path) -> Path:
    call(sys.executable, "-m", "build", "--no-isolation", "--wheel", "-o", folder, REPOSITORY)
    return next(folder.glob("*.whl"))


def _install(wheel: Path, site: Path) -> None:
    """With uv, because pip would judge each dependency's conditions by this machine."""
    call(
        *(sys.executable, "-m", "uv", "pip", "install", "--target", site, "--only-binary", ":all:"),
        *("--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON_VERSION),
        *("--constraints", REPOSITORY / "requirements.lock"),
        *("--excludes", PACKAGING / "left-out.txt", wheel),
    )


def _move_licences(metadata: Path, destination: Path) -> None:
    """METADATA goes with them: it says where the source is. Packages read their version in it."""
    texts = [
        file
        for file in metadata.rglob("*")
        if file.is_file() and _LICENCE_NAME.search(str(file.relative_to(metadata)))
    ]
    if not texts:
        raise BuildError(f"{metadata.stem} comes with no licence.")
    for text in texts:
        target = destination / str(text.relative_to(metadata)).removeprefix("licenses/")
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.move(text, target)
    shutil.copy(metadata / "METADATA", destination)


def _prune(site: Path) -> None:
    # Paper has its own font. One of ReportLab's is under the GPL.
    for folder in ("bin", "share", "reportlab/fonts"):
        shutil.rmtree(site / folder, ignore_errors=True)
    other_languages = [
        file
        for file in site.glob("babel/locale-data/*.dat")
        if file.stem not in ("root", *LANGUAGES)
    ]
    installer_notes = [
        file for file in site.glob("*.dist-info/**/*") if file.is_file() and file.name != "METADATA"
    ]
    for_developers = [file for file in site.rglob("*") if file.suffix in _FOR_DEVELOPERS]
    # ReportLab imports Pillow's core, but paper has no bitmap for the rest to read.
    codecs = [file for file in site.glob("PIL/*.pyd") if not file.name.startswith("_imaging.")]
    for file in (*other_languages, *installer_notes, *for_developers, *codecs, *site.glob(".lock")):
        file.unlink()
