"""The paper form of each way to answer."""

from collections.abc import Sequence
from math import ceil

from insiemi_engine.learning.exercises import figures, ways
from insiemi_engine.learning.exercises.model import Exercise
from insiemi_engine.sets.regions import OUTSIDE, regions
from insiemi_engine.sets.values import EMPTY, Value, in_order
from insiemi_paper.blocks import (
    Block,
    Placed,
    gap,
    hanging,
    joined,
    paragraph,
    stacked,
    writing_line,
)
from insiemi_paper.diagrams import BLANK
from insiemi_paper.figures import Picture, captioned, picture_of
from insiemi_paper.lettering import width_of
from insiemi_paper.looks import Look
from insiemi_paper.pen import Pen, Stroke
from insiemi_paper.venn.shapes import Box
from insiemi_text import Translator
from insiemi_text.diagrams import Label, regions_diagram
from insiemi_text.figures import answer_diagram

_EDGE = Stroke(0.8)
# Handwriting takes this many times the width of print.
_HANDWRITING = 1.7
_MOST_LINES = 6


def answer_space(t: Translator, exercise: Exercise, width: float, look: Look) -> list[Block]:
    """All but the diagram, which is `blank_diagram`."""
    match way := exercise.way:
        case ways.Choose(options):
            return _to_tick([t.show(one) for one in options], width, look, several=False)
        case ways.Pick(offered) if offers_sets(exercise) or _are_its_lines(t, exercise, offered):
            labels = [t.show(one) for one in in_order(offered, t.name)]
            note = paragraph(t("paper.tick_all"), width, look.note)
            return [*note, *_to_tick(labels, width, look, several=True)]
        case ways.Pick():
            return _to_write(t, exercise, way, width, look)
        case ways.Count():
            return _to_count(t, width, look)
        case ways.Place(_, elements):
            listed = t("paper.to_place", elements=elements)
            return [gap(look.air), *paragraph(listed, width, look.text)]
    return []


def blank_diagram(t: Translator, exercise: Exercise, look: Look) -> Picture | None:
    """The one to answer on; or, for a story that has none, one to work on."""
    match exercise.way, exercise.worked_figure:
        case ways.Shade(), _:
            return picture_of(t, answer_diagram(t, exercise, EMPTY), look)
        case ways.Place(names), _:
            # An unseen label makes room outside the sets.
            roomy = regions_diagram(names, {OUTSIDE: [Label(" ")]}, universe=True)
            return picture_of(t, roomy, look, 1.55)
        case ways.Fill(names), _:
            boxes = {region: [BLANK] for region in regions(names)}
            return picture_of(t, regions_diagram(names, boxes, universe=True), look, 1.2)
        case ways.Count(), figures.Tallies(names) if not exercise.figure:
            blank = picture_of(t, regions_diagram(names, {}, universe=True), look)
            return captioned(blank, t("paper.to_work_on"), look)
    return None


def offers_sets(exercise: Exercise) -> bool:
    """Whether it asks which of some sets are right. If not, a pupil writes the answer out."""
    offered = exercise.way.offered if isinstance(exercise.way, ways.Pick) else ()
    return exercise.expression is None and any(isinstance(one, frozenset) for one in offered)


def _are_its_lines(t: Translator, exercise: Exercise, offered: Sequence[Value]) -> bool:
    """As when it lists a), b) and c), and asks for their letters."""
    letters = {t.show(line).partition(") ")[0] for line in exercise.data}
    return bool(offered) and letters.issuperset(offered)


def _to_tick(labels: Sequence[str], width: float, look: Look, *, several: bool) -> list[Block]:
    """Rings for one answer and boxes for several, in as many columns as fit."""
    style = look.text
    side, indent = style.size * 1.05, style.size * 1.6

    def draw_marker(pen: Pen) -> None:
        top = (style.leading - side) / 2
        pen.box(Box(0, top, side, top + side), _EDGE, radius=1 if several else side / 2)

    pitch = indent + max(width_of(label, style) for label in labels) + style.size * 1.8
    fitting = max(1, int((width + style.size * 1.7) // pitch))
    columns = ceil(len(labels) / ceil(len(labels) / fitting))
    marker = Block(style.leading, draw_marker)
    options = [hanging(marker, paragraph(one, width - indent, style), indent) for one in labels]
    blocks = []
    for start in range(0, len(options), columns):
        row = enumerate(options[start : start + columns])
        blocks += [gap(look.air), joined(*(Placed(stacked(one), at * pitch) for at, one in row))]
    return blocks


def _to_write(
    t: Translator, exercise: Exercise, way: ways.Pick, width: float, look: Look
) -> list[Block]:
    """The room goes by what is offered, so that it does not tell how large the solution is."""
    label, named = t("paper.answer"), t.show(exercise.expression or "")
    # Where the question is in words, turning it into signs is part of the work.
    if named and named in t.show(exercise.ask) and width_of(named, look.text) < width / 2:
        label = f"{named} ="
    longest = max(width_of(t.show(one), look.text) for one in (way.offered, exercise.solution))
    needed = longest * _HANDWRITING + width_of(label, look.text)
    labels = [label, *[""] * (min(_MOST_LINES, ceil(needed / width)) - 1)]
    return [writing_line(one, width, look.row, look.text) for one in labels]


def _to_count(t: Translator, width: float, look: Look) -> list[Block]:
    label, style, height = t("paper.answer"), look.text, look.row

    def draw(pen: Pen) -> None:
        left = width_of(label, style) + 6
        pen.text(0, height / 2 + style.size * 0.36, label, style)
        pen.box(Box(left, 0, left + height * 2.2, height), _EDGE, radius=3)

    working = writing_line(t("paper.working"), width, height, style)
    return [working, gap(look.air * 1.3), Block(height, draw)]
