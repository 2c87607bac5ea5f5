"""An Euler–Venn diagram: filled ovals where the terminal allows, outlines elsewhere."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from textual.geometry import Region

from insiemi_text.diagrams import Diagram, Labels, Mark
from insiemi_tui.pictures.big_type import ROWS, big_lines
from insiemi_tui.pictures.ovals import Tile, tiles
from insiemi_tui.sheet import Sheet
from insiemi_tui.styles.look import Look
from insiemi_tui.styles.palette import Color

_LEFT, _RIGHT, _BOTH = 1, 2, 3
_TINTS = {_LEFT: Color.VENN_LEFT, _RIGHT: Color.VENN_RIGHT, _BOTH: Color.VENN_BOTH}
_CHIPS = {
    Mark.RESULT: Color.GOLD,
    Mark.GIVEN: Color.PICKED,
    Mark.RIGHT: Color.GOOD,
    Mark.EXTRA: Color.BAD,
    Mark.MISSING: Color.GOLD,
}
_LARGE_INKS = {Mark.NONE: Color.TEXT, Mark.RIGHT: Color.GOOD_INK, Mark.EXTRA: Color.BAD_INK}
_LARGE_FROM = 12


class _Stretch(NamedTuple):
    """Cells of one row that lie wholly inside a zone."""

    x: int
    y: int
    width: int


_Room = dict[int, list[_Stretch]]


def draw_venn(sheet: Sheet, box: Region, diagram: Diagram) -> None:
    """The sets' names stand in the first row."""
    left, right = diagram.names
    if diagram.equal:
        names = f"{left} = {right}" if left else right
        sheet.text(box.x, box.y, names, bold=True, width=box.width, align="center")
    else:
        for x, name in ((box.x, left), (box.x + box.width // 2, right)):
            sheet.text(x, box.y, name, bold=True, width=box.width // 2, align="center")
    ground = sheet.paper_at(box.x, box.y)
    sheet.paste(box.x, box.y + 1, _shapes(diagram, box.width, box.height - 1, ground, sheet.look))


@lru_cache(maxsize=64)
def _shapes(diagram: Diagram, width: int, height: int, ground: int, look: Look) -> Sheet:
    rows = height - bool(diagram.outside)
    zones = {_LEFT: diagram.left, _BOTH: diagram.both, _RIGHT: diagram.right}
    # Ovals are even when they can be; crowded ones follow their numbers, then give way to boxes.
    ovals = [(True, False, _place_large), (True, False, _place), (True, True, _place)]
    boxes = [(False, False, _place), (False, True, _place)]
    for oval, crowded, place in (ovals[height < _LARGE_FROM :] if look.rich else []) + boxes:
        sheet = Sheet(width, height, look, ground)
        left, right = _regions(diagram, width, rows, crowded)
        room = _ovals(sheet, left, right) if oval else _boxes(sheet, left, right)
        if all(place(sheet, labels, room[zone]) for zone, labels in zones.items()):
            break
    else:
        sheet.clipped.append(repr(diagram))
    _place(sheet, diagram.outside, [_Stretch(0, height - 1, width)])
    return sheet


def _regions(diagram: Diagram, width: int, height: int, crowded: bool) -> tuple[Region, Region]:
    """What each set's shape fills."""
    inner = width - 2
    if diagram.equal:
        return (Region(1 + inner // 6, 0, inner - inner // 6 * 2, height),) * 2
    shares = [1, 1, 1]
    if crowded:
        zones = diagram.left, diagram.both, diagram.right
        shares = [3 + ceil(_width(labels) / max(1, height - 3)) for labels in zones]
    left, both, right = shares
    if diagram.nested:
        part = inner * (both + (not crowded) * 0.3) / (both + right + 0.3)
        return Region(3, 1, int(part) - 1, height - 2), Region(1, 0, inner, height)
    overlap_from, overlap_to = (round(inner * n / sum(shares)) for n in (left, left + both))
    return Region(1, 0, overlap_to, height), Region(
        1 + overlap_from, 0, inner - overlap_from, height
    )


def _ovals(sheet: Sheet, left: Region, right: Region) -> _Room:
    empty, room = _empty_ovals(sheet.width, left, right, sheet.paper_at(0, 0), sheet.look)
    sheet.paste(0, 0, empty)
    return room


@lru_cache(maxsize=64)
def _empty_ovals(
    width: int, left: Region, right: Region, ground: int, look: Look
) -> tuple[Sheet, _Room]:
    sheet = Sheet(width, right.height, look, ground)
    room: _Room = {_LEFT: [], _RIGHT: [], _BOTH: []}
    for y, row in enumerate(tiles(sheet.width, right.height, left, right)):
        for x, (glyph, ink, paper) in enumerate(row):
            if ink or paper:
                sheet.text(x, y, glyph, _TINTS.get(ink, ground), _TINTS.get(paper, ground))
        for zone, stretches in room.items():
            whole = Tile(" ", zone, zone)
            inside = [x for x, tile in enumerate(row) if tile == whole]
            # The ring round a nested set is written on its wide side only.
            inside = [x for x in inside if x >= left.right - 1 or zone != _RIGHT]
            if inside and 0 < y < right.height - 1:
                stretches.append(_Stretch(inside[0], y, inside[-1] - inside[0] + 1))
    return sheet, room


def _boxes(sheet: Sheet, left: Region, right: Region) -> _Room:
    if left.x < right.x:  # Overlapping, and staggered so that each outline can be followed.
        left, right = left.shrink((0, 0, 1, 0)), right.shrink((1, 0, 0, 0))
    sheet.outline(left, Color.DIM)
    sheet.outline(right, Color.DIM)
    if left.x < right.x:
        sheet.text(left.right - 1, right.y, "┼", Color.DIM)
        sheet.text(right.x, left.bottom - 1, "┼", Color.DIM)

    def stretches(first: int, end: int, within: Region) -> list[_Stretch]:
        return [_Stretch(first, y, end - first) for y in within.line_range[1:-1]]

    both = left.intersection(right)
    return {
        _LEFT: stretches(left.x + 1, right.x, left),
        _BOTH: stretches(both.x + 1, both.right - 1, both),
        _RIGHT: stretches(left.right, right.right - 1, right),
    }


def _width(labels: Labels) -> int:
    return sum(len(text) + len(mark.value or "") + 1 for text, mark in labels) - 1


def _place_large(sheet: Sheet, labels: Labels, stretches: list[_Stretch]) -> bool:
    if not all(text.isdigit() for text, _ in labels):
        return False
    for count in range(1, len(stretches) // ROWS + 1) if labels else ():
        across, first = ceil(len(labels) / count), (len(stretches) - count * ROWS + 1) // 2
        placed = []
        for line in range(count):
            band = stretches[first + line * ROWS :][:ROWS]
            row = labels[line * across :][:across]
            start, end = max(one.x for one in band), min(one.x + one.width for one in band)
            sizes = [len(big_lines(text)[0]) + 4 for text, _ in row]
            if sum(sizes) - 2 > end - start:
                break
            x = (start + end - sum(sizes) + 2) // 2
            placed += [(x + sum(sizes[:at]), band[0].y, label) for at, label in enumerate(row)]
        else:
            for x, y, (text, mark) in placed:
                ink = _LARGE_INKS.get(mark, Color.ACCENT)
                sheet.text(x, y + 1, mark.value or "", ink, bold=True)
                for row_y, pixels in enumerate(big_lines(text), y):
                    sheet.text(x + 1, row_y, pixels, ink)
            return True
    return not labels


def _place(sheet: Sheet, labels: Labels, stretches: list[_Stretch]) -> bool:
    """Centre the labels on as few of the middle rows as hold them. False if they don't fit."""
    for count in range(1, len(stretches) + 1) if labels else ():
        first = (len(stretches) - count) // 2
        rows, rest = [], labels
        for left, (x, y, room) in zip(range(count, 0, -1), stretches[first:], strict=False):
            take = ceil(len(rest) / left)
            while _width(rest[:take]) > room - 2 * (count < len(stretches)) and take:
                take -= 1
            rows.append((x + (room - _width(rest[:take])) // 2, y, rest[:take]))
            rest = rest[take:]
        if not rest:
            for x, y, row in rows:
                for text, mark in row:
                    ink = Color.TEXT if mark is Mark.NONE else Color.INK
                    shown = (mark.value or "") + text
                    x = sheet.text(x, y, shown, ink, _CHIPS.get(mark), bold=True) + 1
            return True
    return not labels
