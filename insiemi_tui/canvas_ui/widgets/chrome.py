"""Bars, panels and buttons."""

from collections.abc import Sequence

from textual.geometry import Region

from insiemi_tui.canvas_ui.canvas import Action, Canvas
from insiemi_tui.canvas_ui.palette import Color

# What the key bar shows for a key, what it says it does, and the key that a click presses.
KeyHint = tuple[str, str, str]


def header(canvas: Canvas, left: str, middle: str = "", right: str = "", lit: bool = False) -> None:
    canvas.fill(Region(0, 0, canvas.width, 1), Color.BAR)
    start = canvas.text(1, 0, left, Color.GOLD, bold=True, width=canvas.width - 2) + 1
    end = canvas.width - 1 - canvas.measure(right)
    canvas.text(end, 0, right, Color.DIM)
    if middle:
        size = canvas.measure(middle) + 2
        x = max(start, min((canvas.width - size) // 2, end - size - 1))
        ink, paper = (Color.INK, Color.GOLD) if lit else (Color.TEXT, Color.BAR)
        canvas.text(x, 0, f" {middle} ", ink, paper, bold=True, width=end - x)


def key_bar(canvas: Canvas, hints: Sequence[KeyHint], y: int | None = None) -> None:
    y = canvas.height - 1 if y is None else y
    canvas.fill(Region(0, y, canvas.width, 1), Color.BAR)
    needed = sum(canvas.measure(label + meaning) + 1 for label, meaning, _ in hints)
    gap = max(1, min(3, (canvas.width - 2 - needed) // max(1, len(hints) - 1)))
    x = 1
    for label, meaning, key in hints:
        end = canvas.text(canvas.text(x, y, label, Color.GOLD, bold=True) + 1, y, meaning)
        if key:
            canvas.on_click(Region(x, y, end - x, 1), key)
        x = end + gap


def frame(canvas: Canvas, region: Region, ink: int) -> None:
    x, y, width, height = region
    canvas.text(x, y, f"╭{'─' * (width - 2)}╮", ink)
    canvas.text(x, y + height - 1, f"╰{'─' * (width - 2)}╯", ink)
    for row in range(y + 1, y + height - 1):
        canvas.text(x, row, "│", ink)
        canvas.text(x + width - 1, row, "│", ink)


def panel(canvas: Canvas, region: Region, title: str = "", ink: int = Color.LINE) -> Region:
    """A framed box. Returns the room inside it."""
    canvas.fill(region, Color.PANEL)
    frame(canvas, region, ink)
    if title:
        canvas.text(
            region.x + 2, region.y, f" {title} ", Color.GOLD, bold=True, width=region.width - 4
        )
    return region.shrink((1, 2, 1, 2))


def centered(canvas: Canvas, width: int, height: int) -> Region:
    width, height = min(width, canvas.width), min(height, canvas.height - 2)
    return Region((canvas.width - width) // 2, (canvas.height - height) // 2, width, height)


def button(canvas: Canvas, x: int, y: int, label: str, focused: bool, action: Action) -> int:
    """Returns the column after it."""
    if focused:
        end = canvas.text(x, y, f"► {label}  ", Color.INK, Color.GOLD, bold=True)
    elif canvas.look.rich:
        end = canvas.text(x, y, f"  {label}  ", Color.TEXT, Color.BAR)
    else:
        end = canvas.text(x, y, f"[ {label} ]", Color.TEXT)
    canvas.on_click(Region(x, y, end - x, 1), action)
    return end
