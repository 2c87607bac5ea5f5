"""Laying a sheet out: what is above the list, and which headings each row comes under."""

from collections.abc import Mapping

from insiemi_engine.classroom.first_names import is_first_name
from insiemi_server.class_lists.captions import has_first_name, is_caption_row
from insiemi_server.class_lists.columns import find_columns
from insiemi_server.class_lists.entries import Entry, Why
from insiemi_server.class_lists.header import Header, find_header, header_at, heads_names
from insiemi_server.class_lists.headings import kind_of
from insiemi_server.class_lists.rows import Row, is_formula


def lay_out(rows: list[Row], answers: Mapping[str, str]) -> list[Entry]:
    header = find_header(rows)
    repeated = {_words(row) for row in header.rows}
    below = [row for row in rows if row.number > header.last_row and _words(row) not in repeated]
    columns = find_columns(header, below, answers)
    entries, under_headings = list[Entry](), False
    for at, row in enumerate(rows):
        entry = Entry(row, header, columns)
        # The headings come again on each printed page.
        if _words(row) in repeated:
            entry.leave_out(Why.HEADING)
        elif not header.rows or row.number > header.rows[0].number:
            if further := _further_header(rows, at, entry):
                header, columns = further, further.name_columns
                repeated = {_words(row) for row in header.rows}
                for part in [*entries[-1:], entry]:
                    if part.row in header.rows:
                        part.leave_out(Why.HEADING)
        else:
            entry.leave_out(_why_above(entry, under_headings))
            under_headings |= heads_names(rows, at) and len(row.filled) > 1
        entries.append(entry)
    return entries


def _words(row: Row) -> tuple[str, ...]:
    return tuple(cell.casefold() for cell in row.cells)


def _why_above(entry: Entry, under_headings: bool) -> Why:
    """With `under_headings`, the row is in an earlier table that has names of its own."""
    row = entry.row
    if all(map(is_formula, row.filled)) and len(row.filled) > 1:
        return Why.UNSAVED_FORMULA
    if entry.is_name and len(entry.parts) == 2 and is_first_name(entry.parts[1].text):
        return Why.ABOVE_HEADER
    if is_caption_row(row) or not has_first_name(row.text):
        return Why.TITLE
    if under_headings:
        return Why.ABOVE_HEADER
    return Why.BEFORE_LIST if entry.is_name and has_first_name(entry.name) else Why.TITLE


def _further_header(rows: list[Row], at: int, entry: Entry) -> Header | None:
    """The headings of another table, which may have its names in other columns."""
    if len(entry.row.filled) < 2 or not heads_names(rows, at):
        return None
    header = header_at(rows, at)
    in_place_of_name = any(kind_of(part.text) for part in entry.parts)
    if len(header.name_columns) == 2 or (in_place_of_name and len(entry.columns) == 1):
        return header
    plain = not entry.is_name and sum(map(bool, header.kinds)) > 1
    return header if plain and header.name_columns and not has_first_name(entry.row.text) else None
