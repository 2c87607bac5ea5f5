"""Just enough of a terminal to tell what a frame changed. A whole one would cost more than the
server does.
"""

import codecs
import re

_PIECE = re.compile(r"\x1b\[(\d+);(\d+)H([^\x1b]*)")
_OTHER_CODES = re.compile(r"\x1b\[[?\d;]*[mhlJ]|\a")


class Glance:
    """The text of each row, and where the cursor was left."""

    def __init__(self, width, height):
        self.rows = [" " * width] * height
        self.cursor, self.cursor_shown = None, False
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")

    def feed(self, data):
        if b"\x1b[?25" in data:
            self.cursor_shown = data.rfind(b"\x1b[?25h") > data.rfind(b"\x1b[?25l")
        for row, column, text in _PIECE.findall(_OTHER_CODES.sub("", self._decoder.decode(data))):
            x, y = self.cursor = int(column) - 1, int(row) - 1
            self.rows[y] = self.rows[y][:x] + text + self.rows[y][x + len(text) :]

    def shows(self, text):
        return any(text in row for row in self.rows)
