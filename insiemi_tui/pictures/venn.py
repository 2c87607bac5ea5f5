"""An Euler–Venn diagram: ovals where the terminal allows, boxes elsewhere."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Offset, Region

from insiemi_engine.names import columns
from insiemi_engine.sets import regions
from insiemi_text.diagrams import Area, Diagram, Layout, area_name
from insiemi_tui.pictures import venn_ground
from insiemi_tui.pictures.venn_labels import Chip, Placed, Stretch, content_of, place, place_large
from insiemi_tui.pictures.venn_plans import Plan, Style, plans
from insiemi_tui.sheet import Sheet, Spot
from insiemi_tui.styles.look import Look
from insiemi_tui.styles.palette import Color

_LARGE_FROM = 13


class _Drawn(NamedTuple):
    sheet: Sheet
    cells: dict[regions.Region, list[Stretch]]


def draw_venn(
    sheet: Sheet,
    box: Region,
    diagram: Diagram,
    pick: Callable[[regions.Region], object] | None = None,
) -> None:
    """With `pick`, a click in a region picks what that returns for it."""
    whole = Region(0, 0, max(0, box.width), max(0, box.height))
    drawn = _drawn(diagram, whole, sheet.paper_at(box.x, box.y), sheet.look)
    sheet.paste(box.x, box.y, drawn.sheet)
    if pick:
        for region, stretches in drawn.cells.items():
            value = pick(region)
            sheet.spots += [
                Spot(Region(box.x + x, box.y + y, width, 1), value) for x, y, width in stretches
            ]


@lru_cache(maxsize=128)
def _drawn(diagram: Diagram, whole: Region, paper: int, look: Look) -> _Drawn:
    areas = {_zone(diagram, area): area for area in diagram.areas}
    chips = {zone: content_of(diagram, area, look).chips for zone, area in areas.items()}
    for plan in plans(diagram, chips, whole, look.rich):
        titles = venn_ground.titles(diagram, whole, plan, look)
        labels = None if titles is None else _labels(diagram, whole, plan, look)
        if titles is not None and labels is not None:
            break
    else:
        return _listed(diagram, Sheet(whole.width, whole.height, look, paper))
    # Tints would hide shading, so within tinted sets the result is shown by its labels' marks.
    shaded = frozenset(
        zone for zone, area in areas.items() if area.shaded and not (diagram.tinted and zone)
    )
    framed = bool(diagram.universe) and diagram.layout is not Layout.PARTITION
    paint = venn_ground.Paint(diagram.layout, framed, diagram.tinted, shaded, paper, look)
    sheet = Sheet(whole.width, whole.height, look, paper)
    sheet.paste(0, 0, venn_ground.empty_shapes(whole, plan, paint))
    cells = venn_ground.stretches(whole, plan)
    _write(sheet, titles)
    for zone, area in areas.items():
        if zone in shaded and not look.rich:
            _clear_hatching(sheet, labels[zone], venn_ground.room(whole, plan, zone, False))
        _write(sheet, labels[zone])
        if area.region == diagram.cursor:
            sheet.cursor = Offset(labels[zone][0].x + 1, labels[zone][0].y)
    return _Drawn(sheet, {area.region: cells.get(zone, []) for zone, area in areas.items()})


def _zone(diagram: Diagram, area: Area) -> int:
    return sum(1 << at for at, name in enumerate(diagram.names) if name in area.region)


def _labels(
    diagram: Diagram, whole: Region, plan: Plan, look: Look
) -> dict[int, list[Placed]] | None:
    """By zone, in large type if all of them fit so. None if a region cannot hold its own."""
    areas = {_zone(diagram, area): area for area in diagram.areas}
    nested = diagram.layout is Layout.NESTED
    rooms = {zone: venn_ground.room(whole, plan, zone, nested) for zone in areas}
    if not all(room for zone, room in rooms.items() if zone):
        return None
    contents = {zone: content_of(diagram, area, look) for zone, area in areas.items()}
    sizes = [False]
    # Large digits would be lost among thick outlines, or in the small regions of three sets.
    if whole.height >= _LARGE_FROM and plan.style is Style.FILLED and len(plan.shapes) < 3:
        sizes = [False] if any(one.tag for one in contents.values()) else [True, False]
    for large in sizes:
        placed = {}
        for zone, area in areas.items():
            if large and (zone or diagram.universe):
                found = place_large(area.labels, rooms[zone])
            else:
                found = place(contents[zone], rooms[zone])
            if found is None:
                break
            placed[zone] = found
        else:
            return placed
    return None


def _write(sheet: Sheet, placed: Iterable[Placed]) -> None:
    for x, y, (text, ink, paper, bold) in placed:
        if text.strip():
            sheet.text(x, y, text, ink, paper, bold=bold)


def _clear_hatching(sheet: Sheet, placed: Iterable[Placed], room: Iterable[Stretch]) -> None:
    """A label needs a blank on each side to be read."""
    rows = {one.y: one for one in room}
    for x, y, chip in placed:
        if chip.text.strip() and y in rows:
            start = max(x - 1, min(x, rows[y].x))
            end = x + columns(chip.text)
            sheet.text(start, y, " " * (end + (end < rows[y].x + rows[y].width) - start))


def _listed(diagram: Diagram, sheet: Sheet) -> _Drawn:
    """When no shapes can hold the labels, each region is named and followed by its own."""
    look, entries = sheet.look, {}
    for area in diagram.areas:
        tag, labels = content_of(diagram, area, look)
        name = look.fold(f"{area_name(sheet.t, diagram, area)}:")
        hatch = "//" if look.ascii else "░░"
        shading = [Chip(hatch, Color.GOLD)] if area.shaded and not diagram.tinted else []
        if tag or labels or shading:
            heading = Chip(name, Color.ACCENT, bold=False)
            entries[area.region] = [*filter(None, [tag]), heading, *shading, *labels]
    for line_each in (True, False):
        x, y, placed = 0, 0, {region: list[Placed]() for region in entries}
        for region, chips in entries.items():
            for at, chip in enumerate(chips):
                if x and (x + columns(chip.text) > sheet.width or (line_each and not at)):
                    x, y = 2 * bool(line_each and at), y + 1
                placed[region].append(Placed(x, y, chip))
                x += columns(chip.text) + 1
        if y < sheet.height:
            break
    else:
        sheet.clipped.append(repr(diagram))
    for region, own in placed.items():
        _write(sheet, own)
        if region == diagram.cursor:
            sheet.cursor = Offset(own[0].x + 1, own[0].y)
    cells = {
        region: [Stretch(x, y, columns(chip.text)) for x, y, chip in own]
        for region, own in placed.items()
    }
    return _Drawn(sheet, cells)
