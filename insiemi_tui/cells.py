"""A run of terminal cells, packed: small to keep, and quick to compare and look up."""

from array import array
from collections.abc import Sequence
from typing import NamedTuple

from insiemi_engine.names import character_columns


class Cells(NamedTuple):
    """A wide character fills its cell, and leaves an empty glyph in the next."""

    packed_glyphs: str
    packed_styles: bytes

    @classmethod
    def pack(cls, glyphs: Sequence[str], styles: Sequence[int]) -> "Cells":
        return cls("\0".join(glyphs), array("H", styles).tobytes())

    @classmethod
    def join(cls, pieces: Sequence["Cells"]) -> "Cells":
        glyphs, styles = zip(*pieces, strict=True)
        return cls("\0".join(glyphs), b"".join(styles))

    @property
    def width(self) -> int:
        return len(self.packed_styles) // 2

    @property
    def glyphs(self) -> list[str]:
        return self.packed_glyphs.split("\0")

    @property
    def styles(self) -> list[int]:
        return array("H", self.packed_styles).tolist()

    def between(self, start: int, end: int | None) -> "Cells":
        """A wide character that would be cut in two becomes a space."""
        whole = self.glyphs
        glyphs = whole[start:end]
        after = start + len(glyphs)
        if glyphs and after < len(whole) and not whole[after]:
            glyphs[-1] = " "
        if glyphs and not glyphs[0]:
            glyphs[0] = " "
        return Cells("\0".join(glyphs), self.packed_styles[2 * start : 2 * after])

    @property
    def text(self) -> str:
        return self.packed_glyphs.replace("\0", "")


def glyphs_of(text: str) -> list[str]:
    """One for each cell. Nothing that a terminal would obey gets through."""
    if text.isascii() and text.isprintable():
        return list(text)
    glyphs: list[str] = []
    for character in text:
        shown = character if character.isprintable() else "?"
        if size := character_columns(shown):
            glyphs += [shown, ""][:size]
        elif glyphs:
            glyphs[-1 if glyphs[-1] else -2] += shown
    return glyphs
