"""Rows of buttons: the laboratory's keypad, and its sets."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from textual.geometry import Offset, Region

from insiemi_tui.pictures import Picture
from insiemi_tui.sheet import Sheet, Spot
from insiemi_tui.styles.palette import Color


class Cap(NamedTuple):
    """A button: what is written on it, what it picks, and its name in words."""

    label: str
    value: object
    name: str = ""
    paper: Color = Color.BAR


def draw_cap(sheet: Sheet, x: int, y: int, width: int, cap: Cap, *, lit: bool = False) -> None:
    """A label that is too long for `width` is cut short on purpose: its start tells enough."""
    box, label = Region(x, y, width, 1), sheet.look.fold(cap.label)
    # With few colours, only the key that is lit stands out.
    paper = Color.GOLD if lit else cap.paper if sheet.look.rich else Color.BAR
    if sheet.measure(label) > width - 2:
        while label and sheet.measure(f"{label}…") > width - 2:
            label = label[:-1]
        label += "…"
    ink = Color.INK if paper in (Color.GOLD, Color.GOOD) else Color.TEXT
    sheet.fill(box, paper)
    sheet.text(x + 1, y, label, ink, bold=True, width=width - 2, align="center")
    if not sheet.look.rich:
        sheet.text(x, y, "[", ink)
        sheet.text(box.right - 1, y, "]", ink)
    sheet.spots.append(Spot(box, cap.value))
    if lit:
        sheet.cursor = Offset(x + 1, y)


def _needs(sheet: Sheet, caps: Sequence[Cap], widest: int) -> list[int]:
    return [min(sheet.measure(cap.label) + 2, widest) for cap in caps]


@dataclass(frozen=True)
class Keypad(Picture):
    """Each row fills the width. `lit` is the value of the key that the arrows have reached."""

    rows: tuple[tuple[Cap, ...], ...]
    lit: object = None

    def draw(self, sheet: Sheet) -> None:
        pitch = 2 if sheet.height > 2 * len(self.rows) else 1
        for at, row in enumerate(self.rows):
            widths = self._widths(sheet, row)
            x = (sheet.width - sum(widths) - len(row) + 1) // 2
            for cap, width in zip(row, widths, strict=True):
                draw_cap(sheet, x, pitch * (at + 1) - 1, width, cap, lit=cap.value == self.lit)
                x += width + 1

    def _widths(self, sheet: Sheet, row: Sequence[Cap]) -> list[int]:
        room = widest = sheet.width - len(row) - 1
        while sum(needs := _needs(sheet, row, widest)) > room:
            widest -= 1
        each, odd = divmod(room - sum(needs), len(row))
        return [need + each + (at < odd) for at, need in enumerate(needs)]


@dataclass(frozen=True)
class Shelf(Picture):
    """Buttons that run on like words. The longest give way until all of them fit."""

    caps: tuple[Cap, ...]

    def draw(self, sheet: Sheet) -> None:
        widest = sheet.width - 2
        while (boxes := self._boxes(sheet, widest))[-1].y >= sheet.height and widest > 8:
            widest -= 1
        top = max(0, sheet.height - boxes[-1].y) // 2 if sheet.height > 2 else 0
        for cap, box in zip(self.caps, boxes, strict=True):
            draw_cap(sheet, box.x, top + box.y, box.width, cap)

    def _boxes(self, sheet: Sheet, widest: int) -> list[Region]:
        boxes, x, y = [], 1, 0
        for width in _needs(sheet, self.caps, widest):
            if x + width >= sheet.width:
                x, y = 1, y + 1
            boxes.append(Region(x, y, width, 1))
            x += width + 1
        return boxes
