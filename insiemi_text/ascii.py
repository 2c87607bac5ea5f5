"""Any text in plain ASCII, for terminals that show nothing else."""

import re
import unicodedata
from functools import cache, lru_cache

from insiemi_engine.names import character_columns
from insiemi_text.translator import SUIT_SYMBOLS, Translator

_STAND_INS = {
    **dict(zip("─│╭╮╰╯┼┬┴┌┐└┘", "-|+++++++++++", strict=True)),
    **dict(zip("▀▄█■·►◄↑↓←→✓✗★●○−–—’«»“”∪∩", '  ##.><^v<>+x**o---\'""""Un', strict=True)),
    **dict(zip("∁℘×ℕ⊂◔", "CPxNco", strict=True)),
    **{"▲": "^", "▼": "v", "⊆": "c=", "∅": "{}", "…": "..."},
    **{"⊄": "!c", "⊈": "!c=", "≠": "!=", "≤": "<=", "≥": ">="},
    "º": "o",
}
# Without brackets, ∁A would be CA.
_BARE_COMPLEMENT = re.compile(rf"∁(\w+|[∅{SUIT_SYMBOLS}]|\{{[^{{}}]*\}})")


@lru_cache(maxsize=2048)
def to_ascii(text: str, language: str) -> str:
    text = _BARE_COMPLEMENT.sub(r"∁(\1)", text).translate(_table(language))
    # Italian has its own way to write a final accent in ASCII: «è» is «e'».
    text = re.sub(r"[\u0300\u0301](?!\w)", "'", unicodedata.normalize("NFD", text))
    return "".join(c if c.isascii() else "?" * character_columns(c) for c in text)


@cache
def _table(language: str) -> dict[int, str]:
    t = Translator(language)
    suits = dict(zip(SUIT_SYMBOLS, t("ascii.suits"), strict=True))
    spelled = {"∈": t("ascii.belongs"), "∉": t("ascii.does_not_belong")}
    return str.maketrans(_STAND_INS | suits | spelled)
