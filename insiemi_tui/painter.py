"""Turns each frame into the bytes that change the one before it, in one client's colours."""

import re
from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Offset, Region

from insiemi_tui.cells import Cells
from insiemi_tui.frame import Frame, Laid
from insiemi_tui.styles.look import Look
from insiemi_tui.styles.palette import escape_code, on_paper, paper_of

# The alternate screen, no cursor, no wrapping, clicks (never motion) and bracketed paste.
ENTER = "\x1b[?1049h\x1b[?25l\x1b[?7l\x1b[?1000h\x1b[?1006h\x1b[?2004h"
LEAVE = "\x1b[0m\x1b[?2004l\x1b[?1006l\x1b[?1000l\x1b[?7h\x1b[2J\x1b[H\x1b[?1049l\x1b[?25h"
_HIDE_CURSOR, _SHOW_CURSOR = "\x1b[?25l", "\x1b[?25h"
_SAME_STYLE = re.compile(r"(.)\1*", re.DOTALL)


class _Stroke(NamedTuple):
    """Cells as a terminal takes them, and the pen's style before and after."""

    first_style: int
    text: str
    last_style: int


class Painter:
    """`frame` and `cursor` are what the terminal shows."""

    def __init__(self) -> None:
        self.frame: Frame = {}
        self.cursor: Offset | None = None
        self._look: Look | None = None
        self._pen: int | None = None

    def forget(self) -> None:
        """The terminal may show anything, so the next frame is sent whole."""
        self._look = None

    def update(self, frame: Frame, cursor: Offset | None, look: Look) -> str:
        """The cursor is shown on the selection, for magnifiers and braille displays to follow."""
        out, afresh = [], look != self._look
        if afresh:
            self._pen, self._look = None, look
            out.append("\x1b[0m\x1b[2J")
        for part, laid in frame.items():
            before = None if afresh else self._shown_in(part)
            if before != laid and (change := _change(part, before, laid, look)):
                out += (
                    escape_code(look.depth, look.theme, change.first_style, self._pen),
                    change.text,
                )
                self._pen = change.last_style
        text = "".join(out)
        if text or cursor != self.cursor:
            text = _HIDE_CURSOR * (self.cursor is not None) + text
            if cursor is not None:
                text += _go_to(*cursor) + _SHOW_CURSOR
        self.frame, self.cursor = frame, cursor
        return text

    def _shown_in(self, part: Region) -> Laid | None:
        """None if the last frame had several sheets there."""
        if laid := self.frame.get(part):
            return laid
        return next((laid for old, laid in self.frame.items() if old.contains_region(part)), None)


@lru_cache(maxsize=2048)
def _change(part: Region, old: Laid | None, new: Laid, look: Look) -> _Stroke | None:
    """Everyone at a table is sent much the same changes."""
    before = old.rows_in(part) if old else None
    out: list[str] = []
    first_style = pen = 0
    for at, row in enumerate(new.rows_in(part)):
        x, y = part.x, part.y + at
        if before and row == before[at]:
            continue
        if before and (stretch := _short_change(before[at], row)):
            x, row = x + stretch.start, row.between(stretch.start, stretch.stop)
        if isinstance(row.glyphs, tuple):
            # Terminals disagree on which characters are wide, so the cursor is placed after one.
            glyphs = (glyph or _go_to(n + 1, y) for n, glyph in enumerate(row.glyphs, x))
            row = Cells(tuple(glyphs), row.styles)
        stroke = _stroke(row, look)
        if not out:
            first_style = pen = stroke.first_style
        out += (
            _go_to(x, y),
            escape_code(look.depth, look.theme, stroke.first_style, pen),
            stroke.text,
        )
        pen = stroke.last_style
    return _Stroke(first_style, "".join(out), pen) if out else None


def _go_to(x: int, y: int) -> str:
    return f"\x1b[{y + 1};{x + 1}H"


def _short_change(old: Cells, new: Cells) -> range | None:
    """From the first cell that differs to the last. None if that is most of the row, which is
    then sent whole: other players have been sent the same row, so its stroke is ready.
    """
    if not (isinstance(old.glyphs, str) and isinstance(new.glyphs, str)):
        return None
    differing = _differing_bits(old.glyphs, new.glyphs) | _differing_bits(old.styles, new.styles)
    highest, lowest = differing.bit_length() - 1, (differing & -differing).bit_length() - 1
    stretch = range(new.width - 1 - highest // 32, new.width - lowest // 32)
    return stretch if 2 * len(stretch) <= new.width else None


def _differing_bits(old: str, new: str) -> int:
    """32 bits for each character, the first highest. It is many times quicker than a loop."""
    if old == new:
        return 0
    return int.from_bytes(old.encode("utf-32")) ^ int.from_bytes(new.encode("utf-32"))


@lru_cache(maxsize=4096)
def _stroke(cells: Cells, look: Look) -> _Stroke:
    glyphs, depth, theme = cells.glyphs, look.depth, look.theme
    out = []
    pen = first_style = ord(cells.styles[0])
    for run in _SAME_STYLE.finditer(cells.styles):
        start, end = run.span()
        text, style = glyphs[start:end], ord(run[1])
        if not isinstance(text, str):
            text = "".join(text)
        # Blanks show only their paper, so the pen keeps its ink for them.
        wanted = on_paper(pen, paper_of(style)) if text.isspace() else style
        if wanted != pen:
            out.append(escape_code(depth, theme, wanted, pen))
            pen = wanted
        out.append(text)
    return _Stroke(first_style, "".join(out), pen)
