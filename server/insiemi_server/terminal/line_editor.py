"""Line mode on a terminal in raw mode, where the echo and Backspace are ours to do."""

import re
from collections.abc import Callable

from textual import events

from insiemi_engine.names import character_columns, is_printable
from insiemi_tui.plain.lines import MAX_LINE


class LineEditor:
    """`submit` gets each line. Ctrl+C and Ctrl+D call `quit`."""

    def __init__(
        self,
        send: Callable[[str], None],
        submit: Callable[[str], None],
        quit: Callable[[], None],
    ) -> None:
        self._send, self._submit, self._quit = send, submit, quit
        self._line = ""

    def interject(self, text: str) -> None:
        """News that comes in the middle of a line goes below it, and the line follows again."""
        self._send("\r\n" * bool(self._line) + f"{text}\n".replace("\n", "\r\n") + self._line)

    def handle(self, event: events.Event) -> None:
        if isinstance(event, events.Paste):
            *whole, rest = re.split(r"\r\n|\r|\n", event.text)
            self._send("".join(self._type(line) + self._end_line() for line in whole))
            self._send(self._type(rest))
        elif isinstance(event, events.Key):
            if event.key == "enter":
                self._send(self._end_line())
            elif event.key in ("ctrl+c", "ctrl+d"):
                self._quit()
            elif event.key == "backspace" and self._line:
                self._send("\b \b" * character_columns(self._line[-1]))
                self._line = self._line[:-1]
            elif len(event.key) == 1:
                self._send(self._type(event.key))

    def _type(self, text: str) -> str:
        room = MAX_LINE + 1 - len(self._line)
        typed = "".join(filter(is_printable, text.replace("\t", " ")[:room]))
        self._line += typed
        return typed

    def _end_line(self) -> str:
        line, self._line = self._line, ""
        self._submit(line)
        return "\r\n"
