"""An Euler–Venn diagram in black and white: shading is hatched, and every mark has a shape."""

from insiemi_paper import venn
from insiemi_paper.blocks import Block
from insiemi_paper.lettering import BLACK, DIM, PALE, WHITE, Style, grey
from insiemi_paper.pen import Align, Pen, Stroke
from insiemi_paper.venn.shapes import Box
from insiemi_text.diagrams import Diagram, Label, Mark

# Drawn as a box to write in.
BLANK = Label("")
_OUTLINE, _THIN, _HATCHING = Stroke(1.8), Stroke(1.1), Stroke(0.7, grey(0.45))
_TITLE, _SHORT, _WORD, _BADGE = Style(19, bold=True), Style(20), Style(14.5), Style(11, bold=True)
_RINGS = {
    Mark.RESULT: Stroke(1.5),
    Mark.GIVEN: Stroke(1.5),
    Mark.RIGHT: Stroke(1),
    Mark.EXTRA: Stroke(2.2),
    Mark.MISSING: Stroke(1.5, BLACK, (3, 2.5)),
}


def diagram_block(diagram: Diagram, width: float) -> Block:
    drawn, scale = _drawn(diagram), width / venn.WIDTH

    def draw(pen: Pen) -> None:
        with pen.at(0, 0, scale):
            _draw(pen, drawn)

    return Block(drawn.height * scale, draw)


def legible_width(diagram: Diagram, type_size: float) -> float:
    """At which its labels are of that size."""
    drawn = _drawn(diagram)
    return venn.WIDTH * type_size / (drawn.scale * (_WORD if drawn.wordy else _SHORT).size)


def _drawn(diagram: Diagram) -> venn.Drawing:
    """With no colour to tell them by, shaded regions are always hatched."""
    return venn.draw(diagram._replace(tinted=False, numbered=False))


def _draw(pen: Pen, drawn: venn.Drawing) -> None:
    for part in drawn.parts:
        if part.hatching:
            pen.path(part.path, None, PALE)
            pen.path(part.hatching, _HATCHING)
    for line in drawn.lines:
        pen.path(line.path, _THIN if "thin" in line.side else _OUTLINE)
    for title in drawn.titles:
        pen.text(*title.at, title.text, _TITLE, Align.MIDDLE, title.squeezed)
    for part in drawn.parts:
        if part.tag:
            pen.box(part.tag, _THIN, WHITE, 3)
            pen.centred(part.tag, part.area.mark.value or "", _BADGE.times(1.2))
        for token in part.tokens:
            with pen.at(*token.box.middle, drawn.scale):
                _draw_token(pen, token, wordy=drawn.wordy, hatched=part.area.shaded)


def _draw_token(pen: Pen, token: venn.Token, *, wordy: bool, hatched: bool) -> None:
    (text, mark), across, down = token.label, token.size.width / 2, token.size.height / 2
    if token.label == BLANK:
        pen.box(Box(-across, -down + 2, across, down - 2), Stroke(0.8, DIM), WHITE, 3)
        return
    ringed = hatched or mark in _RINGS
    inset = 0 if wordy else 1.5
    # White beneath it, where there is hatching or the line that points to an inner set.
    around = Box(inset - across, inset - down, across - inset, down - inset)
    pen.box(around, _RINGS.get(mark), WHITE, down - inset)
    badged = wordy and bool(mark.value)
    margin = 4.5 if ringed else 2
    room = Box(margin - across, -down, across - margin - 14 * badged, down)
    pen.centred(room, text, (_WORD if wordy else _SHORT)._replace(bold=mark is Mark.RESULT))
    if mark.value:
        x, y = (across - 10, 0) if wordy else (13, -13)
        pen.circle(x, y, 7, None, BLACK)
        pen.centred(Box(x - 6, y, x + 6, y), mark.value, _BADGE._replace(colour=WHITE))
