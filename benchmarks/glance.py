"""Just enough of a terminal to tell what a frame changed. A whole one would cost more than the
server does.
"""

import codecs
import re

_MOVE = re.compile(r"\x1b\[(\d+);(\d+)H")
_OTHER_CODES = re.compile(r"\x1b\[[?\d;]*[mhlJ]|\a")
_HALF_A_CODE = re.compile(r"\x1b(\[[?\d;]*)?")
_SHOW_CURSOR, _HIDE_CURSOR = "\x1b[?25h", "\x1b[?25l"


class Glance:
    """The text of each row, and where the cursor was left.

    A frame may arrive cut at any byte: a pseudo-terminal passes on 4 KiB at a time.
    """

    def __init__(self, width, height):
        self.rows = [" " * width] * height
        self.cursor, self.cursor_shown = (0, 0), False
        self._decoder = codecs.getincrementaldecoder("utf-8")("replace")
        self._held_back = ""

    def feed(self, data):
        output = self._whole_codes(self._decoder.decode(data))
        if "\x1b[?25" in output:
            self.cursor_shown = output.rfind(_SHOW_CURSOR) > output.rfind(_HIDE_CURSOR)
        continued, *moves = _MOVE.split(_OTHER_CODES.sub("", output))
        self._write(*self.cursor, continued)
        for row, column, text in zip(moves[::3], moves[1::3], moves[2::3], strict=True):
            self._write(int(column) - 1, int(row) - 1, text)

    def _whole_codes(self, output):
        output, self._held_back = self._held_back + output, ""
        if half := _HALF_A_CODE.fullmatch(output, max(0, output.rfind("\x1b"))):
            output, self._held_back = output[: half.start()], half[0]
        return output

    def _write(self, x, y, text):
        text = text.partition("\x1b")[0]  # What follows a code that is not known here is not text.
        self.rows[y] = self.rows[y][:x] + text + self.rows[y][x + len(text) :]
        self.cursor = x + len(text), y

    def shows(self, text):
        return any(text in row for row in self.rows)
