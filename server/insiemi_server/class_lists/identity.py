"""What tells two rows with one name apart, or shows them to be one person."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from insiemi_engine.classroom.spelling import name_key
from insiemi_server.class_lists.entries import Entry
from insiemi_server.class_lists.headings import Kind, identifies_parent
from insiemi_server.class_lists.name_cells import date_in
from insiemi_server.class_lists.rows import has_no_value

_TAX_CODE = re.compile(r"[a-z]{6}\w\w[a-z]\w\w[a-z]\w\w\d[a-z]", re.IGNORECASE)
_ADDRESS = re.compile(r"[^@\s]+@[^@\s]+")
_RELATIONS = {
    **dict.fromkeys(("padre", "papà", "father"), "father"),
    **dict.fromkeys(("madre", "mamma", "mother"), "mother"),
}


class Clue(Enum):
    """The most telling first."""

    TAX_CODE = auto()
    ID = auto()
    BIRTH = auto()
    EMAIL = auto()
    PARENTS = auto()


@dataclass(frozen=True)
class Guardian:
    """`relation` is father or mother, where the row says which."""

    words: tuple[str, ...]
    relation: str | None


def name_of(entry: Entry) -> tuple[str, ...]:
    return tuple(name_key(entry.bare_name))


def clues_of(entry: Entry) -> dict[Clue, str]:
    clues = {Clue.BIRTH: str(entry.birth)} if entry.birth else {}
    for column, cell in entry.details.items():
        if any(map(str.isalnum, cell)) and not has_no_value(cell):
            clue = _clue_in(entry, column, cell)
            if clue and clue not in clues:
                clues[clue] = str(date_in(cell) or cell).casefold()
    if parents := _parents_words(entry, Kind.PARENT):
        clues[Clue.PARENTS] = " ".join(parents)
    return clues


def guardian_of(entry: Entry) -> Guardian | None:
    own = {*entry.columns, *entry.header.columns(Kind.NOTES)}
    said = (cell.casefold() for at, cell in enumerate(entry.row.cells) if at not in own)
    relation = next((_RELATIONS[cell] for cell in said if cell in _RELATIONS), None)
    words = _parents_words(entry, Kind.GUARDIAN)
    return Guardian(words, relation) if words or relation else None


def _parents_words(entry: Entry, kind: Kind) -> tuple[str, ...]:
    columns = (at for at in entry.header.columns(kind) if identifies_parent(entry.header.label(at)))
    return tuple(name_key(" ".join(map(entry.row.cell, columns))))


def _clue_in(entry: Entry, column: int, cell: str) -> Clue | None:
    kind, label = entry.header.kind(column), entry.header.label(column)
    if _TAX_CODE.fullmatch(cell):
        return Clue.TAX_CODE
    if _ADDRESS.fullmatch(cell):
        return Clue.EMAIL
    if kind is Kind.BIRTH or (not label and date_in(cell) and ":" not in cell):
        return Clue.BIRTH
    # A bare «ID» may count the rows, not the pupils.
    return Clue.ID if kind is Kind.ID and name_key(label) != ["id"] else None
