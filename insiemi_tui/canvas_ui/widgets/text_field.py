"""One line of typed text."""

from textual.geometry import Region

from insiemi_engine.names import clean_text, is_printable
from insiemi_tui.canvas_ui.canvas import Canvas
from insiemi_tui.canvas_ui.palette import Color


class TextField:
    """An offered text is replaced by the first thing typed."""

    def __init__(self, offered: str = "", limit: int = 40) -> None:
        self.text = offered
        self.offered = bool(offered)
        self._limit = limit

    def key(self, key: str) -> bool:
        """False for a key that is not for a text field."""
        if key == "backspace":
            self.text, self.offered = self.text[:-1], False
        elif key in ("delete", "ctrl+u"):
            self.text, self.offered = "", False
        elif len(key) == 1 and is_printable(key):
            self._add(key)
        else:
            return False
        return True

    def paste(self, text: str) -> None:
        self._add(clean_text(text))

    def draw(self, canvas: Canvas, region: Region) -> None:
        x, y, width, _ = region
        canvas.fill(region, Color.CARD)
        shown = self.text
        while canvas.measure(shown) > width - 3:
            shown = shown[1:]
        end = canvas.text(
            x + 1, y, shown, Color.INK, Color.PICKED if self.offered else None, bold=True
        )
        canvas.text(end, y, "_", Color.INK, bold=True)

    def _add(self, text: str) -> None:
        self.text = (text if self.offered else self.text + text)[: self._limit]
        self.offered = False
