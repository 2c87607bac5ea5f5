"""The first screen: a name, and one Enter to go on."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from textual.geometry import Region

from insiemi_engine.codes import looks_like_code
from insiemi_engine.rules import cards
from insiemi_text.tables import offered_name
from insiemi_tui.canvas_ui.canvas import Action, Canvas
from insiemi_tui.canvas_ui.palette import Color
from insiemi_tui.canvas_ui.screens.base import MenuScreen
from insiemi_tui.canvas_ui.screens.home import ask_code
from insiemi_tui.canvas_ui.widgets.big_type import WORDMARK, big_text
from insiemi_tui.canvas_ui.widgets.cards import Face, draw_card
from insiemi_tui.canvas_ui.widgets.chrome import key_bar
from insiemi_tui.canvas_ui.widgets.menu import Item
from insiemi_tui.canvas_ui.widgets.text_field import TextField
from insiemi_tui.ending import Ending

if TYPE_CHECKING:
    from insiemi_tui.canvas_ui.shell import Shell


class WelcomeScreen(MenuScreen):
    help_key = "help.welcome"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.field: TextField = TextField(shell.visitor.name)

    def items(self) -> Sequence[Item]:
        t, shell = self.t, self.shell
        symbols = "welcome.symbols.off" if shell.look.ascii else "welcome.symbols"
        items = [Item(t("welcome.enter"), self._enter, t("welcome.enter.key"))]
        if not shell.local:
            items.append(Item(t("home.code"), lambda: ask_code(shell)))
        return [
            *items,
            Item(t("welcome.other_name"), self._other_name),
            Item(t(symbols), "f2", "F2"),
            Item(t("welcome.language"), "f3", "F3"),
            Item(t("welcome.plain"), "f4", "F4"),
        ]

    def draw(self, canvas: Canvas) -> None:
        t, width = self.t, canvas.width
        top = (canvas.height - 24) // 2
        canvas.fill(Region(0, 0, width, top + 10), Color.FELT)
        big_text(canvas, 0, top + 1, width, WORDMARK, Color.GOLD, 2)
        for at, card in enumerate(cards("7h 10d Ac 7s")):
            x = width // 2 + (-39, -33, 26, 32)[at]
            draw_card(canvas, Region(x, top + (1, 2, 2, 1)[at], 6, 4), card, Face.PLAIN)
        canvas.text(0, top + 7, t("welcome.tagline"), bold=True, align="center")
        canvas.text(0, top + 8, t("welcome.credit"), Color.FELT_INK, align="center")
        x = (width - 56) // 2
        end = canvas.text(x + 2, top + 11, t("welcome.ask"), bold=True) + 2
        self.field.draw(canvas, Region(end, top + 11, x + 56 - end, 1))
        canvas.text(end, top + 12, t("welcome.type"), Color.DIM)
        self.menu.draw(canvas, Region(x, top + 14, 56, 6))
        key_bar(canvas, self.hints("down", "enter", "help", "quit"))

    def key(self, key: str) -> Action | None:
        if key == "f4":
            return lambda: self.shell.finish(Ending.LINE_MODE)
        if key == "?":
            return "f1"
        if self.field.key(key):
            self.menu.cursor = 0
            return None
        return self.menu.key(key)

    def _other_name(self) -> None:
        self.field = TextField(offered_name(self.t))

    async def _enter(self) -> None:
        shell, text = self.shell, self.field.text
        if looks_like_code(text) and not shell.local:
            await shell.classroom.enter_code(shell.visitor, text)
        else:
            shell.visitor.rename(text)
        shell.greeted = True
