"""Ovals and boxes as rows of tiles, which say what is in each cell but not in what colour."""

from collections.abc import Sequence
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from textual.geometry import Region

# A zone has a bit for each shape that it is in, so 0 is outside them all. Outlines count as zones
# too: that of the first shape is LINE, that of the second LINE + 1.
LINE = 64
_FINE = 8  # A cell is sampled on 8×8 points, one bit each.
_WHOLE = (1 << _FINE * _FINE) - 1


class Tile(NamedTuple):
    """`glyph` is drawn in the colour of zone `ink` on that of zone `paper`."""

    glyph: str
    ink: int
    paper: int


Tiles = list[list[Tile]]


def _mask(left: int, top: int, right: int, bottom: int) -> int:
    return sum(((1 << right) - (1 << left)) << _FINE * row for row in range(top, bottom))


_GLYPHS = {
    **{"▁▂▃▄▅▆▇"[eighths - 1]: _mask(0, 8 - eighths, 8, 8) for eighths in range(1, 8)},
    **{"▏▎▍▌▋▊▉"[eighths - 1]: _mask(0, 0, eighths, 8) for eighths in range(1, 8)},
    **{"▘": _mask(0, 0, 4, 4), "▝": _mask(4, 0, 8, 4), "▖": _mask(0, 4, 4, 8)},
    "▗": _mask(4, 4, 8, 8),
}


def filled_ovals(width: int, height: int, ovals: Sequence[Region]) -> Tiles:
    """With smooth edges: each edge cell takes the block character that fits it best."""
    return [
        list(map(_tile, *(_cell_masks(oval, y, width) for oval in ovals))) for y in range(height)
    ]


def outlined_ovals(width: int, height: int, ovals: Sequence[Region]) -> Tiles:
    """A cell has two colours, so lines between shaded zones are drawn in half cells."""
    halves = [[0] * width for _ in range(2 * height)]
    spans = [[_span(oval, (y + 0.5) / 2, 1) for y in range(-1, 2 * height + 1)] for oval in ovals]
    for at, rows in enumerate(spans):
        for zones, span in zip(halves, rows[1:], strict=False):
            for x in span:
                zones[x] |= 1 << at
    for at, rows in enumerate(spans):
        for zones, above, span, below in zip(halves, rows, rows[1:], rows[2:], strict=False):
            for x in span:
                if x in (span[0], span[-1]) or x not in above or x not in below:
                    zones[x] = LINE + at
    return [list(map(_halves, *halves[2 * y : 2 * y + 2])) for y in range(height)]


def boxes(width: int, height: int, shapes: Sequence[Region]) -> Tiles:
    """Boxes with round corners. Two that share a side are parts of one box."""
    zones = [[0] * width for _ in range(height)]
    lines: dict[tuple[int, int], Tile] = {}
    for at, box in enumerate(shapes):
        sides = map(list, ("╭─╮", *["│ │"] * (box.height - 2), "╰─╯"))
        for y, (left, middle, right) in enumerate(sides, box.y):
            for x, glyph in enumerate(left + middle * (box.width - 2) + right, box.x):
                zones[y][x] |= 1 << at
                if glyph != " ":
                    met = lines[x, y].glyph if (x, y) in lines else glyph
                    lines[x, y] = Tile(_JOINTS.get(met + glyph, glyph), LINE + at, 0)
    return [
        [lines.get((x, y)) or _halves(zone, zone) for x, zone in enumerate(row)]
        for y, row in enumerate(zones)
    ]


_JOINTS = {"─│": "┼", "│─": "┼", "╮╭": "┬", "╯╰": "┴"}


@lru_cache(maxsize=256)
def _halves(upper: int, lower: int) -> Tile:
    return Tile(" " if upper == lower else "▀", upper, lower)


def _span(oval: Region, y: float, fine: int) -> range:
    """The points of the oval at this height, with `fine` of them to a column."""
    down = 2 * (y - oval.y) / oval.height - 1
    if abs(down) >= 1:
        return range(0)
    middle, reach = oval.x + oval.width / 2, oval.width / 2 * sqrt(1 - down * down)
    return range(round((middle - reach) * fine), round((middle + reach) * fine))


def _cell_masks(oval: Region, y: int, width: int) -> list[int]:
    masks = [0] * width
    for row in range(_FINE):
        if span := _span(oval, y + (row + 0.5) / _FINE, _FINE):
            points = (1 << span.stop) - (1 << span.start)
            for x in range(oval.x, min(width, oval.right)):
                masks[x] |= (points >> _FINE * x & 0xFF) << _FINE * row
    return masks


@lru_cache(maxsize=4096)
def _tile(*ovals: int) -> Tile:
    zones = [_WHOLE]
    for oval in ovals:
        zones = [points & ~oval for points in zones] + [points & oval for points in zones]

    def commonest(mask: int) -> tuple[int, int]:
        """How many of these points the best zone has, and which it is."""
        return max(((points & mask).bit_count(), zone) for zone, points in enumerate(zones))

    best_fit, zone = commonest(_WHOLE)
    best = Tile(" ", zone, zone)
    for glyph, mask in _GLYPHS.items():
        (inked, ink), (left, paper) = commonest(mask), commonest(_WHOLE & ~mask)
        if inked + left > best_fit:
            best_fit, best = inked + left, Tile(glyph, ink, paper)
    return best
