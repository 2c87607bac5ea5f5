"""The rows of a sheet, whatever format they came in."""

import re
from dataclasses import dataclass
from functools import cached_property

MAX_ROWS, MAX_COLUMNS = 2000, 100

_ROW_NUMBER = re.compile(r"(\d{1,3}\s*[.)°:–-]+|\d{1,3}\s|[-–•*·]\s)\s*(?=[^\W\d_])")
_ERROR = re.compile(r"#(N/[ADV]\b|[A-Z][A-Z/0_]+[!?])|^(Err:\d+|###+)$")
_PLACEHOLDER = re.compile(r"(?i:n/[ad]|n\.d\.)|NULL|null")
_FORMULA = re.compile(r"=[^=\s>-]")


@dataclass(frozen=True)
class Row:
    """A formula with no saved value is kept as its text, which opens with `=`."""

    number: int
    cells: tuple[str, ...]
    hidden: bool = False

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def unnumbered(self, column: int) -> str:
        """The cell, without a row number typed in front."""
        number = _ROW_NUMBER.match(text := self.cell(column))
        return text[number.end() :] if number else text

    @cached_property
    def filled(self) -> tuple[str, ...]:
        return tuple(filter(None, self.cells))

    @cached_property
    def text(self) -> str:
        return " ".join(self.filled)

    @property
    def numbered(self) -> bool:
        return bool(_ROW_NUMBER.match(self.text))

    @property
    def is_rule(self) -> bool:
        """Nothing but dashes, stars and the like."""
        return not any(map(str.isalnum, self.text)) and not any(map(has_no_value, self.filled))


@dataclass(frozen=True)
class Sheet:
    """Empty rows are not kept. One row over the limit is, to show that there were too many."""

    title: str
    rows: list[Row]


def is_error(cell: str) -> bool:
    return bool(_ERROR.search(cell)) or is_placeholder(cell)


def is_placeholder(cell: str) -> bool:
    """What an export writes for an empty cell."""
    return bool(_PLACEHOLDER.fullmatch(cell))


def is_formula(cell: str) -> bool:
    return bool(_FORMULA.match(cell))


def has_no_value(cell: str) -> bool:
    return is_error(cell) or is_formula(cell)


def width(rows: list[Row]) -> int:
    return max((len(row.cells) for row in rows), default=0)
