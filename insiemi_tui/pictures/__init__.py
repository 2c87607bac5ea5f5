"""What the drawn widgets show. A picture is a frozen value, so one drawing serves everyone."""

from dataclasses import dataclass
from typing import ClassVar

from insiemi_tui.sheet import Sheet
from insiemi_tui.styles.palette import Color


@dataclass(frozen=True)
class Pick:
    """What a key or a click has chosen."""

    value: object


@dataclass(frozen=True)
class Picture:
    """One with `arrows` has a cursor. It answers each key with its next self, or with a Pick."""

    paper: ClassVar[Color] = Color.BASE

    @property
    def arrows(self) -> str | None:
        """Which way the cursor mostly moves: `across` or `down`."""
        return None

    def draw(self, sheet: Sheet) -> None:
        """Blank, unless a picture has something to draw."""

    def moved(self, across: int, down: int) -> "Picture":
        return self

    def entered(self) -> "Picture | Pick":
        return self

    def spaced(self) -> "Picture | Pick":
        return self.entered()

    def typed(self, digit: int) -> "Picture | Pick":
        return self

    def typed_ace(self) -> "Picture":
        return self

    def erased(self) -> "Picture | None":
        """None when there is nothing to erase."""
        return None

    def clicked(self, value: object) -> "Picture | Pick":
        return Pick(value)
