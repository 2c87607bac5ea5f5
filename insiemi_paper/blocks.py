"""A block is something measured, that can be drawn anywhere. A page never ends inside one."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from insiemi_paper.lettering import DIM, FAINT, Style, width_of, wrapped
from insiemi_paper.pen import Align, Pen, Stroke

HAIRLINE = Stroke(0.5, FAINT)
TO_WRITE_ON = Stroke(0.6, DIM, (0.8, 2))


class Block(NamedTuple):
    """`draw` has the block's top left corner as its origin."""

    height: float
    draw: Callable[[Pen], None]


class Placed(NamedTuple):
    block: Block
    x: float = 0
    y: float = 0


def height_of(blocks: Iterable[Block]) -> float:
    return sum(block.height for block in blocks)


def gap(height: float) -> Block:
    return Block(height, lambda _: None)


def joined(*parts: Placed) -> Block:
    def draw(pen: Pen) -> None:
        for block, x, y in parts:
            with pen.at(x, y):
                block.draw(pen)

    return Block(max((one.y + one.block.height for one in parts), default=0), draw)


def stacked(blocks: Iterable[Block]) -> Block:
    parts, y = [], 0.0
    for block in blocks:
        parts.append(Placed(block, 0, y))
        y += block.height
    return joined(*parts)


def indented(blocks: Iterable[Block], by: float) -> list[Block]:
    return [joined(Placed(block, by)) for block in blocks]


def hanging(marker: Block, blocks: Sequence[Block], by: float) -> list[Block]:
    """Indented, with a number or a bullet beside the first."""
    first, *rest = indented(blocks or [gap(marker.height)], by)
    return [joined(Placed(marker), Placed(first))._replace(height=first.height), *rest]


def text_line(text: str, style: Style, x: float = 0, align: Align = Align.LEFT) -> Block:
    write = partial(Pen.text, x=x, baseline=style.baseline, text=text, style=style, align=align)
    return Block(style.leading, write)


def paragraph(text: str, width: float, style: Style, align: Align = Align.LEFT) -> list[Block]:
    x = width * align.value
    return [text_line(line, style, x, align) for line in wrapped(text, width, style)]


def paragraphs(texts: Iterable[str], width: float, style: Style) -> list[Block]:
    return [line for text in texts for line in paragraph(text, width, style)]


def rule(width: float, height: float, stroke: Stroke = HAIRLINE) -> Block:
    """Across the middle of a gap."""
    return Block(height, lambda pen: pen.line(0, height / 2, width, height / 2, stroke))


def writing_line(label: str, width: float, height: float, style: Style) -> Block:
    """Dots to write on, after the label."""

    def draw(pen: Pen) -> None:
        start = width_of(label, style) + 5 if label else 0
        pen.text(0, height - 4, label, style)
        pen.line(start, height - 3, width, height - 3, TO_WRITE_ON)

    return Block(height, draw)
