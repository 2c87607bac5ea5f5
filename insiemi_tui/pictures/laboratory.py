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
from insiemi_tui.pictures.exercise import picture_of
from insiemi_tui.pictures.keypad import Cap, draw_cap
from insiemi_tui.sheet import Sheet, wrap
from insiemi_tui.styles.look import Look
from insiemi_tui.styles.palette import Color

# How much of the width the words may take, beside one figure.
_SHARES = (0.38, 0.5)
# The least that a diagram needs, by how many sets it has.
_DIAGRAM_ROWS = {1: 6, 2: 7, 3: 11}


class Turn(Enum):
    PREVIOUS = auto()
    NEXT = auto()
    LAST = auto()


class _Row(NamedTuple):
    text: str
    stressed: bool = False


class _Screenful(NamedTuple):
    rows: tuple[_Row, ...]
    figures: tuple[Captioned, ...] = ()
    room_for_them: Region = Region()


@dataclass(frozen=True)
class Working(Picture):
    """`part` is which of the panel's screenfuls is on show."""

    leaf: Leaf
    part: int = 0
    fault: Fault | None = None

    paper = Color.PANEL

    def parts(self, size: Size, look: Look) -> int:
        return 1 if self.fault else len(_screenfuls(self.leaf.panel, _body(size), look))

    def draw(self, sheet: Sheet) -> None:
        if self.fault:
            self._draw_refused(sheet, self.fault)
            return
        panel, body = self.leaf.panel, _body(sheet.region.size)
        every = _screenfuls(panel, body, sheet.look)
        part = min(self.part, len(every) - 1)
        title = f"{panel.title} ({part + 1}/{len(every)})" if len(every) > 1 else panel.title
        room = self._draw_pager(sheet, part > 0, part < len(every) - 1)
        sheet.text(1, 0, title, bold=True, width=room)
        for y, (text, stressed) in enumerate(every[part].rows, body.y):
            sheet.text(body.x, y, text, Color.ACCENT if stressed else Color.TEXT, bold=stressed)
        _draw_figures(sheet, every[part].figures, every[part].room_for_them)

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

    def _draw_refused(self, sheet: Sheet, fault: Fault) -> None:
        """The line is at the foot, next to the field that still holds it."""
        y, width = sheet.height - 2, int(_SHARES[-1] * sheet.width) - 2
        rows = min(y - 1, len(sheet.wrap(fault.reason, width)))
        sheet.paragraph(
            Region(1, y - rows - 1, width, rows), fault.reason, Color.BAD_INK, bold=True
        )
        _draw_figures(sheet, self.leaf.panel.figures, Region(width + 2, 0, width + 1, y))
        if fault.where:
            start = sheet.text(1, y, fault.where.before)
            end = sheet.text(start, y, fault.where.blamed, Color.INK, Color.BAD, bold=True)
            sheet.text(end, y, fault.where.after)
            sheet.text(start, y + 1, "^" * max(1, end - start), Color.BAD_INK, bold=True)


def _draw_figures(sheet: Sheet, figures: tuple[Captioned, ...], box: Region) -> None:
    """A diagram that lacked some of its elements would be false, so it is left out."""
    for at, figure in enumerate(figures):
        width = (box.width + 1) // len(figures) - 1
        drawn = Sheet(width, box.height, sheet.look, Color.PANEL)
        picture_of(sheet.t, figure).draw(drawn)
        if drawn.clipped:
            drawn = Sheet(width, box.height, sheet.look, Color.PANEL)
            middle = drawn.region.shrink((box.height // 2 - 1, 1, 0, 1))
            drawn.paragraph(middle, sheet.t("lab.no_room"), Color.DIM, align="center")
        sheet.paste(box.x + at * (width + 1), box.y, drawn)


def _body(size: Size) -> Region:
    return Region(1, 1, size.width - 2, max(1, size.height - 1))


@lru_cache(maxsize=64)
def _screenfuls(panel: Panel, body: Region, look: Look) -> tuple[_Screenful, ...]:
    """The words beside or above the figures if they fit; otherwise the figures come after them."""
    for share in _SHARES if len(panel.figures) == 1 else ():
        width = int(share * body.width)
        if len(rows := _rows(panel, width, look, body.height)) <= body.height:
            return (_Screenful(rows, panel.figures, body.shrink((0, 0, 0, width + 1))),)
    half = body.width // 2 - 1
    if panel.sides and all(len(wrap(look.fold(side), half)) == 1 for side in panel.sides):
        panel = _captioned_by_its_sides(panel)
    needed = max((_rows_needed(one, half, look) for one in panel.figures), default=0)
    rows = _rows(panel, body.width, look, body.height - 2 * needed)
    pages = [rows[at : at + body.height] for at in range(0, len(rows), body.height)]
    if len(pages[-1]) + needed > body.height:
        pages.append(())
    beneath = body.shrink((len(pages[-1]), 0, 0, 0))
    return (*map(_Screenful, pages[:-1]), _Screenful(pages[-1], panel.figures, beneath))


def _captioned_by_its_sides(panel: Panel) -> Panel:
    """It saves the rows that two diagrams of three sets need on the smallest screen."""
    pairs = zip(panel.figures, panel.sides, strict=True)
    return panel._replace(
        lines=tuple(line for line in panel.lines if line not in panel.sides),
        figures=tuple(Captioned(figure.drawing, side) for figure, side in pairs),
    )


def _rows(panel: Panel, width: int, look: Look, room: int) -> tuple[_Row, ...]:
    """With an empty row before each paragraph, if there is `room`."""
    paragraphs = [
        [_Row(text, line in panel.stressed) for text in wrap(look.fold(line), width)]
        for line in panel.lines
    ]
    gap = [_Row("")] * (sum(map(len, paragraphs)) + len(paragraphs) <= room)
    return tuple(row for paragraph in paragraphs for row in (*gap, *paragraph))


def _rows_needed(figure: Captioned, width: int, look: Look) -> int:
    assert isinstance(figure.drawing, Diagram)
    return _DIAGRAM_ROWS[len(figure.drawing.names)] + len(wrap(look.fold(figure.caption), width))
