"""Doing at build time what a first start would, and leaving Explorer fewer files to unpack."""

import shutil
from importlib.util import source_from_cache
from pathlib import Path
from zipfile import ZipFile

from windows_bundle.layout import LIBRARIES, PROGRAM, PYTHON
from windows_bundle.tools import call

_COMPILE_CATALOGUES = """
import sys
sys.path.append(sys.argv[1])
from insiemi_text.catalogue import LANGUAGES, catalogue
for language in LANGUAGES:
    catalogue(language)
"""


def precompile(python: Path, bundle: Path) -> None:
    """`python` runs here, and is of the bundle's version."""
    libraries = bundle / LIBRARIES
    call(python, "-I", "-B", "-c", _COMPILE_CATALOGUES, libraries)
    # Unchecked, because unpacking changes the times that Python would compare.
    unchecked = "--invalidation-mode", "unchecked-hash"
    call(python, "-I", "-m", "compileall", "-q", "-j0", *unchecked, "-s", libraries, libraries)


def pack_pure_python(bundle: Path) -> None:
    """A package with data files or an extension module stays a folder."""
    libraries = bundle / LIBRARIES
    # Stored, not compressed: the outer zip compresses it, and a start has less to do.
    with ZipFile(bundle / PROGRAM / f"{PYTHON}.zip", "w", strict_timestamps=False) as packed:
        for entry in sorted(filter(_is_only_code, libraries.iterdir())):
            for file in sorted(_files_in(entry)):
                packed.write(file, _name_in_zip(file).relative_to(libraries))
            if entry.is_dir():
                shutil.rmtree(entry)
            else:
                entry.unlink()


def _files_in(entry: Path) -> list[Path]:
    return [file for file in (entry, *entry.rglob("*")) if file.is_file()]


def _is_only_code(entry: Path) -> bool:
    return all(file.suffix in (".py", ".pyc") for file in _files_in(entry))


def _name_in_zip(file: Path) -> Path:
    """In a zip, Python looks for bytecode beside its source, and not in `__pycache__`."""
    return Path(f"{source_from_cache(str(file))}c") if file.suffix == ".pyc" else file
