"""The rules, a page at a time."""

from textual.geometry import Region

from insiemi_text import RULE_PAGES
from insiemi_tui.canvas_ui.canvas import Action, Canvas
from insiemi_tui.canvas_ui.screens.base import Screen
from insiemi_tui.canvas_ui.widgets.chrome import centered, header, key_bar, panel


class RulesScreen(Screen):
    _page = 0

    def draw(self, canvas: Canvas) -> None:
        t, page = self.t, RULE_PAGES[self._page]
        header(canvas, "Insiemi", t("home.rules"), f"{self._page + 1}/{len(RULE_PAGES)}")
        inside = panel(canvas, centered(canvas, 78, 22), t(f"rules.{page}.title"))
        canvas.paragraph(Region(inside.x, inside.y + 1, inside.width, 19), t(f"rules.{page}"))
        key_bar(canvas, self.hints("previous", "next", "back"))

    def key(self, key: str) -> Action | None:
        if key in ("left", "up", "pageup", "scroll_up"):
            self._page = max(0, self._page - 1)
        elif key in ("right", "down", "pagedown", "scroll_down", "enter", " "):
            if key == "enter" and self._page == len(RULE_PAGES) - 1:
                return self.close
            self._page = min(len(RULE_PAGES) - 1, self._page + 1)
        return super().key(key)
