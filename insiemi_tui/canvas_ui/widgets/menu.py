"""A list to choose from, by arrows or by mouse."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from textual.geometry import Region

from insiemi_tui.canvas_ui.canvas import Action, Canvas
from insiemi_tui.canvas_ui.palette import Color


@dataclass(frozen=True, slots=True)
class Item:
    """With `change`, ← and → step its `value`. `id` keeps the cursor on it in a live list."""

    label: str
    action: Action | None = None
    value: str = ""
    change: Callable[[int], object] | None = None
    detail: str = ""
    id: str = ""

    @property
    def chosen(self) -> Action | None:
        return partial(self.change, 1) if self.change else self.action


class Menu:
    def __init__(self, items: Callable[[], Sequence[Item]]) -> None:
        self._list = items
        self._items: Sequence[Item] = ()
        self._top = 0
        self.cursor = 0

    @property
    def current(self) -> Item | None:
        return self._items[self.cursor] if self._items else None

    def refresh(self) -> Sequence[Item]:
        was = self.current
        self._items = items = self._list()
        if was and was.id:
            self.cursor = next(
                (at for at, one in enumerate(items) if one.id == was.id), self.cursor
            )
        self.cursor = max(0, min(self.cursor, len(items) - 1))
        return items

    def key(self, key: str) -> Action | None:
        """Moves the cursor, or returns what the key chose."""
        count, item = len(self.refresh()), self.current
        if not item:
            return None
        steps = {"up": -1, "shift+tab": -1, "down": 1, "tab": 1}
        jumps = {"pageup": -10, "pagedown": 10, "home": -count, "end": count}
        jumps |= {"scroll_up": -1, "scroll_down": 1}
        if key in steps:
            self.cursor = (self.cursor + steps[key]) % count
        elif key in jumps:
            self.cursor = max(0, min(count - 1, self.cursor + jumps[key]))
        elif key in ("left", "right") and item.change:
            return partial(item.change, 1 if key == "right" else -1)
        return item.chosen if key in ("enter", " ") else None

    def draw(self, canvas: Canvas, region: Region, spacing: int = 1) -> list[tuple[int, int]]:
        """Returns the index and the row of each item in sight, for whoever draws more on them."""
        items = self.refresh()
        x, y, width, height = region
        fit = max(1, (height + spacing - 1) // spacing)
        self._top = max(0, self.cursor - fit + 1, min(self._top, self.cursor, len(items) - fit))
        in_sight = range(self._top, min(len(items), self._top + fit))
        rows = [(at, y + (at - self._top) * spacing) for at in in_sight]
        for at, row in rows:
            self._draw_item(canvas, Region(x, row, width, 1), at, items[at])
        hidden = (
            (self._top > 0, y, "↑", "pageup"),
            (self._top + fit < len(items), y + height - 1, "↓", "pagedown"),
        )
        for more, row_y, arrow, key in hidden:
            if more:
                canvas.text(x + width, row_y, arrow, Color.GOLD, bold=True)
                canvas.on_click(Region(x + width, row_y, 2, 1), key)
        return rows

    def _draw_item(self, canvas: Canvas, row: Region, at: int, item: Item) -> None:
        focused = at == self.cursor
        if focused:
            canvas.fill(row, Color.GOLD)
            canvas.text(row.x, row.y, "►", Color.INK)
        value = f"◄ {item.value} ►" if item.change else item.value
        start = row.right - 1 - canvas.measure(value)
        ink = Color.INK if focused else Color.TEXT
        canvas.text(row.x + 2, row.y, item.label, ink, bold=focused, width=start - row.x - 2)
        canvas.text(start, row.y, value, ink if focused or item.change else Color.DIM)
        canvas.on_click(row, partial(self._click, at, "enter"))
        if item.change:
            canvas.on_click(Region(start - 1, row.y, 3, 1), partial(self._click, at, "left"))

    def _click(self, at: int, key: str) -> Action | None:
        self.cursor = min(at, len(self._items) - 1)
        return self.key(key)
