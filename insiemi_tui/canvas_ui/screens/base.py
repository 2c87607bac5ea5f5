"""What every screen is, and the small ones that all the others use."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from textual.geometry import Region

from insiemi_text import Translator
from insiemi_tui.canvas_ui.canvas import Action, Canvas
from insiemi_tui.canvas_ui.palette import Color
from insiemi_tui.canvas_ui.widgets.chrome import KeyHint, button, centered, header, key_bar, panel
from insiemi_tui.canvas_ui.widgets.menu import Item, Menu
from insiemi_tui.canvas_ui.widgets.text_field import TextField

if TYPE_CHECKING:
    from insiemi_tui.canvas_ui.shell import Shell


class Screen:
    """Draws itself from the newest state, and answers a key with what to do."""

    overlay = False
    browsing = False
    at_table = False
    field: TextField | None = None
    help_key = "help.menu"

    def __init__(self, shell: Shell) -> None:
        self.shell = shell

    @property
    def t(self) -> Translator:
        return self.shell.t

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def key(self, key: str) -> Action | None:
        return self.close if key == "escape" else None

    def opened(self) -> None:
        """Called once the screen is on top."""

    def paste(self, text: str) -> None:
        if self.field:
            self.field.paste(text)

    def help(self) -> str:
        return self.t(self.help_key)

    def redraw_in(self) -> float | None:
        """Seconds until the screen would look different with no event."""
        return None

    def message_row(self, canvas: Canvas) -> int:
        return canvas.height - 3

    def dialog_box(self, canvas: Canvas, text: str, more_rows: int) -> Region:
        """Where a dialog over this screen goes."""
        return centered(canvas, 66, len(canvas.wrap(text, 62)) + more_rows)

    def close(self) -> None:
        self.shell.close(self)

    def hints(self, *names: str) -> list[KeyHint]:
        """Each message is `label|meaning|key`."""
        split = (self.t(f"key.{name}").split("|") for name in names)
        return [(label, meaning, key) for label, meaning, key in split]


class EnterGuard:
    """Tells a meant Enter from a key held down, or pressed twice, on the step before."""

    _FIRST_REPEAT, _REPEAT = 0.7, 0.15

    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._blocked_until = 0.0

    def arm(self) -> None:
        self._blocked_until = self._now() + self._FIRST_REPEAT

    def blocks(self, key: str) -> bool:
        now = self._now()
        blocked = key in ("enter", " ") and now < self._blocked_until
        self._blocked_until = now + self._REPEAT if blocked else 0
        return blocked


class Dialog(Screen):
    """A text and some buttons. The first is the safe one; each closes the dialog."""

    overlay = True

    def __init__(
        self, shell: Shell, title: str, text: str, *buttons: tuple[str, Action | None]
    ) -> None:
        super().__init__(shell)
        self._title, self._text = title, text
        self._buttons = buttons or ((self.t("button.ok"), None),)
        self._cursor = 0

    def draw(self, canvas: Canvas) -> None:
        box = self.shell.backdrop.dialog_box(canvas, self._text, 5)
        inside = panel(canvas, box, self._title, Color.GOLD)
        canvas.paragraph(inside.shrink((1, 0, 2, 0)), self._text)
        total = sum(canvas.measure(label) + 6 for label, _ in self._buttons) - 2
        x = inside.x + (inside.width - total) // 2
        for at, (label, _) in enumerate(self._buttons):
            choose = partial(self._choose, at)
            x = button(canvas, x, inside.bottom - 1, label, at == self._cursor, choose) + 2
        key_bar(canvas, self.hints("across", "enter", "close")[len(self._buttons) == 1 :])

    def key(self, key: str) -> Action | None:
        if key in ("left", "right", "up", "down", "tab"):
            self._cursor = (self._cursor + (-1 if key in ("left", "up") else 1)) % len(
                self._buttons
            )
        return partial(self._choose, self._cursor) if key in ("enter", " ") else super().key(key)

    def _choose(self, at: int) -> Action | None:
        self.close()
        return self._buttons[at][1]


def confirm(shell: Shell, title: str, text: str, yes: str, action: Action) -> None:
    shell.open(Dialog(shell, title, text, (shell.t("button.cancel"), None), (yes, action)))


class Prompt(Screen):
    """Asks for one line. It stays open, with what was typed, if the answer is refused."""

    overlay = True

    def __init__(
        self,
        shell: Shell,
        title: str,
        text: str,
        submit: Callable[[str], object],
        offered: str = "",
        limit: int = 40,
    ) -> None:
        super().__init__(shell)
        self._title, self._text, self._submit = title, text, submit
        self.field: TextField = TextField(offered, limit)

    def draw(self, canvas: Canvas) -> None:
        box = self.shell.backdrop.dialog_box(canvas, self._text, 7)
        inside = panel(canvas, box, self._title, Color.GOLD)
        y = canvas.paragraph(inside.shrink((1, 0, 0, 0)), self._text)
        self.field.draw(canvas, Region(inside.x, y + 1, inside.width, 1))
        button(canvas, inside.x + 27, y + 3, self.t("button.ok"), True, "enter")
        key_bar(canvas, self.hints("enter", "close"))

    def key(self, key: str) -> Action | None:
        if self.field.key(key):
            return None
        return self._send if key == "enter" else super().key(key)

    async def _send(self) -> None:
        await self.shell.perform(partial(self._submit, self.field.text))
        self.close()


class MenuScreen(Screen):
    """A titled list, with the chosen item's detail beneath it."""

    width = 72

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.menu = Menu(self.items)

    def title(self) -> str:
        raise NotImplementedError

    def items(self) -> Sequence[Item]:
        raise NotImplementedError

    def intro(self) -> str:
        return ""

    def draw(self, canvas: Canvas) -> None:
        items, width = self.menu.refresh(), min(self.width, canvas.width)
        if not self.overlay:
            header(canvas, "Insiemi", right=self.shell.visitor.name)
        intro = len(canvas.wrap(self.intro(), width - 4)) + 1 if self.intro() else 0
        details = 3 if any(item.detail for item in items) else 0
        room = canvas.height - 8 - intro - details
        spacing = 2 if 2 * len(items) - 1 <= room and not self.overlay else 1
        rows = max(1, min(room, spacing * (len(items) - 1) + 1))
        box = centered(canvas, width, rows + intro + details + 4)
        inside = panel(canvas, box, self.title(), Color.GOLD if self.overlay else Color.LINE)
        x, y, width, _ = inside
        canvas.paragraph(Region(x, y + 1, width, intro), self.intro())
        self.menu.draw(canvas, Region(x, y + 1 + intro, width, rows), spacing)
        if details and self.menu.current:
            canvas.paragraph(
                Region(x, inside.bottom - 3, width, 3), "\n" + self.menu.current.detail, Color.DIM
            )
        changes = ["change"] * any(item.change for item in items)
        key_bar(canvas, self.hints("down", *changes, "enter", "back", "help"))

    def key(self, key: str) -> Action | None:
        return self.menu.key(key) or super().key(key)


class Choice(MenuScreen):
    """A menu over another screen, which closes when something is chosen."""

    overlay = True
    width = 56

    def __init__(self, shell: Shell, title: str, items: Sequence[Item], intro: str = "") -> None:
        super().__init__(shell)
        self._title, self._intro = title, intro
        self._items = [
            Item(item.label, partial(self._choose, item.action), item.value) for item in items
        ]

    def title(self) -> str:
        return self._title

    def intro(self) -> str:
        return self._intro

    def items(self) -> Sequence[Item]:
        return self._items

    def _choose(self, action: Action | None) -> Action | None:
        self.close()
        return action
