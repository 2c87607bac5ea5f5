"""The bottom row: what the keys do now, or else a message that stays until the next key."""

from collections.abc import Sequence

from textual.binding import Binding
from textual.geometry import Size

from insiemi_text import Translator
from insiemi_tui.pictures.text import Block, KeyHint, Keys, Text
from insiemi_tui.styles.palette import Color
from insiemi_tui.widgets.drawn import Drawn

_NAMED_KEYS = ("enter", "escape", "s")
_FIRST = ("left", "right", "down", "enter", "escape")
_LAST = ("question_mark", "f1", "ctrl+c")


class KeyBar(Drawn):
    """A binding's description is a message's key: Textual builds one for all languages."""

    def show_keys(self, bindings: Sequence[Binding]) -> None:
        t = Translator(self.look.language)
        hints: dict[str, KeyHint] = {}
        for binding in bindings:
            key = binding.key
            label = binding.key_display or (
                t(f"key.name.{key}") if key in _NAMED_KEYS else key.upper()
            )
            hints.setdefault(key, KeyHint(label, t(binding.description), key))
        self._show_in_full(Keys(tuple(sorted(hints.values(), key=_order))))

    def show_message(self, text: str, paper: Color) -> None:
        self._show_in_full(Text((Block(text, Color.INK, bold=True, align="center"),), paper))

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        if isinstance(self.picture, Text):
            return self.picture.rows(width, self.look)
        hints = self.picture.hints if isinstance(self.picture, Keys) else ()
        return 1 + (sum(len(hint.label) + len(hint.meaning) + 3 for hint in hints) > width + 1)

    def on_drawn_picked(self, event: Drawn.Picked) -> None:
        event.stop()
        self.app.simulate_key(str(event.value))

    def _show_in_full(self, picture: Keys | Text) -> None:
        if picture != self.picture:
            self.show(picture)
            width = self.app.size.width
            if self.get_content_height(Size(), Size(), width) != self.outer_size.height:
                self.refresh(layout=True)


def _order(hint: KeyHint) -> tuple[int, int]:
    """The same keys stand in the same places on every screen."""
    if hint.key in _FIRST:
        return 0, _FIRST.index(hint.key)
    return (2, _LAST.index(hint.key)) if hint.key in _LAST else (1, 0)
