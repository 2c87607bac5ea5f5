"""The topics taught, on one page: for each, what it is, an example and a picture."""

from collections.abc import Collection, Iterator, Sequence
from math import ceil
from typing import NamedTuple

from insiemi_engine.learning.exercises.figures import Figure, Named, PairTable, Parts, Tallies, Venn
from insiemi_engine.learning.exercises.syllabus import Topic
from insiemi_engine.sets.expressions import UNIVERSE
from insiemi_paper.blocks import (
    Block,
    Placed,
    gap,
    height_of,
    joined,
    paragraph,
    stacked,
)
from insiemi_paper.diagrams import diagram_block
from insiemi_paper.figures import Picture, picture_of
from insiemi_paper.headings import heading
from insiemi_paper.lettering import DIM, Style
from insiemi_paper.looks import COMPACT, LARGE, Look
from insiemi_paper.pages import HEIGHT, WIDTH, Booklet, pdf_of
from insiemi_paper.pen import Pen, Stroke
from insiemi_paper.venn.shapes import Box
from insiemi_text import Translator
from insiemi_text.definitions import definition
from insiemi_text.diagrams import Diagram
from insiemi_text.figures import drawing_of

_A, _B = Named("A", frozenset({1, 3, 5})), Named("B", frozenset({5, 6}))
_U = Named(UNIVERSE, frozenset({1, 3, 5, 6, 7}))
_ONLY_A, _BOTH, _ONLY_B, _OUTSIDE = map(frozenset, ("A", "AB", "B", ""))
# Each shows the example that `summary.example.*` works out.
_FIGURES: dict[Topic, Figure] = {
    Topic.MEMBERSHIP: Venn((_A,)),
    Topic.REPRESENTATION: Venn((_A,)),
    Topic.COUNTING: Venn((_B,)),
    Topic.SUBSET: Venn((_A, Named("B", _A.elements | _B.elements)), true_to_shape=True),
    Topic.UNION: Venn((_A, _B), frozenset({_ONLY_A, _BOTH, _ONLY_B})),
    Topic.INTERSECTION: Venn((_A, _B), frozenset({_BOTH})),
    Topic.DIFFERENCE: Venn((_A, _B), frozenset({_ONLY_A})),
    Topic.COMPLEMENT: Venn((_A, _U), frozenset({_OUTSIDE})),
    Topic.PARTITION: Parts("A", (frozenset({1, 3}), frozenset({5}))),
    Topic.PRODUCT: PairTable((5, 6), ("a", "b")),
    Topic.EXPRESSIONS: Venn((_A, _B, _U), frozenset({_OUTSIDE})),
    Topic.PROBLEMS: Tallies(("A", "B"), (7, 5, 3, 4)),
}
_GUTTER, _PADDING = 7, 6
# Of a cell's width.
_WIDEST_PICTURE = 0.37


class _Plan(NamedTuple):
    """If it is not `explained`, a definition takes the place of a topic's whole explanation."""

    columns: int
    explained: bool
    largest_type: int
    smallest_type: int


# The first that fits is taken.
_PLANS = _Plan(1, True, 12, 9), _Plan(1, False, 12, 9), _Plan(2, False, 10, 6)


def summary_pdf(
    t: Translator, topics: Collection[Topic], class_name: str = "", *, large: bool = False
) -> bytes:
    """The type is the largest that fits. With `large` it is 14 pt, on the pages that this takes."""
    taught = [topic for topic in Topic if topic in topics]
    top = heading(t("summary.title"), class_name, LARGE if large else COMPACT)
    if large:
        rows = _rows(t, taught, LARGE, columns=1, explained=False)
    else:
        rows = next(one for one in _ever_smaller(t, taught) if height_of([*top, *one]) <= HEIGHT)
    sections = [top, *([row] for row in rows)]
    return pdf_of(t("summary.title"), [Booklet(t, "Insiemi", sections)])


def _ever_smaller(t: Translator, topics: Sequence[Topic]) -> Iterator[list[Block]]:
    for columns, explained, largest, smallest in _PLANS:
        for quarters in range(largest * 4, smallest * 4 - 1, -1):
            style = Style(quarters / 4, 1.27)
            look = COMPACT._replace(text=style, row=style.size * 2.1)
            yield _rows(t, topics, look, columns=columns, explained=explained)


def _rows(
    t: Translator, topics: Sequence[Topic], look: Look, *, columns: int, explained: bool
) -> list[Block]:
    rows = []
    for row in range(ceil(len(topics) / columns)):
        some = topics[row * columns : (row + 1) * columns]
        width = (WIDTH + _GUTTER) / len(some) - _GUTTER
        cells = [_cell(t, one, width - 2 * _PADDING, look, explained) for one in some]
        frame = _frame(width, max(one.height for one in cells) + 2 * _PADDING)
        framed = (joined(Placed(frame), Placed(one, _PADDING, _PADDING)) for one in cells)
        rows.append(
            joined(*(Placed(one, at * (width + _GUTTER), _GUTTER) for at, one in enumerate(framed)))
        )
    return rows


def _frame(width: float, height: float) -> Block:
    def draw(pen: Pen) -> None:
        pen.box(Box(0, 0, width, height), Stroke(0.6, DIM), radius=5)

    return Block(height, draw)


def _cell(t: Translator, topic: Topic, width: float, look: Look, explained: bool) -> Block:
    style, picture = look.text, _picture(t, topic, look, width * _WIDEST_PICTURE)
    room = width - (picture.width + _PADDING if picture else 0)
    told = t(f"topic.{topic}.text") if explained else definition(t, topic).text
    text = stacked(
        [
            *paragraph(t(f"topic.{topic}"), room, style.strong.times(1.15)),
            gap(look.air / 2),
            *paragraph(told, room, style),
            gap(look.air / 2),
            *paragraph(t(f"summary.example.{topic}"), room, style.strong),
        ]
    )
    if not picture:
        return text
    down = max(0, text.height - picture.block.height) / 2
    return joined(Placed(text), Placed(picture.block, width - picture.width, down))


def _picture(t: Translator, topic: Topic, look: Look, room: float) -> Picture | None:
    if topic not in _FIGURES:
        return None
    drawing, width = drawing_of(t, _FIGURES[topic]), min(room, look.text.size * 10.5)
    if isinstance(drawing, Diagram):
        return Picture(width, diagram_block(drawing, width))
    return picture_of(t, drawing, look)
