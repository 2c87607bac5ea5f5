"""Filled ovals with smooth edges: each edge cell takes the block character that fits it best."""

from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from textual.geometry import Region

# Zones are numbered by the ovals that they are in: 0 neither, 1 the first, 2 the second, 3 both.
_FINE = 8  # A cell is sampled on 8×8 points, one bit each.
_WHOLE = (1 << _FINE * _FINE) - 1


class Tile(NamedTuple):
    """`glyph` is drawn in the colour of zone `ink` on that of zone `paper`."""

    glyph: str
    ink: int
    paper: int


def _mask(left: int, top: int, right: int, bottom: int) -> int:
    return sum(((1 << right) - (1 << left)) << _FINE * row for row in range(top, bottom))


_GLYPHS = {
    **{"▁▂▃▄▅▆▇"[eighths - 1]: _mask(0, 8 - eighths, 8, 8) for eighths in range(1, 8)},
    **{"▏▎▍▌▋▊▉"[eighths - 1]: _mask(0, 0, eighths, 8) for eighths in range(1, 8)},
    **{"▘": _mask(0, 0, 4, 4), "▝": _mask(4, 0, 8, 4), "▖": _mask(0, 4, 4, 8)},
    "▗": _mask(4, 4, 8, 8),
}


def tiles(width: int, height: int, first: Region, second: Region) -> list[list[Tile]]:
    """The ovals that fill the two regions."""
    rows = []
    for y in range(height):
        ones, others = (_cell_masks(oval, y, width) for oval in (first, second))
        rows.append(list(map(_tile, ones, others)))
    return rows


def _cell_masks(oval: Region, y: int, width: int) -> list[int]:
    masks = [0] * width
    for row in range(_FINE):
        down = 2 * (y + (row + 0.5) / _FINE - oval.y) / oval.height - 1
        if abs(down) < 1:
            middle, reach = oval.x + oval.width / 2, oval.width / 2 * sqrt(1 - down * down)
            points = (1 << round((middle + reach) * _FINE)) - (1 << round((middle - reach) * _FINE))
            for x in range(oval.x, min(width, oval.right)):
                masks[x] |= (points >> _FINE * x & 0xFF) << _FINE * row
    return masks


@lru_cache(maxsize=4096)
def _tile(one: int, other: int) -> Tile:
    zones = (_WHOLE & ~(one | other), one & ~other, other & ~one, one & other)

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
