"""Turns each frame into the bytes that change the one before it, in one client's colours."""

import re
from collections.abc import Sequence
from functools import lru_cache
from operator import ne, or_

from textual.geometry import Offset

from insiemi_tui.cells import Cells
from insiemi_tui.styles.look import Look
from insiemi_tui.styles.palette import escape_code, on_paper, paper_of

# The alternate screen, no cursor, no wrapping, clicks (never motion) and bracketed paste.
ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1006h\x1b[?2004h"
LEAVE = "\x1b[0m\x1b[?2004l\x1b[?1006l\x1b[?1000l\x1b[?7h\x1b[2J\x1b[H\x1b[?1049l\x1b[?25h"
_HIDE_CURSOR, _SHOW_CURSOR = "\x1b[?25l", "\x1b[?25h"
# Changed cells are 1s. Rewriting a gap of up to four is shorter than the code that jumps it.
_STRETCH = re.compile(rb"\x01+(?:\x00{1,4}\x01+)*")
_SAME_STYLE = re.compile(rb"(..)\1*", re.DOTALL)

# A row as the compositor gives it: a piece for each widget that it crosses.
Row = tuple[Cells, ...]


class Painter:
    """`rows` and `cursor` are what the terminal shows."""

    def __init__(self) -> None:
        self.rows: Sequence[Row] = ()
        self.cursor: Offset | None = None
        self._look: Look | None = None
        self._pen: int | None = None

    def forget(self) -> None:
        """The terminal may show anything, so the next frame is sent whole."""
        self._look = None

    def update(self, rows: Sequence[Row], cursor: Offset | None, look: Look) -> str:
        """The cursor is shown on the selection, for magnifiers and braille displays to follow."""
        out, before = [], self.rows
        if look != self._look or len(rows) != len(before):
            before, self._pen, self._look = [()] * len(rows), None, look
            out.append("\x1b[0m\x1b[2J")
        for y, (old, new) in enumerate(zip(before, rows, strict=True)):
            if old != new:
                out += self._row_update(y, old, new, look)
        text = "".join(out)
        if text or cursor != self.cursor:
            text = _HIDE_CURSOR * (self.cursor is not None) + text
            if cursor is not None:
                text += f"\x1b[{cursor.y + 1};{cursor.x + 1}H{_SHOW_CURSOR}"
        self.rows, self.cursor = tuple(rows), cursor
        return text

    def _row_update(self, y: int, old: Row, new: Row, look: Look) -> list[str]:
        pairs: list[tuple[Cells | None, Cells]]
        if [len(styles) for _, styles in old] == [len(styles) for _, styles in new]:
            pairs = list(zip(old, new, strict=True))
        else:
            was, now = Cells.join(old) if old else None, Cells.join(new)
            pairs = [(was if was and was.width == now.width else None, now)]
        out, x = [], 0
        for was, now in pairs:
            if was != now:
                text, self._pen = _piece_update(x, y, was, now, look, self._pen)
                out.append(text)
            x += now.width
        return out


@lru_cache(maxsize=4096)
def _piece_update(
    left: int, y: int, old: Cells | None, new: Cells, look: Look, pen: int | None
) -> tuple[str, int | None]:
    """The text, and the pen after it. Everyone at a table is sent much the same changes."""
    glyphs, styles = new.glyphs, new.styles
    stretches = [(0, len(glyphs))]
    if old:
        differences = map(ne, styles, old.styles)
        if new.packed_glyphs != old.packed_glyphs:
            differences = map(or_, differences, map(ne, glyphs, old.glyphs))
        changed = bytes(differences)
        stretches = [found.span() for found in _STRETCH.finditer(changed)]
    if "" in glyphs:
        stretches = [(x - (not glyphs[x]), end) for x, end in stretches]
        # Terminals disagree on which characters are wide, so the cursor is placed after one.
        glyphs = [glyph or f"\x1b[{y + 1};{left + at + 2}H" for at, glyph in enumerate(glyphs)]
    out, depth, theme = [], look.depth, look.theme
    for first, end in stretches:
        out.append(f"\x1b[{y + 1};{left + first + 1}H")
        for run in _SAME_STYLE.finditer(new.packed_styles, 2 * first, 2 * end):
            start, stop = run.span()
            text, style = "".join(glyphs[start // 2 : stop // 2]), styles[start // 2]
            # Blanks show only their paper, so the pen keeps its ink for them.
            wanted = style if pen is None or text.strip() else on_paper(pen, paper_of(style))
            if wanted != pen:
                out.append(escape_code(depth, theme, wanted, pen))
                pen = wanted
            out.append(text)
    return "".join(out), pen
