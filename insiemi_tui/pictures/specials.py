"""The special cards that a player holds."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from textual.geometry import Offset, Region

from insiemi_engine.rules import Special
from insiemi_tui.pictures import Pick, Picture
from insiemi_tui.pictures.text import Block, Text, heading
from insiemi_tui.sheet import Sheet, Spot
from insiemi_tui.styles.palette import Color


class _Face(NamedTuple):
    """The signs are drawn with strokes, as a pen would: blocks turn ⊆ into an S."""

    paper: Color
    sign: tuple[str, ...]
    tall_sign: tuple[str, ...]


_FACES = {
    Special.UNION: _Face(
        Color.UNION, ("│   │", "│   │", "╰───╯"), ("│     │", "│     │", "│     │", "╰─────╯")
    ),
    Special.INTERSECTION: _Face(
        Color.INTERSECTION,
        ("╭───╮", "│   │", "│   │"),
        ("╭─────╮", "│     │", "│     │", "│     │"),
    ),
    Special.SUBSET: _Face(
        Color.SUBSET, ("╭────", "╰────", "─────"), ("╭──────", "│      ", "╰──────", "───────")
    ),
    Special.DIFFERENCE: _Face(
        Color.DIFFERENCE, ("     ", "─────", "     "), ("       ", "       ", "───────", "       ")
    ),
    Special.COMPLEMENT: _Face(
        Color.COMPLEMENT, ("╭───╮", "│    ", "╰───╯"), ("╭─────╮", "│      ", "│      ", "╰─────╯")
    ),
}
_WIDEST = 20
# A card any narrower has no room for the longest name with the cursor beside it.
_NAMED = 15


@dataclass(frozen=True)
class SpecialCards(Picture):
    """A card for each of the deck's `kinds`. Where they are too many to name, one is spread out.

    With no `cursor` they are only shown, and `played` is the one on the table.
    """

    kinds: tuple[Special, ...]
    held: tuple[Special, ...]
    cursor: Special | None = None
    played: Special | None = None

    @property
    def arrows(self) -> str | None:
        return "across" if self.cursor else None

    def moved(self, across: int, down: int) -> Picture:
        kinds = [special for special in self.kinds if special in self.held]
        at = kinds.index(self.cursor or kinds[0])
        return replace(self, cursor=kinds[(at + across + down) % len(kinds)])

    def entered(self) -> Pick:
        return Pick(self.cursor)

    def typed(self, digit: int) -> Picture | Pick:
        return Pick(self.kinds[digit - 1]) if 1 <= digit <= len(self.kinds) else self

    def draw(self, sheet: Sheet) -> None:
        t = sheet.t
        for special, box in zip(self.kinds, self._boxes(sheet), strict=True):
            count = self.held.count(special)
            shown = bool(count) and self.played in (None, special)
            if box.width >= _NAMED:
                note = t("special.count", count=count) if count else t("special.none")
                draw_special(sheet, box, special, note, shown=shown)
            else:
                draw_special(sheet, box, special, "", shown=shown)
                ink = Color.TEXT if shown else Color.DIM
                sheet.text(box.right - 1, box.y, str(count), ink)
            if special in (self.cursor, self.played):
                name = box._replace(y=box.bottom - 1, height=1)
                sheet.fill(name, Color.GOLD)
                label = ("►" if self.cursor else "✓") + " " + t.show(special)
                sheet.text(
                    name.x, name.y, label, Color.INK, bold=True, width=name.width, align="center"
                )
            if special is self.cursor:
                sheet.cursor = Offset(box.x, box.bottom - 1)
            if self.cursor or self.played:
                sheet.spots.append(Spot(box, special))

    def _boxes(self, sheet: Sheet) -> Iterator[Region]:
        room, count = sheet.width - 1, len(self.kinds)
        pitch = spread = min(_WIDEST + 2, room // count)
        if pitch <= _NAMED:
            spread = _NAMED + 2
            pitch = (room - spread) // (count - 1)
        pitches = [spread if one in (self.cursor, self.played) else pitch for one in self.kinds]
        x, gap = (sheet.width - sum(pitches)) // 2 + 1, 1 + (pitch > _WIDEST)
        top = int(sheet.height > 7)
        for step in pitches:
            yield Region(x, top, step - gap, min(7, sheet.height - top))
            x += step


@dataclass(frozen=True)
class SpecialsGuide(Picture):
    """What each card takes; or, with no room for all, what the `current` one does."""

    kinds: tuple[Special, ...]
    current: Special | None = None

    def draw(self, sheet: Sheet) -> None:
        t = sheet.t

        def telling(explained: tuple[Special | None, ...], *, spaced: bool) -> Text:
            blocks = []
            for one in self.kinds:
                blocks.append(heading(t("special.named", play=one))._replace(joined=not spaced))
                if one in explained:
                    blocks.append(Block(t(f"special.{one}.takes"), Color.DIM, joined=True))
            return Text(tuple(blocks), Color.BASE)

        fuller = (telling(self.kinds, spaced=spaced) for spaced in (True, False))
        fitting = (text for text in fuller if text.rows(sheet.width, sheet.look) <= sheet.height)
        next(fitting, telling((self.current,), spaced=False)).draw(sheet)


def draw_special(sheet: Sheet, box: Region, special: Special, note: str, *, shown: bool) -> None:
    """The sign, with the note beside or beneath it, and the name at the foot."""
    ink = Color.TEXT if shown else Color.DIM
    face = _FACES[special]
    sheet.fill(box, face.paper if shown else Color.PANEL)
    sign = face.tall_sign if box.height >= 6 else face.sign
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
    if len(name) > box.width:
        name = sheet.t(f"special.{special}.short")
    sheet.text(box.x, box.bottom - 1, name, ink, bold=True, width=box.width, align="center")
