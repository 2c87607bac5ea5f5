"""Between Textual's strips of styled text and our cells, both ways."""

from functools import cache, lru_cache
from itertools import groupby

from rich.color import Color as RichColor
from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from insiemi_tui.cells import Cells, glyphs_of
from insiemi_tui.styles import palette
from insiemi_tui.styles.look import Look
from insiemi_tui.styles.palette import Color


def strip_of(cells: Cells, look: Look) -> Strip:
    segments, x = [], 0
    for style, run in groupby(cells.styles):
        start, x = x, x + len(list(run))
        text = "".join(cells.glyphs[start:x])
        segments.append(Segment(text, _rich_style(ord(style), look.theme)))
    return Strip(segments, x)


def cells_of(strip: Strip, look: Look) -> Cells:
    runs, cell_style = [], 0
    for text, style, _ in strip:
        glyphs = glyphs_of(text)
        if look.ascii and not text.isascii():  # What a stock widget draws, or is typed into one.
            glyphs = "".join(look.fold(glyph or "?")[:1] or " " for glyph in glyphs)
        cell_style = _cell_style(style, look.theme)
        runs.append(Cells(glyphs, chr(cell_style) * len(glyphs)))
    # Rich and we may count an unusual character's columns differently; the layout goes by Rich.
    width = strip.cell_length
    padding = Cells.blank(width, cell_style)
    return Cells.join((*runs, padding)).between(0, width)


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
