"""Which widget shows in each stretch of a row. It changes only with the layout."""

from collections.abc import Mapping
from typing import NamedTuple

from textual.geometry import Region
from textual.widget import Widget


class Span(NamedTuple):
    """The columns from `start` to `end` of a widget that lies in `region`."""

    widget: Widget
    region: Region
    start: int
    end: int


def spans_in_row(placed: Mapping[Widget, tuple[Region, Region]], y: int, width: int) -> list[Span]:
    """`placed` has each widget's region and what clips it, the frontmost first."""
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
