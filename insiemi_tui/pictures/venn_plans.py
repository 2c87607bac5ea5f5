"""Where a diagram's shapes may go in a terminal, from the best-looking plan to the roomiest."""

from collections.abc import Iterator, Mapping, Sequence
from enum import Enum, auto
from itertools import accumulate, pairwise
from math import ceil
from typing import NamedTuple

from textual.geometry import Region

from insiemi_text.diagrams import Diagram, Layout
from insiemi_tui.pictures.venn_labels import Chip, rows_needed, width_needed, width_of

# What is to be written in each zone. A zone has a bit for each shape that it is in.
Chips = Mapping[int, Sequence[Chip]]
_A, _B, _C = 1, 2, 4
# Of three boxes, six rows are outlines.
_LINES_OF_THREE = 6


class Style(Enum):
    FILLED = auto()
    OUTLINED = auto()
    BOXES = auto()


class Plan(NamedTuple):
    """What is in no set is written within `outside`. With `headed`, titles have a row above."""

    style: Style
    shapes: tuple[Region, ...]
    outside: Region
    headed: bool


class _Shares(NamedTuple):
    """How the width is divided among the columns of zones, and the height among their rows."""

    across: Sequence[float]
    down: Sequence[float] = (1, 1, 1)


def plans(diagram: Diagram, chips: Chips, whole: Region, rich: bool) -> Iterator[Plan]:
    """Ovals are even when they can be; crowded ones follow their labels, then give way to boxes."""
    parted, count = diagram.layout is Layout.PARTITION, len(diagram.names)
    field = whole.shrink((1, 1, 1, 1)) if diagram.universe and not parted else whole
    styles = [Style.BOXES]
    if rich and not parted:
        styles.insert(0, Style.FILLED if diagram.tinted else Style.OUTLINED)
    for style in styles:
        oval = style is not Style.BOXES
        if parted or (count < 3 and not diagram.universe):
            headings = [True] if oval or parted else [True, False]
        else:
            headings = [False, True] if oval else [False]
        lowest = _fewest_rows(diagram, style)
        for headed in headings:
            below = field.shrink((headed, 0, 0, 0))
            for area, outside in _divisions(below, chips.get(0, ()), diagram, oval):
                if area.width < 12 or area.height < lowest:
                    continue
                for shares in _all_shares(diagram, chips, area, oval):
                    if shapes := _shapes(diagram, area, shares, oval):
                        yield Plan(style, shapes, outside, headed)


def _fewest_rows(diagram: Diagram, style: Style) -> int:
    if style is Style.BOXES:
        return 3
    if len(diagram.names) < 3:
        return 5
    # In the middle of three low ovals, thick outlines or tags hide which region is which.
    busy = style is Style.OUTLINED or diagram.numbered or diagram.cursor is not None
    return 15 if busy else 9


def _divisions(
    field: Region, outside: Sequence[Chip], diagram: Diagram, oval: bool
) -> Iterator[tuple[Region, Region]]:
    """The part of the field for the sets, and the part for what is outside them."""
    inner = field.shrink((0, 1, 0, 1))
    if not outside or (oval and diagram.universe):
        yield inner, inner.shrink((inner.height // 2, 0, 0, inner.width * 2 // 3))
    if not outside:
        return
    side, rows = width_needed(outside, field.height - 2) + 2, rows_needed(outside, field.width)
    beside = inner.shrink((0, side - 1, 0, 0)), field.shrink((0, 0, 0, field.width - side))
    under = inner.shrink((0, 0, rows, 0)), field.shrink((field.height - rows, 0, 0, 0))
    yield from [beside, under] if diagram.universe and side < field.width / 4 else [under, beside]


def _columns(diagram: Diagram) -> list[list[int]]:
    """The zones that stand in each column, from the top."""
    match diagram.layout, len(diagram.names):
        case Layout.PARTITION | Layout.APART, count:
            return [[1 << at] for at in range(count)]
        case Layout.NESTED, _:
            return [[_A | _B], [_B]]
        case (Layout.EQUAL, count) | (_, 1 as count):
            return [[(1 << count) - 1]]
        case _, 2:
            return [[_A], [_A | _B], [_B]]
    return [[_A, _A | _C], [_A | _B, _A | _B | _C], [_B, _B | _C]]


def _all_shares(diagram: Diagram, chips: Chips, area: Region, oval: bool) -> Iterator[_Shares]:
    columns = _columns(diagram)
    held = [[chips.get(zone, ()) for zone in column] for column in columns]
    three = len(columns[0]) == 2
    if three and not oval:
        yield from _shares_of_three_boxes(held, chips[_C], area)
        return
    if len(columns) == 1:
        yield _Shares([area.width // 6])
        yield _Shares([0])
        return
    yield _Shares([1.3, 1] if diagram.layout is Layout.NESTED else [1] * len(columns))
    rows = max(1, area.height - 3)
    if oval and not three:
        yield _Shares([3 + ceil(width_of(own) / rows) for (own,) in held])
    if oval:
        rows = max(1, rows // 3 if three else rows - 2)
        yield _Shares([4 + max(width_needed(own, rows) for own in column) for column in held])
    elif diagram.layout is Layout.OVERLAPPING:
        left, both, right = (own for (own,) in held)
        needs = width_needed(left, rows), width_needed(both, rows - 1), width_needed(right, rows)
        yield _Shares(_levelled([needs[0] + 1, needs[1] + 2, needs[2] + 1], area.width))
    else:
        nested = diagram.layout is Layout.NESTED
        needs_and_lines = [
            width_needed(own, area.height - 2 - 2 * nested * (not at)) + 2 + 2 * nested * (not at)
            for at, (own,) in enumerate(held)
        ]
        yield _Shares(_levelled(needs_and_lines, area.width))


def _shares_of_three_boxes(
    held: Sequence[Sequence[Sequence[Chip]]], lowest: Sequence[Chip], area: Region
) -> Iterator[_Shares]:
    """The heights of the three rows of zones, from the evenest, with widths that hold them."""
    rows, least = area.height - _LINES_OF_THREE, max(1, rows_needed(lowest, area.width - 6))
    heights = [
        (top, middle, rows - top - middle)
        for top in range(1, rows)
        for middle in range(1, rows - top - least + 1)
    ]
    for top, middle, bottom in sorted(heights, key=lambda one: sum(size**2 for size in one)):
        left, both, right = (
            max(width_needed(upper, top), max(1, width_needed(lower, middle)) + inset)
            for (upper, lower), inset in zip(held, (2, 0, 2), strict=True)
        )
        if left + both + right + 4 <= area.width:
            across = _levelled([left + 1, both + 2, right + 1], area.width)
            yield _Shares(across, (top + 2, middle + 2, bottom + 2))
            return


def _levelled(needs: Sequence[int], total: int) -> list[int]:
    """What is to spare goes to the narrowest."""
    widths = list(needs)
    for _ in range(total - sum(needs)):
        widths[widths.index(min(widths))] += 1
    return widths


def _cuts(start: int, size: int, shares: Sequence[float]) -> list[int]:
    return [start + round(size * done / sum(shares)) for done in accumulate(shares, initial=0)]


def _shapes(diagram: Diagram, area: Region, shares: _Shares, oval: bool) -> tuple[Region, ...]:
    """One for each set; none if the area is too small for them."""
    between, (_, top, _, height), bottom = Region.from_corners, area, area.bottom
    count = len(diagram.names)
    if len(shares.across) == 1:
        margin = int(shares.across[0])
        return (area.shrink((0, margin, 0, margin)),) * count
    xs = _cuts(area.x, area.width, shares.across)
    stagger = not oval  # So that each box's outline can be followed.
    match diagram.layout:
        case Layout.PARTITION:
            xs = _cuts(area.x, area.width - 1, shares.across)
            shapes = [between(start, top, end + 1, bottom) for start, end in pairwise(xs)]
        case Layout.APART:
            shapes = [between(xs[0], top, xs[1] - 1, bottom), between(xs[1], top, xs[2], bottom)]
        case Layout.NESTED:
            inset, indent = (max(1, height // 5), max(2, area.width // 10)) if oval else (1, 2)
            shapes = [between(xs[0] + indent, top + inset, xs[1], bottom - inset), area]
        case _:
            ys = _cuts(top, height, shares.down)
            end = ys[2] + stagger if count == 3 else bottom
            shapes = [
                between(xs[0], top, xs[2], end - stagger),
                between(xs[1], top + stagger, xs[3], end),
            ]
            if count == 3:
                left, right = ((xs[0] + xs[1]) // 2, (xs[2] + xs[3] + 1) // 2)
                left, right = (left, right) if oval else (xs[0] + 2, xs[3] - 2)
                shapes.append(between(left, ys[1], right, bottom))
    return tuple(shapes) if all(min(one.size) >= 3 for one in shapes) else ()
