"""The laboratory: the sets, the step on show, the line being written, and a keypad for it."""

from collections.abc import Hashable
from enum import StrEnum
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Offset
from textual.widgets import Input

from insiemi_engine.learning.laboratory import Comparison, Forget, Restart
from insiemi_engine.learning.laboratory import Working as WorkedOut
from insiemi_engine.presenters import intents, places
from insiemi_engine.presenters.snapshot import Snapshot
from insiemi_text.keypad import Key, SetButton, examples, keypad, pressed, rubbed_out, set_buttons
from insiemi_text.laboratory import fault, help_lines, leaf
from insiemi_text.reading.laboratory import FIELD_LENGTH, try_line
from insiemi_tui.pictures.keypad import Cap, Keypad, Shelf
from insiemi_tui.pictures.laboratory import Turn, Working
from insiemi_tui.pictures.text import Title
from insiemi_tui.screens.dialogs import Choose, LineInput
from insiemi_tui.screens.place import PlaceScreen
from insiemi_tui.styles.palette import Color
from insiemi_tui.widgets.drawn import Drawn
from insiemi_tui.widgets.menu import Entry


class _Tool(StrEnum):
    WORK_OUT = "work_out"
    RUB_OUT = "rub_out"
    CLEAR = "clear"
    EXAMPLES = "examples"
    SETS = "sets"


class _Field(LineInput):
    def check_consume_key(self, key: str, character: str | None) -> bool:
        """«?» asks for help here as everywhere, unless it ends a question that is being typed."""
        asks_for_help = character == "?" and self.selected_text == self.value
        return not asks_for_help and super().check_consume_key(key, character)


class LaboratoryScreen(PlaceScreen):
    """The field keeps the focus, so that typing always works; the arrows reach the keypad.

    A line that has been worked out stays there, selected, and Enter goes through its steps.
    """

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "work_out", "key.work_out", priority=True),
        Binding("enter", "next_step", "key.next_step", priority=True),
        Binding("enter", "press", "key.press", priority=True),
        Binding("right", "across(1)", "key.choose", key_display="←→↑↓", priority=True),
        Binding("left", "across(-1)", show=False, priority=True),
        Binding("down", "to_keypad", "key.keypad", key_display="↓"),
        Binding("down", "down(1)", show=False),
        Binding("up", "previous_step", "key.previous_step", key_display="↑"),
        Binding("up", "down(-1)", show=False),
        Binding("tab,shift+tab", "switch_part", show=False, priority=True),
        Binding("pagedown", "turn(1)", show=False),
        Binding("pageup", "turn(-1)", show=False),
        Binding("escape", "back", "key.menu"),
        Binding("f1", "app.help", "key.help"),
        Binding("question_mark", "app.help", show=False, priority=True),
    ]

    def __init__(self) -> None:
        super().__init__()
        self._title, self._sets, self._working, self._keypad = (
            Drawn(id=name) for name in ("title", "sets", "working", "keypad")
        )
        self._place = places.Laboratory(tries=-1)
        self._part = 0
        self._rows: tuple[tuple[Cap, ...], ...] = ()
        # The row and the key that the arrows last reached.
        self._key, self._on_keypad = Offset(0, 0), False

    def compose(self) -> ComposeResult:
        self._field = _Field("", limit=FIELD_LENGTH)  # It needs a screen to exist.
        yield from (self._title, self._sets, self._working, self._field, self._keypad)
        yield self.key_bar

    def show(self, now: Snapshot) -> None:
        t, before, place = self.t, self._place, now.place
        assert isinstance(place, places.Laboratory)
        self._place, self._rows = place, self._keypad_rows(place)
        self._title.show(Title(t("offer.open_laboratory"), right=now.name))
        self._sets.show(Shelf(tuple(map(_set_cap, set_buttons(t, place.bench)))))
        self._field.placeholder = self.front.look.fold(t("lab.placeholder"))
        self.set_focus(self._field, scroll_visible=False)
        if place.tries != before.tries:
            self._part, self._on_keypad = 0, False
            if not (place.refused and place.line == self._field.value):
                self._write(place.line)
            if not place.refused:
                self._field.select_all()
        self._redraw()

    def help(self) -> str:
        return "\n\n".join((self.t("help.laboratory"), "\n".join(help_lines(self.t)[:-1])))

    def repeats_at(self, spot: Offset) -> bool:
        return self._keypad.region.contains_point(spot) or spot.y == self._working.region.y

    def follow_cursor(self) -> Offset | None:
        cursor = self._keypad.drawing().cursor
        return super().follow_cursor() if cursor is None else self._keypad.region.offset + cursor

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("press", "across", "down"):
            return self._on_keypad
        in_field = {
            "to_keypad": True,
            "work_out": not self._has_next_step(),
            "next_step": self._has_next_step(),
            "previous_step": self._view().leaf.number > 0 or self._part > 0,
        }
        if action in in_field:
            return in_field[action] and not self._on_keypad
        return super().check_action(action, parameters)

    # The steps.

    def action_work_out(self) -> None:
        self.front.send(try_line(self._field.value, self._place.bench.sets))

    def action_next_step(self) -> None:
        self.action_turn(1)

    def action_previous_step(self) -> None:
        self.action_turn(-1)

    def action_turn(self, step: int) -> None:
        _, number, last = self._view().leaf
        if 0 <= (part := min(self._part, self._parts() - 1) + step) < self._parts():
            self._part = part
            self._redraw()
        elif 0 <= number + step <= last:
            self._turn_to(number + step)

    def _turn_to(self, number: int) -> None:
        self._part = 0
        self.front.send(intents.TurnPanel(number))

    def _parts(self) -> int:
        return self._view().parts(self._working.outer_size, self.front.look)

    def _has_next_step(self) -> bool:
        place, (_, number, last) = self._place, self._view().leaf
        worked_out = isinstance(place.bench.outcome, WorkedOut | Comparison) and not place.refused
        more = number < last or self._part < self._parts() - 1
        return worked_out and more and self._field.value == place.expression

    def _view(self) -> Working:
        t, place = self.t, self._place
        shown = leaf(t, place)
        if place.bench.outcome is None and not place.refused:
            lines = *shown.panel.lines, t("lab.on_keyboard"), t("lab.on_sets")
            shown = shown._replace(panel=shown.panel._replace(lines=lines))
        return Working(shown, self._part, fault(t, place))

    def _redraw(self) -> None:
        self._working.show(self._view())
        self._keypad.show(Keypad(self._rows, self._lit().value if self._on_keypad else None))
        self.mode = self._on_keypad, self._part, self._has_next_step()

    # The keypad.

    def _keypad_rows(self, place: places.Laboratory) -> tuple[tuple[Cap, ...], ...]:
        t, keys = self.t, keypad(self.t, place.bench.sets)
        named = (
            Cap(f"{key.label} {key.spoken}", key, paper=Color.UNION) for key in keys.operations
        )
        others = (Cap(key.label, key, key.spoken, Color.UNION) for key in keys.other_signs)
        sets = (Cap(key.label, key, key.spoken, Color.FELT_LIT) for key in keys.sets)
        signs = (Cap(key.label, key, key.spoken) for key in (*keys.relations, *keys.listing))
        tools = (
            Cap(
                t(f"lab.tool.{one}"),
                one,
                paper=Color.GOOD if one is _Tool.WORK_OUT else Color.PANEL,
            )
            for one in _Tool
        )
        return (*named, *others), (*sets, *signs), tuple(tools)

    def _lit(self) -> Cap:
        row = self._rows[self._key.y]
        return row[min(self._key.x, len(row) - 1)]

    def _reach(self, key: Offset) -> None:
        self._key, self._on_keypad = key, True
        self._redraw()
        if name := self._lit().name:
            self.front.tell(self.t("lab.key_reached", name=name))

    def _leave_keypad(self) -> None:
        self._on_keypad = False
        self._redraw()

    def action_to_keypad(self) -> None:
        self._reach(self._key if self._key.y == 0 else Offset(0, 0))

    def action_switch_part(self) -> None:
        self._leave_keypad() if self._on_keypad else self._reach(self._key)

    def action_across(self, step: int) -> None:
        x, y = self._key
        self._reach(Offset((x + step) % len(self._rows[y]), y))

    def action_down(self, step: int) -> None:
        x, y = self._key
        if y + step < 0:
            self._leave_keypad()
        elif y + step < len(self._rows):
            self._reach(Offset(x * len(self._rows[y + step]) // len(self._rows[y]), y + step))

    def action_press(self) -> None:
        self._take(self._lit().value)

    def on_input_changed(self) -> None:
        self._leave_keypad()

    def on_drawn_picked(self, event: Drawn.Picked) -> None:
        self._leave_keypad()
        self._take(event.value)

    def _take(self, chosen: object) -> None:
        t, bench = self.t, self._place.bench
        match chosen:
            case Key(typed=typed):
                self._press(typed)
            case Turn.LAST:
                self._turn_to(self._view().leaf.last)
            case Turn():
                self.action_turn(1 if chosen is Turn.NEXT else -1)
            case _Tool.WORK_OUT:
                self.action_work_out()
            case _Tool.RUB_OUT:
                before, after = self._around_cursor()
                self._write(rubbed_out(before), after)
            case _Tool.CLEAR:
                self._write("")
            case _Tool.EXAMPLES:
                lines = examples(bench.sets)
                self._choose(_Tool.EXAMPLES, [Entry(one, self._example(one)) for one in lines])
            case _Tool.SETS:
                self._choose(_Tool.SETS, self._set_entries())
            case SetButton(name=name, line=line):
                self._write(line[:-1], line[-1])
                self._leave_keypad()
                self.front.tell(t("lab.edit_set", name=name))
            case intents.TryLine() | Forget() | Restart():
                self.front.send(chosen)

    def _example(self, line: str) -> Hashable:
        return try_line(self.front.look.fold(line), self._place.bench.sets)

    def _set_entries(self) -> list[Entry]:
        t, buttons = self.t, set_buttons(self.t, self._place.bench)
        names = self._place.bench.sets
        return [
            *(Entry(one.label, one) for one in buttons if not one.exists),
            *(Entry(t("lab.change_set", name=one.name), one) for one in buttons if one.exists),
            *(Entry(t("lab.forget_set", name=name), Forget(name)) for name in names),
        ]

    def _choose(self, tool: _Tool, entries: list[Entry]) -> None:
        """With no sets there are no examples either, so both lists can bring the first back."""
        if tool is _Tool.SETS or not entries:
            entries = [*entries, Entry(self.t("lab.restart"), Restart())]
        self.app.push_screen(Choose(self.t(f"lab.tool.{tool}"), entries), self._take)

    # The line.

    def _press(self, typed: str) -> None:
        if self.front.look.ascii:  # Without its bracket, ∁A would be CA.
            typed = typed.replace("∁", "∁(")
        typed = self.front.look.fold(typed)
        before, after = self._around_cursor()
        self._write(pressed(before, typed, finished=self._field.selected_text == before), after)

    def _around_cursor(self) -> tuple[str, str]:
        at = max(self._field.selection)
        return self._field.value[:at], self._field.value[at:]

    def _write(self, before: str, after: str = "") -> None:
        with self._field.prevent(Input.Changed):
            self._field.value = (before + after)[:FIELD_LENGTH]
        self._field.cursor_position = len(before)
        self._redraw()


def _set_cap(button: SetButton) -> Cap:
    if button.exists:
        return Cap(button.label, button, paper=Color.FELT_LIT)
    return Cap(f"+ {button.label}", button)
