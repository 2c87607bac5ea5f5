"""Finding the names in a class list. What could be read in two ways is refused, never guessed."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from itertools import takewhile
from typing import NamedTuple

from insiemi_engine.classroom.captions import heading, is_caption, is_class_label, may_be_caption
from insiemi_engine.classroom.enrolment import MAX_PUPILS, ListedName
from insiemi_engine.classroom.first_names import is_first_name
from insiemi_engine.classroom.spelling import is_name, tidied
from insiemi_engine.errors import Refusal
from insiemi_engine.names import clean_text

MAX_ROWS, MAX_COLUMNS = 2000, 100

_ROW_NUMBER = re.compile(r"(\d{1,3}\s*[.)°:–-]+|\d{1,3}\s|[-–•*·]\s)\s*(?=[^\W\d_])")
_Table = Sequence[Sequence[str]]


class _Row(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, column: int) -> str:
        """Without a row number typed in front."""
        text = self.cells[column] if column < len(self.cells) else ""
        number = _ROW_NUMBER.match(text)
        return text[number.end() :] if number else text

    def name(self, columns: Iterable[int]) -> str:
        return " ".join(map(self.cell, columns))

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))

    @property
    def numbered(self) -> bool:
        return bool(_ROW_NUMBER.match(self.text))

    @property
    def is_caption(self) -> bool:
        """A class in a cell of its own, beside others, is only a column."""
        rest = " ".join(cell for cell in self.cells if cell and not is_class_label(cell))
        return is_caption(rest or self.text)

    def refused(self, code: str, text: str = "") -> Refusal:
        return Refusal(code, row=self.number, text=(text or self.text)[:40])


def names_in_text(text: str) -> list[ListedName]:
    text = re.sub(r"\r\n?|[\f\v\x85\u2028\u2029]", "\n", text.rstrip("\x1a"))
    stated = re.match(r'"?sep=(.)"?[;,\t]*\n', text, re.IGNORECASE)
    text = "\n" + text[stated.end() :] if stated else text
    readings = {mark: _split(text, mark) for mark in (stated[1] if stated else ";\t,|")}
    mark, rows = max(readings.items(), key=lambda one: sum(len(row) > 1 for row in one[1]))
    torn = [number for number, row in enumerate(rows, 1) if "\n" in "".join(row)]
    if torn and text.count('"') % 2:
        raise Refusal("list_open_quote", row=torn[-1])
    if mark == "," and _commas_are_inside_names(rows):
        rows = [[" ".join(row)] for row in rows]
    return _names(rows)


def names_in_rows(rows: _Table) -> list[ListedName]:
    """A text file opened in a spreadsheet may have landed whole in the first column."""
    if not any(any(row[1:]) for row in rows):
        return names_in_text("\n".join(clean_text("".join(row)) for row in rows))
    return _names(rows)


def looks_like_list(rows: _Table) -> bool:
    """Tells a sheet of pupils from one of notes."""
    words = [word for row in rows for cell in row for word in cell.split()]
    return _header(rows) is not None or sum(map(is_first_name, words)) > 1


def _split(text: str, mark: str) -> list[list[str]]:
    try:
        return list(csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=mark != "\t"))
    except (csv.Error, ValueError):
        raise Refusal("list_format") from None


def _commas_are_inside_names(rows: _Table) -> bool:
    """As in «Rossi, Luca», in a list of one column. A note after a whole name is no such thing."""
    split, header = [row for row in rows if any(row[1:])], _header(rows)
    one_column = len(header) == 1 if header else 2 * len(split) <= sum(map(any, rows))
    return one_column and all(
        is_caption(row[0]) or (len(row) == 2 and (" " not in row[0] or is_first_name(row[1])))
        for row in split
    )


def _names(table: _Table) -> list[ListedName]:
    if any(map(any, table[MAX_ROWS:])):
        raise Refusal("list_too_long", limit=MAX_ROWS)
    numbered = enumerate(table[:MAX_ROWS], 1)
    rows = [_Row(number, list(map(clean_text, cells[:MAX_COLUMNS]))) for number, cells in numbered]
    rows = [row for row in rows if any(map(str.isalnum, row.text))]
    headings = _header([row.cells for row in rows])
    header = next((row for row in rows if row.cells is headings), _Row(0, []))
    # The header comes again on each printed page.
    below = [row for row in rows if row.number > header.number and row.text != header.text]
    columns = _find_columns(header, [row for row in below if not row.is_caption])
    for row in rows[: rows.index(header)] if headings and len(columns) == 2 else ():
        if _is_pupil(row, columns) and is_first_name(row.cell(columns[1])):
            raise row.refused("list_above_header")
    pupils = _pupil_rows(below, columns)
    if not pupils:
        raise Refusal("list_empty")
    if len(pupils) > MAX_PUPILS:
        raise Refusal("too_many_pupils", limit=MAX_PUPILS)
    _check_one_class(header, pupils)
    if len(columns) == 2:
        apart = ([tidied(row.cell(column)) for column in columns] for row in pupils)
        return [ListedName(f"{surname} {first}", first) for surname, first in apart]
    pupils = _checked_lines(header, pupils, columns[0])
    stated = heading(header.cell(columns[0])) == "first_then_surname"
    return _whole_names([tidied(row.name(columns)) for row in pupils], stated)


def _header(rows: _Table) -> Sequence[str] | None:
    return max(filter(_name_columns, rows), key=lambda row: len(_name_columns(row)), default=None)


def _name_columns(cells: Sequence[str]) -> list[int]:
    """By their headings: the surname's column and the first name's, or the one that has both."""
    kinds = [heading(cell) for cell in cells]
    apart = ["surname", "first"]
    for wanted in (apart, ["whole"], ["first_then_surname"], ["first"], ["surname"]):
        if set(wanted) <= set(kinds):
            return [kinds.index(kind) for kind in wanted]
    return []


def _find_columns(header: _Row, body: list[_Row]) -> list[int]:
    headed, kinds = _name_columns(header.cells), list(map(heading, header.cells))
    if any(kinds.count(kinds[column]) > 1 for column in headed):
        raise header.refused("list_repeated_heading")
    if len(headed) == 2 or not body:
        return headed or [0]
    # Beside whole names, a column with a heading of its own is something else.
    whole = headed and 2 * sum(" " in row.name(headed) for row in body) > len(body)
    others = [at for at in _columns_of_names(body) if not (whole and header.cell(at))]
    columns = sorted({*headed, *others})
    if len(columns) > 2 or sum(bool(header.cell(at)) for at in columns) > 1:
        raise Refusal("list_columns")
    if len(columns) == 2:
        return _surname_first(body, columns)
    return columns or [at for at, cell in enumerate(body[0].cells) if cell][:1]


def _columns_of_names(rows: list[_Row]) -> list[int]:
    def mostly_names(column: int) -> bool:
        cells = [row.cell(column) for row in rows]
        return sum(is_name(cell) and not cell[0].isdigit() for cell in cells) > len(rows) / 2

    return list(filter(mostly_names, range(max(len(row.cells) for row in rows))))


def _surname_first(rows: list[_Row], columns: list[int]) -> list[int]:
    """With no headings to say, the column of first names must show plainly."""
    fewer, more = sorted((sum(is_first_name(row.cell(at)) for row in rows), at) for at in columns)
    if more[0] < max(2, len(rows) / 4, 3 * fewer[0]):
        raise Refusal("list_columns")
    return [fewer[1], more[1]]


def _pupil_rows(rows: list[_Row], columns: list[int]) -> list[_Row]:
    """Every row is a pupil, or is plainly something else."""
    pupils = [row for row in rows if _is_pupil(row, columns)]
    for row in (row for row in rows if not _is_pupil(row, columns)):
        if row.is_caption and not (row.numbered and _has_first_name(row.text)):
            among = pupils and pupils[0].number < row.number < pupils[-1].number
            if among and not re.search(r"\b(pag|stampat)", row.text, re.IGNORECASE):
                raise row.refused("list_interrupted")
        elif (
            re.search(r"[^\W\d_]{2}", row.name(columns))
            or _has_first_name(row.text)
            or row.numbered
        ):
            whole = all(map(row.cell, columns))
            raise row.refused(
                "list_not_a_name" if whole else "list_name_missing", row.name(columns)
            )
    return pupils


def _is_pupil(row: _Row, columns: list[int]) -> bool:
    return all(is_name(row.cell(at)) for at in columns) and not is_caption(row.name(columns))


def _check_one_class(header: _Row, pupils: list[_Row]) -> None:
    for column in range(max(len(row.cells) for row in pupils)):
        values = {
            "".join(row.cells[column : column + 1]).replace(" ", "").upper() for row in pupils
        } - {""}
        of_classes = heading(header.cell(column)) == "class" or all(map(is_class_label, values))
        if of_classes and len(values) > 1:
            raise Refusal("list_many_classes", classes=", ".join(sorted(values)[:4])[:40])


def _checked_lines(header: _Row, pupils: list[_Row], column: int) -> list[_Row]:
    """With one column, a title or a note looks much like a name. Numbers tell them apart."""
    if not header.cells and len(pupils) > 2 and all(row.numbered for row in pupils[-2:]):
        titles = takewhile(lambda row: not row.numbered and not _has_first_name(row.text), pupils)
        pupils = pupils[len(list(titles)) :]
    numbered = 2 * sum(row.numbered for row in pupils) > len(pupils)
    for at, row in enumerate(pupils):
        if not header.cell(column + 1) and is_name(beside := row.cell(column + 1)):
            raise row.refused("list_beside_name", beside)
        others = pupils[1:] if at == 0 and not header.cells else []
        others = pupils[-2::-1] if at == len(pupils) - 1 else others
        odd = numbered > row.numbered or may_be_caption(row.cell(column))
        if (odd or _stands_apart(row, others, column)) and not _has_first_name(row.cell(column)):
            raise row.refused("list_title_or_pupil", row.cell(column))
    return pupils


def _stands_apart(row: _Row, others: list[_Row], column: int) -> bool:
    """`others` are the rest of the list, nearest first."""

    def traits(one: _Row) -> tuple[bool, ...]:
        return " " in one.cell(column), sum(map(bool, one.cells)) > 1

    if len(others) < 2:
        return False
    shared = [all(trait) for trait in zip(*map(traits, others), strict=True)]
    gap = abs(row.number - others[0].number) > 1 == abs(others[0].number - others[1].number)
    return gap or any(theirs > own for theirs, own in zip(shared, traits(row), strict=True))


def _whole_names(names: list[str], stated_first_leads: bool) -> list[ListedName]:
    """Which way round they are is judged once, for the whole list."""
    leading, trailing = (sum(is_first_name(name.split()[at]) for name in names) for at in (0, -1))
    if not stated_first_leads and leading <= trailing:
        return [ListedName(name) for name in names]
    found = []
    for name in names:
        first, *rest = name.split()
        found.append(ListedName(name, " ".join([first, *takewhile(is_first_name, rest[:-1])])))
    return found


def _has_first_name(text: str) -> bool:
    return any(map(is_first_name, text.split()))
