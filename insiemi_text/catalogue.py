"""One gettext catalogue for each language: the folder `locales/xx`, a file for each subject."""

import gettext
import io
import os
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

LOCALES = Path(__file__).parent / "locales"
_HEADER = "_header.po"
DEFAULT_LANGUAGE = "it"
# English stays one press of F3 away from Italian, whatever other languages there are.
_FIRST = DEFAULT_LANGUAGE, "en"
LANGUAGES = (
    *_FIRST,
    *sorted({file.parent.name for file in LOCALES.glob(f"*/{_HEADER}")} - {*_FIRST}),
)


def source_of(language: str) -> bytes:
    """The folder's files as one, the header first."""
    folder = LOCALES / language
    subjects = sorted(set(folder.rglob("*.po")) - {folder / _HEADER})
    return b"\n".join(file.read_bytes() for file in (folder / _HEADER, *subjects))


@cache
def catalogue(language: str) -> gettext.GNUTranslations:
    """Compiled on first use and kept in `__pycache__`, as Python does with its own sources."""
    source = source_of(language)
    kept = LOCALES / "__pycache__" / f"{language}.{zlib.crc32(source):08x}.mo"
    try:
        compiled = kept.read_bytes()
    except OSError:
        compiled = _compile(source)
        with suppress(OSError):  # A read-only install compiles at each start.
            kept.parent.mkdir(exist_ok=True)
            partial = kept.with_suffix(f".{os.getpid()}")
            partial.write_bytes(compiled)
            partial.replace(kept)
    return gettext.GNUTranslations(io.BytesIO(compiled))


def _compile(source: bytes) -> bytes:
    # Imported here: loading Babel would slow every start.
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = io.BytesIO()
    write_mo(compiled, read_po(io.BytesIO(source), abort_invalid=True))
    return compiled.getvalue()
