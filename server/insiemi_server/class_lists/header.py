"""Finding the headings of a list, on one row or on two."""

from dataclasses import dataclass
from functools import cached_property

from insiemi_server.class_lists.captions import has_first_name
from insiemi_server.class_lists.headings import (
    OF_PARENTS,
    Kind,
    is_parents_group,
    kind_of,
    may_head_names,
    name_columns,
)
from insiemi_server.class_lists.rows import Row, width

# Unlike «Ritirato» or «Stato», these cannot be a note or a surname.
_ONLY_HEADINGS = {Kind.CLASS, Kind.ID, Kind.BIRTH, Kind.EMAIL}


@dataclass(frozen=True)
class Header:
    """With no rows, it stands for a list that has no headings."""

    rows: tuple[Row, ...] = ()
    kinds: tuple[Kind | None, ...] = ()

    def kind(self, column: int) -> Kind | None:
        return self.kinds[column] if column < len(self.kinds) else None

    def label(self, column: int) -> str:
        return " ".join(filter(None, (row.cell(column) for row in self.rows)))

    def columns(self, *kinds: Kind) -> list[int]:
        return [column for column, kind in enumerate(self.kinds) if kind in kinds]

    @cached_property
    def name_columns(self) -> tuple[int, ...]:
        return name_columns(self.kinds)

    @property
    def last_row(self) -> int:
        return self.rows[-1].number if self.rows else 0


def find_header(rows: list[Row]) -> Header:
    row = heading_row(rows) or _headings_without_names(rows)
    return header_at(rows, rows.index(row)) if row else Header()


def heading_row(rows: list[Row]) -> Row | None:
    """The first of those that say most plainly where the names are."""

    def plainness(header: Header) -> tuple[int, bool]:
        return len(header.name_columns), sum(map(bool, header.kinds)) > 1

    found = (_one_row(row) for at, row in enumerate(rows) if heads_names(rows, at))
    best = max(found, key=plainness, default=None)
    return best.rows[0] if best else None


def heads_names(rows: list[Row], at: int) -> bool:
    row = rows[at]
    found = (kind_of(cell) if may_head_names(cell) else None for cell in row.cells)
    columns = name_columns(tuple(found))
    if len(columns) != 1:
        return bool(columns)
    # «Studente» all down a column is a role.
    neighbours = rows[max(at - 1, 0) : at] + rows[at + 1 : at + 2]
    return all(other.cell(columns[0]) != row.cell(columns[0]) for other in neighbours)


def header_at(rows: list[Row], at: int) -> Header:
    """With the row above or the one below, if that is part of the headings."""
    header = _one_row(rows[at])
    if at and _groups(rows[at - 1], rows[at]):
        both = _two_rows(rows[at - 1], rows[at])
        if both.name_columns:
            return both
    if at + 1 < len(rows) and _continues(header, rows[at + 1]):
        return _two_rows(rows[at], rows[at + 1])
    return header


def _one_row(row: Row) -> Header:
    return Header((row,), tuple(map(kind_of, row.cells)))


def _two_rows(upper: Row, lower: Row) -> Header:
    """A merged cell has its text in its first column, and reaches to the next that has any."""
    kinds, group = list[Kind | None](), ""
    for column in range(width([upper, lower])):
        group = upper.cell(column) or group
        if lower.cell(column) and is_parents_group(group):
            # What the pupil's «Classe» is doing there shows that the group has ended.
            own = kind_of(lower.cell(column))
            kinds.append(own if own in (Kind.CLASS, Kind.SECTION, Kind.STATUS) else kind_of(group))
        else:
            whole = kind_of(f"{lower.cell(column)} {group}") if lower.cell(column) else None
            kinds.append(kind_of(lower.cell(column)) or whole or kind_of(upper.cell(column)))
    return Header((upper, lower), tuple(kinds))


def _groups(upper: Row, lower: Row) -> bool:
    """It names parents, or heads a column that the lower row leaves blank. A title does neither."""
    return any(map(is_parents_group, upper.filled)) or (
        len(upper.filled) > 1
        and not any(map(str.isdigit, upper.text))
        and any(kind_of(cell) and not lower.cell(at) for at, cell in enumerate(upper.cells))
    )


def _continues(header: Header, lower: Row) -> bool:
    no_name = header.name_columns and not any(map(lower.cell, header.name_columns))
    headings = [cell for cell in lower.filled if kind_of(cell) not in (None, *OF_PARENTS)]
    return bool(no_name and headings) and not has_first_name(lower.text)


def _headings_without_names(rows: list[Row]) -> Row | None:
    """The first row with several cells, if it has headings, though none for the pupils' names."""
    row = next((row for row in rows if len(row.filled) > 1), None)
    if row is None or has_first_name(row.text) or any(map(str.isdigit, row.text)):
        return None
    kinds = list(map(kind_of, row.filled))
    of_parents = all(kind in OF_PARENTS for kind in kinds[:2])
    return row if of_parents or _ONLY_HEADINGS.intersection(kinds) else None
