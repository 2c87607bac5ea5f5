"""The bottom row: what the keys do now, or else a message that stays until the next key."""

from collections.abc import Hashable, Sequence
from functools import lru_cache
from typing import NamedTuple

from textual.binding import Binding
from textual.geometry import Size

from insiemi_text import Translator
from insiemi_tui.pictures import Pick, Picture
from insiemi_tui.pictures.text import Block, KeyHint, Keys, Text
from insiemi_tui.styles.palette import Color
from insiemi_tui.widgets.drawn import Drawn

_NAMED_KEYS = ("enter", "escape", "s")
_FIRST = ("left", "right", "down", "enter", "escape")
_LAST = ("question_mark", "f1", "ctrl+c")


class KeyBar(Drawn):
    """A binding's description is a message's key: Textual builds one for all languages."""

    def show_keys(self, bindings: Sequence[Binding]) -> None:
        keys = tuple(_Key(one.key, one.key_display, one.description) for one in bindings)
        self._show_in_full(_worded(keys, self.look.language))

    def show_message(self, text: str, paper: Color) -> None:
        self._show_in_full(Text((Block(text, Color.INK, bold=True, align="center"),), paper))

    @property
    def shape(self) -> Hashable:
        return self.get_content_height(Size(), Size(), self.app.size.width)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        if isinstance(self.picture, Text):
            return self.picture.rows(width, self.look)
        hints = self.picture.hints if isinstance(self.picture, Keys) else ()
        return 1 + (sum(len(hint.label) + len(hint.meaning) + 3 for hint in hints) > width + 1)

    def follow(self, outcome: Picture | Pick) -> None:
        """A click on a key's name presses it."""
        if isinstance(outcome, Pick):
            self.app.simulate_key(str(outcome.value))

    def _show_in_full(self, picture: Keys | Text) -> None:
        if picture != self.picture:
            self.show(picture)
            if self.outer_size and self.shape != self.outer_size.height:
                self.refresh(layout=True)


class _Key(NamedTuple):
    key: str
    label: str | None
    description: str


@lru_cache(maxsize=128)
def _worded(keys: tuple[_Key, ...], language: str) -> Keys:
    t = Translator(language)
    hints: dict[str, KeyHint] = {}
    for key, label, description in keys:
        name = label or (t(f"key.name.{key}") if key in _NAMED_KEYS else key.upper())
        hints.setdefault(key, KeyHint(name, t(description), key))
    return Keys(tuple(sorted(hints.values(), key=_order)))


def _order(hint: KeyHint) -> tuple[int, int]:
    """The same keys stand in the same places on every screen."""
    if hint.key in _FIRST:
        return 0, _FIRST.index(hint.key)
    return (2, _LAST.index(hint.key)) if hint.key in _LAST else (1, 0)
