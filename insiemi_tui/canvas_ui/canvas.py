"""A grid of cells that screens draw on. Text is only ever text here: there is no markup."""

from collections.abc import Awaitable, Callable
from functools import lru_cache
from typing import Literal

from textual.geometry import Region

from insiemi_engine.names import character_columns, columns
from insiemi_text import SUIT_SYMBOLS
from insiemi_tui.canvas_ui.palette import SUIT_COLORS, SUIT_INKS, Color, is_light, paper_of, style
from insiemi_tui.styles.look import Look

# What a click or a menu item does: press a key, or call something.
Action = str | Callable[[], Awaitable[object] | object]
Align = Literal["left", "center", "right"]


class Canvas:
    """A wide character fills its cell, and leaves "" in the next.

    `clipped` lists the texts that had to be cut short, so that tests can find them.
    """

    __slots__ = ("_clicks", "_own", "clipped", "glyphs", "height", "look", "styles", "width")

    def __init__(self, width: int, height: int, look: Look, paper: int = Color.BASE) -> None:
        self.width, self.height, self.look = width, height, look
        # Rows are shared until written to, which makes copies and comparisons cheap.
        self.glyphs = [[" "] * width] * height
        self.styles = [[style(Color.TEXT, paper)] * width] * height
        self._own = [False] * height
        self._clicks: list[tuple[Region, Action]] = []
        self.clipped: list[str] = []

    @property
    def region(self) -> Region:
        return Region(0, 0, self.width, self.height)

    def become(self, other: "Canvas") -> None:
        """Start from a finished canvas of the same size, which is left as it is."""
        self.glyphs, self.styles = other.glyphs[:], other.styles[:]
        self._own = [False] * self.height
        self._clicks, self.clipped = other._clicks[:], other.clipped[:]

    def measure(self, text: str) -> int:
        return _measure(text, self.look)

    def put(self, x: int, y: int, glyphs: list[str], styles: list[int]) -> None:
        end = x + len(glyphs)
        if not (0 <= y < self.height and 0 <= x < self.width and glyphs):
            return
        if end > self.width:
            end, room = self.width, self.width - x
            last = glyphs[room - 1] if glyphs[room] else " "
            glyphs, styles = [*glyphs[: room - 1], last], styles[:room]
        if not self._own[y]:
            self._own[y] = True
            self.glyphs[y], self.styles[y] = self.glyphs[y][:], self.styles[y][:]
        row = self.glyphs[y]
        if not row[x]:
            row[x - 1] = " "
        if end < self.width and not row[end]:
            row[end] = " "
        row[x:end] = glyphs
        self.styles[y][x:end] = styles

    def fill(self, region: Region, paper: int) -> None:
        x, top, width, height = region
        glyphs, styles = [" "] * width, [style(Color.TEXT, paper)] * width
        for y in range(top, top + height):
            self.put(x, y, glyphs, styles)

    def blit(self, x: int, y: int, block: "Canvas") -> None:
        for row, glyphs in enumerate(block.glyphs):
            self.put(x, y + row, glyphs, block.styles[row])
        self.clipped += block.clipped

    def paper_at(self, x: int, y: int) -> int:
        inside = 0 <= x < self.width and 0 <= y < self.height
        return paper_of(self.styles[y][x]) if inside else Color.BASE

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
        size = self.measure(text)
        if size > room:
            self.clipped.append(text)
            text = _cut(self.look.fold(text), room - 1) + ("." if self.look.ascii else "…")
            size = columns(text)
        if align != "left":
            x += (room - size) // (2 if align == "center" else 1)
        if size:
            paper = self.paper_at(x, y) if paper is None else paper
            self.put(x, y, *_cells(text, ink, paper, bold, self.look))
        return x + size

    def wrap(self, text: str, width: int) -> tuple[str, ...]:
        return _wrap(self.look.fold(text), width)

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
        if len(lines) > height > 0:
            lines = (*lines[: height - 1], " ".join(lines[height - 1 :]))
        for row, line in enumerate(lines[: max(0, height)], y):
            self.text(x, row, line, ink, bold=bold, width=width, align=align)
        return y + len(lines)

    def on_click(self, region: Region, action: Action) -> None:
        self._clicks.append((region, action))

    def forget_clicks(self) -> None:
        self._clicks = []

    def action_at(self, x: int, y: int) -> Action | None:
        hits = (action for region, action in reversed(self._clicks) if region.contains(x, y))
        return next(hits, None)

    def lines(self) -> list[str]:
        return ["".join(row) for row in self.glyphs]


@lru_cache(maxsize=4096)
def _measure(text: str, look: Look) -> int:
    return columns(look.fold(text))


@lru_cache(maxsize=4096)
def _cells(text: str, ink: int, paper: int, bold: bool, look: Look) -> tuple[list[str], list[int]]:
    """Suit symbols take their suit's colour wherever they stand."""
    glyphs: list[str] = []
    styles: list[int] = []
    suit_inks = SUIT_INKS if is_light(paper) else SUIT_COLORS
    for character in look.fold(text):
        if not character.isprintable():
            character = "?"
        size = character_columns(character)
        if not size and glyphs:
            glyphs[-1 if glyphs[-1] else -2] += character
        suit = SUIT_SYMBOLS.find(character)
        glyphs += [character, ""][:size]
        styles += [style(ink if suit < 0 else suit_inks[suit], paper, bold)] * size
    return glyphs, styles


def _cut(text: str, width: int) -> str:
    text = text[: max(0, 2 * width)]
    while columns(text) > width > 0:
        text = text[:-1]
    return text


_GLUED = frozenset("∪∩⊆∈∉=−")


@lru_cache(maxsize=512)
def _wrap(text: str, width: int) -> tuple[str, ...]:
    lines = []
    for paragraph in text.split("\n"):
        line = ""
        for phrase in _phrases(paragraph):
            for word in [phrase] if columns(phrase) <= width else phrase.split(" "):
                if line and columns(line) + 1 + columns(word) > width:
                    lines.append(line)
                    line = ""
                line = f"{line} {word}" if line else word
        lines.append(line)
    return tuple(lines)


def _phrases(paragraph: str) -> list[str]:
    """Words, but a formula or a set in braces counts as one, so that it stays on one line."""
    phrases: list[str] = []
    for word in paragraph.split(" "):
        last = phrases[-1] if phrases else ""
        if last and (word in _GLUED or last[-1] in _GLUED or last.count("{") > last.count("}")):
            phrases[-1] += f" {word}"
        else:
            phrases.append(word)
    return phrases
