"""A line as words, and the words that the catalogues know under `typed.`."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache
from typing import TypeVar

from insiemi_engine.errors import Refusal
from insiemi_engine.names import clean_text
from insiemi_text import LANGUAGES, Translator

_T = TypeVar("_T")
Words = tuple[str, ...]

_SIGNS = "♥♦♣♠∪∩∁∈∉⊆⊈⊂⊄=≠¬∅{}"
_SAME_SIGN = str.maketrans("ø⌀−–—∖\\♡♢♧♤⋃⋂", "∅∅-----♥♦♣♠∪∩")
# What is left out between two words is punctuation, and a dash between two numbers.
_WORD = re.compile(rf"[{_SIGNS}]|[+-]?[0-9]+|[^\s,;:.()«»“”\"'’‘`0-9{_SIGNS}]+")
_DASH_BETWEEN_NUMBERS = re.compile(r"(?<=[0-9])(-| +- +)(?=[0-9])")
_DASH_BY_A_LETTER = re.compile(r"(?<=[a-z])-(?![0-9])|-(?=[a-z])")


def split(line: str) -> Words:
    """In lower case and without accents. A stroke through a sign is no accent, and stays."""
    text = unicodedata.normalize("NFC", line.lower()).translate(_SAME_SIGN)
    text = "".join(unicodedata.normalize("NFD", c)[0] if c.isalpha() else c for c in text)
    text = re.sub(r"n['’]t\b", " not", text)
    text = re.sub(r"!+(?=[\s»”\"]|$)", " ", text).replace("!", "¬")  # «!=» denies.
    text = re.sub(r"\{\s*\}", " ∅ ", _DASH_BETWEEN_NUMBERS.sub(" ", text))
    return tuple(_WORD.findall(_DASH_BY_A_LETTER.sub(" - ", text)))


@cache
def spellings(name: str) -> frozenset[str]:
    """The words of the message `typed.<name>`, in every language."""
    return frozenset(word for one in LANGUAGES for word in split(Translator(one)(f"typed.{name}")))


def without_filler(words: Words) -> Words:
    return tuple(word for word in words if word not in spellings("filler"))


def vocabulary(kind: str, meanings: Iterable[tuple[str, _T]]) -> dict[str, _T]:
    return {word: meant for name, meant in meanings for word in spellings(f"{kind}.{name}")}


def meaning(known: Mapping[str, _T], word: str, kind: str) -> _T:
    if word not in known:
        raise Refusal(f"not_a_{kind}", word=quoted(word))
    return known[word]


def quoted(word: str) -> str:
    return clean_text(word)[:20]
