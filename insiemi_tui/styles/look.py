"""What one terminal can show."""

import re
from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from insiemi_engine.storage.models import Preferences
from insiemi_text import LANGUAGES
from insiemi_text.ascii import to_ascii


class Depth(StrEnum):
    TRUE = "true"
    INDEXED = "256"
    BASIC = "16"
    NONE = "none"


_DEPTHS = frozenset(Depth)
THEMES = ("dark", "light")


class Look(NamedTuple):
    depth: Depth = Depth.INDEXED
    ascii: bool = False
    language: str = "it"
    theme: str = "dark"

    def preferring(self, chosen: Preferences) -> "Look":
        """What was stored by another release may name something that this one lacks."""
        return Look(
            Depth(chosen.colours) if chosen.colours and chosen.colours in _DEPTHS else self.depth,
            self.ascii if chosen.ascii is None else chosen.ascii,
            chosen.language if chosen.language in LANGUAGES else self.language,
            chosen.theme if chosen.theme in THEMES else self.theme,
        )

    @property
    def rich(self) -> bool:
        """Enough colours and glyphs for filled shapes; otherwise they are outlined."""
        return self.depth in (Depth.TRUE, Depth.INDEXED) and not self.ascii

    def fold(self, text: str) -> str:
        """Few fixed-width fonts have ℘, and books write P as well."""
        plain = self.ascii and not text.isascii()
        return to_ascii(text, self.language) if plain else text.replace("℘", "P")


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
