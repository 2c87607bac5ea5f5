"""A diagram before its labels: the shapes, their titles and shading, and the room left in them."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from textual.geometry import Region

from insiemi_engine.names import columns
from insiemi_text.diagrams import Diagram, Layout
from insiemi_tui.pictures import ovals
from insiemi_tui.pictures.ovals import LINE, Tile, Tiles
from insiemi_tui.pictures.venn_labels import Chip, Placed, Stretch
from insiemi_tui.pictures.venn_plans import Plan, Style
from insiemi_tui.sheet import Sheet
from insiemi_tui.styles.look import Look
from insiemi_tui.styles.palette import Color

_TILES = {
    Style.FILLED: ovals.filled_ovals,
    Style.OUTLINED: ovals.outlined_ovals,
    Style.BOXES: ovals.boxes,
}
_TINTS = {
    0b001: Color.VENN_LEFT,
    0b010: Color.VENN_RIGHT,
    0b011: Color.VENN_BOTH,
    0b100: Color.VENN_LOW,
    0b101: Color.VENN_LOW_LEFT,
    0b110: Color.VENN_LOW_RIGHT,
    0b111: Color.VENN_ALL,
    # The fourth and fifth parts of a partition.
    0b01000: Color.VENN_BOTH,
    0b10000: Color.VENN_LOW_RIGHT,
}
_LINE_INKS = Color.SPADES, Color.HEARTS, Color.CLUBS


class Paint(NamedTuple):
    """All that the empty shapes depend on, besides their plan."""

    layout: Layout
    framed: bool
    tinted: bool
    shaded: frozenset[int]
    paper: int
    look: Look


@lru_cache(maxsize=64)
def _tiles(whole: Region, plan: Plan) -> Tiles:
    return _TILES[plan.style](whole.width, whole.height, plan.shapes)


@lru_cache(maxsize=128)
def stretches(whole: Region, plan: Plan) -> dict[int, list[Stretch]]:
    """For each zone, all the cells that lie wholly in it."""
    found = defaultdict(list)
    for y, row in enumerate(_tiles(whole, plan)):
        for x, width, tile in _runs(row):
            if tile.glyph == " ":
                found[tile.paper].append(Stretch(x, y, width))
    return dict(found)


@lru_cache(maxsize=512)
def room(whole: Region, plan: Plan, zone: int, nested: bool) -> list[Stretch]:
    """Where the zone's labels may go: its widest stretch in each row."""
    first, last = plan.shapes[0], plan.shapes[-1]
    within = first.union(last).shrink((1, 0, 1, 0))._replace(x=0, width=whole.width)
    if not zone:
        within = plan.outside
    elif nested and zone == 0b10:  # The ring round a nested set is written on its wide side.
        within = within.shrink((0, 0, 0, first.right - (plan.style is Style.FILLED)))
    elif nested:  # Its first row may have its title.
        within = first.shrink((1, 0, 0, 0))
    own = stretches(whole, plan).get(zone, [])
    if not zone and plan.style is not Style.BOXES:  # What is outside keeps clear of the ovals.
        own = [Stretch(x + 1, y, width - 1) for x, y, width in own]
    cut = (within.intersection(Region(x, y, width, 1)) for x, y, width in own)
    rows = groupby((Stretch(*one[:3]) for one in cut if one.area), lambda one: one.y)
    return [max(row, key=lambda one: one.width) for _, row in rows]


@lru_cache(maxsize=64)
def empty_shapes(whole: Region, plan: Plan, paint: Paint) -> Sheet:
    look, parted = paint.look, paint.layout is Layout.PARTITION
    sheet = Sheet(whole.width, whole.height, look, paint.paper)
    tinted = paint.tinted and (plan.style is Style.FILLED or (parted and look.rich))

    def colour(zone: int) -> int:
        if zone >= LINE:
            return Color.DIM if parted else _LINE_INKS[zone - LINE]
        if zone in paint.shaded and look.rich:
            return Color.VENN_SHADED
        return _TINTS[zone] if zone and tinted else paint.paper

    for y, row in enumerate(_tiles(whole, plan)):
        for x, width, (glyph, ink, paper) in _runs(row):
            if glyph == " " and paper in paint.shaded and not look.rich:
                sheet.text(x, y, ("/" if look.ascii else "░") * width, Color.GOLD, paint.paper)
            elif glyph != " " or colour(paper) != paint.paper:
                under = paint.paper if plan.style is Style.BOXES and ink >= LINE else colour(paper)
                sheet.text(x, y, glyph * width, colour(ink), under)
    if paint.framed:
        for edge in whole.split_vertical(1)[0], whole.split_vertical(-1)[1]:
            sheet.fill(edge, paint.paper)
        for y, (left, right) in (0, "┌┐"), (whole.height - 1, "└┘"):
            sheet.text(0, y, left + "─" * (whole.width - 2) + right, Color.DIM, paint.paper)
        for y in range(1, whole.height - 1):
            sheet.text(0, y, "│", Color.DIM)
            sheet.text(whole.width - 1, y, "│", Color.DIM)
    return sheet


def titles(diagram: Diagram, whole: Region, plan: Plan, look: Look) -> list[Placed] | None:
    """None if one of them has no room."""
    parted, placed = diagram.layout is Layout.PARTITION, []
    if diagram.universe:
        placed.append(Placed(2 - parted, 0, Chip(look.fold(f" {diagram.universe} "))))
    nested = diagram.layout is Layout.NESTED
    own = [diagram.joint_title] if diagram.layout is Layout.EQUAL else diagram.titles
    for at, title in enumerate(map(look.fold, own)):
        if not title:
            continue
        inner = nested and not at
        on_line = inner or (plan.style is Style.BOXES and not plan.headed)
        text = f" {title} " if on_line else title
        if on_line:
            spot = _on_the_line(diagram, plan, at, columns(text))
        elif plan.headed and at < 2:
            spot = _above(whole, plan, None if nested or len(own) == 1 else at, columns(text))
        else:
            spot = _in_the_corner(whole, plan, at, columns(text))
        if spot is None:
            return None
        plain = plan.headed and plan.style is Style.FILLED and len(own) < 3
        paper = Color.VENN_BOTH if inner and plan.style is Style.FILLED else None
        ink = Color.TEXT if plain or paper else _LINE_INKS[at]
        placed.append(Placed(spot.x, spot.y, Chip(text, ink, paper)))
    return placed


def _on_the_line(diagram: Diagram, plan: Plan, at: int, width: int) -> Stretch | None:
    """On a piece of the shape's outline that no other outline crosses."""
    x, y, free, height = box = plan.shapes[at]
    if at == 2:
        x, y = x + (free - width) // 2, y + height - 1
    elif plan.style is not Style.BOXES:
        x += (free - width) // 2
    elif at and diagram.layout is Layout.OVERLAPPING:
        x, free = box.right - 1 - width, box.right - plan.shapes[0].right + 1
    else:
        x += 1
    return Stretch(x, y, width) if width <= free - 2 else None


def _above(whole: Region, plan: Plan, half: int | None, width: int) -> Stretch | None:
    """Centred over the left or the right half, or over all of it."""
    free = whole.width if half is None else whole.width // 2
    x, y = (half or 0) * free + (free - width) // 2, min(shape.y for shape in plan.shapes) - 1
    return Stretch(x, y, width) if width <= free - 2 * y else None


def _in_the_corner(whole: Region, plan: Plan, at: int, width: int) -> Stretch | None:
    """Beside the oval, where it curves away from the corner of its box."""
    oval = plan.shapes[at]
    y = oval.bottom - 1 if at == 2 else oval.y
    free = [one for one in stretches(whole, plan).get(0, ()) if one.y == y]
    if not free:
        return None
    beside = free[-1] if at == 1 else free[0]
    x = beside.x + 1 if at == 1 else beside.x + beside.width - width - 1
    return Stretch(x, y, width) if width + 2 <= beside.width else None


def _runs(row: list[Tile]) -> Iterator[tuple[int, int, Tile]]:
    x = 0
    for tile, run in groupby(row):
        width = len(list(run))
        yield x, width, tile
        x += width
