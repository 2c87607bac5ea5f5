"""What stands beside a menu: the game's name, a table that is filling, the open tables."""

from dataclasses import dataclass

from textual.geometry import Region

from insiemi_engine.lobby import SeatView, TableSummary
from insiemi_engine.rules import SpecialDeck, cards
from insiemi_text.tables import table_status
from insiemi_tui.pictures import Picture
from insiemi_tui.pictures.big_type import WORDMARK, big_text
from insiemi_tui.pictures.cards import Face, draw_card
from insiemi_tui.pictures.specials import draw_special
from insiemi_tui.sheet import Sheet, Spot
from insiemi_tui.styles.palette import Color

_FELT_ROWS = 10


@dataclass(frozen=True)
class Wordmark(Picture):
    paper = Color.FELT

    def draw(self, sheet: Sheet) -> None:
        t, top, middle = sheet.t, (sheet.height - _FELT_ROWS) // 2, sheet.width // 2
        big_text(sheet, 0, top + 1, sheet.width, WORDMARK, Color.ACCENT, 2)
        for card, x, y in zip(cards("7h 10d Ac 7s"), (-39, -33, 28, 34), (1, 3, 3, 1), strict=True):
            draw_card(sheet, Region(middle + x, top + y, 5, 4), card, Face.PLAIN)
        sheet.text(0, top + 7, t("welcome.tagline"), bold=True, align="center")
        sheet.text(0, top + 8, t("welcome.credit"), Color.FELT_INK, align="center")


@dataclass(frozen=True)
class Lobby(Picture):
    """The game's name and its special cards, over the first few of `count` tables."""

    tables: tuple[TableSummary, ...] | None = None
    count: int = 0

    paper = Color.PANEL

    def draw(self, sheet: Sheet) -> None:
        felt = sheet.region if self.tables is None else Region(0, 0, sheet.width, _FELT_ROWS)
        top = (felt.height - _FELT_ROWS) // 2
        sheet.fill(felt, Color.FELT)
        big_text(sheet, 0, top + 1, sheet.width, WORDMARK, Color.ACCENT)
        for at, special in enumerate(SpecialDeck.CLASSIC.kinds):
            box = Region((sheet.width - 44) // 2 + at * 15, top + 5, 14, 4)
            draw_special(sheet, box, special, "", shown=True)
        if self.tables is not None:
            self._draw_tables(sheet, sheet.region.shrink((_FELT_ROWS, 1, 0, 1)), self.tables)

    def _draw_tables(self, sheet: Sheet, area: Region, tables: tuple[TableSummary, ...]) -> None:
        t, (x, y, width, height) = sheet.t, area
        sheet.text(x, y, t("home.tables", count=self.count), Color.DIM)
        if not tables:
            sheet.paragraph(area.shrink((1, 0, 0, 0)), t("tables.none"), Color.DIM)
        for row, table in enumerate(tables[: height - 1], y + 1):
            status = table_status(t, table)
            sheet.text(x, row, table.code, Color.ACCENT, bold=True)
            sheet.text(x + 6, row, ", ".join(table.people), width=width - 7 - len(status))
            sheet.text(x, row, status, Color.DIM, width=width, align="right")
            sheet.spots.append(Spot(Region(x, row, width, 1), table.code))


@dataclass(frozen=True)
class Chairs(Picture):
    """A waiting table: its number, who has sat down, and its rules."""

    code: str
    invitation: str
    seats: tuple[SeatView, ...]
    own: int | None
    size: int
    rules: str

    paper = Color.FELT

    def draw(self, sheet: Sheet) -> None:
        t, area = sheet.t, sheet.region.shrink((max(1, (sheet.height - 16) // 2), 1, 0, 1))
        y = sheet.paragraph(area, self.invitation, Color.FELT_INK, align="center")
        y = big_text(sheet, 0, y + 1, sheet.width, self.code, Color.ACCENT) + 1
        for at in range(self.size):
            chair = Region(sheet.width // 2 - 22 + at % 2 * 23, y + at // 2 * 2, 22, 1)
            seat = self.seats[at] if at < len(self.seats) else None
            name = seat.name if seat else t("waiting.free")
            if seat and (seat.away or at == self.own):
                name += " " + t("seat.away" if seat.away else "seat.you")
            sheet.fill(chair, Color.CARD if seat else Color.FELT_DARK)
            ink = Color.INK if seat else Color.FELT_INK
            sheet.text(chair.x, chair.y, name, ink, bold=bool(seat), width=22, align="center")
        below = Region(area.x, y + 4, area.width, sheet.height - y - 4)
        sheet.paragraph(below, self.rules, Color.FELT_INK, align="center")
