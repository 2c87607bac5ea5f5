"""What sheets, keys and corrected papers share: a numbered question, in words that suit paper."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from insiemi_engine.learning.exercises.model import Exercise
from insiemi_paper.blocks import (
    Block,
    Placed,
    gap,
    hanging,
    height_of,
    joined,
    rule,
    stacked,
    text_line,
)
from insiemi_paper.figures import Picture
from insiemi_paper.lettering import BLACK, WHITE, width_of
from insiemi_paper.looks import Look
from insiemi_paper.pages import HEIGHT, WIDTH
from insiemi_paper.pen import Align, Pen
from insiemi_paper.venn.shapes import Box
from insiemi_text import Translator

# Lays out some text in a column of the given width.
Column = Callable[[float], list[Block]]

_ON_PAPER = {
    "ask.name_shading": "paper.ask.name_shading",
    "ask.place": "paper.ask.place",
    "powerset.place": "paper.ask.place_sets",
}
_GUTTER = 14
# Of a column of text beside a figure, in sizes of its type.
_NARROWEST = 16


def ask_text(t: Translator, exercise: Exercise) -> str:
    ask = exercise.ask
    return t.show(replace(ask, key=_ON_PAPER.get(ask.key, ask.key)))


def room_for(look: Look) -> float:
    """The width that is left between a question's number and its points."""
    return WIDTH - _indent(look) - _margin(look)


def numbered(number: int, points: str, body: Sequence[Block], look: Look) -> list[Block]:
    """`body` is as wide as `room_for` says. A rule parts it from what is above."""
    style, side = look.text, look.text.size * 1.65

    def draw_number(pen: Pen) -> None:
        top = (style.leading - side) / 2
        disc = Box(0, top, side, top + side)
        pen.box(disc, None, BLACK, side / 2)
        pen.centred(disc, str(number), style.strong.times(0.9)._replace(colour=WHITE))

    worth = text_line(
        points, look.note._replace(spacing=style.leading / look.note.size), WIDTH, Align.RIGHT
    )
    marker = joined(Placed(Block(style.leading, draw_number)), Placed(worth))
    first, *rest = hanging(marker, body, _indent(look))
    return [stacked([rule(WIDTH, look.air * 3), first]), *rest]


def with_picture(
    above: Column, picture: Picture | None, below: Column, look: Look, *, between: bool = True
) -> list[Block]:
    """The picture goes beside the text if that leaves enough; otherwise `between`, or last."""
    width = room_for(look)
    if picture is None:
        return [*above(width), *below(width)]
    rest = width - picture.width - _GUTTER
    if rest >= _NARROWEST * look.text.size:
        text = [*above(rest), *below(rest)]
        if height_of(text) < HEIGHT / 2:
            return [joined(Placed(stacked(text)), Placed(picture.block, width - picture.width))]
    alone = [gap(look.air), picture.block, gap(look.air)]
    if between:
        return [*above(width), *alone, *below(width)]
    return [*above(width), *below(width), *alone]


def _indent(look: Look) -> float:
    return look.text.size * 2.4


def _margin(look: Look) -> float:
    return width_of("0,25/10", look.note) + 11
