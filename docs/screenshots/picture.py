"""A terminal's screen, as pyte holds it, drawn as a picture. Needs DejaVu Sans Mono."""

import pyte
from PIL import Image, ImageDraw, ImageFont

WIDTH, HEIGHT = 10, 20
NAMED = {
    "black": "000000", "red": "cd0000", "green": "00cd00", "brown": "cdcd00", "blue": "0000ee",
    "magenta": "cd00cd", "cyan": "00cdcd", "white": "e5e5e5", "brightred": "ff5555",
    "brightgreen": "55ff55", "brightbrown": "ffff55", "brightcyan": "55ffff",
    "brightwhite": "ffffff",
}  # fmt: skip
# Terminals draw these themselves, so that they meet: (top, bottom) in halves of a cell.
BLOCKS = {"▀": (0, 1), "▄": (1, 2), "█": (0, 2)}


def picture(screen: pyte.Screen) -> Image.Image:
    fonts = [ImageFont.truetype(f"DejaVuSansMono{style}.ttf", 16.6) for style in ("", "-Bold")]
    image = Image.new("RGB", (screen.columns * WIDTH, screen.lines * HEIGHT))
    draw = ImageDraw.Draw(image)
    for row in range(screen.lines):
        for column in range(screen.columns):
            cell, x, y = screen.buffer[row][column], column * WIDTH, row * HEIGHT
            ink, paper = _colour(cell.fg, "d0d0d0"), _colour(cell.bg, "000000")
            if cell.reverse:
                ink, paper = paper, ink
            draw.rectangle((x, y, x + WIDTH - 1, y + HEIGHT - 1), paper)
            if cell.data in BLOCKS:
                top, bottom = (y + half * HEIGHT // 2 for half in BLOCKS[cell.data])
                draw.rectangle((x, top, x + WIDTH - 1, bottom - 1), ink)
            else:
                draw.text((x, y), cell.data, ink, fonts[cell.bold])
            if cell.underscore:
                draw.line((x, y + HEIGHT - 2, x + WIDTH, y + HEIGHT - 2), ink)
    return image


def _colour(name: str, default: str) -> str:
    return "#" + (default if name == "default" else NAMED.get(name, name))
