"""The colours by role, in each theme, with their stand-ins for poorer terminals."""

from enum import IntEnum
from functools import cache, lru_cache
from typing import NamedTuple

from insiemi_tui.styles.look import Depth


class _Tone(NamedTuple):
    rgb: int
    indexed: int


class _Shade(NamedTuple):
    """`ink` and `paper` are among the 16 colours; `mono` marks it as a paper with no colour."""

    dark: _Tone
    light: _Tone
    ink: int
    paper: int
    mono: str


_REVERSE, _UNDERLINE = ";7", ";4"
_SHADES: list[_Shade] = []


def _shade(
    dark: tuple[int, int],
    light: tuple[int, int] | None,
    ink: int,
    paper: int = 40,
    mono: str = "",
) -> int:
    _SHADES.append(_Shade(_Tone(*dark), _Tone(*(light or dark)), ink, paper, mono))
    return len(_SHADES) - 1


class Color(IntEnum):
    """Within a theme no two have one RGB: that is how a stock widget's colours find their role."""

    BASE = _shade((0x0F141B, 233), (0xF4F1EA, 255), 30)
    PANEL = _shade((0x1C2531, 235), (0xE7E3D9, 254), 30)
    BAR = _shade((0x2F3E52, 238), (0xCFD6DF, 252), 34, 44)
    LINE = _shade((0x5A6B80, 242), (0x8793A3, 246), 36)
    TEXT = _shade((0xEDF1F5, 255), (0x1A212B, 234), 97)
    DIM = _shade((0xA9B6C6, 249), (0x4A5666, 239), 37)
    ACCENT = _shade((0xFFD866, 221), (0x7A4A00, 94), 93)
    GOOD_INK = _shade((0x7BE39B, 114), (0x0E6334, 22), 92)
    BAD_INK = _shade((0xFF9C90, 217), (0xA81424, 124), 91)
    # Dark ink, and the light papers that it is written on.
    INK = _shade((0x14181F, 16), None, 30)
    GOLD = _shade((0xFFD257, 221), None, 33, 43, _REVERSE)
    GOOD = _shade((0x8FE8A8, 120), None, 32, 42, _REVERSE)
    BAD = _shade((0xFFB0A6, 217), None, 37, 47, _REVERSE)
    CARD = _shade((0xFDFAF2, 231), (0xFFFFFE, 231), 37, 47, _REVERSE)
    CARD_SHADED = _shade((0xE2DCCD, 253), (0xEFE6CF, 230), 37, 47, _REVERSE)
    PICKED = _shade((0xA9E2FF, 153), None, 36, 46, _REVERSE + _UNDERLINE)
    PUT_DOWN = _shade((0xE6D6FF, 183), None, 37, 47, _REVERSE)
    FELT = _shade((0x0C4F3F, 23), (0x9FD0B4, 115), 30)
    FELT_LIT = _shade((0x177358, 30), (0xC9EBD6, 158), 34, 44)
    FELT_DARK = _shade((0x083A2E, 236), (0x83B99B, 72), 30)
    FELT_INK = _shade((0xB4DEC8, 152), (0x17452F, 22), 37)
    HEARTS = _shade((0xFFA3AD, 217), (0xA50F26, 124), 91)
    DIAMONDS = _shade((0xFFC078, 222), (0x853400, 94), 93)
    CLUBS = _shade((0x9BEDBE, 157), (0x0A4D29, 22), 92)
    SPADES = _shade((0xB0D0FF, 153), (0x15275C, 17), 96)
    HEARTS_INK = _shade((0xC4122E, 160), None, 31)
    DIAMONDS_INK = _shade((0xA64200, 130), None, 31)
    CLUBS_INK = _shade((0x0B5A30, 22), None, 30)
    SPADES_INK = _shade((0x14224A, 17), None, 30)
    UNION = _shade((0x2660B8, 25), (0xB4D0FA, 153), 34, 44)
    INTERSECTION = _shade((0x8340B5, 97), (0xDCC0F2, 183), 35, 45)
    SUBSET = _shade((0xA3451C, 130), (0xF8CBAA, 223), 31, 41)
    DIFFERENCE = _shade((0x4A6B12, 58), (0xCFE6A0, 150), 34, 44)
    COMPLEMENT = _shade((0x9E2A5E, 125), (0xF9BBD0, 218), 35, 45)
    VENN_LEFT = _shade((0x2A5A94, 24), (0xB7D3F5, 153), 30)
    VENN_RIGHT = _shade((0x8C3A60, 95), (0xF5C2D6, 218), 30)
    VENN_BOTH = _shade((0x6A4BB5, 61), (0xC3AEEB, 147), 30)
    VENN_LOW = _shade((0x3F6B2A, 22), (0xCBE6A8, 193), 30)
    VENN_LOW_LEFT = _shade((0x12787F, 30), (0x8FD6D2, 116), 30)
    VENN_LOW_RIGHT = _shade((0x96591C, 94), (0xF2C48D, 223), 30)
    VENN_ALL = _shade((0x4A4E5C, 239), (0xB3B4C2, 249), 30)
    VENN_SHADED = _shade((0x86650F, 94), (0xFFD25A, 221), 30)


SUIT_COLORS = (Color.HEARTS, Color.DIAMONDS, Color.CLUBS, Color.SPADES)
SUIT_INKS = (Color.HEARTS_INK, Color.DIAMONDS_INK, Color.CLUBS_INK, Color.SPADES_INK)


def style(ink: int, paper: int, bold: bool = False) -> int:
    """A cell's style as one number, which is quick to compare."""
    return ink | paper << 6 | bold << 12


def ink_of(cell_style: int) -> int:
    return cell_style & 63


def paper_of(cell_style: int) -> int:
    return cell_style >> 6 & 63


def is_bold(cell_style: int) -> bool:
    return bool(cell_style >> 12)


def on_paper(cell_style: int, paper: int) -> int:
    return cell_style & ~(63 << 6) | paper << 6


def takes_dark_ink(paper: int) -> bool:
    """Light in every theme."""
    return bool(_SHADES[paper].mono)


def hex_of(color: int, theme: str) -> str:
    return f"#{_tone(color, theme).rgb:06x}"


@cache
def nearest(red: int, green: int, blue: int, theme: str) -> Color:
    def distance(color: Color) -> int:
        own = _tone(color, theme).rgb.to_bytes(3)
        return sum((a - b) ** 2 for a, b in zip(own, (red, green, blue), strict=True))

    return min(Color, key=distance)


@lru_cache(maxsize=8192)
def escape_code(depth: Depth, theme: str, new: int, old: int | None) -> str:
    """The shortest code that changes the pen from `old` to `new`."""
    wanted = _parameters(depth, theme, new)
    current = None if old is None else _parameters(depth, theme, old)
    if current is None or current[0] != wanted[0]:
        changed = [part for part in wanted if part]
    else:
        changed = [part for part, had in zip(wanted, current, strict=True) if part != had]
    return f"\x1b[{';'.join(changed)}m" if changed else ""


def _tone(color: int, theme: str) -> _Tone:
    return _SHADES[color].light if theme == "light" else _SHADES[color].dark


def _parameters(depth: Depth, theme: str, cell_style: int) -> tuple[str, str, str]:
    ink, paper, bold = ink_of(cell_style), paper_of(cell_style), is_bold(cell_style)
    match depth:
        case Depth.NONE:
            return f"0{';1' * bold}{_SHADES[paper].mono}", "", ""
        case Depth.BASIC:
            # Many terminals show bold dark colours as bright ones, unreadable on a light paper.
            weight = "0;1" if bold and not takes_dark_ink(paper) else "0"
            return weight, str(_SHADES[ink].ink), str(_SHADES[paper].paper)
        case Depth.INDEXED:
            front, back = (f"5;{_tone(one, theme).indexed}" for one in (ink, paper))
        case Depth.TRUE:
            channels = (_tone(one, theme).rgb.to_bytes(3) for one in (ink, paper))
            front, back = (f"2;{red};{green};{blue}" for red, green, blue in channels)
    return f"0{';1' * bold}", f"38;{front}", f"48;{back}"
