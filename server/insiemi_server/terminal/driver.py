"""A Textual driver over any byte stream."""

from collections.abc import Callable
from typing import Any

from textual.app import App
from textual.driver import Driver

from insiemi_tui.painter import ENTER, LEAVE


class StreamDriver(Driver):
    """Output only: the visit decodes input and posts it to the app."""

    def __init__(self, send: Callable[[str], None], app: App[Any], **settings: Any) -> None:
        super().__init__(app, **settings)
        self._send = send
        self._unsent = ""

    def write(self, data: str) -> None:
        self._unsent += data

    def flush(self) -> None:
        data, self._unsent = self._unsent, ""
        self._send(data)

    def start_application_mode(self) -> None:
        self.write(ENTER)

    def disable_input(self) -> None:
        pass

    def stop_application_mode(self) -> None:
        self.write(LEAVE)
        self.flush()
