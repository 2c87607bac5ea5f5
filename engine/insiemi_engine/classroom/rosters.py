"""Finding the names in a class list. What could be read in two ways is refused, never guessed."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from insiemi_engine.classroom.enrolment import MAX_PUPILS, ListedName
from insiemi_engine.classroom.first_names import is_first_name
from insiemi_engine.classroom.spelling import is_name, name_key, tidied
from insiemi_engine.errors import Refusal
from insiemi_engine.names import clean_text

MAX_ROWS, MAX_COLUMNS = 2000, 100

_PUPIL = re.compile(r"alunn[aeio]|alliev[aeio]|student([ei]|essa|s)?|pupils?|nominativ[io]|nomi")
_LINKS = {"a", "e", "i", "o", "s", "di", "del", "dell", "dello", "and", "full", "completo"}
_HEADINGS = {
    **dict.fromkeys(("cognome", "surname", "last name", "lastname", "family name"), "surname"),
    **dict.fromkeys(("nome", "name", "first name", "firstname", "given name"), "first"),
    **dict.fromkeys(("", "cognome nome", "cognomenome", "surname name"), "whole"),
    **dict.fromkeys(("nome cognome", "name surname"), "first_then_surname"),
    **dict.fromkeys(("classe", "class", "sezione"), "class"),
}
# The words of titles, totals and signatures.
_CAPTION = re.compile(
    r"^\W*(tot(ale?|ali)?|pag(ina|e)?|data|note|nota|firma|legenda|numero)\b"
    r"|\b(elenco|classe|class|sezione|istituto|scuola|school|scolastico|registro|alunni|studenti"
    r"|lista|list|report|docente|insegnante|prof(essore|essoressa)?|coordinat(ore|rice)|dirigente"
    r"|stampat[ao]|generat[ao]|generated|esportat[ao]|exported|aggiornat[ao]|maschi|femmine|liceo"
    r"|plesso|matematica)\b|\b(a\.\s?s|i\.\s?c)\.",
    re.IGNORECASE,
)
_ROW_NUMBER = re.compile(r"(\d{1,3}\s*[.)°:–-]+|\d{1,3}\s|[-–•*·]\s)\s*(?=[^\W\d_])")


class _Row(NamedTuple):
    number: int
    cells: list[str]

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def text(self) -> str:
        return " ".join(filter(None, self.cells))

    @property
    def numbered(self) -> bool:
        return bool(_ROW_NUMBER.match(self.text))


def names_in_text(text: str) -> list[ListedName]:
    text = re.sub(r"\r\n?|[\f\v\x85\u2028\u2029]", "\n", text.rstrip("\x1a"))
    stated = re.match(r'"?sep=(.)"?[;,\t]*\n', text, re.IGNORECASE)
    text = "\n" + text[stated.end() :] if stated else text
    readings = (_split(text, mark) for mark in (stated[1] if stated else ";\t,|"))
    rows = max(readings, key=lambda rows: sum(len(row) > 1 for row in rows))
    if not _has_columns(rows):
        rows = _split(text, "\x1f")
    if text.count('"') % 2 and (
        torn := [n for n, row in enumerate(rows, 1) if "\n" in "".join(row)]
    ):
        raise Refusal("list_open_quote", row=torn[-1])
    return _names(rows)


def names_in_rows(rows: Sequence[Sequence[str]]) -> list[ListedName]:
    """A text file opened in a spreadsheet may have landed whole in the first column."""
    if not any(any(row[1:]) for row in rows):
        return names_in_text("\n".join(clean_text("".join(row)) for row in rows))
    return _names(rows)


def looks_like_list(rows: Sequence[Sequence[str]]) -> bool:
    """Tells a sheet of pupils from one of notes."""
    words = [word for row in rows for cell in row for word in cell.split()]
    return _header(rows) is not None or sum(map(is_first_name, words)) > 1


def _header(rows: Sequence[Sequence[str]]) -> Sequence[str] | None:
    return max(filter(_name_columns, rows), key=lambda row: len(_name_columns(row)), default=None)


def _has_columns(rows: list[list[str]]) -> bool:
    """Or is it one column, with a comma or a tab inside some names?"""
    if header := _header(rows):
        return len(header) > 1
    return 2 * sum(len(row) > 1 for row in rows) > sum(map(any, rows))


def _split(text: str, mark: str) -> list[list[str]]:
    try:
        return list(csv.reader(io.StringIO(text), delimiter=mark, skipinitialspace=mark != "\t"))
    except (csv.Error, ValueError):
        raise Refusal("list_format") from None


def _names(table: Sequence[Sequence[str]]) -> list[ListedName]:
    rows = [
        _Row(number, [clean_text(cell) for cell in cells[:MAX_COLUMNS]])
        for number, cells in enumerate(table[: MAX_ROWS + 1], 1)
    ]
    rows = [row for row in rows if any(map(str.isalnum, row.text))]
    if len(table) > MAX_ROWS and any(map(any, table[MAX_ROWS:])):
        raise Refusal("list_too_long", limit=MAX_ROWS)
    if headings := _header([row.cells for row in rows]):
        header = next(row for row in rows if row.cells is headings)
        found = _under_header(rows, header, _name_columns(headings))
    else:
        found = _without_header(rows)
    if not found:
        raise Refusal("list_empty")
    if len(found) > MAX_PUPILS:
        raise Refusal("too_many_pupils", limit=MAX_PUPILS)
    return found


def _heading(cell: str) -> str | None:
    words = name_key(cell.replace("_", " "))
    kept = [word for word in words if word not in _LINKS and not _PUPIL.fullmatch(word)]
    return _HEADINGS.get(" ".join(kept)) if kept or any(map(_PUPIL.fullmatch, words)) else None


def _name_columns(cells: Sequence[str]) -> list[int]:
    """The surname's column and the first name's, or the one that has both."""
    kinds = [_heading(cell) for cell in cells]
    apart = ["surname", "first"]
    for wanted in (apart, ["whole"], ["first_then_surname"], ["first"], ["surname"]):
        if set(wanted) <= set(kinds):
            return [kinds.index(kind) for kind in wanted]
    return []


def _under_header(rows: list[_Row], header: _Row, columns: list[int]) -> list[ListedName]:
    kinds = [_heading(cell) for cell in header.cells]
    if any(kinds.count(kinds[column]) > 1 for column in columns):
        raise Refusal("list_repeated_heading", row=header.number)
    for row in rows[: rows.index(header)]:
        if len(columns) == 2 and _is_pupil(row, columns) and is_first_name(row.cell(columns[1])):
            raise Refusal("list_above_header", row=row.number)
    # The header comes again on each printed page.
    below = [row for row in rows[rows.index(header) :] if row.text != header.text]
    pupils = _pupil_rows(below, columns)
    for column, kind in enumerate(kinds):
        if kind == "class" and len({row.cell(column).lower() for row in pupils} - {""}) > 1:
            raise Refusal("list_many_classes", heading=header.cells[column])
    if len(columns) == 1 and _loses_half_the_name(header, pupils, columns[0]):
        raise Refusal("list_columns")
    first_leads = kinds[columns[0]] == "first_then_surname"
    return [_listed(row, columns, first_leads) for row in pupils]


def _loses_half_the_name(header: _Row, pupils: list[_Row], column: int) -> bool:
    others = [at for at in _columns_of_names(pupils) if at != column]
    single = sum(" " not in row.cell(column) for row in pupils) > len(pupils) / 2
    return any(single or not header.cell(at) for at in others)


def _without_header(rows: list[_Row]) -> list[ListedName]:
    body = [row for row in rows if not _CAPTION.search(row.text)]
    columns = _columns_of_names(body)
    if not columns and body:
        raise _not_a_name(body[0], [at for at, cell in enumerate(body[0].cells) if cell][:1])
    if len(columns) == 2:
        columns = _surname_first(body, columns)
    elif len(columns) > 2:
        raise Refusal("list_columns")
    pupils = _pupil_rows(rows, columns) if columns else []
    if len(columns) == 1:
        if any(is_first_name(row.cell(columns[0] + 1)) for row in pupils):
            raise Refusal("list_columns")
        pupils = _without_title(pupils)
    return [_listed(row, columns) for row in pupils]


def _columns_of_names(rows: list[_Row]) -> list[int]:
    def mostly_names(column: int) -> bool:
        cells = [_unnumbered(row.cell(column)) for row in rows]
        return sum(is_name(cell) and not cell[0].isdigit() for cell in cells) > len(rows) / 2

    return list(filter(mostly_names, range(max((len(row.cells) for row in rows), default=0))))


def _surname_first(rows: list[_Row], columns: list[int]) -> list[int]:
    """With no header, the column of first names must show plainly."""
    fewer, more = sorted((sum(is_first_name(row.cell(at)) for row in rows), at) for at in columns)
    if more[0] < max(2, len(rows) / 4, 3 * fewer[0]):
        raise Refusal("list_columns")
    return [fewer[1], more[1]]


def _without_title(pupils: list[_Row]) -> list[_Row]:
    """A first or last line that is unlike the others may be a title, or a pupil."""
    while len(pupils) > 2 and not pupils[0].numbered and all(r.numbered for r in pupils[-2:]):
        if any(map(is_first_name, pupils[0].text.split())):
            raise Refusal("list_title_or_pupil", row=pupils[0].number, text=pupils[0].text[:40])
        pupils = pupils[1:]
    for end, *others in (pupils, pupils[::-1]) if len(pupils) > 2 else ():
        if _stands_apart(end, others) and not any(map(is_first_name, end.text.split())):
            raise Refusal("list_title_or_pupil", row=end.number, text=end.text[:40])
    return pupils


def _stands_apart(row: _Row, others: list[_Row]) -> bool:
    def traits(one: _Row) -> tuple[bool, ...]:
        return " " in one.text, one.numbered, sum(map(bool, one.cells)) > 1

    shared = [all(trait) for trait in zip(*map(traits, others), strict=True)]
    gap = abs(row.number - others[0].number) > 1 == abs(others[0].number - others[1].number)
    return gap or any(theirs > own for theirs, own in zip(shared, traits(row), strict=True))


def _pupil_rows(rows: list[_Row], columns: list[int]) -> list[_Row]:
    """Every row is a pupil, or is plainly something else."""
    pupils = [row for row in rows if _is_pupil(row, columns)]
    for row in rows:
        if row in pupils or not re.search(r"[^\W\d_]{2}", row.text):
            continue
        if not _CAPTION.search(row.text) or (row.numbered and not re.search("alunni", row.text)):
            raise _not_a_name(row, columns)
        among = pupils and pupils[0].number < row.number < pupils[-1].number
        if among and not re.search(r"\b(pag|stampat)", row.text, re.IGNORECASE):
            raise Refusal("list_interrupted", row=row.number, text=row.text[:40])
    return pupils


def _is_pupil(row: _Row, columns: list[int]) -> bool:
    cells = [_unnumbered(row.cell(column)) for column in columns]
    if not all(map(is_name, cells)):
        return False
    # «Data» and «Scuola» are surnames too.
    plain_name = len(cells) == 2 and is_first_name(cells[1])
    return plain_name or not _CAPTION.search(" ".join(cells))


def _listed(row: _Row, columns: list[int], first_leads: bool = False) -> ListedName:
    parts = [tidied(_unnumbered(row.cell(column))) for column in columns]
    if len(parts) == 2:
        return ListedName(" ".join(parts), parts[1])
    return ListedName(parts[0], parts[0].split()[0] if first_leads else None)


def _unnumbered(cell: str) -> str:
    number = _ROW_NUMBER.match(cell)
    return cell[number.end() :] if number else cell


def _not_a_name(row: _Row, columns: Iterable[int]) -> Refusal:
    cells = [row.cell(column) for column in columns]
    if not all(cells):
        return Refusal("list_name_missing", row=row.number)
    return Refusal("list_not_a_name", row=row.number, text=" ".join(cells)[:40])
