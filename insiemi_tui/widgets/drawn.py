"""A widget that shows a picture, drawing its own lines."""

from collections.abc import Hashable
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar

from textual import events
from textual.binding import Binding, BindingType
from textual.geometry import Size
from textual.message import Message

from insiemi_tui.pictures import Pick, Picture
from insiemi_tui.pictures.text import Text
from insiemi_tui.sheet import Sheet
from insiemi_tui.styles.look import Look
from insiemi_tui.textual_host import LineWidget


@lru_cache(maxsize=1024)
def _drawing(picture: Picture, size: Size, look: Look) -> Sheet:
    sheet = Sheet(size.width, size.height, look, picture.paper)
    picture.draw(sheet)
    return sheet


class Drawn(LineWidget):
    """`picture` is what was shown, as the cursor has changed it since."""

    @dataclass
    class Picked(Message):
        source: "Drawn"
        value: object

    def __init__(self, picture: Picture | None = None, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.picture = self._shown = picture or Picture()
        self._drawn: Sheet | None = None

    def show(self, picture: Picture, *, afresh: bool = False) -> None:
        """Showing the same picture again leaves its cursor where it is."""
        if afresh or picture != self._shown:
            self._shown = picture
            self._become(picture)

    def drawing(self) -> Sheet:
        sheet, size, look = self._drawn, self.outer_size, self.look
        if not sheet or (sheet.width, sheet.height) != size or sheet.look != look:
            sheet = self._drawn = _drawing(self.picture, size, look)
        return sheet

    def on_click(self, event: events.Click) -> None:
        event.stop()
        if spot := self.drawing().spot_at(event.x, event.y):
            self.follow(self.picture.clicked(spot.value))

    def follow(self, outcome: Picture | Pick) -> None:
        if isinstance(outcome, Pick):
            self.screen.post_message(self.Picked(self, outcome.value))
        else:
            self._become(outcome)

    def _become(self, picture: Picture) -> None:
        if picture != self.picture:
            self.picture, self._drawn = picture, None
            self.repaint()


class Prose(Drawn):
    """Paragraphs, as tall as they need to be. A formula is never broken across two lines."""

    @property
    def shape(self) -> Hashable:
        return self.picture, self.look

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        text = self.picture
        return text.rows(width, self.look) + len(text.blocks) - 1 if isinstance(text, Text) else 0


class Chooser(Drawn, can_focus=True):
    """A picture with a cursor, which the keys move."""

    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "across(1)", "key.choose", key_display="←→"),
        Binding("down", "down(1)", "key.choose", key_display="↑↓"),
        Binding("right,tab", "move(1, 0)", show=False),
        Binding("left,shift+tab", "move(-1, 0)", show=False),
        Binding("down", "move(0, 1)", show=False),
        Binding("up", "move(0, -1)", show=False),
        Binding("enter", "enter", "key.confirm"),
        Binding("space,comma", "space", show=False),
        Binding("backspace", "erase", show=False),
        *(Binding(str(digit), f"digit({digit})", show=False) for digit in range(10)),
        Binding("a", "ace", show=False),
    ]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """`across` and `down` are there to be named in the key bar, whichever fits."""
        if action in ("across", "down"):
            return self.picture.arrows == action
        return action != "erase" or self.picture.erased() is not None

    def action_across(self, step: int) -> None:
        self.action_move(step, 0)

    def action_down(self, step: int) -> None:
        self.action_move(0, step)

    def action_move(self, across: int, down: int) -> None:
        self.follow(self.picture.moved(across, down))

    def action_enter(self) -> None:
        self.follow(self.picture.entered())

    def action_space(self) -> None:
        self.follow(self.picture.spaced())

    def action_digit(self, digit: int) -> None:
        self.follow(self.picture.typed(digit))

    def action_ace(self) -> None:
        self.follow(self.picture.typed_ace())

    def action_erase(self) -> None:
        self.follow(self.picture.erased() or self.picture)
