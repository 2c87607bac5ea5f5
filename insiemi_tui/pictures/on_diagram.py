"""The ways to answer on a diagram: shade regions, put elements in them, or fill in counts."""

from dataclasses import dataclass, replace
from typing import Self

from textual.geometry import Region

from insiemi_engine.learning.exercises import ways
from insiemi_engine.learning.exercises.model import Exercise
from insiemi_engine.learning.exercises.phrases import zone
from insiemi_engine.learning.steps import GiveAnswer
from insiemi_engine.sets import regions
from insiemi_engine.sets.values import EMPTY, Pair, Set, Value
from insiemi_text.figures import answer_diagram
from insiemi_tui.pictures import Pick, Picture
from insiemi_tui.pictures.picking import (
    CONFIRM,
    Chip,
    Control,
    draw_buttons,
    flowed,
    with_digit,
    without_digit,
)
from insiemi_tui.pictures.venn import draw_venn
from insiemi_tui.sheet import Sheet, Spot
from insiemi_tui.styles.palette import Color


@dataclass(frozen=True)
class OnDiagram(Control):
    """The `cursor` counts the regions, and then the button. `answer` is as far as it has got."""

    exercise: Exercise
    cursor: int = 0
    answer: Set = EMPTY

    @property
    def arrows(self) -> str:
        return "across"

    @property
    def names(self) -> tuple[str, ...]:
        assert isinstance(self.exercise.way, ways.OnDiagram)
        return self.exercise.way.names

    @property
    def zones(self) -> tuple[regions.Region, ...]:
        return tuple(regions.regions(self.names))

    @property
    def here(self) -> regions.Region | None:
        return self.zones[self.cursor] if self.cursor < len(self.zones) else None

    @property
    def complete(self) -> bool:
        return self.exercise.way.admits(self.answer)

    def at_zone(self, here: regions.Region) -> Picture:
        """What Enter does in a region."""
        raise NotImplementedError

    def moved(self, across: int, down: int) -> Picture:
        stops = len(self.zones) + self.complete
        return replace(self, cursor=(self.cursor + across + down) % stops)

    def entered(self) -> Picture | Pick:
        return Pick(GiveAnswer(self.answer)) if self.here is None else self.at_zone(self.here)

    def typed(self, digit: int) -> Picture | Pick:
        return self.clicked(self.zones[digit - 1]) if 1 <= digit <= len(self.zones) else self

    def clicked(self, value: object) -> Picture | Pick:
        if value == CONFIRM:
            return Pick(GiveAnswer(self.answer)) if self.complete else self
        if not isinstance(value, frozenset):
            return self
        return replace(self, cursor=self.zones.index(value)).at_zone(value)

    def draw(self, sheet: Sheet) -> None:
        t, below = sheet.t, self.rows(sheet)
        height = min(sheet.height - below, sheet.width // 3)
        width, top = min(sheet.width - 2, 5 * height), (sheet.height - below - height) // 2
        diagram = answer_diagram(t, self.exercise, self.answer)._replace(cursor=self.here)
        draw_venn(sheet, Region((sheet.width - width) // 2, top, width, height), diagram, frozenset)
        if self.complete:
            focus = CONFIRM.at if self.here is None else 0
            draw_buttons(sheet, sheet.height - 1, [t("pick.done")], CONFIRM.at, focus)
        if self.here is not None:
            room = sheet.width // 2 - 8 if self.complete else sheet.width - 2
            name = t("pick.zone", zone=zone(self.here, self.names))
            if sheet.measure(name) <= room:
                sheet.text(1, sheet.height - 1, name, Color.ACCENT, width=room)

    def rows(self, sheet: Sheet) -> int:
        """Those beneath the diagram, which takes whatever else there is."""
        return 1

    def mapping(self, key: Value, value: "Value | None") -> Self:
        others = (one for one in self.answer if isinstance(one, Pair) and one.first != key)
        return replace(
            self, answer=frozenset(() if value is None else [Pair(key, value)]).union(others)
        )


@dataclass(frozen=True)
class Shading(OnDiagram):
    def at_zone(self, here: regions.Region) -> Picture:
        return replace(self, answer=self.answer ^ {here})

    def moved(self, across: int, down: int) -> Picture:
        if down:
            return replace(self, cursor=len(self.zones) if down > 0 else 0)
        return super().moved(across, down)

    def clicked(self, value: object) -> Picture | Pick:
        """After a click or a digit, Enter confirms."""
        outcome = super().clicked(value)
        return replace(outcome, cursor=len(self.zones)) if isinstance(outcome, Shading) else outcome


@dataclass(frozen=True)
class Filling(OnDiagram):
    """A digit replaces the count that was there, unless it is being `typing` in."""

    typing: bool = False

    def at_zone(self, here: regions.Region) -> Picture:
        """On to the next region with no count, or else to the button."""
        counts, stops = ways.as_mapping(self.answer), len(self.zones)
        onwards = ((self.cursor + step) % stops for step in range(1, stops + 1))
        cursor = next((at for at in onwards if self.zones[at] not in counts), stops)
        return replace(self, cursor=cursor, typing=False)

    def moved(self, across: int, down: int) -> Picture:
        return OnDiagram.moved(replace(self, typing=False), across, down)

    def typed(self, digit: int) -> Picture:
        if self.here is None:
            return self
        count = with_digit(self._count if self.typing else None, digit)
        return replace(self.mapping(self.here, count), typing=True)

    def erased(self) -> Picture | None:
        if self.here is None or self._count is None:
            return None
        return replace(self.mapping(self.here, without_digit(self._count)), typing=True)

    def clicked(self, value: object) -> Picture | Pick:
        if isinstance(value, frozenset):
            return replace(self, cursor=self.zones.index(value), typing=False)
        return super().clicked(value)

    @property
    def _count(self) -> int | None:
        count = None if self.here is None else ways.as_mapping(self.answer).get(self.here)
        return count if isinstance(count, int) else None


@dataclass(frozen=True)
class Placing(OnDiagram):
    """`held` counts to the element that goes into the next region chosen."""

    held: int = 0

    @property
    def elements(self) -> tuple[Value, ...]:
        assert isinstance(self.exercise.way, ways.Place)
        return self.exercise.way.elements

    def at_zone(self, here: regions.Region) -> Picture:
        placed = self.mapping(self.elements[self.held], here)
        homes, count = ways.as_mapping(placed.answer), len(self.elements)
        onwards = ((self.held + step) % count for step in range(1, count))
        waiting = next((at for at in onwards if self.elements[at] not in homes), None)
        if waiting is None:
            return replace(placed, cursor=len(self.zones))
        return replace(placed, held=waiting)

    def moved(self, across: int, down: int) -> Picture:
        return self._holding(self.held + down) if down else super().moved(across, down)

    def erased(self) -> Picture | None:
        """Takes back the nearest element that has been placed."""
        homes, count = ways.as_mapping(self.answer), len(self.elements)
        backwards = ((self.held - step) % count for step in range(count))
        at = next((at for at in backwards if self.elements[at] in homes), None)
        return None if at is None else self._holding(at).mapping(self.elements[at], None)

    def clicked(self, value: object) -> Picture | Pick:
        if isinstance(value, Chip) and value != CONFIRM:
            return self._holding(value.at)
        return super().clicked(value)

    def rows(self, sheet: Sheet) -> int:
        return 1 + self._boxes(sheet)[-1].bottom

    def draw(self, sheet: Sheet) -> None:
        super().draw(sheet)
        top, homes = sheet.height - self.rows(sheet), ways.as_mapping(self.answer)
        for at, (element, box) in enumerate(zip(self.elements, self._boxes(sheet), strict=True)):
            box, held = box.translate((0, top)), at == self.held and self.here is not None
            paper = Color.PICKED if held else Color.BASE if element in homes else Color.BAR
            ink = Color.INK if held else Color.DIM if element in homes else Color.TEXT
            sheet.fill(box, paper)
            sheet.text(box.x, box.y, ("►" if held else " ") + sheet.t.show(element), ink, bold=held)
            sheet.spots.append(Spot(box, Chip(at)))

    def _boxes(self, sheet: Sheet) -> list[Region]:
        widths = [sheet.measure(sheet.t.show(one)) + 2 for one in self.elements]
        return list(flowed(widths, sheet.width))

    def _holding(self, at: int) -> Self:
        """With the cursor on the region where that element is, if it is in one."""
        held = at % len(self.elements)
        home = ways.as_mapping(self.answer).get(self.elements[held])
        cursor = self.zones.index(home) if home in self.zones else self.cursor % len(self.zones)
        return replace(self, held=held, cursor=cursor)
