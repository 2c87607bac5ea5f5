"""How people's names are written in registers."""

import re
import unicodedata

MAX_FULL_NAME = 80

_NOT_IN_A_NAME = re.compile(
    r"\d{4}|\d[/.-]\d|\d\d[a-z]\d\d"  # A date, a phone number or a tax code.
    r"|\w@|[:;|]|\s\(.*[^\W\d].*\)"  # An address, a separator or a note in brackets.
    r"|\s[-–*]|\b(dsa|bes|pdp|pei|ritirat[ao]|trasferit[ao])\b|\S+ \S+ [mfh]$"  # A note after it.
    # What a wrong encoding leaves of an accent.
    r"|[?\ufffd\x80-\xb3\xb5\xb6\xb8-\xbfˆ˜•…€™‰†‡]|(?-i:[a-z][ÃÂŠŽ]|Ã[^A-Z])",
    re.IGNORECASE,
)
_ACCENTED = {"a": "à", "e": "è", "i": "ì", "o": "ò", "u": "ù"}


def is_name(text: str) -> bool:
    letters = sum(map(str.isalpha, text))
    enough = letters > 1 or (letters == 1 and not text.isascii() and text.isalpha())
    return enough and len(text) <= MAX_FULL_NAME and not _NOT_IN_A_NAME.search(text)


def tidied(name: str) -> str:
    """`DE LUCA NICOLO'` is `De Luca Nicolò`. A word in mixed case is left as it was typed."""
    name = unicodedata.normalize("NFKC", re.sub("[’‘`´]", "'", name))
    name = " ".join(re.sub(r",|^'|(?<=\w{3})\.$", " ", name).split())
    name = name.title() if name.islower() else " ".join(map(_out_of_capitals, name.split()))
    name = re.sub(r"ee'(?= |$)", "ée", name)
    return re.sub(r"(?<=\w\w)([aeiou])'(?= |$)", lambda vowel: _ACCENTED[vowel[1]], name)


def _out_of_capitals(word: str) -> str:
    return word.title() if word.isupper() and word not in ("II", "III", "IV") else word


def name_key(name: str) -> list[str]:
    """A name's words, whatever their case, and however accents and apostrophes were typed."""
    bare = "".join(c for c in unicodedata.normalize("NFD", name) if not unicodedata.combining(c))
    return re.findall(r"\w+", bare.casefold())
