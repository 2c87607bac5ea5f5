"""Picking a set of numbers: a row of tiles, and a button that says «these»."""

from collections.abc import Iterable
from functools import partial

from textual.geometry import Region

from insiemi_engine.rules import NUMBERS, Numbers
from insiemi_text import Translator
from insiemi_tui.canvas_ui.canvas import Canvas
from insiemi_tui.canvas_ui.palette import Color
from insiemi_tui.canvas_ui.widgets.cards import Grid
from insiemi_tui.canvas_ui.widgets.chrome import button


class NumberPicker:
    """Enter on a tile only ticks it, so a key held down never submits."""

    def __init__(self, offered: Iterable[int] = NUMBERS, chosen: Numbers = frozenset()) -> None:
        self.offered = sorted(offered)
        self.chosen = chosen
        self._cursor = 0
        self._last_key = ""

    @property
    def focus(self) -> int | None:
        """The number under the cursor; None on the button."""
        return self.offered[self._cursor] if self._cursor < len(self.offered) else None

    def toggle(self, number: int) -> None:
        if number in self.offered:
            self.chosen ^= {number}
            self._cursor = len(self.offered)

    def key(self, key: str) -> bool:
        """True when the key submits the chosen numbers."""
        last, self._last_key = self._last_key, key
        places = len(self.offered) + 1
        if key in ("left", "right", "tab"):
            self._cursor = (self._cursor + (-1 if key == "left" else 1)) % places
        elif key in ("up", "down"):
            self._cursor = 0 if key == "up" else places - 1
        elif key in ("enter", " ") and self.focus is not None:
            self.chosen ^= {self.focus}
        elif key == "0":
            if last == "1":  # «10» was typed: the 1 was not meant.
                self.toggle(1)
            self.toggle(10)
        elif key in tuple("123456789aA"):
            self.toggle(int(key) if key.isdigit() else 1)
        else:
            return key in ("enter", "submit")
        return False

    def draw(self, canvas: Canvas, t: Translator, grid: Grid, y: int) -> None:
        """Two rows of tiles and button, with a blank between; each tile is under its column."""
        width = grid.cell_width - 1
        for number in self.offered:
            x, chosen = grid.column(number), number in self.chosen
            paper = Color.PICKED if chosen else Color.BAR
            if number == self.focus:
                paper = Color.GOLD
                canvas.text(x, y, "[", Color.GOLD, bold=True)
                canvas.text(x + width + 1, y, "]", Color.GOLD, bold=True)
            canvas.fill(Region(x + 1, y, width, 1), paper)
            ink = Color.TEXT if paper is Color.BAR else Color.INK
            canvas.text(
                x + 1, y, "✓" * chosen + str(number), ink, bold=True, width=width, align="center"
            )
            canvas.on_click(Region(x, y, width + 1, 1), partial(self.toggle, number))
        label = t("pick.done" if self.chosen else "pick.empty")
        button(canvas, grid.column(1) + 1, y + 2, label, self.focus is None, "submit")
