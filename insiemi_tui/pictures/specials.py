"""The special cards that a player holds."""

from dataclasses import dataclass, replace

from textual.geometry import Offset, Region

from insiemi_engine.rules import Special, SpecialDeck
from insiemi_tui.pictures import Pick, Picture
from insiemi_tui.sheet import Sheet, Spot
from insiemi_tui.styles.palette import Color

_PAPERS = {
    Special.UNION: Color.UNION,
    Special.INTERSECTION: Color.INTERSECTION,
    Special.SUBSET: Color.SUBSET,
}
# Drawn with strokes, as a pen would: blocks turn ⊆ into an S.
_SIGNS = {
    Special.UNION: ("│   │", "│   │", "╰───╯"),
    Special.INTERSECTION: ("╭───╮", "│   │", "│   │"),
    Special.SUBSET: ("╭────", "╰────", "─────"),
}
_TALL_SIGNS = {
    Special.UNION: ("│     │", "│     │", "│     │", "╰─────╯"),
    Special.INTERSECTION: ("╭─────╮", "│     │", "│     │", "│     │"),
    Special.SUBSET: ("╭──────", "│      ", "╰──────", "───────"),
}
_WIDEST = 20


@dataclass(frozen=True)
class SpecialCards(Picture):
    """With no `cursor` they are only shown, and `played` is the one on the table."""

    held: tuple[Special, ...]
    cursor: Special | None = None
    played: Special | None = None

    @property
    def arrows(self) -> str | None:
        return "across" if self.cursor else None

    def moved(self, across: int, down: int) -> Picture:
        kinds = [special for special in SpecialDeck.CLASSIC.kinds if special in self.held]
        at = kinds.index(self.cursor or kinds[0])
        return replace(self, cursor=kinds[(at + across + down) % len(kinds)])

    def entered(self) -> Pick:
        return Pick(self.cursor)

    def typed(self, digit: int) -> Picture | Pick:
        return (
            Pick(list(SpecialDeck.CLASSIC.kinds)[digit - 1])
            if 1 <= digit <= len(SpecialDeck.CLASSIC.kinds)
            else self
        )

    def draw(self, sheet: Sheet) -> None:
        pitch = min(_WIDEST + 2, (sheet.width - 1) // len(SpecialDeck.CLASSIC.kinds))
        left, gap = (
            (sheet.width - pitch * len(SpecialDeck.CLASSIC.kinds)) // 2 + 1,
            1 + (pitch > _WIDEST),
        )
        top = int(sheet.height > 7)
        for at, special in enumerate(SpecialDeck.CLASSIC.kinds):
            box = Region(left + at * pitch, top, pitch - gap, min(7, sheet.height - top))
            count = self.held.count(special)
            shown = bool(count) and self.played in (None, special)
            note = sheet.t("special.count", count=count) if count else sheet.t("special.none")
            draw_special(sheet, box, special, note, shown=shown)
            if special in (self.cursor, self.played):
                name = box._replace(y=box.bottom - 1, height=1)
                sheet.fill(name, Color.GOLD)
                label = ("►" if self.cursor else "✓") + " " + sheet.t.show(special)
                sheet.text(
                    name.x, name.y, label, Color.INK, bold=True, width=name.width, align="center"
                )
            if special is self.cursor:
                sheet.cursor = Offset(box.x, box.bottom - 1)
            if self.cursor or self.played:
                sheet.spots.append(Spot(box, special))


def draw_special(sheet: Sheet, box: Region, special: Special, note: str, *, shown: bool) -> None:
    """The sign, with the note beside or beneath it, and the name at the foot."""
    ink = Color.TEXT if shown else Color.DIM
    sheet.fill(box, _PAPERS[special] if shown else Color.PANEL)
    sign = (_TALL_SIGNS if box.height >= 6 else _SIGNS)[special]
    beside = bool(note) and box.height - len(sign) < 2
    x = box.x + 1 if beside else box.x + (box.width - len(sign[0])) // 2
    top = box.y + (box.height - len(sign) > 2)
    if sheet.look.ascii:
        sheet.text(x + 1, top + 1, sheet.t.show(special, "symbol"), ink, bold=True)
    else:
        for row, stroke in enumerate(sign, top):
            sheet.text(x, row, stroke, ink, bold=True)
    if beside:
        sheet.text(x + 6, box.y + 1, note, ink, width=box.width - 7, align="center")
    elif note:
        sheet.text(box.x, box.bottom - 2, note, ink, width=box.width, align="center")
    name = sheet.t.show(special)
    sheet.text(box.x, box.bottom - 1, name, ink, bold=True, width=box.width, align="center")
