"""How large each label of a round diagram is, and where in its region it goes."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import ceil
from typing import NamedTuple

from insiemi_paper.venn.shapes import Box, Patch, roomiest
from insiemi_text.diagrams import Label

_GAP = 2
_MARGIN = 2.5
# As venn.css has them, before a label is scaled.
_WORD_TYPE = 15
_SIGN_WIDTH = 14
_EMS = {
    **dict.fromkeys("iìjlI'’.,;: ", 0.3),
    **dict.fromkeys("frt(){}", 0.42),
    **dict.fromkeys("mwMW♥♦♣♠∅", 0.9),
}


class Size(NamedTuple):
    width: float
    height: float


def text_width(text: str, type_size: float) -> float:
    """An estimate, which the page then holds the text to."""
    return type_size * sum(_EMS.get(one, 0.72 if one.isupper() else 0.59) for one in text)


def size_of(label: Label, wordy: bool) -> Size:
    """Numbers and letters are discs. If any label is longer, all are lozenges in smaller type."""
    if not wordy:
        return Size(30, 30)
    return Size(max(21, word_width(label) + 10) + _SIGN_WIDTH * bool(label.mark.value), 21)


def word_width(label: Label) -> float:
    return text_width(label.text, _WORD_TYPE)


@lru_cache(maxsize=2048)
def arranged(patch: Patch, sizes: tuple[Size, ...], headed: bool) -> tuple[Box, ...] | None:
    """In reading order, in rows about the roomiest place; None if they do not fit.

    With `headed`, the first has a row to itself.
    """
    if not sizes:
        return ()
    middle, count = roomiest(patch).y, len(sizes) - headed
    # A few stand in a column, and more in pairs if they can.
    tidiest = count if count < 3 else (count + 1) // 2
    if not patch.inside and patch.bounds.right - patch.bounds.left > 200:
        tidiest = 1
    for rows in sorted(range(1, count + 1), key=lambda rows: abs(rows - tidiest)) or [0]:
        heights = [sizes[0].height] * headed + [sizes[-1].height] * rows
        total = sum(heights) + _GAP * (len(heights) - 1)
        for shift in sorted(range(-40, 41, 4), key=abs):
            bands = list(_bands(patch, middle - total / 2 + shift, heights))
            if len(bands) == len(heights) and (found := _filled(bands, sizes, headed)):
                return found
    return None


def _bands(patch: Patch, top: float, heights: Sequence[float]) -> Iterator[Box]:
    for height in heights:
        start, end = patch.span(top, top + height, _MARGIN)
        if end <= start:
            return
        yield Box(start, top, end, top + height)
        top += height + _GAP


def _filled(bands: Sequence[Box], sizes: Sequence[Size], headed: bool) -> tuple[Box, ...] | None:
    """With rows as even as they can be."""
    for evenly in (True, False):
        boxes, rest = list[Box](), sizes
        for at, band in enumerate(bands):
            take = ceil(len(rest) / (len(bands) - at)) if evenly else len(rest)
            take = 1 if headed and not at else take
            while take and _width(rest[:take]) > band.right - band.left:
                take -= 1
            if rest and not take:
                break
            x = band.middle.x - _width(rest[:take]) / 2
            for width, _ in rest[:take]:
                boxes.append(Box(x, band.top, x + width, band.bottom))
                x += width + _GAP
            rest = rest[take:]
        if not rest:
            return tuple(boxes)
    return None


def height_in_rows(sizes: Sequence[Size], width: float) -> float:
    """Enough for a strip of this width to hold them."""
    rows, free = 0, 0.0
    for size in sizes:
        if size.width > free:
            rows, free = rows + 1, width - 2 * _MARGIN
        free -= size.width + _GAP
    return rows * (sizes[-1].height + _GAP) + 2 * _MARGIN + 4


def _width(sizes: Sequence[Size]) -> float:
    return sum(size.width + _GAP for size in sizes) - _GAP
