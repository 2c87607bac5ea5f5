"""A class list's file, as text or as a workbook."""

import io
import warnings
import zipfile
from collections.abc import Mapping
from itertools import islice
from pathlib import Path

from insiemi_engine.classroom.enrolment import ListedName
from insiemi_engine.classroom.listing import Reading
from insiemi_engine.classroom.rosters import (
    MAX_COLUMNS,
    MAX_ROWS,
    looks_like_list,
    names_in_rows,
    names_in_text,
)
from insiemi_engine.classroom.spelling import name_key
from insiemi_engine.errors import Refusal
from insiemi_engine.files import decode_text, read_bounded
from insiemi_server.config import MIB

MAX_FILE_BYTES = 2 * MIB
MAX_UNPACKED_BYTES = 20 * MIB
_OTHER_FORMATS = (b"\xd0\xcf\x11\xe0", b"%PDF", b"{\\rtf")


def read_class_list(path: Path, class_name: str) -> list[ListedName]:
    return _names_in_file(read_bounded(path, MAX_FILE_BYTES), class_name)


def read_list(source: bytes | str, class_name: str, answers: Mapping[str, str]) -> Reading:
    if isinstance(source, str):
        return Reading(tuple(names_in_text(source)))
    return Reading(tuple(_names_in_file(source, class_name)))


def _names_in_file(data: bytes, class_name: str) -> list[ListedName]:
    """Told apart by content: registers misname their files."""
    if data.startswith(b"PK\x03\x04"):
        return names_in_rows(_the_sheet(_sheets(data), class_name))
    if data.startswith(_OTHER_FORMATS):
        raise Refusal("list_format")
    text = decode_text(data)
    if any(mark in text[:4000].lower() for mark in ("<html", "<table", "<?xml")):
        raise Refusal("list_format")
    return names_in_text(text)


def _sheets(data: bytes) -> dict[str, list[list[str]]]:
    # Imported here: it is slow to load, and a running server never needs it.
    from openpyxl import load_workbook

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            if sum(entry.file_size for entry in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise Refusal("file_too_large", limit=MAX_UNPACKED_BYTES // 1024)
            sheets = {}
            for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=True):
                sheet.reset_dimensions()  # Some programs misstate them.
                rows = islice(sheet.iter_rows(max_col=MAX_COLUMNS, values_only=True), MAX_ROWS + 1)
                cells = [["" if value is None else str(value) for value in row] for row in rows]
                if sheet.sheet_state == "visible" and any(map(any, cells)):
                    sheets[sheet.title] = cells
            return sheets
    except Refusal:
        raise
    except Exception:  # openpyxl lets every kind of error through from a damaged file.
        raise Refusal("list_format") from None


def _the_sheet(sheets: dict[str, list[list[str]]], class_name: str) -> list[list[str]]:
    sheets = {title: rows for title, rows in sheets.items() if looks_like_list(rows)} or sheets
    wanted = "".join(name_key(class_name))
    named = [rows for title, rows in sheets.items() if "".join(name_key(title)) == wanted]
    if len(sheets) > 1 and len(named) != 1:
        raise Refusal("list_sheets", sheets=", ".join(sheets))
    return next(iter(named or sheets.values()), [])
