"""Type: which characters can be printed, how wide they are, and where a line ends."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from insiemi_paper.fonts import signs_font

FONT = "DejaVuSans"
LACKING = "\ufffd"
# The font has one weight. Bold is an outline of this much of the size, and as much more spacing.
BOLDNESS = 0.04
# At the font's own size these would pass for the letters C and p.
ENLARGED = {"∁": 1.5, "℘": 1.3}
# These stay on one line if they can: a short set, a short quotation, a pair, a sign's two sides.
_TOGETHER = r"\{[^{}]{,20}\}|[«“][^»”]{,12}[»”]|\(\S+; \S+\)| [∪∩−×∈∉⊆⊈⊂=≠<>≤≥+…] "
_WORD = re.compile(rf"(?:{_TOGETHER}|\S)+ *")
_EVER_SMALLER = _WORD, re.compile(r"\S+ *"), re.compile(".")


class Colour(NamedTuple):
    red: float
    green: float
    blue: float


def grey(lightness: float) -> Colour:
    return Colour(lightness, lightness, lightness)


BLACK, DIM, FAINT, PALE, WHITE = map(grey, (0, 0.3, 0.6, 0.9, 1))


class Style(NamedTuple):
    """`spacing` is from one line to the next, as a multiple of the size.

    Bold letters with a `filling` have only their outline in `colour`.
    """

    size: float
    spacing: float = 1.35
    bold: bool = False
    colour: Colour = BLACK
    filling: Colour | None = None

    @property
    def leading(self) -> float:
        return self.size * self.spacing

    @property
    def baseline(self) -> float:
        """From the top of a line, so that its capitals are in the middle."""
        return self.leading / 2 + self.size * 0.36

    @property
    def strong(self) -> "Style":
        return self._replace(bold=True)

    @property
    def dim(self) -> "Style":
        return self._replace(colour=DIM)

    def times(self, factor: float) -> "Style":
        return self._replace(size=self.size * factor)


@cache
def letter_widths() -> dict[str, float]:
    """As fractions of the size. The first call loads ReportLab and gives it the font."""
    # Imported here, as everywhere: loading ReportLab would slow every start.
    from reportlab.pdfbase.pdfmetrics import registerFont
    from reportlab.pdfbase.ttfonts import TTFont

    font = TTFont(FONT, str(signs_font()))
    registerFont(font)
    return {
        chr(code): width / 1000 * ENLARGED.get(chr(code), 1)
        for code, width in font.face.charWidths.items()
        # ReportLab would write the former so that they cannot be copied, and the latter backwards.
        if code <= 0xFFFF and unicodedata.bidirectional(chr(code)) not in ("R", "AL")
    }


def cleaned(text: str) -> str:
    """Accents are joined to their letters; controls and marks of direction go."""
    spaced = re.sub(r"[^\S\xa0]", " ", unicodedata.normalize("NFC", text))
    return "".join(one for one in spaced if unicodedata.category(one) not in ("Cc", "Cf", "Cs"))


@lru_cache(maxsize=4096)
def printed(text: str) -> str:
    """With a stand-in for each character that cannot be printed."""
    known = letter_widths()
    return "".join(one if one in known else LACKING for one in cleaned(text))


def width_of(text: str, style: Style) -> float:
    return style.size * (_ems(text) + BOLDNESS * len(printed(text)) * style.bold)


@lru_cache(maxsize=4096)
def _ems(text: str) -> float:
    return sum(map(letter_widths().__getitem__, printed(text)))


def wrapped(text: str, width: float, style: Style) -> list[str]:
    """Its lines, without the empty ones. A word is cut only if no line could hold it."""
    lines: list[str] = []
    for paragraph in text.splitlines():
        line, used = "", 0.0
        for piece in _pieces(cleaned(paragraph), width, style):
            if line and used + width_of(piece.rstrip(), style) > width:
                lines.append(line.strip())
                line, used = "", 0
            line, used = line + piece, used + width_of(piece, style)
        lines.append(line.strip())
    return [line for line in lines if line]


def _pieces(text: str, width: float, style: Style, depth: int = 0) -> Iterator[str]:
    for piece in _EVER_SMALLER[depth].findall(text):
        if depth + 1 < len(_EVER_SMALLER) and width_of(piece.rstrip(), style) > width:
            yield from _pieces(piece, width, style, depth + 1)
        else:
            yield piece


def shortened(text: str, width: float, style: Style) -> str:
    """For a place that has one line."""
    text = cleaned(text)
    if width_of(text, style) <= width:
        return text
    room = width - width_of("…", style)
    for at, letter in enumerate(text):
        if (room := room - width_of(letter, style)) < 0:
            return f"{text[:at].rstrip()}…"
    return text
