"""The top of a first page: a title, and beside it a badge with the version or the mark."""

from insiemi_paper.blocks import Block, Placed, gap, joined, paragraph, stacked
from insiemi_paper.lettering import width_of
from insiemi_paper.looks import Look
from insiemi_paper.pages import WIDTH
from insiemi_paper.pen import Align, Pen, Stroke
from insiemi_paper.venn.shapes import Box


def dotted(*parts: str) -> str:
    return " · ".join(filter(None, parts))


def heading(title: str, about: str, look: Look, caption: str = "", badge: str = "") -> list[Block]:
    """`caption` says what the `badge` is."""
    large = look.title.times(1.25)
    side = max(width_of(caption, look.note), width_of("8,75", large)) + 12
    height = look.note.leading + large.leading + 6

    def draw_badge(pen: Pen) -> None:
        pen.box(Box(0, 0, side, height), Stroke(1.2), radius=6)
        pen.text(side / 2, look.note.baseline + 3, caption, look.note, Align.MIDDLE)
        pen.centred(Box(4, look.note.leading + 2, side - 4, height - 2), badge, large)

    width = WIDTH - (side + 12) * bool(badge)
    lines = [*paragraph(title, width, look.title), gap(2), *paragraph(about, width, look.text.dim)]
    if not badge:
        return lines
    # The rest of a very long title may go on over the page.
    beside = joined(Placed(stacked(lines[:4])), Placed(Block(height, draw_badge), WIDTH - side))
    return [beside, *lines[4:]]
