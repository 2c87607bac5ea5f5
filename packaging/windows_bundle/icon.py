"""The icon: two sets and their intersection, on a card table's green."""

from pathlib import Path

from PIL import Image, ImageChops, ImageDraw

_SIDE = 1024
_FELT, _LEFT, _RIGHT, _BOTH = "#14532d", "#ef4444", "#3b82f6", "#ffffff"


def draw_icon(path: Path) -> None:
    icon = Image.new("RGBA", (_SIDE, _SIDE))
    ImageDraw.Draw(icon).rounded_rectangle((0, 0, _SIDE, _SIDE), radius=200, fill=_FELT)
    left, right = _disc(centre=360), _disc(centre=_SIDE - 360)
    for colour, shape in ((_LEFT, left), (_RIGHT, right), (_BOTH, ImageChops.darker(left, right))):
        icon.paste(colour, mask=shape)
    icon.save(path, sizes=[(side, side) for side in (16, 24, 32, 48, 64, 256)])


def _disc(centre: int) -> Image.Image:
    mask = Image.new("L", (_SIDE, _SIDE))
    ImageDraw.Draw(mask).circle((centre, _SIDE / 2), radius=300, fill=255)
    return mask
