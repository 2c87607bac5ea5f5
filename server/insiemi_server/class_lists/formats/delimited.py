"""CSV and plain text."""

import csv
import io
import re
from collections.abc import Callable, Iterable
from dataclasses import replace
from itertools import islice

from insiemi_engine.classroom.first_names import is_first_name
from insiemi_engine.errors import Refusal
from insiemi_server.class_lists.captions import is_caption
from insiemi_server.class_lists.formats.workbook import new_row
from insiemi_server.class_lists.header import heading_row
from insiemi_server.class_lists.rows import MAX_ROWS, Row, Sheet

_MARKS = ";\t,|"
_STATED_MARK = re.compile(r'"?sep=(.)"?[;,\t]*(?=\n|$)', re.IGNORECASE)


def rows_in_text(text: str) -> list[Row]:
    text = re.sub(r"\r\n?|[\f\v\x85\u2028\u2029]", "\n", text.lstrip("\ufeff").rstrip("\x1a"))
    stated = _STATED_MARK.match(text)
    body = text[stated.end() :] if stated else text
    return _best_split(lambda mark: _records(body, mark), stated[1] if stated else _MARKS, body)


def split_if_one_column(sheet: Sheet) -> Sheet:
    """A text file opened in a spreadsheet may have landed whole in the first column."""
    if any(len(row.cells) > 1 for row in sheet.rows):
        return sheet
    stated = _STATED_MARK.match(sheet.rows[0].text)
    lines = sheet.rows[1:] if stated else sheet.rows

    def split(mark: str) -> Iterable[Row]:
        for line in lines:
            yield from (replace(line, cells=tuple(row.cells)) for row in _records(line.text, mark))

    return replace(sheet, rows=_best_split(split, stated[1] if stated else _MARKS))


def _records(text: str, mark: str) -> Iterable[Row]:
    """The cells are not yet cleaned: that is slow, and only one mark's reading is kept."""
    try:
        records = csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=mark != "\t")
        for number, cells in enumerate(records, 1):
            if "".join(cells).strip():
                yield Row(number, tuple(cells))
    except (csv.Error, ValueError):
        raise Refusal("list_format") from None


def _best_split(split: Callable[[str], Iterable[Row]], marks: str, text: str = "") -> list[Row]:
    readings = {mark: list(islice(split(mark), MAX_ROWS + 1)) for mark in marks}
    mark = max(marks, key=lambda mark: sum(len(row.cells) > 1 for row in readings[mark]))
    if len(readings[mark]) > MAX_ROWS:
        return [new_row(row.number, row.cells) for row in readings[mark]]
    torn = [row for row in readings[mark] if "\n" in row.text]
    if torn and text.count('"') % 2:
        raise Refusal("list_open_quote", row=torn[-1].number)
    cleaned = (new_row(row.number, row.cells, hidden=row.hidden) for row in readings[mark])
    rows = [row for row in cleaned if row.cells]
    if mark == "," and _commas_are_inside_names(rows, readings[mark]):
        return [replace(row, cells=(row.text,)) for row in rows]
    return rows


def _commas_are_inside_names(rows: list[Row], as_written: list[Row]) -> bool:
    """As in «Rossi, Luca», in a list of one column. A note after a whole name is no such thing."""
    split = [row.cells for row in rows if len(row.cells) > 1]
    if heading := heading_row(rows):
        one_column = any(row.number == heading.number and len(row.cells) == 1 for row in as_written)
    else:
        one_column = 2 * len(split) <= len(rows)
    return one_column and all(
        is_caption(cells[0])
        or (len(cells) == 2 and (" " not in cells[0] or is_first_name(cells[1])))
        for cells in split
    )
