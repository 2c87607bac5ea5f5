"""The first screen: a name, and one Enter to go on."""

from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Offset
from textual.widgets import Input

from insiemi_engine.presenters import intents, places
from insiemi_engine.presenters.snapshot import Snapshot
from insiemi_text.tables import offered_name
from insiemi_tui.ending import Ending
from insiemi_tui.pictures.posters import Wordmark
from insiemi_tui.pictures.text import Block, Text
from insiemi_tui.screens.dialogs import LineInput
from insiemi_tui.screens.forms import next_language_name
from insiemi_tui.screens.place import PlaceScreen
from insiemi_tui.styles.palette import Color
from insiemi_tui.textual_host import Pane
from insiemi_tui.widgets.drawn import Drawn
from insiemi_tui.widgets.menu import Entry, Menu

_OTHER_NAME = "other_name"


class _NameInput(LineInput):
    def check_consume_key(self, key: str, character: str | None) -> bool:
        """«?» asks for help here as everywhere, and is in nobody's name."""
        return character != "?" and super().check_consume_key(key, character)


class WelcomeScreen(PlaceScreen):
    """The name keeps the focus, so that typing always works; the arrows move in the menu."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "step(1)", "key.choose", key_display="↑↓"),
        Binding("tab", "step(1)", show=False),
        Binding("up,shift+tab", "step(-1)", show=False),
        Binding("enter", "select", "key.confirm", priority=True),
        Binding("f1", "app.help", "key.help"),
        Binding("question_mark", "app.help", show=False, priority=True),
        Binding("f4", "line_mode", show=False),
        Binding("ctrl+c", "app.leave", "key.quit", key_display="Ctrl+C"),
    ]
    HELP_KEY = "help.welcome"

    def __init__(self) -> None:
        super().__init__()
        self._question, self._menu = Drawn(id="question"), Menu()
        self._menu.can_focus = False
        self._table: str | None = None

    def compose(self) -> ComposeResult:
        self._field = _NameInput(self.front.now.name, limit=40)  # It needs a screen to exist.
        yield Drawn(Wordmark(), id="wordmark")
        yield Pane(self._question, self._field, self._menu, id="form")
        yield self.key_bar

    def show(self, now: Snapshot) -> None:
        t, look = self.t, self.front.look
        assert isinstance(now.place, places.Welcome)
        if now.place.table != self._table:
            self._table = now.place.table
            self._offer(now.name)
        advice = t("welcome.table", code=self._table) if self._table else t("welcome.type")
        asked = Block(t("welcome.ask"), bold=True), Block(advice, Color.DIM)
        self._question.show(Text(asked, Color.BASE, margin=0))
        code = now.offer(intents.EnterCode)
        entries = [
            Entry(t("welcome.enter"), intents.Introduce()),
            *([self.entry(code)] if code else []),
            Entry(t("welcome.other_name"), _OTHER_NAME),
            Entry(t("welcome.symbols.off" if look.ascii else "welcome.symbols"), "f2", "F2"),
            Entry(next_language_name(look), "f3", "F3"),
            Entry(t("welcome.plain"), "f4", "F4"),
        ]
        self._menu.show(entries)
        self.set_focus(self._field, scroll_visible=False)

    def follow_cursor(self) -> Offset | None:
        return (
            self._menu.cursor_screen_offset if self._menu.highlighted else super().follow_cursor()
        )

    def on_input_changed(self) -> None:
        self._menu.highlighted = 0

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        if isinstance(event.value, intents.Introduce):
            self.front.send(intents.Introduce(self._field.value))
        elif event.value == _OTHER_NAME:
            self._offer(offered_name(self.t))
        elif isinstance(event.value, str):
            self.app.simulate_key(event.value)
        else:
            self.take(event.value)

    def action_step(self, step: int) -> None:
        self._menu.highlighted = ((self._menu.highlighted or 0) + step) % self._menu.option_count

    def action_select(self) -> None:
        self._menu.action_select()

    def action_line_mode(self) -> None:
        self.front.end(Ending.LINE_MODE)

    def _offer(self, name: str) -> None:
        with self._field.prevent(Input.Changed):
            self._field.value = name
        self._field.select_all()
