"""Bytes to lines, in bounded memory."""

import re

MAX_LINE = 1000
# Enough for one character too many, whatever their size, so that the reader can refuse the line.
_KEPT_BYTES = 4 * (MAX_LINE + 1)
_LINE_END = re.compile(rb"\r\n|\r|\n")


class LineSplitter:
    def __init__(self) -> None:
        self._partial = b""
        self._after_return = False

    def feed(self, data: bytes) -> list[str]:
        if self._after_return:
            data = data.removeprefix(b"\n")
        self._after_return = data.endswith(b"\r")
        *whole, rest = _LINE_END.split(self._partial + data)
        self._partial = rest[:_KEPT_BYTES]
        return [_decode(line) for line in whole]

    def finish(self) -> list[str]:
        """The last line, if it had no line end."""
        return self.feed(b"\n") if self._partial else []


def _decode(line: bytes) -> str:
    """A Windows console that is not set to UTF-8 types accents as single bytes."""
    try:
        return line[:_KEPT_BYTES].decode("utf-8-sig")
    except UnicodeDecodeError:
        return line[:_KEPT_BYTES].decode("cp1252", "ignore")
