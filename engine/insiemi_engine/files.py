"""Reading files that other people made: bounded, and however an editor saved them."""

import codecs
from pathlib import Path

from insiemi_engine.errors import Refusal

# UTF-32's little-endian mark starts with UTF-16's, so it is tried first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def read_bounded(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except FileNotFoundError:
        raise Refusal("file_missing") from None
    except OSError as error:
        if path.is_dir():
            raise Refusal("file_is_folder") from None
        raise Refusal("file_unreadable", reason=error.strerror) from None
    if len(data) > limit:
        raise Refusal("file_too_large", limit=limit // 1024)
    return data


def decode_text(data: bytes) -> str:
    """UTF-8, UTF-16 or UTF-32 with or without a mark; failing those, Windows-1252."""
    marked = [encoding for mark, encoding in _MARKS if data.startswith(mark)]
    if marked:
        candidates = marked[:1]
    elif 0 in data:
        big_endian = data[0::2].count(0) > data[1::2].count(0)
        candidates = ["utf-16-be" if big_endian else "utf-16-le"]
    else:
        candidates = ["utf-8", "cp1252"]
    for encoding in candidates:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return text.lstrip("\ufeff")
    raise Refusal("file_not_text")
