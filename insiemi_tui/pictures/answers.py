"""The ways to answer: pick the numbers of a set, or one of a few choices."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from textual.geometry import Offset, Region

from insiemi_engine.rules import NUMBERS, Card, Numbers
from insiemi_tui.pictures import Pick, Picture
from insiemi_tui.pictures.felt import Columns
from insiemi_tui.sheet import Sheet, Spot
from insiemi_tui.styles.palette import Color

_CONFIRM = "confirm"


def draw_button(sheet: Sheet, box: Region, label: str, value: object, *, focused: bool) -> None:
    """A box of three rows has half a row of padding above and below its label."""
    paper, ink = (Color.GOLD, Color.INK) if focused else (Color.BAR, Color.TEXT)
    y = box.y + box.height // 2
    if box.height == 3:
        sheet.text(box.x, box.y, "▄" * box.width, paper)
        sheet.text(box.x, box.y + 2, "▀" * box.width, paper)
    sheet.fill(Region(box.x, y, box.width, 1), paper)
    if not sheet.look.rich:
        sheet.text(box.x, y, "[" + " " * (box.width - 2) + "]", ink)
    sheet.text(box.x + 1, y, label, ink, bold=focused, width=box.width - 2, align="center")
    sheet.spots.append(Spot(box, value))
    if focused:
        sheet.cursor = Offset(box.x + (box.width - sheet.measure(label)) // 2, y)


@dataclass(frozen=True)
class NumberPicker(Picture):
    """Naming a number twice keeps it, as in a set: only what picked it can unpick it.

    `formula` has `{}` where the set goes. `cursor` is a number, or None on the button.
    """

    formula: str
    offered: tuple[int, ...] = tuple(NUMBERS)
    cursor: int | None = None
    picks: tuple[int, ...] = ()
    cards: frozenset[Card] = frozenset()
    # What was picked before a 1 was typed, since a 0 may yet turn that into 10.
    before_one: tuple[int, ...] | None = None

    @property
    def arrows(self) -> str:
        return "across"

    @property
    def chosen(self) -> Numbers:
        return frozenset(self.picks)

    def moved(self, across: int, down: int) -> Picture:
        if not self.offered:
            return self
        if self.cursor is None:
            cursor: int | None = self.offered[-1 if across < 0 else 0] if down <= 0 else None
        elif down:
            cursor = None if down > 0 else self.cursor
        else:
            at = self.offered.index(self.cursor) + across
            cursor = self.offered[at] if 0 <= at < len(self.offered) else None
        return replace(self, cursor=cursor, before_one=None)

    def entered(self) -> Picture | Pick:
        return Pick(self.chosen) if self.cursor is None else self._toggled(self.cursor)

    def spaced(self) -> Picture | Pick:
        """Between two typed numbers, a space is only a space."""
        return replace(self, before_one=None) if self.cursor is None else self.entered()

    def typed(self, digit: int) -> "NumberPicker":
        number = digit or 10
        picks = self.before_one if digit == 0 and self.before_one is not None else self.picks
        before_one = picks if digit == 1 else None
        if number in self.offered and number not in picks:
            picks = (*picks, number)
        return replace(self, picks=picks, cursor=None, before_one=before_one)

    def typed_ace(self) -> Picture:
        return replace(self.typed(1), before_one=None)

    def erased(self) -> Picture | None:
        return self._toggled(self.picks[-1]) if self.picks else None

    def clicked(self, value: object) -> Picture | Pick:
        if value == _CONFIRM:
            return Pick(self.chosen)
        if isinstance(value, Card) and value.number in self.offered:
            again = value in self.cards
            picker = (
                self._toggled(value.number) if again or value.number not in self.picks else self
            )
            return replace(
                picker, cards=picker.cards if again else picker.cards | {value}, cursor=None
            )
        return replace(self._toggled(value), cursor=None) if isinstance(value, int) else self

    def draw(self, sheet: Sheet) -> None:
        t, columns, roomy = sheet.t, Columns.across(sheet.width), sheet.height >= 8
        top = 0 if roomy else (sheet.height - 4) // 2
        shown = self.formula.format(t.show(self.chosen) if self.picks else "{ … }")
        sheet.text(0, top, shown, bold=True, align="center")
        chips = Region(0, top + 1, min(7, columns.pitch - 1), 3 if roomy else 1)
        for number in self.offered:
            self._draw_chip(sheet, chips._replace(x=columns.x_of(number)), number)
        label = t("pick.done" if self.picks else "pick.empty")
        width = min(sheet.width - 2, max(20, sheet.measure(label) + 4))
        box = Region((sheet.width - width) // 2, chips.bottom + 1, width, chips.height)
        draw_button(sheet, box, label, _CONFIRM, focused=self.cursor is None)

    def _draw_chip(self, sheet: Sheet, box: Region, number: int) -> None:
        picked, y = number in self.picks, box.y + box.height // 2
        paper, ink = (Color.PICKED, Color.INK) if picked else (Color.BAR, Color.TEXT)
        if box.height == 3:
            sheet.text(box.x, box.y, "▄" * box.width, paper)
            sheet.text(box.x, box.y + 2, "▀" * box.width, paper)
        label = f"{'✓' * picked}{number}"
        sheet.text(box.x, y, label.center(box.width), ink, paper, bold=picked, width=box.width)
        sheet.spots.append(Spot(box.grow((0, 0, 1, 0)), number))
        if number == self.cursor:
            sheet.text(box.x + box.width // 2, box.bottom, "▲", Color.ACCENT, bold=True)
            sheet.cursor = Offset(box.x + box.width // 2, box.bottom)

    def _toggled(self, number: int) -> "NumberPicker":
        others = tuple(pick for pick in self.picks if pick != number)
        return replace(
            self,
            picks=others if number in self.picks else (*others, number),
            cards=frozenset(card for card in self.cards if card.number != number),
            before_one=None,
        )


class Choice(NamedTuple):
    label: str
    value: object


@dataclass(frozen=True)
class Choices(Picture):
    """In a row if they fit, else in a column. With no `cursor`, nothing looks chosen yet.

    A choice that is labelled with a number can be typed.
    """

    choices: tuple[Choice, ...]
    cursor: int | None = None
    column: bool = False
    after_one: bool = False

    @property
    def arrows(self) -> str:
        return "down" if self.column else "across"

    @property
    def current(self) -> object:
        return None if self.cursor is None else self.choices[self.cursor].value

    def moved(self, across: int, down: int) -> Picture:
        step = across + down
        at = (-1 if step > 0 else 0) if self.cursor is None else self.cursor
        return replace(self, cursor=(at + step) % len(self.choices), after_one=False)

    def entered(self) -> Picture | Pick:
        return self if self.cursor is None else Pick(self.current)

    def typed(self, digit: int) -> Picture:
        labels = [choice.label for choice in self.choices]
        meant = [f"1{digit}"] if self.after_one else []
        meant += [str(digit), "10"] if digit == 0 else [str(digit)]
        if self.after_one and meant[0] not in labels and digit == 0:
            return replace(self, cursor=None, after_one=False)  # 10 was typed, and is not offered.
        found = next((labels.index(label) for label in meant if label in labels), self.cursor)
        return replace(self, cursor=found, after_one=digit == 1)

    def draw(self, sheet: Sheet) -> None:
        widths = [sheet.measure(choice.label) + 2 for choice in self.choices]
        if (self.column and len(widths) > 1) or sum(widths) + len(widths) > sheet.width:
            return self._draw_column(sheet, min(sheet.width - 6, max(widths) + 2))
        padding = min(4, (sheet.width - 1 - sum(widths) - len(widths)) // len(widths)) // 2 * 2
        x = (sheet.width - sum(widths) - (padding + 1) * len(widths) + 1) // 2
        for at, (choice, width) in enumerate(zip(self.choices, widths, strict=True)):
            box = Region(x, (sheet.height - 3) // 2, width + padding, 3)
            draw_button(sheet, box, choice.label, choice.value, focused=at == self.cursor)
            x = box.right + 1
        return None

    def _draw_column(self, sheet: Sheet, width: int) -> None:
        count, left = len(self.choices), (sheet.width - width) // 2
        pitch = 2 if 2 * count <= sheet.height else 1
        rows = min(count, sheet.height)
        first = max(0, min((self.cursor or 0) - rows // 2, count - rows))
        top = (sheet.height - rows * pitch + 1) // 2
        for row, choice in enumerate(self.choices[first : first + rows]):
            box = Region(left, top + row * pitch, width, 1)
            draw_button(sheet, box, choice.label, choice.value, focused=first + row == self.cursor)
        for more, y, arrow, step in ((first, 0, "▲", -1), (first + rows < count, rows - 1, "▼", 1)):
            if more:
                sheet.text(left + width + 1, y, arrow, Color.ACCENT, bold=True)
                sheet.spots.append(Spot(Region(left + width, y, 3, 1), _Scroll(step)))

    def clicked(self, value: object) -> Picture | Pick:
        return self.moved(0, value.step) if isinstance(value, _Scroll) else Pick(value)


class _Scroll(NamedTuple):
    step: int
