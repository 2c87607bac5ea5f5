"""Textual's DataTable, fed with rows that may change while it is in use."""

from collections.abc import Mapping, Sequence
from typing import ClassVar, NamedTuple

from rich.text import Text
from textual.binding import Binding, BindingType
from textual.coordinate import Coordinate
from textual.geometry import Offset
from textual.widgets import DataTable

from insiemi_tui.styles.look import Look
from insiemi_tui.styles.palette import Color, hex_of
from insiemi_tui.textual_host import HostApp


class Column(NamedTuple):
    label: str
    width: int


class Grid(DataTable[Text]):
    """Cells are Rich texts, so that a name is never read as markup."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "cursor_down", "key.choose", key_display="↑↓")
    ]

    def __init__(self, *, show_header: bool = True) -> None:
        super().__init__(show_header=show_header, cursor_type="row", cell_padding=0)
        self._shape: tuple[Sequence[Column], list[str]] = ((), [])

    @property
    def cursor_screen_offset(self) -> Offset:
        row = self.cursor_row + self.show_header - self.scroll_offset.y
        return self.content_region.offset + Offset(0, row)

    @property
    def _look(self) -> Look:
        assert isinstance(self.app, HostApp)
        return self.app.look

    def cell(self, text: str, ink: Color = Color.TEXT) -> Text:
        return Text(self._look.fold(text), hex_of(ink, self._look.theme), no_wrap=True)

    def show(self, columns: Sequence[Column], rows: Mapping[str, Sequence[Text]]) -> None:
        if (columns, list(rows)) != self._shape:
            self._shape, at = (columns, list(rows)), self.cursor_row
            self.clear(columns=True)
            for column in columns:
                self.add_column(Text(self._look.fold(column.label)), width=column.width)
            for key, cells in rows.items():
                self.add_row(*cells, key=key)
            self.move_cursor(row=at)
            return
        for y, cells in enumerate(rows.values()):
            for x, cell in enumerate(cells):
                shown = self.get_cell_at(Coordinate(y, x))
                if (shown, shown.style) != (cell, cell.style):
                    self.update_cell_at(Coordinate(y, x), cell)
