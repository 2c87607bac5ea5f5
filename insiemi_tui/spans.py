"""Which widget shows in each stretch of a row. It changes only with the layout."""

from collections.abc import Mapping
from typing import NamedTuple

from textual.geometry import Region, Size
from textual.widget import Widget

# Each widget's region and what clips it, the frontmost first.
Placed = Mapping[Widget, tuple[Region, Region]]


class Span(NamedTuple):
    """The columns from `start` to `end` of a widget that lies in `region`."""

    widget: Widget
    region: Region
    start: int
    end: int


def spans_by_row(placed: Placed, size: Size) -> list[list[Span]]:
    """A row is like the one above it, unless a widget begins or ends there."""
    edges = {y for region, clip in placed.values() for y in region.intersection(clip).line_span}
    rows: list[list[Span]] = []
    for y in range(size.height):
        rows.append(_spans_in_row(placed, y, size.width) if y in edges or not rows else rows[-1])
    return rows


def _spans_in_row(placed: Placed, y: int, width: int) -> list[Span]:
    spans, gaps = [], [(0, width)]
    for widget, (region, clip) in placed.items():
        x, top, columns, rows = region.intersection(clip)
        if not top <= y < top + rows:
            continue
        still_open = []
        for first, last in gaps:
            start, end = max(first, x), min(last, x + columns)
            if start < end:
                spans.append(Span(widget, region, start - region.x, end - region.x))
                still_open += [gap for gap in ((first, start), (end, last)) if gap[0] < gap[1]]
            else:
                still_open.append((first, last))
        gaps = still_open
    return sorted(spans, key=lambda span: span.region.x + span.start)
