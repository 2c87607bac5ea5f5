"""A frame is a patchwork: it covers the screen with parts of sheets, which never overlap."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Offset, Region

from insiemi_tui.cells import Cells
from insiemi_tui.sheet import Sheet


class Laid(NamedTuple):
    """A sheet, and where its corner lies on the screen. Sheets are equal only if they are one."""

    sheet: Sheet
    corner: Offset = Offset()

    def rows_in(self, part: Region) -> Sequence[Cells]:
        x, y = part.offset - self.corner
        rows = self.sheet.rows[y : y + part.height]
        if part.width == self.sheet.width:
            return rows
        return [row.between(x, x + part.width) for row in rows]


Frame = Mapping[Region, Laid]


def seen_through(gaps: Sequence[Region], backdrop: Frame) -> Frame:
    return {
        part: laid
        for gap in gaps
        for region, laid in backdrop.items()
        if (part := region.intersection(gap))
    }


@lru_cache(maxsize=256)
def uncovered(regions: tuple[Region, ...]) -> list[list[Region]]:
    """For each region, the parts of it that none of those before it hides."""
    shown = []
    for at, region in enumerate(regions):
        parts = [region] if region else []
        for cover in regions[:at]:
            parts = [rest for part in parts for rest in _without(part, cover) if rest]
        shown.append(parts)
    return shown


def _without(region: Region, cover: Region) -> Iterator[Region]:
    if not (hole := region.intersection(cover)):
        yield region
        return
    yield Region.from_corners(region.x, region.y, region.right, hole.y)
    yield Region.from_corners(region.x, hole.y, hole.x, hole.bottom)
    yield Region.from_corners(hole.right, hole.y, region.right, hole.bottom)
    yield Region.from_corners(region.x, hole.bottom, region.right, region.bottom)
