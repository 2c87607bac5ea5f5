"""Between Textual's strips of styled text and our cells, both ways."""

from functools import cache, lru_cache
from itertools import groupby
from typing import Any

from rich.color import Color as RichColor
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from insiemi_tui.cells import Cells, glyphs_of
from insiemi_tui.styles import palette
from insiemi_tui.styles.look import Look
from insiemi_tui.styles.palette import Color


class DrawnStrip(Strip):
    """A strip that is only its cells, until someone asks for more.

    An ordinary strip holds seven caches, and those would be a quarter of a player's memory.
    """

    __slots__ = ("cells", "theme")

    def __init__(self, cells: Cells, theme: str) -> None:
        self.cells, self.theme = cells, theme

    def __getattr__(self, name: str) -> Any:
        glyphs, segments, x = self.cells.glyphs, [], 0
        for style, run in groupby(self.cells.styles):
            start, x = x, x + len(list(run))
            segments.append(Segment("".join(glyphs[start:x]), _rich_style(style, self.theme)))
        super().__init__(segments, x)
        return object.__getattribute__(self, name)

    def crop(self, start: int, end: int | None = None) -> Strip:
        whole = start == 0 and end == self.cells.width
        return self if whole else _cropped(self.cells, start, end, self.theme)


@lru_cache(maxsize=512)
def _cropped(cells: Cells, start: int, end: int | None, theme: str) -> Strip:
    return DrawnStrip(cells.between(start, end), theme)


@lru_cache(maxsize=64)
def blank_strip(width: int, paper: Color, theme: str) -> Strip:
    cells = Cells.pack(" " * width, [palette.style(Color.TEXT, paper)] * width)
    return DrawnStrip(cells, theme)


def cells_of(strip: Strip, look: Look) -> Cells:
    if isinstance(strip, DrawnStrip):
        return strip.cells
    glyphs: list[str] = []
    styles: list[int] = []
    for text, style, _ in strip:
        run = glyphs_of(text)
        if look.ascii and not text.isascii():  # What a stock widget draws, or is typed into one.
            run = [
                glyph if glyph.isascii() and glyph else look.fold(glyph or "?")[:1] for glyph in run
            ]
        glyphs += run
        styles += [_cell_style(style, look.theme)] * len(run)
    # Rich and we may count an unusual character's columns differently; the layout goes by Rich.
    width = strip.cell_length
    missing = width - len(glyphs)
    return Cells.pack((glyphs + [" "] * missing)[:width], (styles + styles[-1:] * missing)[:width])


@cache
def _rich_style(style: int, theme: str) -> Style:
    return Style(
        color=palette.hex_of(palette.ink_of(style), theme),
        bgcolor=palette.hex_of(palette.paper_of(style), theme),
        bold=palette.is_bold(style),
    )


def _cell_style(style: Style | None, theme: str) -> int:
    if style is None:
        return palette.style(Color.TEXT, Color.BASE)
    return _by_role(style.color, style.bgcolor, bool(style.bold), bool(style.reverse), theme)


@lru_cache(maxsize=1024)
def _by_role(
    color: RichColor | None, bgcolor: RichColor | None, bold: bool, reverse: bool, theme: str
) -> int:
    ink = palette.nearest(*color.get_truecolor(), theme) if color else Color.TEXT
    paper = palette.nearest(*bgcolor.get_truecolor(), theme) if bgcolor else Color.BASE
    return palette.style(paper, ink, bold) if reverse else palette.style(ink, paper, bold)
