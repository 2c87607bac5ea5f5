"""The Textual app that runs a Shell. Every use of Textual's internals is in this file.

Textual gives the message loop, the events and the local terminal's drivers. Frames do not go
through its compositor, which resends whole lines in a process-wide colour system: they are
drawn on a Canvas and sent as changed cells. tests/tui/test_textual_host.py fails if an upgrade
moves anything that is overridden here.
"""

import asyncio
import re
import sys
from collections.abc import Callable
from functools import partial
from typing import Any

from textual import events
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size
from textual.screen import Screen

from insiemi_engine.clock import Timer
from insiemi_tui.canvas_ui.painter import Painter
from insiemi_tui.canvas_ui.shell import Shell
from insiemi_tui.ending import Ending

MAX_WIDTH, MAX_HEIGHT = 250, 80
RESIZE_SETTLES = 0.05
# Whoever pressed the key is answered before those who are shown its effect.
_OTHERS_WAIT = 0.001
# Textual's local drivers ask for every mouse motion, and send queries that some terminals print.
_UNWANTED = re.compile(r"\x1b\[(\?(1003|1015|1004)h|\?\d+\$p|[<>]\d*u)")


class _Stage(Screen[None]):
    """The one Textual screen: it has no widgets, and nothing to lay out or compose."""

    def _refresh_layout(self, size: Size | None = None, scroll: bool = False) -> None:
        pass

    def _compositor_refresh(self) -> None:
        pass


class InsiemiApp(App[None], inherit_bindings=False, inherit_css=False):
    """With no `driver`, it runs in this process's own terminal."""

    ENABLE_COMMAND_PALETTE = False

    def __init__(self, shell: Shell, driver: Callable[..., Driver] | None = None) -> None:
        super().__init__(driver)  # type: ignore[arg-type]
        self._disable_tooltips = self._disable_notifications = True
        if driver:
            # Each app would redirect the whole process's output, and restore it out of order.
            self._capture_stdout, self._capture_stderr = sys.stdout, sys.stderr  # type: ignore[assignment]
        self.shell = shell
        self.failure: Exception | None = None
        self.congested = False
        self.keys_waiting = 0
        self._painter = Painter()
        self._area = Size(0, 0)
        self._paint_due: asyncio.Handle | None = None
        self._redraw: Timer | None = None
        self._settling: asyncio.TimerHandle | None = None
        self._handling = self._keys_dropped = False
        shell.visitor.changed = self.paint_soon

    def get_default_screen(self) -> Screen[None]:
        return _Stage(id="_default")

    def get_driver_class(self) -> type[Driver]:
        native = super().get_driver_class()

        def write(driver: Driver, data: str) -> None:
            native.write(driver, _UNWANTED.sub("", data))

        return type("QuietDriver", (native,), {"write": write})

    def feed(self, event: events.Event) -> None:
        self.keys_waiting += 1
        self.post_message(event)

    def note_dropped_keys(self) -> None:
        self._keys_dropped = True
        self.paint_soon()

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Resize):
            self.resize(event.size)
        elif not isinstance(event, events.InputEvent | events.Paste):
            await super().on_event(event)
        elif not self.shell.ending:
            # Whatever changes while the key is handled is painted once, after it.
            self._handling = True
            self.keys_waiting = max(0, self.keys_waiting - 1)
            try:
                await self._pass_on(event)
            finally:
                self._handling = False
            self.paint()
            if self.keys_waiting:  # Textual would work through them all before anyone else's.
                await asyncio.sleep(0)

    def paint_soon(self) -> None:
        if not self._paint_due and not self._handling:
            self._paint_due = asyncio.get_running_loop().call_later(_OTHERS_WAIT, self.paint)

    def paint(self) -> None:
        """A congested reader gets nothing now, and the newest frame when it catches up."""
        self._cancel_paints()
        shell, driver = self.shell, self._driver
        if shell.ending:
            self.exit()
        elif driver and self._area and self._running and not self.congested:
            if self._keys_dropped and not self.keys_waiting:
                self._keys_dropped = False
                shell.tell(shell.t("input.too_fast"))
            try:
                output = self._painter.update(shell.frame(*self._area)) + "\a" * shell.bell
                wait = shell.redraw_in()
            except Exception as error:
                return self._handle_exception(error)
            shell.bell = False
            if output:
                driver.write(output)
                driver.flush()
            if wait is not None:
                self._redraw = shell.visitor.lobby.clock.call_later(wait, self.paint_soon)
        return None

    def resize(self, size: Size) -> None:
        def settled() -> None:
            self._area = clamped(*size)
            self._painter.forget()
            self.paint()

        if self._settling:
            self._settling.cancel()
        if not self._area:
            settled()
        elif self._settling or clamped(*size) != self._area:
            self._settling = asyncio.get_running_loop().call_later(RESIZE_SETTLES, settled)

    def end(self, ending: Ending) -> None:
        self.shell.ending = self.shell.ending or ending
        self.exit()

    def end_after_keys(self) -> None:
        self.post_message(events.Callback(partial(self.end, Ending.QUIT)))

    def on_load(self) -> None:
        # From Python 3.12, an app makes every task of the process start eagerly.
        asyncio.get_running_loop().set_task_factory(None)

    def on_unmount(self) -> None:
        self._cancel_paints()
        if self._settling:
            self._settling.cancel()

    async def _pass_on(self, event: events.Event) -> None:
        shell = self.shell
        if isinstance(event, events.Key):
            if event.key == "ctrl+l":
                self._painter.forget()
            await shell.press(
                event.character if event.is_printable and event.character else event.key
            )
        elif isinstance(event, events.Paste):
            await shell.paste(event.text)
        elif isinstance(event, events.MouseDown) and event.button == 1:
            await shell.click(event.screen_x, event.screen_y)
        elif isinstance(event, events.MouseScrollUp | events.MouseScrollDown):
            await shell.press(
                "scroll_up" if isinstance(event, events.MouseScrollUp) else "scroll_down"
            )

    def _cancel_paints(self) -> None:
        for pending in (self._paint_due, self._redraw):
            if pending:
                pending.cancel()
        self._paint_due = self._redraw = None

    def _handle_exception(self, error: Exception) -> None:
        """Textual would print every local variable, secrets included, on the server's console."""
        self.failure = self.failure or error
        self.shell.ending = Ending.CRASH
        self._close_messages_no_wait()

    def _set_pointer_shape(self, shape: str) -> None:
        """The Linux console would print Textual's request as text, and ring its bell."""

    def _get_default_css(self) -> list[Any]:
        return []


def clamped(width: int, height: int) -> Size:
    """A terminal that does not know its size is taken as 80×24."""
    if width <= 0 or height <= 0:
        return Size(80, 24)
    return Size(min(width, MAX_WIDTH), min(height, MAX_HEIGHT))
