"""The cells of one widget, for a picture to draw on. Text is only ever text: there is no markup."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from textual.geometry import Offset, Region, Size

from insiemi_engine.names import columns
from insiemi_text import SUIT_SYMBOLS, Translator
from insiemi_tui.cells import Cells, glyphs_of
from insiemi_tui.styles.look import Look
from insiemi_tui.styles.palette import (
    SUIT_COLORS,
    SUIT_INKS,
    Color,
    paper_of,
    style,
    takes_dark_ink,
)

Align = Literal["left", "center", "right"]


class Spot(NamedTuple):
    """A click in `region` picks `value`."""

    region: Region
    value: object


class _Pasted(NamedTuple):
    """A sheet with spots of its own, which are looked at only when there is a click."""

    x: int
    y: int
    sheet: "Sheet"


class Sheet:
    """`clipped` lists the texts that had to be cut short, so that tests can find them."""

    def __init__(self, width: int, height: int, look: Look, paper: int = Color.BASE) -> None:
        self.width, self.height, self.look = width, height, look
        self.t = Translator(look.language)
        self.spots: list[Spot | _Pasted] = []
        self.cursor: Offset | None = None
        self.clipped: list[str] = []
        self.rows = [_blank(width, paper)] * height

    @property
    def region(self) -> Region:
        return Region(0, 0, self.width, self.height)

    def spot_at(self, x: int, y: int) -> Spot | None:
        """Of spots that overlap, the later one wins."""
        for spot in reversed(self.spots):
            if isinstance(spot, _Pasted):
                if found := spot.sheet.spot_at(x - spot.x, y - spot.y):
                    return found
            elif spot.region.contains(x, y):
                return spot
        return None

    def measure(self, text: str) -> int:
        return _measure(text, self.look)

    def fill(self, region: Region, paper: int) -> None:
        x, top, width, height = region
        blank = _blank(width, paper)
        for y in range(top, top + height):
            self._put(x, y, blank)

    def outline(self, region: Region, ink: int) -> None:
        """A round border along the region's edge. What is inside it stays."""
        x, y, width, height = region
        self.text(x, y, f"╭{'─' * (width - 2)}╮", ink)
        self.text(x, y + height - 1, f"╰{'─' * (width - 2)}╯", ink)
        for row in range(y + 1, y + height - 1):
            self.text(x, row, "│", ink)
            self.text(x + width - 1, row, "│", ink)

    def paste(self, x: int, y: int, other: "Sheet") -> None:
        for row, cells in enumerate(other.rows, y):
            self._put(x, row, cells)
        self._take_over(x, y, other)

    def paste_side_by_side(self, x: int, y: int, others: Sequence["Sheet"]) -> None:
        """Like pasting each, for sheets of one height, but with each row written only once."""
        for row, pieces in enumerate(zip(*(one.rows for one in others), strict=True), y):
            self._put(x, row, Cells.join(pieces))
        for other in others:
            self._take_over(x, y, other)
            x += other.width

    def _take_over(self, x: int, y: int, other: "Sheet") -> None:
        self.clipped += other.clipped
        if other.spots:
            self.spots.append(_Pasted(x, y, other))
        if other.cursor is not None:
            self.cursor = other.cursor + Offset(x, y)

    def paper_at(self, x: int, y: int) -> int:
        inside = 0 <= x < self.width and 0 <= y < self.height
        return paper_of(ord(self.rows[y].styles[x])) if inside else Color.BASE

    def text(
        self,
        x: int,
        y: int,
        text: str,
        ink: int = Color.TEXT,
        paper: int | None = None,
        *,
        bold: bool = False,
        width: int | None = None,
        align: Align = "left",
    ) -> int:
        """Write one line, on the paper that is there unless given. Returns the column after it."""
        room = self.width - x if width is None else width
        size = _measure(text, self.look)
        if size > room:
            self.clipped.append(text)
            text = _cut(self.look.fold(text), room - 1) + ("." if self.look.ascii else "…")
            size = columns(text)
        if align != "left":
            x += (room - size) // (2 if align == "center" else 1)
        if size:
            paper = self.paper_at(x, y) if paper is None else paper
            self._put(x, y, _styled(text, ink, paper, bold, self.look))
        return x + size

    def wrap(self, text: str, width: int) -> tuple[str, ...]:
        return wrap(self.look.fold(text), width)

    def paragraph(
        self,
        region: Region,
        text: str,
        ink: int = Color.TEXT,
        *,
        bold: bool = False,
        align: Align = "left",
    ) -> int:
        """Write wrapped text. Returns the row after it."""
        x, y, width, height = region
        lines = self.wrap(text, width)
        if len(lines) > max(0, height):
            self.clipped.append(text)
            lines = (*lines[: height - 1], " ".join(lines[height - 1 :])) if height > 0 else ()
        for row, line in enumerate(lines, y):
            self.text(x, row, line, ink, bold=bold, width=width, align=align)
        return y + len(lines)

    def _put(self, x: int, y: int, cells: Cells) -> None:
        if 0 <= y < self.height and 0 <= x < self.width and cells.styles:
            whole = not x and len(cells.styles) == self.width
            self.rows[y] = cells if whole else self.rows[y].overlaid(x, cells)


@lru_cache(maxsize=64)
def blank_sheet(size: Size, paper: Color, look: Look) -> Sheet:
    return Sheet(size.width, size.height, look, paper)


@lru_cache(maxsize=256)
def _blank(width: int, paper: int) -> Cells:
    return Cells.blank(width, style(Color.TEXT, paper))


@lru_cache(maxsize=4096)
def _measure(text: str, look: Look) -> int:
    return columns(look.fold(text))


@lru_cache(maxsize=2048)
def _styled(text: str, ink: int, paper: int, bold: bool, look: Look) -> Cells:
    """Suit symbols take their suit's colour wherever they stand."""
    glyphs = glyphs_of(look.fold(text))
    plain = chr(style(ink, paper, bold))
    if not any(symbol in text for symbol in SUIT_SYMBOLS):
        return Cells(glyphs, plain * len(glyphs))
    suit_inks = SUIT_INKS if takes_dark_ink(paper) else SUIT_COLORS
    coloured = {
        symbol: chr(style(suit_ink, paper, bold))
        for symbol, suit_ink in zip(SUIT_SYMBOLS, suit_inks, strict=True)
    }
    return Cells(glyphs, "".join([coloured.get(glyph, plain) for glyph in glyphs]))


def _cut(text: str, width: int) -> str:
    text = text[: max(0, 2 * width)]
    while columns(text) > width > 0:
        text = text[:-1]
    return text


_GLUED = frozenset("∪∩⊆∈∉=−×")
# Any space but the one within a pair, such as (1; a).
_SPACE = re.compile(r"(?<!;) | (?![^(){} ]+\))")
_ITEM_LETTER = re.compile(r"[a-z]\)")


@lru_cache(maxsize=1024)
def wrap(text: str, width: int) -> tuple[str, ...]:
    """A formula or a set in braces stays on one line if it can. No word is ever lost."""
    lines, width = [], max(2, width)
    for paragraph in text.split("\n"):
        line = ""
        for phrase in _phrases(paragraph):
            for word in [phrase] if columns(phrase) <= width else _SPACE.split(phrase):
                if line and columns(line) + 1 + columns(word) > width:
                    lines.append(line)
                    line = ""
                line = f"{line} {word}" if line else word
                while columns(line) > width:
                    lines.append(_cut(line, width))
                    line = line[len(lines[-1]) :]
        lines.append(line)
    return tuple(lines)


def _phrases(paragraph: str) -> list[str]:
    phrases: list[str] = []
    for word in _SPACE.split(paragraph):
        last = phrases[-1] if phrases else ""
        unfinished = last.count("{") > last.count("}") or _ITEM_LETTER.fullmatch(last)
        if last and (word in _GLUED or last[-1] in _GLUED or unfinished):
            phrases[-1] += f" {word}"
        else:
            phrases.append(word)
    return phrases
