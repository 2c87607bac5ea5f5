"""Turns each canvas into the bytes that change the one before it."""

from itertools import compress, count
from operator import ne

from insiemi_tui.canvas import Canvas
from insiemi_tui.styles.palette import escape_code

# The alternate screen, no cursor, no wrapping, clicks (never motion) and bracketed paste.
ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1006h\x1b[?2004h"
LEAVE = "\x1b[0m\x1b[?2004l\x1b[?1006l\x1b[?1000l\x1b[?7h\x1b[2J\x1b[H\x1b[?1049l\x1b[?25h"
# Rewriting a gap this small is shorter than the code that jumps it.
_SMALL_GAP = 4


class Painter:
    def __init__(self) -> None:
        self._shown: Canvas | None = None
        self._pen: int | None = None

    def forget(self) -> None:
        """The terminal may show anything, so the next frame is sent whole."""
        self._shown = None

    def update(self, canvas: Canvas) -> str:
        old, self._shown = self._shown, canvas
        out: list[str] = []
        if not old or (old.region, old.look) != (canvas.region, canvas.look):
            self._pen = None
            out.append("\x1b[0m\x1b[2J")
            for y in range(canvas.height):
                self._write(out, canvas, y, 0, canvas.width)
            return "".join(out)
        rows = zip(canvas.glyphs, old.glyphs, canvas.styles, old.styles, strict=True)
        for y, (glyphs, old_glyphs, styles, old_styles) in enumerate(rows):
            if glyphs is old_glyphs or (glyphs == old_glyphs and styles == old_styles):
                continue
            changed = {*compress(count(), map(ne, glyphs, old_glyphs))}
            changed.update(compress(count(), map(ne, styles, old_styles)))
            start = end = min(changed)
            for x in sorted(changed):
                if x - end > _SMALL_GAP:
                    self._write(out, canvas, y, start, end)
                    start = x
                end = x + 1
            self._write(out, canvas, y, start, end)
        return "".join(out)

    def _write(self, out: list[str], canvas: Canvas, y: int, start: int, end: int) -> None:
        glyphs, styles, pen = canvas.glyphs[y], canvas.styles[y], self._pen
        start -= not glyphs[start]
        out.append(f"\x1b[{y + 1};{start + 1}H")
        for x in range(start, end):
            if styles[x] != pen:
                out.append(escape_code(canvas.look.depth, styles[x], pen))
                pen = styles[x]
            # Terminals disagree on which characters are wide, so the cursor is placed after one.
            out.append(glyphs[x] or f"\x1b[{y + 1};{x + 2}H")
        self._pen = pen
