"""Who is on the list without being a pupil now: those who have left, and adults."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from insiemi_server.class_lists import standing
from insiemi_server.class_lists.entries import Entry, Why
from insiemi_server.class_lists.headings import Kind
from insiemi_server.class_lists.rows import has_no_value


@dataclass(frozen=True)
class _Column:
    """`usual` is what most rows have there, which may be nothing."""

    kind: Kind | None
    label: str
    usual: str


def mark_non_members(listed: list[Entry]) -> None:
    tables: defaultdict[int, list[Entry]] = defaultdict(list)
    for entry in listed:
        tables[entry.header.last_row].append(entry)
    for table in tables.values():
        columns = {at: _column(table, at) for at in {at for one in table for at in one.details}}
        for entry in table:
            if entry.why is None:
                _mark(entry, columns)


def _column(table: list[Entry], at: int) -> _Column:
    header, counts = table[0].header, Counter(entry.row.cell(at).casefold() for entry in table)
    usual = max(counts, key=lambda cell: (counts[cell], not cell))
    return _Column(header.kind(at), header.label(at), usual)


def _mark(entry: Entry, columns: dict[int, _Column]) -> None:
    found = {_why_by_note(note): note for note in entry.notes}
    found |= {_why_by_cell(cell, columns[at]): cell for at, cell in entry.details.items()}
    for why in (Why.NOT_PUPIL, Why.WITHDRAWN, Why.UNCLEAR_STATUS):
        if why in found:
            entry.leave_out(why, f"{entry.bare_name}: {found[why]}")


def _why_by_note(note: str) -> Why | None:
    if standing.says_left(note):
        return Why.WITHDRAWN
    return Why.NOT_PUPIL if standing.says_staff(note) else None


def _why_by_cell(cell: str, column: _Column) -> Why | None:
    unusual = cell.casefold() != column.usual
    match column.kind:
        case Kind.STATUS | Kind.LEFT | Kind.ATTENDS | Kind.ROLE if has_no_value(cell):
            return Why.UNCLEAR_STATUS
        case Kind.STATUS:
            return _why_by_status(cell, column)
        case Kind.LEFT:
            # A date that most rows have is the end of the school year.
            yes = any(map(str.isalnum, cell)) and not standing.says_no(cell)
            is_date = len(cell) > 1 and cell[0].isdigit()
            return Why.WITHDRAWN if yes and (unusual or not is_date) else None
        case Kind.ATTENDS:
            return Why.WITHDRAWN if standing.says_no(cell) or standing.says_inactive(cell) else None
        case Kind.ROLE if standing.says_other_role(cell):
            return Why.NOT_PUPIL
        case Kind.ROLE:
            # In many calls everyone is a presenter. In the others, that is another teacher.
            return Why.UNCLEAR_STATUS if unusual and standing.says_presenter(cell) else None
    if (not column.label or column.kind is Kind.NOTES) and (why := _why_by_note(cell)):
        return why
    if standing.says_pupil(column.usual) and standing.says_other_role(cell):
        return Why.NOT_PUPIL
    may_have_left = standing.may_say_left(cell) and not standing.is_handed_out(column.label)
    return Why.UNCLEAR_STATUS if unusual and may_have_left else None


def _why_by_status(cell: str, column: _Column) -> Why | None:
    if standing.says_inactive(cell):
        return Why.WITHDRAWN
    if standing.says_attending(cell) or not any(map(str.isalnum, cell)):
        return None
    # «Stato» is also a country: an unknown word matters beside known ones, codes or blanks.
    of_attendance = len(column.usual) <= 1 or standing.says_attending(column.usual)
    unknown = of_attendance and cell.casefold() != column.usual
    return Why.UNCLEAR_STATUS if unknown or standing.may_say_left(cell) else None
