"""Turns each canvas into the bytes that change the one before it."""

import re
from array import array
from functools import lru_cache
from itertools import groupby
from operator import ne, or_

from insiemi_tui.canvas_ui.canvas import Canvas
from insiemi_tui.canvas_ui.palette import escape_code, on_paper, paper_of
from insiemi_tui.styles.look import Depth

# The alternate screen, no cursor, no wrapping, clicks (never motion) and bracketed paste.
ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1006h\x1b[?2004h"
LEAVE = "\x1b[0m\x1b[?2004l\x1b[?1006l\x1b[?1000l\x1b[?7h\x1b[2J\x1b[H\x1b[?1049l\x1b[?25h"
# Changed cells are 1s. Rewriting a gap of up to four is shorter than the code that jumps it.
_STRETCH = re.compile(rb"\x01+(?:\x00{1,4}\x01+)*")
# A row's glyphs and styles, packed: small to keep, and quick to look up.
_Row = tuple[str, bytes]


class Painter:
    def __init__(self) -> None:
        self._shown: Canvas | None = None
        self._rows: dict[int, _Row] = {}
        self._pen: int | None = None

    def forget(self) -> None:
        """The terminal may show anything, so the next frame is sent whole."""
        self._shown = None

    def update(self, canvas: Canvas) -> str:
        old, self._shown = self._shown, canvas
        out = []
        if not old or (old.region, old.look) != (canvas.region, canvas.look):
            old, self._pen, self._rows = None, None, {}
            out.append("\x1b[0m\x1b[2J")
        for y, (glyphs, styles) in enumerate(zip(canvas.glyphs, canvas.styles, strict=True)):
            if old and old.glyphs[y] == glyphs and old.styles[y] == styles:
                continue
            before, row = self._rows.get(y), ("\0".join(glyphs), array("H", styles).tobytes())
            self._rows[y] = row
            text, self._pen = _row_update(y, before, row, canvas.look.depth, self._pen)
            out.append(text)
        return "".join(out)


@lru_cache(maxsize=8192)
def _row_update(
    y: int, old: _Row | None, new: _Row, depth: Depth, pen: int | None
) -> tuple[str, int | None]:
    """The text, and the pen after it. Everyone at a table is sent much the same changes."""
    glyphs, styles = _unpacked(new)
    stretches = [(0, len(glyphs))]
    if old:
        old_glyphs, old_styles = _unpacked(old)
        changed = bytes(map(or_, map(ne, glyphs, old_glyphs), map(ne, styles, old_styles)))
        stretches = [found.span() for found in _STRETCH.finditer(changed)]
    if "" in glyphs:
        stretches = [(x - (not glyphs[x]), end) for x, end in stretches]
        # Terminals disagree on which characters are wide, so the cursor is placed after one.
        glyphs = [glyph or f"\x1b[{y + 1};{at + 2}H" for at, glyph in enumerate(glyphs)]
    out = []
    for first, end in stretches:
        x = first
        out.append(f"\x1b[{y + 1};{x + 1}H")
        for style, cells in groupby(styles[first:end]):
            start, x = x, x + len(list(cells))
            text = "".join(glyphs[start:x])
            # Blanks show only their paper, so the pen keeps its ink for them.
            wanted = style if pen is None or text.strip() else on_paper(pen, paper_of(style))
            if wanted != pen:
                out.append(escape_code(depth, wanted, pen))
                pen = wanted
            out.append(text)
    return "".join(out), pen


def _unpacked(row: _Row) -> tuple[list[str], list[int]]:
    return row[0].split("\0"), array("H", row[1]).tolist()
