"""Where in a typed text something is wrong, so that any front end can point at it."""

from typing import NamedTuple

from insiemi_engine.errors import Refusal
from insiemi_engine.names import character_columns, columns, is_printable

_CUT = "..."


class Place(NamedTuple):
    """In characters of the text as it was typed."""

    offset: int
    length: int

    @property
    def end(self) -> int:
        return self.offset + self.length

    def through(self, last: "Place") -> "Place":
        return Place(self.offset, last.end - self.offset)


class PlacedRefusal(Refusal):
    def __init__(self, code: str, text: str, place: Place, /, **details: object) -> None:
        super().__init__(code, **details)
        self.text = text
        self.place = place


class Pointer(NamedTuple):
    """Two lines for a fixed-width font."""

    text: str
    carets: str


class Excerpt(NamedTuple):
    """A typed text, fit to show, in three parts."""

    before: str
    blamed: str
    after: str


def pointer(refusal: PlacedRefusal, width: int = 76) -> Pointer:
    """The text with carets under the place."""
    parts = excerpt(refusal, width)
    carets = "^" * max(1, columns(parts.blamed))
    return Pointer("".join(parts), " " * columns(parts.before) + carets)


def excerpt(refusal: PlacedRefusal, width: int = 76) -> Excerpt:
    """A text wider than `width` columns is cut around the place."""
    text, place = "".join(map(_shown, refusal.text)), refusal.place
    before, rest = text[: place.offset], text[place.offset :]
    if columns(text) > width:
        before = _within(before[::-1], width // 2)[::-1]
        rest = _within(rest, width - columns(before))
    return Excerpt(before, rest[: place.length], rest[place.length :])


def _shown(character: str) -> str:
    if character.isspace():
        return " "
    return character if is_printable(character) else "?"


def _within(text: str, width: int) -> str:
    if columns(text) <= width:
        return text
    room, kept = width - len(_CUT), 0
    while (room := room - character_columns(text[kept])) >= 0:
        kept += 1
    return text[:kept] + _CUT
