"""Excel's old binary .xls."""

import io
import struct
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from typing import TYPE_CHECKING

from insiemi_engine.errors import Refusal
from insiemi_server.class_lists.formats.workbook import Workbook, date_text, put, unsaved
from insiemi_server.class_lists.rows import MAX_COLUMNS

if TYPE_CHECKING:
    from xlrd.sheet import Cell, Sheet

# Calls and returns. A sound workbook takes up to five for each of its bytes.
MAX_STEPS = 12_000_000

_BEGIN_RECORD, _FORMULA_RECORD, _WORKSHEET = 0x0809, 0x0006, b"\x10\x00"
# What programs that cannot calculate save for a result: zero, or an empty string.
_STAND_INS = (bytes(8), b"\x03\x00\x00\x00\x00\x00\xff\xff")


@dataclass(frozen=True)
class _Place:
    sheet: int
    row: int
    column: int


def read(data: bytes, book: Workbook) -> None:
    import xlrd  # Only when needed: few files are of this kind.

    steps = count()
    with _bounded(steps):
        source = xlrd.open_workbook(
            file_contents=data,
            logfile=io.StringIO(),
            formatting_info=True,  # For the hidden rows.
            on_demand=True,
            ragged_rows=True,
        )
    without_value = _unsaved_formulas(bytes(source.mem or b"")[source.base :])
    for index in range(source.nsheets):
        with _bounded(steps):
            sheet = source.sheet_by_index(index)
        book.start_sheet(sheet.name)
        if not sheet.visibility:
            _read_sheet(sheet, without_value, book, from_1904=bool(source.datemode))
        source.unload_sheet(index)


@contextmanager
def _bounded(steps: Iterator[int]) -> Iterator[None]:
    """xlrd follows a damaged file's loops for ever, and a thread cannot be stopped from outside."""
    previous = sys.getprofile()

    def step(*_: object) -> None:
        if next(steps) > MAX_STEPS:
            raise Refusal("list_format")

    sys.setprofile(step)  # For this thread alone.
    try:
        yield
    finally:
        sys.setprofile(previous)


def _read_sheet(
    sheet: "Sheet", without_value: set[_Place], book: Workbook, *, from_1904: bool
) -> None:
    import xlrd

    for row in range(sheet.nrows):
        cells: list[str] = []
        for column, kind in enumerate(sheet.row_types(row)[:MAX_COLUMNS]):
            if kind not in (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK):
                lost = _Place(sheet.number, row, column) in without_value
                put(cells, column, unsaved() if lost else _text(sheet.cell(row, column), from_1904))
        layout = sheet.rowinfo_map.get(row)
        book.add_row(row + 1, cells, hidden=bool(layout and layout.hidden))
        if book.sheet_is_full:
            return


def _text(cell: "Cell", from_1904: bool) -> str:
    import xlrd

    if cell.ctype == xlrd.XL_CELL_ERROR:
        return xlrd.error_text_from_code[int(cell.value)]
    if cell.ctype == xlrd.XL_CELL_DATE:
        return date_text(float(cell.value), from_1904=from_1904)
    return f"{cell.value:.15g}" if cell.ctype == xlrd.XL_CELL_NUMBER else str(cell.value)


def _unsaved_formulas(stream: bytes) -> set[_Place]:
    """All of them if none has a result, else none. xlrd does not tell formulas from values."""
    places, sheet, position = set[_Place](), -1, 0
    while position + 18 <= len(stream):
        record, length = struct.unpack_from("<HH", stream, position)
        if record == _BEGIN_RECORD:
            sheet += stream[position + 6 : position + 8] == _WORKSHEET
        elif record == _FORMULA_RECORD:
            row, column, result = struct.unpack_from("<HH2x8s", stream, position + 4)
            if result not in _STAND_INS:
                return set()
            places.add(_Place(sheet, row, column))
        position += 4 + length
    return places
