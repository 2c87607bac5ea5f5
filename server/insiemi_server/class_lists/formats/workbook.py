"""Where every format puts its rows, so that one set of limits holds for all."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta

from insiemi_engine.errors import Refusal
from insiemi_engine.names import clean_text
from insiemi_server.class_lists.rows import MAX_COLUMNS, MAX_ROWS, Row, Sheet

MAX_SHEETS = 200
MAX_CELL_LENGTH = 500
# A few bytes can stand for a great many cells, so these count what comes out of a file.
MAX_CELLS, MAX_CHARACTERS = 500_000, 4_000_000

_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_QUOTED_AS_FORMULA = re.compile(r'^="([^"]*)"$')


class Workbook:
    def __init__(self) -> None:
        self.sheets: list[Sheet] = []
        self._cells = self._characters = 0

    def start_sheet(self, title: str) -> None:
        if len(self.sheets) == MAX_SHEETS:
            raise Refusal("list_too_big")
        self.sheets.append(Sheet(_cleaned(title), []))

    @property
    def sheet_is_full(self) -> bool:
        return len(self.sheets[-1].rows) > MAX_ROWS

    def add_row(self, number: int, cells: Sequence[str], *, hidden: bool = False) -> None:
        if self.sheet_is_full or not any(cells):
            return
        row = new_row(number, cells, hidden=hidden)
        self._cells += len(row.cells)
        self._characters += sum(min(len(cell), MAX_CELL_LENGTH) for cell in cells)
        if self._cells > MAX_CELLS or self._characters > MAX_CHARACTERS:
            raise Refusal("list_too_big")
        if row.cells:
            self.sheets[-1].rows.append(row)


def new_row(number: int, cells: Sequence[str], *, hidden: bool = False) -> Row:
    kept = [cell and _cleaned(cell) for cell in cells[:MAX_COLUMNS]]
    while kept and not kept[-1]:
        kept.pop()
    return Row(number, tuple(kept), hidden)


def put(cells: list[str], column: int, text: str) -> None:
    """Adds a cell further along a row, unless it is beyond the columns that are read."""
    if text and len(cells) <= column < MAX_COLUMNS:
        cells += [""] * (column - len(cells)) + [text]


def unsaved(formula: str = "") -> str:
    """What stands in a cell whose formula was never worked out."""
    return "=" + (formula.lstrip("= -") or "…")


def date_text(serial: float, *, from_1904: bool) -> str:
    """Excel keeps a date as a count of days."""
    epoch = datetime(1904, 1, 1) if from_1904 else datetime(1899, 12, 30)
    try:
        return f"{epoch + timedelta(days=serial):%d/%m/%Y %H:%M}".removesuffix(" 00:00")
    except (OverflowError, ValueError):
        return str(serial)


def _cleaned(cell: str) -> str:
    """Excel's `_x000D_` for a line break outlives its xlsx, in whatever is exported from it."""
    text = _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), cell[:MAX_CELL_LENGTH])
    return clean_text(_QUOTED_AS_FORMULA.sub(r"\1", text))
