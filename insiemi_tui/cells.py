"""A run of terminal cells, as two strings: small to keep, and quick to cut, compare and look up."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from insiemi_engine.names import character_columns

# One glyph for each cell. It is a string unless some glyph is not one character: a letter may
# carry marks, and a wide character leaves an empty glyph in the cell after its own.
Glyphs = str | tuple[str, ...]


class Cells(NamedTuple):
    """`styles` has a character for each cell, whose code is the palette's number for its style."""

    glyphs: Glyphs
    styles: str

    @classmethod
    def blank(cls, width: int, style: int) -> "Cells":
        return cls(" " * width, chr(style) * width)

    @classmethod
    def join(cls, pieces: Sequence["Cells"]) -> "Cells":
        glyphs, styles = zip(*pieces, strict=True)
        if tuple in map(type, glyphs):
            return cls(_compact(tuple(chain.from_iterable(glyphs))), "".join(styles))
        return cls("".join(glyphs), "".join(styles))

    @property
    def width(self) -> int:
        return len(self.styles)

    @property
    def text(self) -> str:
        return "".join(self.glyphs)

    def between(self, start: int, end: int | None) -> "Cells":
        """A wide character that would be cut in two becomes a space."""
        whole, styles = self.glyphs, self.styles[start:end]
        if isinstance(whole, str):
            return Cells(whole[start:end], styles)
        glyphs = list(whole[start:end])
        after = start + len(glyphs)
        if glyphs and after < len(whole) and not whole[after]:
            glyphs[-1] = " "
        if glyphs and not glyphs[0]:
            glyphs[0] = " "
        return Cells(_compact(glyphs), styles)

    def overlaid(self, x: int, other: "Cells") -> "Cells":
        """With `other` written from column `x` on, as far as it fits."""
        (glyphs, styles), (new_glyphs, new_styles) = self, other
        end = x + len(new_styles)
        if end > len(styles):
            return self.overlaid(x, other.between(0, len(styles) - x))
        if isinstance(glyphs, str) and isinstance(new_glyphs, str):
            return Cells(
                f"{glyphs[:x]}{new_glyphs}{glyphs[end:]}", f"{styles[:x]}{new_styles}{styles[end:]}"
            )
        return Cells.join((self.between(0, x), other, self.between(end, None)))


def glyphs_of(text: str) -> Glyphs:
    """Nothing that a terminal would obey gets through."""
    if text.isprintable() and (text.isascii() or set(map(character_columns, text)) == {1}):
        return text
    glyphs: list[str] = []
    for character in text:
        shown = character if character.isprintable() else "?"
        if size := character_columns(shown):
            glyphs += [shown, ""][:size]
        elif glyphs:
            glyphs[-1 if glyphs[-1] else -2] += shown
    return _compact(glyphs)


def _compact(glyphs: Sequence[str]) -> Glyphs:
    text = "".join(glyphs)
    return text if len(text) == len(glyphs) and all(glyphs) else tuple(glyphs)
