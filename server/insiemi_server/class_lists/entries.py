"""A row on its way to being a pupil, or to being left out."""

from dataclasses import dataclass
from datetime import date
from enum import StrEnum, auto
from functools import cached_property

from insiemi_server.class_lists.captions import is_caption
from insiemi_server.class_lists.header import Header
from insiemi_server.class_lists.headings import OF_PARENTS
from insiemi_server.class_lists.name_cells import NameCell, holds_name, read_name_cell
from insiemi_server.class_lists.rows import Row, is_placeholder


class Why(StrEnum):
    """Each has a message `list.why.<code>`, and the doubtful ones also `error.list_<code>`."""

    TITLE = auto()
    HEADING = auto()
    NO_NAME = auto()
    OTHER_CLASS = auto()
    HIDDEN = auto()
    WITHDRAWN = auto()
    NOT_PUPIL = auto()
    REPEAT = auto()
    BEFORE_LIST = auto()

    ABOVE_HEADER = auto()
    BESIDE_NAME = auto()
    ERROR_CELL = auto()
    INTERRUPTED = auto()
    MAYBE_REPEAT = auto()
    NAME_MISSING = auto()
    NO_CLASS = auto()
    NOT_A_NAME = auto()
    TITLE_OR_PUPIL = auto()
    UNCLEAR_STATUS = auto()
    UNSAVED_FORMULA = auto()


NOBODY = frozenset({Why.TITLE, Why.HEADING, Why.NO_NAME})
DOUBTFUL = (
    frozenset(Why)
    - NOBODY
    - {Why.OTHER_CLASS, Why.HIDDEN, Why.WITHDRAWN, Why.NOT_PUPIL, Why.REPEAT, Why.BEFORE_LIST}
)


@dataclass(eq=False)
class Entry:
    """A pupil for as long as it has no `why`. `quoted` is the text that an objection shows."""

    row: Row
    header: Header
    columns: tuple[int, ...]
    why: Why | None = None
    quoted: str = ""

    def leave_out(self, why: Why, quoted: str = "") -> None:
        """The first reason stands."""
        if self.why is None:
            self.why, self.quoted = why, quoted

    @cached_property
    def parts(self) -> list[NameCell]:
        return [read_name_cell(self.row.unnumbered(column)) for column in self.columns]

    @cached_property
    def name(self) -> str:
        return " ".join(part.text for part in self.parts if part.text)

    @cached_property
    def bare_name(self) -> str:
        return " ".join(part.bare for part in self.parts if part.bare)

    @cached_property
    def is_name(self) -> bool:
        return all(part.is_name for part in self.parts) and not is_caption(self.name)

    @cached_property
    def has_name(self) -> bool:
        """Once any note is taken off."""
        bare = all(holds_name(part.bare) for part in self.parts) and not is_caption(self.bare_name)
        return self.is_name or bare

    @property
    def birth(self) -> date | None:
        return next((part.birth for part in self.parts if part.birth), None)

    @property
    def notes(self) -> list[str]:
        return [part.note for part in self.parts if part.note]

    @cached_property
    def details(self) -> dict[int, str]:
        """By column, the cells that are about this person, other than the name."""
        return {
            column: cell
            for column, cell in enumerate(self.row.cells)
            if cell and not is_placeholder(cell)
            if column not in self.columns and self.header.kind(column) not in OF_PARENTS
        }


def people(entries: list[Entry]) -> list[Entry]:
    """Those under the headings that are someone, whether or not a pupil."""
    elsewhere = {*NOBODY, Why.BEFORE_LIST, Why.ABOVE_HEADER}
    return [entry for entry in entries if entry.why not in elsewhere]
