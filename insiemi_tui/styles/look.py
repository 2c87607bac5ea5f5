"""What one terminal can show."""

import re
import unicodedata
from collections.abc import Mapping
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from insiemi_engine.names import character_columns
from insiemi_tui.i18n import SUIT_SYMBOLS


class Depth(StrEnum):
    TRUE = "true"
    INDEXED = "256"
    BASIC = "16"
    NONE = "none"


class Look(NamedTuple):
    depth: Depth = Depth.INDEXED
    ascii: bool = False
    language: str = "it"

    @property
    def rich(self) -> bool:
        """Enough colours and glyphs for filled shapes; otherwise they are outlined."""
        return self.depth in (Depth.TRUE, Depth.INDEXED) and not self.ascii

    def fold(self, text: str) -> str:
        return _to_ascii(text, self.language) if self.ascii and not text.isascii() else text


_NO_COLOUR_TERMS = re.compile(r"dumb|vt\d+.*|.*-(m|mono)")
_BASIC_TERMS = re.compile(r"linux|ansi|cygwin|screen|tmux|rxvt|cons25|.*-(16)?color")


def detect_look(environment: Mapping[str, str], language: str = "it") -> Look:
    """PuTTY and Windows send only TERM, so what is not sent means Unicode and colour."""
    term = environment.get("TERM", "").lower()
    if environment.get("NO_COLOR") or _NO_COLOUR_TERMS.fullmatch(term):
        depth = Depth.NONE
    elif environment.get("COLORTERM", "").lower() in ("truecolor", "24bit") or "direct" in term:
        depth = Depth.TRUE
    else:
        depth = Depth.BASIC if _BASIC_TERMS.fullmatch(term) else Depth.INDEXED
    locale = next(filter(None, map(environment.get, ("LC_ALL", "LC_CTYPE", "LANG"))), "")
    is_ascii = "utf" not in locale.lower() if locale else term.startswith("vt")
    return Look(depth, is_ascii, language)


_SUIT_LETTERS = {"it": "CQFP", "en": "HDCS"}
_SPELLED = {
    "it": {"∈": "sta in", "∉": "non sta in"},
    "en": {"∈": "is in", "∉": "is not in"},
}
_ASCII = {
    **dict(zip("─│╭╮╰╯┼", "-|+++++", strict=True)),
    **dict(zip("▀▄█■·►◄↑↓←→✓✗★●○−–—’«»“”∪∩", '  ##.><^v<>+x**o---\'""""Un', strict=True)),
    **{"⊆": "c=", "∅": "{}", "…": "..."},
}


@lru_cache(maxsize=2048)
def _to_ascii(text: str, language: str) -> str:
    suits = dict(zip(SUIT_SYMBOLS, _SUIT_LETTERS[language], strict=True))
    text = text.translate(str.maketrans({**_ASCII, **suits, **_SPELLED[language]}))
    # Italian has its own way to write a final accent in ASCII: «è» is «e'».
    text = re.sub(r"[\u0300\u0301](?!\w)", "'", unicodedata.normalize("NFD", text))
    return "".join(c if c.isascii() else "?" * character_columns(c) for c in text)
