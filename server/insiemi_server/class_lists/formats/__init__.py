"""From a file or a paste to sheets of text. Told apart by content: registers misname files."""

import re
from collections.abc import Callable
from typing import TypeVar

from insiemi_engine.errors import Refusal
from insiemi_engine.files import decode_text
from insiemi_server.class_lists.formats import delimited, html, ods, xls, xlsx, xml_2003
from insiemi_server.class_lists.formats.archive import Archive
from insiemi_server.class_lists.formats.workbook import Workbook
from insiemi_server.class_lists.rows import Sheet

_Source = TypeVar("_Source", bytes, str)
_DOCUMENTS_AND_PICTURES = b"%PDF", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff"


def sheets_in(source: bytes | str) -> list[Sheet]:
    """Those that are visible and not empty."""
    if isinstance(source, bytes):
        if source.startswith(b"PK\x03\x04"):
            return _sheets(_read_archive, source)
        if source.startswith(b"\xd0\xcf\x11\xe0"):
            return _sheets(xls.read, source)
        if source.startswith(_DOCUMENTS_AND_PICTURES):
            raise Refusal("list_format")
        source = decode_text(source)
    opening = source[:4000].lower()
    if re.search(r"<(\w+:)?workbook\b", opening) and "<html" not in opening:
        return _sheets(xml_2003.read, source)
    if "<office:document" in opening:
        return _sheets(ods.read_flat, source)
    if re.search(r"<(html|table|\?xml|!doctype|meta|style)", opening):
        return _sheets(html.read, source)
    return [Sheet("", delimited.rows_in_text(source))]


def _read_archive(data: bytes, book: Workbook) -> None:
    archive = Archive(data)
    (ods.read if ods.CONTENT in archive else xlsx.read)(archive, book)


def _sheets(read: Callable[[_Source, Workbook], None], source: _Source) -> list[Sheet]:
    book = Workbook()
    try:
        read(source, book)
    except Refusal:
        raise
    except Exception:  # A damaged file brings every kind of error out of zipfile, expat and xlrd.
        raise Refusal("list_format") from None
    return [delimited.split_if_one_column(sheet) for sheet in book.sheets if sheet.rows]
