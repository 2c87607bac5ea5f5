"""An Euler–Venn diagram: filled ovals where the terminal allows, outlined boxes elsewhere."""

from functools import lru_cache
from math import ceil

from textual.geometry import Region

from insiemi_text.diagrams import Diagram, Labels, Mark
from insiemi_tui.canvas_ui.canvas import Canvas
from insiemi_tui.canvas_ui.palette import Color
from insiemi_tui.canvas_ui.widgets.big_type import ROWS, big_lines
from insiemi_tui.canvas_ui.widgets.chrome import frame
from insiemi_tui.styles.look import Look

# Zones are numbered by the sets that they are in: 1 left, 2 right, 3 both.
_LEFT, _RIGHT, _BOTH = 1, 2, 3
_TINTS = {_LEFT: Color.VENN_LEFT, _RIGHT: Color.VENN_RIGHT, _BOTH: Color.VENN_BOTH}
_CHIPS = {
    Mark.RESULT: Color.GOLD,
    Mark.GIVEN: Color.PICKED,
    Mark.RIGHT: Color.GOOD,
    Mark.EXTRA: Color.BAD,
    Mark.MISSING: Color.GOLD,
}
# From this many rows, the sets' whole names get a row of their own.
_NAMED_FROM = 7
_LARGE_FROM = 10
# For each zone, the stretches of cells (x, y, width) that lie wholly inside it.
_Room = dict[int, list[tuple[int, int, int]]]


@lru_cache(maxsize=64)
def venn_block(diagram: Diagram, width: int, height: int, paper: int, look: Look) -> Canvas:
    if height < _NAMED_FROM or not look.rich:
        return _shapes(diagram, width, height, paper, look)
    block = Canvas(width, height, look, paper)
    block.blit(0, 1, _shapes(diagram._replace(names=("", "")), width, height - 1, paper, look))
    for x, name in zip((0, width // 2), diagram.names, strict=True):
        block.text(x, 0, name, bold=True, width=width // 2, align="center")
    return block


def _shapes(diagram: Diagram, width: int, height: int, paper: int, look: Look) -> Canvas:
    shape_height = height - bool(diagram.outside)
    zones = {_LEFT: diagram.left, _BOTH: diagram.both, _RIGHT: diagram.right}
    # Ovals are even when they can be; crowded ones follow their numbers, then give way to boxes.
    attempts = [(True, False, _place_large), (True, False, _place), (True, True, _place)]
    boxes = [(False, False, _place), (False, True, _place)]
    for oval, crowded, place in attempts[height < _LARGE_FROM :] * look.rich + boxes:
        block = Canvas(width, height, look, paper)
        rows = (shape_height - 2,) * 3 if oval else _box_rows(shape_height, diagram.nested)
        left_end, right_start = _overlap(diagram, width, rows, crowded)
        if oval:
            ovals, room = _ovals(width, shape_height, left_end, right_start, diagram.nested, paper)
            block.blit(0, 0, ovals)
        else:
            room = _boxes(block, shape_height, left_end, right_start, diagram.nested)
        if all(place(block, labels, room[zone]) for zone, labels in zones.items()):
            break
    else:
        block.clipped.append(repr(diagram))
    _place(block, diagram.outside, [(0, height - 1, width)])
    left_name, right_name = (name[:1] for name in diagram.names)
    block.text(0 if oval else 2, 0, left_name, bold=True)
    block.text(
        width - (1 if oval else 3), int(not oval and not diagram.nested), right_name, bold=True
    )
    return block


def _box_rows(height: int, nested: bool) -> tuple[int, int, int]:
    return (1, height - 4, height - 2) if nested else (height - 3, height - 4, height - 3)


def _overlap(diagram: Diagram, width: int, rows: tuple[int, ...], crowded: bool) -> tuple[int, int]:
    """The column where the left set ends, and the one where the right set starts."""
    if not crowded:
        return (width * 3 // 5, 0) if diagram.nested else (width - width // 3, width // 3)
    zones = diagram.left, diagram.both, diagram.right
    left, both, right = (
        3
        + max((_width(labels[at : at + across]) for at in range(0, len(labels), across)), default=0)
        for labels, count in zip(zones, rows, strict=True)
        for across in [max(1, ceil(len(labels) / count))]
    )
    spare = (width - left - both - right) // 3
    return width - right - spare, 0 if diagram.nested else max(2, left + spare - 1)


@lru_cache(maxsize=32)
def _ovals(
    width: int, height: int, left_end: int, right_start: int, nested: bool, paper: int
) -> tuple[Canvas, _Room]:
    """Each cell is two pixels, one above the other."""
    left = (
        Region(2, 2, left_end - 2, 2 * height - 4) if nested else Region(0, 0, left_end, 2 * height)
    )
    right = Region(right_start, 0, width - right_start, 2 * height)

    def zone(x: int, y: int) -> int:
        inside = _LEFT * _in_oval(left, x, y) | _RIGHT * _in_oval(right, x, y)
        return 0 if nested and inside == _LEFT else inside

    shape = Canvas(width, height, Look(), paper)
    room: _Room = {_LEFT: [], _RIGHT: [], _BOTH: []}
    for y in range(height):
        pairs = [(zone(x, 2 * y), zone(x, 2 * y + 1)) for x in range(width)]
        for x, (top, low) in enumerate(pairs):
            shape.text(x, y, " ▀"[top != low], _TINTS.get(top, paper), _TINTS.get(low, paper))
        for name, stretches in room.items():
            xs = [x for x, pair in enumerate(pairs) if pair == (name, name)]
            # The ring round a nested set is written on its wide side only.
            xs = [x for x in xs if x >= left_end] if nested and name == _RIGHT else xs
            if xs and 0 < y < height - 1:
                stretches.append((xs[0], y, xs[-1] - xs[0] + 1))
    return shape, room


def _in_oval(box: Region, x: int, y: int) -> bool:
    across = abs(2 * (x + 0.5 - box.x) / box.width - 1)
    down = abs(2 * (y + 0.5 - box.y) / box.height - 1)
    return bool(across**2.3 + down**2.3 <= 1)


def _boxes(block: Canvas, height: int, left_end: int, right_start: int, nested: bool) -> _Room:
    width = block.width
    middle = range(2, height - 2)
    if nested:
        frame(block, Region(0, 0, width, height), Color.DIM)
        frame(block, Region(1, 1, left_end - 1, height - 2), Color.DIM)
        ring = [(left_end, y, width - left_end - 1) for y in range(1, height - 1)]
        return {_LEFT: [], _BOTH: [(2, y, left_end - 3) for y in middle], _RIGHT: ring}
    frame(block, Region(0, 0, left_end, height - 1), Color.DIM)
    frame(block, Region(right_start, 1, width - right_start, height - 1), Color.DIM)
    block.text(left_end - 1, 1, "┼", Color.DIM)
    block.text(right_start, height - 2, "┼", Color.DIM)
    return {
        _LEFT: [(1, y, right_start - 1) for y in range(1, height - 2)],
        _BOTH: [(right_start + 1, y, left_end - right_start - 2) for y in middle],
        _RIGHT: [(left_end, y, width - left_end - 1) for y in range(2, height - 1)],
    }


def _width(labels: Labels) -> int:
    return sum(len(text) + len(mark.value or "") + 1 for text, mark in labels) - 1


def _place_large(block: Canvas, labels: Labels, stretches: list[tuple[int, int, int]]) -> bool:
    if not all(text.isdigit() for text, _ in labels):
        return False
    for count in range(1, len(stretches) // ROWS + 1) if labels else ():
        across, first = ceil(len(labels) / count), (len(stretches) - count * ROWS) // 2
        placed = []
        for line in range(count):
            band = stretches[first + line * ROWS :][:ROWS]
            row = labels[line * across :][:across]
            start, end = max(x for x, _, _ in band), min(x + room for x, _, room in band)
            sizes = [len(big_lines(text)[0]) + 4 for text, _ in row]
            if sum(sizes) - 3 > end - start:
                break
            x = (start + end - sum(sizes) + 3) // 2
            placed += [(x + sum(sizes[:at]), band[0][1], label) for at, label in enumerate(row)]
        else:
            for x, y, (text, mark) in placed:
                ink = _CHIPS.get(mark, Color.TEXT)
                block.text(x, y + 1, mark.value or "", ink, bold=True)
                for row_y, pixels in enumerate(big_lines(text), y):
                    block.text(x + 1, row_y, pixels, ink)
            return True
    return not labels


def _place(block: Canvas, labels: Labels, stretches: list[tuple[int, int, int]]) -> bool:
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
                    x = (
                        block.text(
                            x, y, (mark.value or "") + text, ink, _CHIPS.get(mark), bold=True
                        )
                        + 1
                    )
            return True
    return not labels
