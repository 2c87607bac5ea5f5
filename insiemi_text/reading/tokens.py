"""Typed mathematics as words, numbers and signs, each with its place in the text."""

import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from enum import Enum, auto
from typing import NamedTuple

from insiemi_engine.names import is_printable
from insiemi_text.reading.places import Place, PlacedRefusal
from insiemi_text.reading.words import quoted

MAX_LENGTH = 5000
MAX_NESTING = 20
# Any reader of JSON holds such a number exactly.
MAX_DIGITS = 15
MAX_LETTERS = 40

_LOOK_ALIKES = {
    "−": "-‐‑‒–—―﹣－",
    "'": "′’‘ʼʹ´`",
    "∅": "Øø⌀",
    "∪": "⋃",
    "∩": "⋂",
    "×": "✕⨯",
    "\\": "∖",
    "|": "∣",
    "∈": "∊ϵ€",
    "⊂": "⊊",
    "℘": "𝒫",
    "♥": "♡",
    "♦": "♢",
    "♣": "♧",
    "♠": "♤",
}
_SAME_SIGN = {other: sign for sign, others in _LOOK_ALIKES.items() for other in others}
# Unicode files these under letters.
_NOT_LETTERS = "ᶜʼʹϵ𝒫"
# These only choose between a plain suit and a coloured one.
_SELECTORS = "\ufe0e\ufe0f"


class Kind(Enum):
    WORD = auto()
    NUMBER = auto()
    SIGN = auto()
    END = auto()


class Token(NamedTuple):
    """`text` has composed accents, and the usual sign in place of a look-alike."""

    kind: Kind
    text: str
    place: Place

    @property
    def folded(self) -> str:
        """A word in lower case and without accents. A stroke through a sign is no accent."""
        if self.kind is not Kind.WORD or self.text.isascii():
            return self.text.lower()
        letters = unicodedata.normalize("NFD", self.text.lower())
        return "".join(letter for letter in letters if not _is_mark(letter))

    def touches(self, following: "Token") -> bool:
        return following.kind is not Kind.END and self.place.end == following.place.offset


def tokens_of(text: str) -> list[Token]:
    tokens, start = [], 0
    while start < len(text):
        if text[start].isspace():
            start += 1
            continue
        kind, end = _kind_of(text[start]), start + 1
        while end < len(text) and _goes_on(kind, text[end]):
            end += 1
        typed = unicodedata.normalize("NFC", text[start:end].rstrip(_SELECTORS) or text[start])
        if typed in _SAME_SIGN:
            kind, typed = Kind.SIGN, _SAME_SIGN[typed]
        tokens.append(Token(kind, typed, Place(start, end - start)))
        start = end
    return tokens


def _kind_of(character: str) -> Kind:
    if "0" <= character <= "9":
        return Kind.NUMBER
    is_letter = character.isalpha() and is_printable(character) and character not in _NOT_LETTERS
    return Kind.WORD if is_letter else Kind.SIGN


def _goes_on(kind: Kind, character: str) -> bool:
    if kind is Kind.NUMBER:
        return _kind_of(character) is Kind.NUMBER
    return _is_mark(character) or (kind is Kind.WORD and _kind_of(character) is not Kind.SIGN)


def _is_mark(character: str) -> bool:
    return unicodedata.category(character).startswith("M") and is_printable(character)


class Cursor:
    """A text's tokens, and how far the reading has got."""

    def __init__(self, text: str) -> None:
        self.text = text
        if len(text) > MAX_LENGTH:
            excess = Place(MAX_LENGTH, len(text) - MAX_LENGTH)
            raise PlacedRefusal("text_too_long", text, excess, limit=MAX_LENGTH)
        self.tokens = tokens_of(text)
        if [token.text for token in self.tokens[-2:]] != [".", "."] and self._ends_a_sentence():
            self.tokens.pop()
        if not self.tokens:
            raise PlacedRefusal("nothing_written", text, Place(0, len(text)))
        # What is missing at the end is shown at the last thing that is there.
        self._end = Token(Kind.END, "", self.tokens[-1].place)
        self.index = 0
        self._depth = 0
        for token in self.tokens:
            if token.kind is Kind.NUMBER and len(token.text) > MAX_DIGITS:
                raise PlacedRefusal("number_too_long", text, token.place, limit=MAX_DIGITS)
            if token.kind is Kind.WORD and len(token.text) > MAX_LETTERS:
                raise PlacedRefusal("word_too_long", text, token.place, limit=MAX_LETTERS)

    def _ends_a_sentence(self) -> bool:
        return bool(self.tokens) and self.tokens[-1].text in (".", "?")

    def peek(self, ahead: int = 0) -> Token:
        at = self.index + ahead
        return self.tokens[at] if 0 <= at < len(self.tokens) else self._end

    def take(self) -> Token:
        self.index += 1
        return self.peek(-1)

    def skip(self, *signs: str) -> bool:
        found = self.peek().text in signs
        self.index += found
        return found

    def since(self, first: Token) -> Place:
        """From `first` to the token last taken."""
        return first.place.through(self.peek(-1).place)

    def quote(self, place: Place) -> str:
        """What was typed there, fit to show. What cannot be seen is given by its code."""
        typed = self.text[place.offset : place.end]
        return quoted(typed) or f"U+{ord(typed[0]):04X}"

    @contextmanager
    def inside(self, opening: Token) -> Iterator[None]:
        if self._depth == MAX_NESTING:
            raise PlacedRefusal("nested_too_deep", self.text, opening.place, limit=MAX_NESTING)
        self._depth += 1
        try:
            yield
        finally:
            self._depth -= 1
