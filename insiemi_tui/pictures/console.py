"""The console's pictures: who is here, short lists, and what the projector shows."""

from dataclasses import dataclass

from textual.geometry import Region

from insiemi_engine.classroom.overview import PupilStatus, TableStatus
from insiemi_engine.classroom.reports import CommonMistake
from insiemi_engine.classroom.tournaments.views import Leader
from insiemi_text.figures import attempt_figure
from insiemi_text.reports import mistake_source, mistake_title
from insiemi_text.verdicts import mistake_story
from insiemi_tui.pictures import Picture
from insiemi_tui.pictures.big_type import ROWS, big_text, largest_scale
from insiemi_tui.pictures.exercise import inset, picture_of
from insiemi_tui.pictures.explained import Explained
from insiemi_tui.pictures.text import Block, heading
from insiemi_tui.sheet import Sheet
from insiemi_tui.styles.palette import Color

_NAME_COLUMN = 19


@dataclass(frozen=True)
class Listing(Picture):
    """A heading, and as many of the lines as there is room for."""

    title: str
    lines: tuple[Block, ...] = ()

    paper = Color.PANEL

    def draw(self, sheet: Sheet) -> None:
        sheet.fill(Region(0, 0, sheet.width, 1), Color.BAR)
        sheet.text(1, 0, self.title, bold=bool(self.lines))
        rows = [
            Block("  " * bool(at) + part, line.ink)
            for line in self.lines
            for at, part in enumerate(sheet.wrap(line.text, sheet.width - 3))
        ]
        # Long lines are cut short only when that makes room for more of them.
        shown = rows if len(rows) < sheet.height else self.lines[: sheet.height - 1]
        for y, line in enumerate(shown, 1):
            sheet.text(1, y, line.text, line.ink)


@dataclass(frozen=True)
class Roll(Picture):
    """Who has come in; or, with `questions`, how many of them each has answered."""

    pupils: tuple[PupilStatus, ...]
    questions: int | None

    paper = Color.PANEL

    def draw(self, sheet: Sheet) -> None:
        t, across = sheet.t, sheet.width // _NAME_COLUMN
        title = (
            t("live.answered", count=self.questions) if self.questions else t("offer.open_pupils")
        )
        Listing(title).draw(sheet)
        for at, one in enumerate(self.pupils[: across * (sheet.height - 1)]):
            done = one.quiz_done == self.questions if self.questions else one.connected
            mark = "✓" if done else str(one.quiz_done) if self.questions and one.connected else "·"
            ink = Color.GOOD_INK if done else Color.TEXT if one.connected else Color.DIM
            x, y = 1 + at % across * (sheet.width // across), 1 + at // across
            sheet.text(x, y, f"{mark} {one.pupil.short_name}", ink, bold=done)
        if not self.pupils:
            sheet.paragraph(sheet.region.shrink((1, 1, 0, 1)), t("live.nobody"), Color.DIM)


@dataclass(frozen=True)
class TablesOnShow(Picture):
    tables: tuple[TableStatus, ...]

    def draw(self, sheet: Sheet) -> None:
        count = len(self.tables)
        across = min(count, max(4, min(sheet.width // 20, -(-count // 2))))
        down = min(-(-count // across), sheet.height // 5)
        width, height = sheet.width // across, min(18, sheet.height // down)
        top = (sheet.height - down * height) // 2
        for at, table in enumerate(self.tables[: across * down]):
            box = Region(at % across * width, top + at // across * height, width - 1, height)
            self._draw_table(sheet, box.shrink((int(height > 5), 0, 0, 0)), table)

    def _draw_table(self, sheet: Sheet, box: Region, table: TableStatus) -> None:
        sheet.fill(box, Color.FELT)
        x, y, width, height = box
        if height >= ROWS + 4:
            scale = largest_scale("0000", width - 2, height - 6)
            y += (height - ROWS * scale - 4) // 2
            y = big_text(sheet, x, y, width, table.code, Color.ACCENT, scale)
        else:
            sheet.text(x, y, table.code, Color.ACCENT, bold=True, width=width, align="center")
            y += 1
        x += max(0, (width - 21) // 2)
        for row, seat in enumerate(table.seats, y):
            ink = Color.ACCENT if seat.winner or seat.to_move else Color.TEXT
            sheet.text(x, row, "✓" if seat.winner else "►" * seat.to_move, ink)
            sheet.text(x + 1, row, seat.name, ink, bold=True, width=16)
            progress = "" if seat.progress is None else str(seat.progress)
            sheet.text(x, row, progress, Color.FELT_INK, width=min(width, 21), align="right")


@dataclass(frozen=True)
class LeadersOnShow(Picture):
    leaders: tuple[Leader, ...]

    def draw(self, sheet: Sheet) -> None:
        sheet.fill(sheet.region, Color.FELT)
        count, width = len(self.leaders), min(sheet.width, 44)
        step = 2 if 2 * count < sheet.height else 1
        x, top = (sheet.width - width) // 2, max(0, (sheet.height - step * count + 1) // 2)
        for at, one in enumerate(self.leaders):
            y, ink = top + step * at, Color.ACCENT if one.rank == 1 else Color.TEXT
            points = f"★ {one.stars}   " * bool(one.stars)
            points += sheet.t("tournament.points.count", count=one.points).rjust(9)
            sheet.text(x, y, f"{one.rank:>2}  {one.name}", ink, bold=True)
            sheet.text(x + 24, y, points, ink, width=width - 24, align="right")


@dataclass(frozen=True)
class MistakeOnShow(Picture):
    common: CommonMistake

    paper = Color.PANEL

    def draw(self, sheet: Sheet) -> None:
        t, attempt = sheet.t, self.common.example
        above = (
            heading(mistake_title(t, self.common)),
            Block(mistake_source(t, self.common), Color.DIM, joined=True),
        )
        asked, given, worked = mistake_story(t, attempt)
        story = (
            *(Block(line, bold=True, joined=True) for line in asked),
            Block(given, Color.BAD_INK, bold=True),
            Block(worked),
        )
        figure = attempt_figure(t, attempt)
        told = Explained(above, story, picture_of(t, figure) if figure else None)
        inset(sheet, sheet.region.shrink((1, 1, 0, 1)), told)
