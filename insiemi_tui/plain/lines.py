"""Bytes to lines, in bounded memory."""

import re

MAX_LINE = 1000
# Enough for one character too many, whatever their size, so that the reader can refuse the line.
_KEPT_BYTES = 4 * (MAX_LINE + 1)
_LINE_END = re.compile(rb"\r\n|\r|\n")
_FINAL_ACCENT = re.compile(r"[àèéìòù]\b", re.IGNORECASE)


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
        return [decode_line(line[:_KEPT_BYTES]) for line in whole]

    def finish(self) -> list[str]:
        """The last line, if it had no line end."""
        return self.feed(b"\n") if self._partial else []


def decode_line(line: bytes) -> str:
    """UTF-8, or else one of the two code pages that an Italian Windows sends down a pipe.

    Programs write Windows-1252 and the console 850. Italian's accents, which end a word, are
    different bytes in the two.
    """
    try:
        return line.decode("utf-8-sig")
    except UnicodeDecodeError:
        readings = (line.decode(page, "ignore") for page in ("cp1252", "cp850"))
        return max(readings, key=lambda text: len(_FINAL_ACCENT.findall(text)))
