"""A container with a round border and a title, drawn once for everyone who has the same."""

from functools import lru_cache

from textual.geometry import Size

from insiemi_tui.sheet import Sheet
from insiemi_tui.styles.look import Look
from insiemi_tui.styles.palette import Color, nearest
from insiemi_tui.textual_host import Pane


class Framed(Pane):
    """The stylesheet gives the border its room and its colour."""

    _title = ""

    def retitle(self, title: str) -> None:
        if title != self._title:
            self._title = title
            self.refresh()

    def drawing(self) -> Sheet:
        _, colour = self.styles.border_top
        ink = nearest(*colour.rgb, self.look.theme)
        return _border(self._title, self.outer_size, ink, self.paper, self.look)


@lru_cache(maxsize=64)
def _border(title: str, size: Size, ink: Color, paper: Color, look: Look) -> Sheet:
    sheet = Sheet(size.width, size.height, look, paper)
    sheet.outline(sheet.region, ink)
    if title:
        sheet.text(2, 0, f" {title} ", ink, bold=True, width=size.width - 4)
    return sheet
