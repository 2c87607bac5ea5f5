"""Small questions over a screen. Each gives back a typed result, or None if it is dismissed."""

from collections.abc import Hashable, Sequence
from typing import ClassVar, Generic, NamedTuple, TypeVar

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.content import Content
from textual.geometry import Size
from textual.reactive import Reactive
from textual.widget import Widget
from textual.widgets import Button, Input

from insiemi_engine.presenters.snapshot import Snapshot
from insiemi_tui.pictures.text import Block, Text
from insiemi_tui.screens.base import Modal, Page
from insiemi_tui.styles.palette import Color
from insiemi_tui.textual_host import Pane, Unscrolled
from insiemi_tui.widgets.drawn import Prose
from insiemi_tui.widgets.framed import Framed
from insiemi_tui.widgets.menu import Entry, Menu

_Result = TypeVar("_Result")


class Reply(NamedTuple, Generic[_Result]):
    label: str
    result: _Result


class PlainButton(Button, Unscrolled):
    """Nothing about it waits for a timer."""

    @property
    def shape(self) -> Hashable:
        return str(self.label)

    def on_mount(self) -> None:
        self.active_effect_duration = 0

    def watch_label(self) -> None:
        """Textual would keep the width of the old one."""
        self.refresh(layout=True)


def paragraphs(text: str, ink: Color = Color.TEXT) -> Text:
    return Text(tuple(Block(part, ink) for part in text.split("\n\n") if part), margin=0)


class LineInput(Input):
    """Typing replaces a text that is `selected`."""

    # Its width is fixed, so what is typed calls for no new layout.
    virtual_size = Reactive(Size(0, 0))

    def __init__(self, text: str, *, selected: bool = True, limit: int = 200) -> None:
        super().__init__(text, max_length=limit, select_on_focus=selected, compact=True)
        self.cursor_blink = False  # The terminal's own cursor does the blinking.


class Box(Modal[_Result | None]):
    """A titled frame."""

    BINDINGS: ClassVar[list[BindingType]] = [Binding("escape", "close", "key.close")]

    def __init__(self, title: str) -> None:
        super().__init__()
        beneath = self.app.screen_stack[0]
        self.see_through = isinstance(beneath, Page) and beneath.KEEP_IN_SIGHT
        self.frame = Framed(classes="frame")
        self.frame.retitle(title)

    def compose(self) -> ComposeResult:
        with self.frame:
            yield from self.contents()
        yield self.key_bar

    def contents(self) -> ComposeResult:
        raise NotImplementedError

    def buttons(self, *labels: str) -> Widget:
        made = [
            PlainButton(self.button_label(label), name=str(at), compact=True)
            for at, label in enumerate(labels)
        ]
        return Pane(*made, classes="buttons")

    def button_label(self, label: str) -> Content:
        look = self.front.look
        return Content(look.fold(label if look.rich else f"[ {label} ]"))

    def action_close(self) -> None:
        self.dismiss(None)


class Dialog(Box[_Result]):
    """A text and some buttons, of which the first is the safe one."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "next", "key.choose", key_display="←→"),
        Binding("down,tab", "app.focus_next", show=False),
        Binding("left,up,shift+tab", "app.focus_previous", show=False),
        Binding("enter", "press", "key.confirm", priority=True),
        Binding("space", "press", show=False),
    ]

    def __init__(self, title: str, text: str, *replies: Reply[_Result]) -> None:
        super().__init__(title)
        self._text, self.replies = text, replies
        self.set_class(self.see_through, "-low")

    def contents(self) -> ComposeResult:
        yield Prose(paragraphs(self._text))
        yield self.buttons(*[reply.label for reply in self.replies] or [self.t("button.ok")])

    def on_mount(self) -> None:
        self.set_focus(self.query(Button).first(), scroll_visible=False)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "next" or len(self.replies) > 1

    def action_next(self) -> None:
        self.focus_next()

    def action_press(self) -> None:
        if isinstance(self.focused, Button):
            self.focused.press()

    @on(Button.Pressed)
    def _pressed(self, event: Button.Pressed) -> None:
        self.reply(self.replies[int(event.button.name or 0)].result if self.replies else None)

    def reply(self, result: _Result | None) -> None:
        self.dismiss(result)

    def action_close(self) -> None:
        self.reply(None)


class Confirm(Dialog[bool]):
    def __init__(self, title: str, text: str, no: str, yes: str) -> None:
        super().__init__(title, text, Reply(no, False), Reply(yes, True))


class AskText(Box[str]):
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "submit", "key.confirm", priority=True)
    ]

    def __init__(self, title: str, question: str, field: Input) -> None:
        super().__init__(title)
        self._question, self._field = question, field

    def contents(self) -> ComposeResult:
        yield Prose(paragraphs(self._question))
        yield self._field
        buttons = self.buttons(self.t("button.ok"))
        buttons.can_focus_children = False
        yield buttons

    def on_mount(self) -> None:
        self.set_focus(self._field, scroll_visible=False)

    @on(Button.Pressed)
    def action_submit(self) -> None:
        self.dismiss(self._field.value)


class MenuBox(Box[_Result]):
    """A menu in a frame, with the highlighted entry's detail beneath it."""

    def __init__(self, title: str) -> None:
        super().__init__(title)
        self.menu, self._detail = Menu(), Prose(id="detail")

    def entries(self) -> Sequence[Entry]:
        raise NotImplementedError

    def contents(self) -> ComposeResult:
        yield self.menu
        if any(entry.detail for entry in self.entries()):
            yield self._detail

    def show(self, now: Snapshot) -> None:
        self.menu.show(self.entries())
        self.set_focus(self.menu, scroll_visible=False)

    def on_option_list_option_highlighted(self) -> None:
        if entry := self.menu.current:
            self._detail.show(paragraphs(entry.detail, Color.DIM))


class Choose(MenuBox[Hashable]):
    def __init__(self, title: str, entries: Sequence[Entry]) -> None:
        super().__init__(title)
        self._entries = entries

    def entries(self) -> Sequence[Entry]:
        return self._entries

    def on_menu_chosen(self, event: Menu.Chosen) -> None:
        self.dismiss(event.value)
