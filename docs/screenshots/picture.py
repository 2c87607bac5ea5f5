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
# Terminals draw these themselves, so that they meet: left, top, right and bottom in eighths.
BLOCKS = {
    **{glyph: (0, 8 - n, 8, 8) for n, glyph in enumerate("▁▂▃▄▅▆▇█", 1)},
    **{glyph: (0, 0, n, 8) for n, glyph in enumerate("▏▎▍▌▋▊▉", 1)},
    **{
        "▀": (0, 0, 8, 4),
        "▘": (0, 0, 4, 4),
        "▝": (4, 0, 8, 4),
        "▖": (0, 4, 4, 8),
        "▗": (4, 4, 8, 8),
    },
}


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
                left, top, right, bottom = BLOCKS[cell.data]
                across = x + round(left * WIDTH / 8), x + round(right * WIDTH / 8) - 1
                down = y + round(top * HEIGHT / 8), y + round(bottom * HEIGHT / 8) - 1
                draw.rectangle((across[0], down[0], across[1], down[1]), ink)
            else:
                draw.text((x, y), cell.data, ink, fonts[cell.bold])
            if cell.underscore:
                draw.line((x, y + HEIGHT - 2, x + WIDTH, y + HEIGHT - 2), ink)
    return image


def _colour(name: str, default: str) -> str:
    return "#" + (default if name == "default" else NAMED.get(name, name))


def write(image, path):
    image.quantize(256, dither=0).save(path, optimize=True)
