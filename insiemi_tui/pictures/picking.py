"""The ways to answer an exercise that need no diagram: pick elements, or type a number."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from textual.geometry import Offset, Region

from insiemi_engine.learning.exercises.ways import MAX_COUNT
from insiemi_engine.learning.steps import GiveAnswer
from insiemi_engine.sets.values import Value
from insiemi_tui.pictures import Pick, Picture
from insiemi_tui.pictures.answers import draw_button
from insiemi_tui.sheet import Sheet, Spot
from insiemi_tui.styles.palette import Color


class StartTyping(NamedTuple):
    """The person would rather write the answer, which begins with `text`."""

    text: str = ""


class Chip(NamedTuple):
    """The place of an element or a button in its row, as a click names it."""

    at: int


CONFIRM, _ERASE = Chip(-1), Chip(-2)


@dataclass(frozen=True)
class Control(Picture):
    """A way to answer. It picks a `GiveAnswer`."""

    def rows(self, sheet: Sheet) -> int:
        """How many it needs across the whole of `sheet`."""
        raise NotImplementedError


def flowed(widths: Sequence[int], room: int) -> Iterator[Region]:
    """Boxes in centred rows of about equal length, a column apart."""
    rows: list[list[int]] = [[]]
    needed = sum(widths) + len(widths)
    fair = min(room, needed // -(-needed // room) + max(widths))
    for width in widths:
        if rows[-1] and sum(rows[-1]) + len(rows[-1]) + width > fair:
            rows.append([])
        rows[-1].append(width)
    for y, row in enumerate(rows):
        x = (room - sum(row) - len(row) + 1) // 2
        for width in row:
            yield Region(x, y, width, 1)
            x += width + 1


def draw_buttons(sheet: Sheet, y: int, labels: Sequence[str], first: int, cursor: int) -> None:
    """In one row. They are chips number `first` and onwards."""
    boxes = flowed([sheet.measure(label) + 4 for label in labels], sheet.width)
    for at, (label, box) in enumerate(zip(labels, boxes, strict=True), first):
        draw_button(sheet, box._replace(y=y), label, Chip(at), focused=at == cursor)


@dataclass(frozen=True)
class ElementPicker(Control):
    """The `cursor` counts the elements, then the button that confirms and the one to type."""

    offered: tuple[Value, ...]
    cursor: int = 0
    picks: tuple[Value, ...] = ()

    @property
    def arrows(self) -> str:
        return "across"

    def moved(self, across: int, down: int) -> Picture:
        confirm = len(self.offered)
        if down:
            return replace(self, cursor=confirm if down > 0 else 0)
        return replace(self, cursor=(self.cursor + across) % (confirm + 2))

    def entered(self) -> Picture | Pick:
        if self.cursor == len(self.offered):
            return Pick(GiveAnswer(frozenset(self.picks)))
        if self.cursor > len(self.offered):
            return Pick(StartTyping())
        element = self.offered[self.cursor]
        others = tuple(one for one in self.picks if one != element)
        return replace(self, picks=others if element in self.picks else (*others, element))

    def typed(self, digit: int) -> Pick:
        return Pick(StartTyping(str(digit)))

    def erased(self) -> Picture | None:
        return replace(self, picks=self.picks[:-1]) if self.picks else None

    def clicked(self, value: object) -> Picture | Pick:
        return replace(self, cursor=value.at).entered() if isinstance(value, Chip) else self

    def rows(self, sheet: Sheet) -> int:
        return 2 * self._boxes(sheet)[-1].bottom + 2

    def draw(self, sheet: Sheet) -> None:
        t = sheet.t
        so_far = t.show(frozenset(self.picks)) if self.picks else "{ … }"
        if sheet.measure(so_far) > sheet.width:
            so_far = t("pick.count", count=len(self.picks))
        sheet.text(0, 0, so_far, bold=True, align="center")
        for at, box in enumerate(self._boxes(sheet)):
            self._draw_chip(sheet, box._replace(y=1 + 2 * box.y), at)
        done = t("pick.done") if self.picks else t("pick.none")
        buttons = done, t("pick.type")
        draw_buttons(sheet, sheet.height - 1, buttons, len(self.offered), self.cursor)

    def _boxes(self, sheet: Sheet) -> list[Region]:
        widths = [sheet.measure(sheet.t.show(one)) + 3 for one in self.offered]
        return list(flowed(widths, sheet.width - 2))

    def _draw_chip(self, sheet: Sheet, box: Region, at: int) -> None:
        element, x = self.offered[at], box.x + 1
        picked = element in self.picks
        paper, ink = (Color.PICKED, Color.INK) if picked else (Color.BAR, Color.TEXT)
        sheet.fill(box._replace(x=x), paper)
        label = "✓" * picked + sheet.t.show(element)
        sheet.text(x, box.y, label, ink, paper, bold=picked, width=box.width, align="center")
        sheet.spots.append(Spot(Region(x, box.y, box.width, 2), Chip(at)))
        if at == self.cursor:
            sheet.text(x + box.width // 2, box.bottom, "▲", Color.ACCENT, bold=True)
            sheet.cursor = Offset(x + box.width // 2, box.bottom)


def with_digit(number: int | None, digit: int) -> int:
    """One digit too many is dropped."""
    longer = 10 * (number or 0) + digit
    return longer if longer <= MAX_COUNT else longer // 10


def without_digit(number: int) -> int | None:
    return number // 10 or None


@dataclass(frozen=True)
class NumberField(Control):
    """The digits beneath it are for the mouse."""

    number: int | None = None

    @property
    def arrows(self) -> str:
        return "nowhere"

    def entered(self) -> Picture | Pick:
        return self if self.number is None else Pick(GiveAnswer(self.number))

    def spaced(self) -> Picture:
        return self

    def typed(self, digit: int) -> Picture:
        return NumberField(with_digit(self.number, digit))

    def erased(self) -> Picture | None:
        return None if self.number is None else NumberField(without_digit(self.number))

    def clicked(self, value: object) -> Picture | Pick:
        if type(value) is int:
            return self.typed(value)
        if value == _ERASE:
            return self.erased() or self
        return self.entered() if value == CONFIRM else self

    def rows(self, sheet: Sheet) -> int:
        return 4

    def draw(self, sheet: Sheet) -> None:
        t, text = sheet.t, "" if self.number is None else str(self.number)
        field = Region((sheet.width - 12) // 2, 1, 12, 1)
        sheet.fill(field, Color.CARD)
        end = sheet.text(field.x, 1, text, Color.INK, bold=True, width=field.width, align="center")
        labels = [*map(str, range(10)), t("pick.erase"), t("pick.done")]
        values = [*range(10), _ERASE, CONFIRM]
        boxes = flowed([sheet.measure(label) + 2 for label in labels], sheet.width)
        for label, value, box in zip(labels, values, boxes, strict=True):
            ready = value == CONFIRM and bool(text)
            draw_button(sheet, box._replace(y=3), label, value, focused=ready)
        sheet.cursor = Offset(end, 1)


@dataclass(frozen=True)
class Options(Control):
    """In a row if they fit, else in a column. With no `cursor`, none looks chosen yet.

    A digit moves the cursor to the option that is that number, or that is `numbered` so.
    """

    answers: tuple[GiveAnswer, ...]
    numbered: bool
    cursor: int | None = None

    @property
    def arrows(self) -> str:
        return "across"

    def moved(self, across: int, down: int) -> Picture:
        step = across + down
        at = (-1 if step > 0 else 0) if self.cursor is None else self.cursor
        return replace(self, cursor=(at + step) % len(self.answers))

    def entered(self) -> Picture | Pick:
        return self if self.cursor is None else Pick(self.answers[self.cursor])

    def typed(self, digit: int) -> Picture:
        called = range(1, len(self.answers) + 1) if self.numbered else self.answers
        wanted = digit if self.numbered else GiveAnswer(digit)
        at = next((at for at, one in enumerate(called) if one == wanted), self.cursor)
        return replace(self, cursor=at)

    def clicked(self, value: object) -> Picture | Pick:
        return Pick(self.answers[value.at]) if isinstance(value, Chip) else self

    def rows(self, sheet: Sheet) -> int:
        return 3 if self._fit_in_a_row(sheet) else sum(map(len, self._wrapped(sheet))) + 1

    def draw(self, sheet: Sheet) -> None:
        if not self._fit_in_a_row(sheet):
            return self._draw_column(sheet)
        labels = [sheet.t.show(one.answer) for one in self.answers]
        boxes = flowed([max(9, sheet.measure(label) + 4) for label in labels], sheet.width + 1)
        for at, (label, box) in enumerate(zip(labels, boxes, strict=True)):
            box = box._replace(y=(sheet.height - 3) // 2, height=3)
            draw_button(sheet, box, label, Chip(at), focused=at == self.cursor)
        return None

    def _fit_in_a_row(self, sheet: Sheet) -> bool:
        widths = (max(9, sheet.measure(sheet.t.show(one.answer)) + 4) for one in self.answers)
        return sum(widths) + len(self.answers) <= sheet.width

    def _wrapped(self, sheet: Sheet) -> list[tuple[str, ...]]:
        return [sheet.wrap(sheet.t.show(one.answer), sheet.width - 6) for one in self.answers]

    def _draw_column(self, sheet: Sheet) -> None:
        wrapped = self._wrapped(sheet)
        width = 5 + max(sheet.measure(line) for lines in wrapped for line in lines)
        x, y = (sheet.width - width) // 2, sheet.height - sum(map(len, wrapped))
        for at, lines in enumerate(wrapped):
            box, focused = Region(x, y, width, len(lines)), at == self.cursor
            ink = Color.INK if focused else Color.TEXT
            sheet.fill(box, Color.GOLD if focused else (Color.BAR, Color.PANEL)[at % 2])
            sheet.text(x + 1, y, "►" if focused else "○", ink)
            for row, line in enumerate(lines, y):
                sheet.text(x + 3, row, line, ink, bold=focused)
            sheet.spots.append(Spot(box, Chip(at)))
            if focused:
                sheet.cursor = Offset(x + 1, y)
            y = box.bottom
