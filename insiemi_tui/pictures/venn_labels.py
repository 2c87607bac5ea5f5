"""What is written in a diagram's region, and where in the room that the region has."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from insiemi_engine.names import columns
from insiemi_text.diagrams import Area, Diagram, Label, Mark
from insiemi_tui.pictures.big_type import ROWS, big_lines
from insiemi_tui.styles.look import Look
from insiemi_tui.styles.palette import Color

_PAPERS = {
    Mark.RESULT: Color.GOLD,
    Mark.GIVEN: Color.PICKED,
    Mark.RIGHT: Color.GOOD,
    Mark.EXTRA: Color.BAD,
    Mark.MISSING: Color.GOLD,
}
_LARGE_INKS = {Mark.NONE: Color.TEXT, Mark.RIGHT: Color.GOOD_INK, Mark.EXTRA: Color.BAD_INK}


class Stretch(NamedTuple):
    """Cells of one row that lie wholly inside a region."""

    x: int
    y: int
    width: int


class Chip(NamedTuple):
    """Text that stays in one piece. With no `paper` it takes the region's."""

    text: str
    ink: int = Color.TEXT
    paper: int | None = None
    bold: bool = True


class Placed(NamedTuple):
    x: int
    y: int
    chip: Chip


class Content(NamedTuple):
    """The `tag` is about the region itself: its number, its mark and the cursor."""

    tag: Chip | None
    labels: tuple[Chip, ...]

    @property
    def chips(self) -> tuple[Chip, ...]:
        return (self.tag, *self.labels) if self.tag else self.labels


def content_of(diagram: Diagram, area: Area, look: Look) -> Content:
    labels = tuple(_chip((mark.value or "") + text, mark, look) for text, mark in area.labels)
    number, sign = str(area.number) if diagram.numbered else "", area.mark.value or ""
    if area.region == diagram.cursor:
        return Content(_chip(f"►{number or ' '}◄{sign}", Mark.GIVEN, look), labels)
    if sign:
        return Content(
            _chip(f"[{number}]{sign}" if number else f"[{sign}]", area.mark, look), labels
        )
    if number:
        return Content(Chip(f"[{number}]", Color.TEXT, Color.BAR, bold=False), labels)
    # Room is kept for the cursor, so that nothing moves when it comes.
    return Content(None if diagram.cursor is None else Chip("   "), labels)


def _chip(text: str, mark: Mark, look: Look) -> Chip:
    return Chip(look.fold(text), Color.TEXT if mark is Mark.NONE else Color.INK, _PAPERS.get(mark))


def width_of(chips: Sequence[Chip]) -> int:
    return sum(columns(chip.text) + 1 for chip in chips) - 1


def rows_needed(chips: Sequence[Chip], width: int) -> int:
    rows, free = 0, 0
    for chip in chips:
        size = columns(chip.text)
        rows, free = (rows, free - size - 1) if size < free else (rows + 1, width - size)
    return rows


def width_needed(chips: Sequence[Chip], rows: int) -> int:
    width = max((columns(chip.text) for chip in chips), default=0)
    while rows_needed(chips, width) > max(1, rows):
        width += 1
    return width


def place(content: Content, room: Sequence[Stretch]) -> list[Placed] | None:
    """Centred on as few of the middle rows as hold it; None if it does not fit."""
    chips = content.chips
    if not chips:
        return []
    headed = bool(content.tag and content.labels)
    for airy in (True, False):
        for count in range(1 + (headed and airy), min(len(room), len(chips)) + 1):
            margin = 2 if airy and count < len(room) else 0
            for band in list(_bands(room, count))[: 2 if airy else None]:
                placed, rest = list[Placed](), chips
                for at, (x, y, width) in enumerate(band):
                    take = ceil(len(rest) / (count - at)) if airy else len(rest)
                    take = 1 if headed and airy and not at else take
                    while take and width_of(rest[:take]) > width - margin:
                        take -= 1
                    placed += in_a_row(x + (width - width_of(rest[:take])) // 2, y, rest[:take])
                    rest = rest[take:]
                if not rest:
                    return placed
    return None


def in_a_row(x: int, y: int, chips: Sequence[Chip]) -> Iterator[Placed]:
    for chip in chips:
        yield Placed(x, y, chip)
        x += columns(chip.text) + 1


def place_large(labels: Sequence[Label], room: Sequence[Stretch]) -> list[Placed] | None:
    """Numbers in large type; None if they are not all numbers, or do not fit."""
    if not labels:
        return []
    if not all(text.isascii() and text.isdigit() for text, _ in labels):
        return None
    for count in range(1, len(room) // ROWS + 1):
        across = ceil(len(labels) / count)
        for band in list(_bands(room, count * ROWS))[:3]:
            lines = [
                _large_line(labels[line * across :][:across], band[line * ROWS :][:ROWS])
                for line in range(count)
            ]
            if None not in lines:
                return [one for line in lines for one in line or ()]
    return None


def _large_line(labels: Sequence[Label], band: Sequence[Stretch]) -> list[Placed] | None:
    start, end = max(one.x for one in band), min(one.x + one.width for one in band)
    width = sum(len(big_lines(text)[0]) + 4 for text, _ in labels) - 2
    if width > end - start:
        return None
    x, y, placed = (start + end - width) // 2, band[0].y, []
    for text, mark in labels:
        ink, lines = _LARGE_INKS.get(mark, Color.ACCENT), big_lines(text)
        placed.append(Placed(x, y + 1, Chip(mark.value or "", ink)))
        placed += [
            Placed(x + 1, row, Chip(one, ink, bold=False)) for row, one in enumerate(lines, y)
        ]
        x += len(lines[0]) + 4
    return placed


def _bands(room: Sequence[Stretch], count: int) -> Iterator[Sequence[Stretch]]:
    """Each run of `count` rows, from the one nearest to where the region is roomiest."""
    middle = sum(one.y * one.width**2 for one in room) / sum(one.width**2 for one in room)
    bands = (room[first : first + count] for first in range(len(room) - count + 1))
    whole = (band for band in bands if band[-1].y - band[0].y == count - 1)
    yield from sorted(whole, key=lambda band: abs(band[0].y + band[-1].y - 2 * middle))
