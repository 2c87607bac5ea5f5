"""A panel of the laboratory, on as many screenfuls as it needs; and a line that was refused."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region, Size

from insiemi_text.diagrams import Diagram
from insiemi_text.figures import Captioned
from insiemi_text.laboratory import Fault, Leaf, Panel
from insiemi_tui.pictures import Picture
from insiemi_tui.pictures.exercise import inset, picture_of
from insiemi_tui.pictures.keypad import Cap, draw_cap
from insiemi_tui.sheet import Sheet, wrap
from insiemi_tui.styles.look import Look
from insiemi_tui.styles.palette import Color

# How much of the width the words may take, beside one figure.
_SHARES = (0.38, 0.5)
# The least that a diagram needs with its caption, by how many sets it has.
_FIGURE_ROWS = {1: 7, 2: 8, 3: 11}


class Turn(Enum):
    PREVIOUS = auto()
    NEXT = auto()
    LAST = auto()


class _Row(NamedTuple):
    text: str
    stressed: bool = False


class _Screenful(NamedTuple):
    """`figures` is where they go, if they are on this one."""

    rows: tuple[_Row, ...]
    figures: Region | None = None


@dataclass(frozen=True)
class Working(Picture):
    """`part` is which of the panel's screenfuls is on show."""

    leaf: Leaf
    part: int = 0
    fault: Fault | None = None

    paper = Color.PANEL

    def parts(self, size: Size, look: Look) -> int:
        return len(_screenfuls(self.leaf.panel, _body(size), look))

    def draw(self, sheet: Sheet) -> None:
        if self.fault:
            return self._draw_refused(sheet, self.fault)
        panel, body = self.leaf.panel, _body(sheet.region.size)
        every = _screenfuls(panel, body, sheet.look)
        part = min(self.part, len(every) - 1)
        title = f"{panel.title} ({part + 1}/{len(every)})" if len(every) > 1 else panel.title
        room = self._draw_pager(sheet, part > 0, part < len(every) - 1)
        sheet.text(1, 0, title, Color.ACCENT, bold=True, width=room)
        for y, (text, stressed) in enumerate(every[part].rows, body.y):
            sheet.text(
                body.x, y, text, bold=stressed, ink=Color.GOOD_INK if stressed else Color.TEXT
            )
        if box := every[part].figures:
            self._draw_figures(sheet, box)
        return None

    def _draw_pager(self, sheet: Sheet, more_before: bool, more_after: bool) -> int:
        """Each button keeps its place, so that clicking on never lands on another one.

        Returns the room that is left of them.
        """
        t, (_, number, last) = sheet.t, self.leaf
        shown = {
            Cap(f"{t('lab.last')} ►►", Turn.LAST): number < last,
            Cap(f"{t('button.next')} ►", Turn.NEXT, paper=Color.GOOD): number < last or more_after,
            Cap(f"◄ {t('button.back')}", Turn.PREVIOUS): number > 0 or more_before,
        }
        x = sheet.width
        for cap, possible in shown.items():
            width = sheet.measure(cap.label) + 2
            x -= width + 1
            if possible:
                draw_cap(sheet, x, 0, width, cap)
        return x - 2

    def _draw_figures(self, sheet: Sheet, box: Region) -> None:
        figures = self.leaf.panel.figures
        for at, figure in enumerate(figures):
            width = (box.width + 1) // len(figures) - 1
            place = Region(box.x + at * (width + 1), box.y, width, box.height)
            inset(sheet, place, picture_of(sheet.t, figure), self.paper)

    def _draw_refused(self, sheet: Sheet, fault: Fault) -> None:
        """At the foot, next to the field that still holds the line."""
        reason = sheet.wrap(fault.reason, sheet.width - 2)
        top = sheet.height - len(reason) - 2 * bool(fault.where) - 1
        self._draw_figures(sheet, Region(1, 0, sheet.width - 2, top - 1))
        box = Region(1, top, sheet.width - 2, len(reason))
        y = sheet.paragraph(box, fault.reason, Color.BAD_INK, bold=True)
        if fault.where:
            start = sheet.text(1, y, fault.where.before)
            end = sheet.text(start, y, fault.where.blamed, Color.INK, Color.BAD, bold=True)
            sheet.text(end, y, fault.where.after)
            sheet.text(start, y + 1, "^" * max(1, end - start), Color.BAD_INK, bold=True)


def _body(size: Size) -> Region:
    return Region(1, 1, size.width - 2, max(1, size.height - 1))


@lru_cache(maxsize=64)
def _screenfuls(panel: Panel, body: Region, look: Look) -> tuple[_Screenful, ...]:
    """The words beside or above the figures if they fit; otherwise the figures come after them."""
    if len(panel.figures) == 1:
        for share in _SHARES:
            width = int(share * body.width)
            if len(rows := _rows(panel, width, look, body.height)) <= body.height:
                return (_Screenful(rows, body.shrink((0, 0, 0, width + 1))),)
    needed = max(map(_rows_needed, panel.figures), default=0)
    rows = _rows(panel, body.width, look, body.height - 2 * needed)
    pages = [rows[at : at + body.height] for at in range(0, len(rows), body.height)]
    if not panel.figures:
        return tuple(map(_Screenful, pages))
    if len(pages[-1]) + needed > body.height:
        pages.append(())
    beneath = body.shrink((len(pages[-1]), 0, 0, 0))
    return (*map(_Screenful, pages[:-1]), _Screenful(pages[-1], beneath))


def _rows(panel: Panel, width: int, look: Look, room: int) -> tuple[_Row, ...]:
    """With an empty row before each paragraph, if there is `room`."""
    paragraphs = [
        [_Row(text, line in panel.stressed) for text in wrap(look.fold(line), width)]
        for line in panel.lines
    ]
    gap = [_Row("")] * (sum(map(len, paragraphs)) + len(paragraphs) <= room)
    return tuple(row for paragraph in paragraphs for row in (*gap, *paragraph))


def _rows_needed(figure: Captioned) -> int:
    assert isinstance(figure.drawing, Diagram)
    return _FIGURE_ROWS[len(figure.drawing.names)]
