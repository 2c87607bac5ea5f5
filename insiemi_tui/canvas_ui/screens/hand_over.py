"""Between two people at one keyboard: specials stay hidden until the next one is ready."""

from __future__ import annotations

from typing import TYPE_CHECKING

from insiemi_tui.canvas_ui.canvas import Action, Canvas
from insiemi_tui.canvas_ui.palette import Color
from insiemi_tui.canvas_ui.screens.base import EnterGuard, Screen
from insiemi_tui.canvas_ui.widgets.chrome import button, key_bar, panel
from insiemi_tui.canvas_ui.widgets.layout import board_layout

if TYPE_CHECKING:
    from insiemi_tui.canvas_ui.shell import Shell


class HandOverScreen(Screen):
    overlay = True
    help_key = "hand_over.help"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._guard = EnterGuard(shell.now)
        self._guard.arm()

    def draw(self, canvas: Canvas) -> None:
        t, name = self.t, self.shell.visitor.name
        box = board_layout(canvas.width, canvas.height).actions
        x, y, width, height = panel(canvas, box, t("hand_over.title", name=name), Color.GOLD)
        canvas.text(x, y + height // 2 - 1, t("hand_over.help"), width=width)
        button(canvas, x, y + height // 2, t("hand_over.ready", name=name), True, self.close)
        key_bar(canvas, self.hints("go_on", "quit"))

    def key(self, key: str) -> Action | None:
        return self.close if not self._guard.blocks(key) and key in ("enter", " ") else None
