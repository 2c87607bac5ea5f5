"""Draws on the pages of a PDF, with ReportLab. Lengths are points, and y grows downwards."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum
from functools import lru_cache
from io import BytesIO
from typing import TYPE_CHECKING, Final, NamedTuple

from insiemi_paper.lettering import (
    BLACK,
    BOLDNESS,
    ENLARGED,
    FONT,
    LACKING,
    Colour,
    Style,
    cleaned,
    letter_widths,
    printed,
    width_of,
)
from insiemi_paper.venn.shapes import Box

if TYPE_CHECKING:
    from reportlab.pdfgen.pathobject import PDFPathObject

MM = 72 / 25.4
A4 = Box(0, 0, 210 * MM, 297 * MM)
_FILLED: Final = 0
_OUTLINED: Final = 2
# So that each enlarged sign is level with the capitals beside it.
_RISES = {"∁": -0.18, "℘": 0.08}
# An outline would fill the gap in ⊆, and blur the stroke through ∉.
_NEVER_BOLD = "".join([*ENLARGED, "⊆⊈∉∅≠≤≥"])
_RUN = re.compile(f"[^{_NEVER_BOLD}]+|.")


class Align(Enum):
    """The value is how much of the text lies left of its place."""

    LEFT = 0
    MIDDLE = 0.5
    RIGHT = 1


class Stroke(NamedTuple):
    width: float
    colour: Colour = BLACK
    dashes: tuple[float, ...] = ()


class Pen:
    """The same calls give the same bytes: the file has no date and no random id."""

    def __init__(self, title: str, language: str) -> None:
        from reportlab.pdfgen.canvas import Canvas

        letter_widths()
        self._file = BytesIO()
        self._canvas = Canvas(
            self._file,
            (A4.right, A4.bottom),
            bottomup=0,
            invariant=1,
            initialFontName=FONT,  # type: ignore[arg-type]
            lang=language,
        )
        self._canvas.setTitle(cleaned(title))
        self._canvas.setCreator("Insiemi")
        self._canvas.setAuthor("")
        self._canvas.setSubject("")

    def turn_page(self) -> None:
        self._canvas.showPage()

    def finish(self) -> bytes:
        self._canvas.save()
        return self._file.getvalue()

    @contextmanager
    def at(self, x: float, y: float, scale: float = 1) -> Iterator[None]:
        """Meanwhile that is the origin. A negative scale draws upside down."""
        self._canvas.saveState()
        self._canvas.transform(scale, 0, 0, scale, x, y)
        yield
        self._canvas.restoreState()

    def text(
        self,
        x: float,
        baseline: float,
        text: str,
        style: Style,
        align: Align = Align.LEFT,
        within: float | None = None,
    ) -> None:
        """It is made smaller if it would be wider than `within`."""
        canvas, shown = self._canvas, printed(text)
        if within is not None and (width := width_of(text, style)) > within:
            style = style.times(within / width)
        canvas.saveState()
        canvas.setFillColorRGB(*(style.filling or style.colour))
        written = canvas.beginText(x - align.value * width_of(text, style), baseline)
        if style.bold:
            self._take(Stroke(style.size * BOLDNESS, style.colour), None)
            written.setCharSpace(style.size * BOLDNESS)
        for run in _RUN.findall(shown):
            written.setFont(FONT, style.size * ENLARGED.get(run, 1))
            written.setRise(_RISES.get(run, 0) * style.size)
            outlined = style.bold and run not in _NEVER_BOLD
            written.setTextRenderMode(_OUTLINED if outlined else _FILLED)
            written.textOut(run)
        if LACKING in shown:  # Searching and copying still find what was meant.
            meant = cleaned(text).encode("utf-16-be").hex()
            canvas.addLiteral(f"/Span <</ActualText <feff{meant}>>> BDC")
        canvas.drawText(written)
        if LACKING in shown:
            canvas.addLiteral("EMC")
        canvas.restoreState()

    def centred(self, box: Box, text: str, style: Style) -> None:
        x, y = box.middle
        self.text(x, y + style.size * 0.36, text, style, Align.MIDDLE, box.right - box.left)

    def line(self, x: float, y: float, to_x: float, to_y: float, stroke: Stroke) -> None:
        self._take(stroke, None)
        self._canvas.line(x, y, to_x, to_y)

    def box(
        self, box: Box, stroke: Stroke | None, fill: Colour | None = None, radius: float = 0
    ) -> None:
        self._take(stroke, fill)
        place = box.left, box.top, box.right - box.left, box.bottom - box.top
        if radius:
            self._canvas.roundRect(*place, radius, stroke=bool(stroke), fill=bool(fill))
        else:
            self._canvas.rect(*place, stroke=bool(stroke), fill=bool(fill))

    def circle(
        self, x: float, y: float, radius: float, stroke: Stroke | None, fill: Colour | None = None
    ) -> None:
        self._take(stroke, fill)
        self._canvas.circle(x, y, radius, stroke=bool(stroke), fill=bool(fill))

    def path(self, svg: str, stroke: Stroke | None, fill: Colour | None = None) -> None:
        """An SVG path, filled by the even-odd rule."""
        self._take(stroke, fill)
        self._canvas.drawPath(_traced(svg), stroke=bool(stroke), fill=bool(fill))

    def _take(self, stroke: Stroke | None, fill: Colour | None) -> None:
        if stroke:
            self._canvas.setStrokeColorRGB(*stroke.colour)
            self._canvas.setLineWidth(stroke.width)
            self._canvas.setLineJoin(1)
            self._canvas.setDash(list(stroke.dashes))
        if fill:
            self._canvas.setFillColorRGB(*fill)


@lru_cache(maxsize=512)
def _traced(svg: str) -> "PDFPathObject":
    from reportlab.graphics.svgpath import SvgPath
    from reportlab.pdfgen.pathobject import PDFPathObject

    read, path = SvgPath(svg), PDFPathObject()
    numbers = iter(read.points)
    # By the operators' codes, each with how many numbers it takes.
    steps = (path.moveTo, 2), (path.lineTo, 2), (path.curveTo, 6), (path.close, 0)
    for operator in read.operators:
        step, count = steps[int(operator)]
        step(*(next(numbers) for _ in range(count)))
    return path
