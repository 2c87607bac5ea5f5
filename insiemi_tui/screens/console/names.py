"""Typing or pasting a class list."""

from typing import ClassVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.content import Content
from textual.widgets import Button, TextArea

from insiemi_engine.presenters import console, intents
from insiemi_engine.presenters.snapshot import Snapshot
from insiemi_tui.pictures.text import Title
from insiemi_tui.screens.dialogs import Confirm, PlainButton, paragraphs
from insiemi_tui.screens.place import PlaceScreen
from insiemi_tui.widgets.drawn import Drawn, Prose


class _Lines(TextArea):
    """Down from the last line goes on to the button."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("down", "cursor_down", "key.to_button", key_display="↓"),
        # A list pasted as keys has tabs between its columns.
        Binding("tab", "tab", show=False),
    ]

    def action_cursor_down(self, select: bool = False) -> None:
        if self.cursor_at_last_line and not select:
            self.screen.focus_next()
        else:
            super().action_cursor_down(select)

    def action_tab(self) -> None:
        self.insert("\t")


class NamesScreen(PlaceScreen):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("up", "app.focus_previous", show=False)]
    HELP_KEY = "console.names.how"

    def __init__(self) -> None:
        super().__init__()
        self._title, self._how = Drawn(id="title"), Prose()
        self._lines = _Lines(show_line_numbers=True, soft_wrap=False, compact=True)
        self._lines.cursor_blink = False
        self._done = PlainButton(compact=True)

    def compose(self) -> ComposeResult:
        yield self._title
        yield Vertical(self._how, self._lines, self._done, id="form")
        yield self.key_bar

    def on_mount(self) -> None:
        assert isinstance(self.front.now.place, console.NamesPage)
        self._lines.insert(self.front.now.place.text)
        self.set_focus(self._lines, scroll_visible=False)

    def show(self, now: Snapshot) -> None:
        assert isinstance(now.place, console.NamesPage)
        t = self.t
        self._title.show(Title("Insiemi", t("offer.open_class", name=now.place.class_name)))
        self._how.show(paragraphs(t("console.names.how")))
        self._done.label = Content(self.front.look.fold(t("console.names.done")))

    @on(Button.Pressed)
    def _read(self) -> None:
        self.front.send(console.ReadNames(self._lines.text))

    def action_back(self) -> None:
        if not self._lines.text.strip():
            return super().action_back()
        t = self.t
        asked = t("offer.add_pupils"), t("console.names.lose"), t("button.cancel"), t("button.yes")
        return self.ask_first(Confirm(*asked), intents.Back())
