"""Typing or pasting a class list, and seeing how it was read before it is kept."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from textual.geometry import Region

from insiemi_engine.classroom.enrolment import ListedName, short_name
from insiemi_engine.classroom.rosters import names_in_text
from insiemi_engine.errors import Refusal
from insiemi_engine.names import is_printable
from insiemi_tui.canvas_ui.canvas import Action, Canvas
from insiemi_tui.canvas_ui.palette import Color
from insiemi_tui.canvas_ui.screens.base import MenuScreen, Screen, confirm
from insiemi_tui.canvas_ui.screens.console.desk import Desk
from insiemi_tui.canvas_ui.widgets.chrome import button, centered, header, key_bar, panel
from insiemi_tui.canvas_ui.widgets.menu import Item

if TYPE_CHECKING:
    from insiemi_tui.canvas_ui.shell import Shell

# Below the size at which a paste is cut short, so that a cut one is always refused.
MAX_TEXT = 60_000


class NamesEditor(Screen):
    """The cursor is at the end of a line, or on the button after the last."""

    help_key = "console.names.how"

    def __init__(self, shell: Shell, desk: Desk, class_name: str) -> None:
        super().__init__(shell)
        self._desk, self._class_name = desk, class_name
        self._lines = [""]
        self._row = 0

    def draw(self, canvas: Canvas) -> None:
        t, lines = self.t, self._lines
        header(canvas, "Insiemi", t("console.class", name=self._class_name))
        x, y, width, height = panel(canvas, centered(canvas, 78, 40), t("console.add"))
        top = canvas.paragraph(Region(x, y, width, 3), t("console.names.how")) + 1
        rows = y + height - top - 2
        canvas.fill(Region(x, top, width, rows), Color.CARD)
        first = max(0, min(self._row, len(lines) - 1) - rows + 1)
        for at, line in enumerate(lines[first : first + rows], first):
            row = top + at - first
            canvas.text(x, row, str(at + 1), Color.INK, width=4, align="right")
            shown = line.replace("\t", " · ")[8 - width :] + "_" * (at == self._row)
            canvas.text(x + 6, row, shown, Color.INK, bold=True, width=width - 7)
        on_button = self._row == len(lines)
        button(canvas, x, y + height - 1, t("console.names.done"), on_button, self._preview)
        key_bar(canvas, self.hints("to_button", "new_line", "back"))

    def key(self, key: str) -> Action | None:
        lines, row = self._lines, self._row
        if key in ("up", "down"):
            self._row = max(0, min(len(lines), row + (1 if key == "down" else -1)))
        elif key == "escape":
            return self._ask_discard if any(lines) else self.close
        elif row == len(lines):
            return self._preview if key == "enter" else None
        elif key == "backspace" and not lines[row] and len(lines) > 1:
            del lines[row]
            self._row = max(0, row - 1)
        elif key in ("backspace", "delete"):
            lines[row] = lines[row][:-1] if key == "backspace" else ""
        elif len(typed := {"enter": "\n", "tab": "\t"}.get(key, key)) == 1:
            self.paste(typed)
        return None

    def paste(self, text: str) -> None:
        if len(text) + sum(len(line) + 1 for line in self._lines) > MAX_TEXT:
            raise Refusal("list_paste_too_long", limit=MAX_TEXT)
        row = min(self._row, len(self._lines) - 1)
        added = [
            "".join(c if c == "\t" or is_printable(c) else " " for c in line)
            for line in re.split(r"\r\n|\r|\n", self._lines[row] + text)
        ]
        self._lines[row : row + 1] = added
        self._row = row + len(added) - 1

    def _preview(self) -> None:
        names = names_in_text("\n".join(self._lines))
        self.shell.open(_Preview(self.shell, names, lambda: self._enrol(names)))

    async def _enrol(self, names: list[ListedName]) -> None:
        done = await self._desk.teacher.enrol(self._class_name, names)
        del self.shell.stack[1:]
        name, count = done.school_class.name, len(done.listed)
        self.shell.tell(self.t("class.imported", name=name, count=count, added=done.added))

    def _ask_discard(self) -> None:
        t = self.t
        confirm(self.shell, t("console.add"), t("console.names.lose"), t("button.yes"), self.close)


class _Preview(MenuScreen):
    def __init__(self, shell: Shell, names: list[ListedName], save: Action) -> None:
        super().__init__(shell)
        self._names, self._save = names, save

    def title(self) -> str:
        return self.t("console.add")

    def intro(self) -> str:
        return self.t("console.names.check")

    def items(self) -> Sequence[Item]:
        save = Item(self.t("console.names.save", count=len(self._names)), self._save)
        return [save, *(Item(one.name, value=short_name(one)) for one in self._names)]
