"""A menu: Textual's OptionList, fed with entries that may change while it is in use."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar, NamedTuple

from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Offset, Region, Size
from textual.message import Message
from textual.reactive import Reactive
from textual.widgets import OptionList

from insiemi_tui.sheet import Sheet
from insiemi_tui.styles.look import Look
from insiemi_tui.styles.palette import Color
from insiemi_tui.textual_host import OwnLines


@dataclass(frozen=True)
class Entry:
    """`value` is what choosing it means. `note` stands at the right, and `detail` explains it."""

    label: str
    value: Hashable
    note: str = ""
    detail: str = ""


class Menu(OwnLines, OptionList, can_focus=True, inherit_css=False):
    """OptionList moves the highlight and scrolls. Its lines are ours, and shared by everyone who
    has the same menu: styling them afresh for each pupil took most of a change of screen.
    """

    COMPONENT_CLASSES: ClassVar[set[str]] = {"option-list--option"}
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "cursor_down", "key.choose", key_display="↑↓"),
        Binding("enter", "select", "key.confirm"),
        Binding("tab", "cursor_down", show=False),
        Binding("shift+tab", "cursor_up", show=False),
        Binding("space", "select", show=False),
    ]

    # `show` asks for a layout when one is needed.
    virtual_size = Reactive(Size(0, 0))

    @dataclass
    class Chosen(Message):
        value: Hashable

    def __init__(self) -> None:
        super().__init__(markup=False)
        self._entries: Sequence[Entry] = ()

    @property
    def current(self) -> Entry | None:
        return None if self.highlighted is None else self._entries[self.highlighted]

    @property
    def cursor_screen_offset(self) -> Offset | None:
        if self.highlighted is None:
            return None
        return self.region.offset + Offset(0, self.highlighted - self.scroll_offset.y)

    def show(self, entries: Sequence[Entry]) -> None:
        """The highlight stays on its entry, so that Enter never lands on a newcomer."""
        if entries == self._entries:
            return
        held, at = self.current and self.current.value, self.highlighted or 0
        values, resized = [entry.value for entry in entries], len(entries) != len(self._entries)
        self._entries = entries
        if resized:
            self.set_options("" for _ in entries)
            self.virtual_size = Size(0, len(entries))
        if held and held in values:
            at = values.index(held)
        self.highlighted = min(at, len(entries) - 1) if entries else None
        self.refresh(layout=resized)

    @property
    def shape(self) -> Hashable:
        return len(self._entries)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self._entries)

    def drawing(self) -> Sheet:
        size, top = self.outer_size, self.scroll_offset.y
        in_sight = enumerate(self._entries[top : top + size.height], top)
        lines = tuple(_Line(one.label, one.note, at == self.highlighted) for at, one in in_sight)
        return _drawing(lines, size, self.look)

    def scroll_to_highlight(self, top: bool = False) -> None:
        if self.is_mounted and self.highlighted is not None and self.max_scroll_y:
            self.scroll_to_region(Region(0, self.highlighted, 1, 1), animate=False, immediate=True)

    def watch_has_focus(self, _has_focus: bool) -> None:
        """No style depends on it."""

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        if (at := event.y + self.scroll_offset.y) < len(self._entries):
            self.highlighted = at
            self.action_select()

    def on_option_list_option_selected(self, event: OptionList.OptionSelected) -> None:
        event.stop()
        self.post_message(self.Chosen(self._entries[event.option_index].value))


class _Line(NamedTuple):
    label: str
    note: str
    highlighted: bool


@lru_cache(maxsize=128)
def _drawing(lines: tuple[_Line, ...], size: Size, look: Look) -> Sheet:
    sheet = Sheet(size.width, size.height, look, Color.PANEL)
    for y, line in enumerate(lines):
        sheet.paste(0, y, _line(line, size.width, look))
    return sheet


@lru_cache(maxsize=512)
def _line(line: _Line, width: int, look: Look) -> Sheet:
    label, note, highlighted = line
    sheet = Sheet(width, 1, look, Color.GOLD if highlighted else Color.PANEL)
    ink, note_ink = (Color.INK, Color.INK) if highlighted else (Color.TEXT, Color.DIM)
    room = width - 3 - (sheet.measure(note) + 2 if note else 0)
    sheet.text(0, 0, "►" * highlighted, ink)
    sheet.text(2, 0, label, ink, bold=highlighted, width=room)
    sheet.text(0, 0, note, note_ink, width=width - 2, align="right")
    return sheet
