"""Names as other people will see them: printable, and narrow enough for a column."""

import unicodedata
from functools import lru_cache

from insiemi_engine.errors import Refusal

MAX_NAME_COLUMNS = 16

# Letters and marks that draw nothing, and would let a name be blank or pass for another.
_INVISIBLE = frozenset("\u034f\u115f\u1160\u17b4\u17b5\u2800\u3164\uffa0")


def is_printable(character: str) -> bool:
    """False for controls, bidi and format characters, and line separators."""
    return character.isprintable() and character not in _INVISIBLE


@lru_cache(maxsize=1024)
def character_columns(character: str) -> int:
    if unicodedata.category(character) in ("Mn", "Me"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1


def columns(text: str) -> int:
    return len(text) if text.isascii() else sum(map(character_columns, text))


def clean_text(text: str) -> str:
    """One line with composed accents, single spaces and nothing unprintable."""
    words = unicodedata.normalize("NFC", text).split()
    kept = ("".join(filter(is_printable, word)) for word in words)
    return " ".join(word for word in kept if word)


def checked_name(text: str) -> str:
    # Terminals disagree on the width of an emoji with a variation selector, so it goes.
    name = unicodedata.normalize("NFC", " ".join(text.replace("\ufe0f", "").split()))
    if not all(map(is_printable, name)):
        raise Refusal("name_unprintable")
    if not columns(name):
        raise Refusal("name_empty")
    if not character_columns(name[0]):
        raise Refusal("name_unprintable")
    if columns(name) > MAX_NAME_COLUMNS or len(name) > 2 * MAX_NAME_COLUMNS:
        raise Refusal("name_too_long", limit=MAX_NAME_COLUMNS)
    return name
