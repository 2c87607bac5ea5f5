"""The colours, each with its stand-ins for poorer terminals, and their escape codes."""

from enum import IntEnum
from functools import cache
from typing import NamedTuple

from insiemi_tui.styles.look import Depth


class _Shade(NamedTuple):
    """`ink` and `paper` are among the 16 colours; `mono` marks it as a paper with no colour."""

    rgb: int
    indexed: int
    ink: int
    paper: int
    mono: str = ""


_REVERSE, _UNDERLINE = ";7", ";4"
_SHADES: list[_Shade] = []


def _shade(rgb: int, indexed: int, ink: int, paper: int = 40, mono: str = "") -> int:
    _SHADES.append(_Shade(rgb, indexed, ink, paper, mono))
    return len(_SHADES) - 1


class Color(IntEnum):
    BASE = _shade(0x0F141B, 233, 30)
    PANEL = _shade(0x1C2531, 235, 30)
    BAR = _shade(0x2A3748, 237, 34, 44)
    LINE = _shade(0x5A6B80, 242, 36)
    TEXT = _shade(0xEDF1F5, 255, 97)
    DIM = _shade(0xA3B1C2, 249, 37)
    INK = _shade(0x14181F, 16, 30)
    GOLD = _shade(0xFFD257, 221, 93, 43, _REVERSE)
    GOOD = _shade(0x7BE39A, 114, 92, 42, _REVERSE)
    BAD = _shade(0xFF9C8F, 217, 91, 47, _REVERSE)
    FELT = _shade(0x0C4F38, 22, 30)
    FELT_LIT = _shade(0x17734F, 29, 34, 44)
    FELT_INK = _shade(0xA5D6BC, 151, 92)
    CARD = _shade(0xFDFAF2, 231, 37, 47, _REVERSE)
    CARD_SHADED = _shade(0xE2DCCD, 253, 37, 47, _REVERSE)
    PICKED = _shade(0xA9E2FF, 153, 36, 46, _UNDERLINE)
    HEARTS = _shade(0xFF94A0, 210, 91)
    DIAMONDS = _shade(0xFFBB70, 215, 93)
    CLUBS = _shade(0x8FE8B4, 121, 92)
    SPADES = _shade(0xA8CBFF, 153, 96)
    HEARTS_INK = _shade(0xB8122B, 124, 31)
    DIAMONDS_INK = _shade(0x9A3C00, 94, 31)
    CLUBS_INK = _shade(0x0B5A30, 22, 30)
    SPADES_INK = _shade(0x14224A, 17, 30)
    UNION = _shade(0x2660B8, 25, 34, 44)
    INTERSECTION = _shade(0x8340B5, 91, 35, 45)
    SUBSET = _shade(0x0B7378, 23, 31, 41)
    VENN_LEFT = _shade(0x27507F, 24, 30)
    VENN_RIGHT = _shade(0x7A3354, 89, 30)
    VENN_BOTH = _shade(0x6547A8, 55, 30)


SUIT_COLORS = (Color.HEARTS, Color.DIAMONDS, Color.CLUBS, Color.SPADES)
SUIT_INKS = (Color.HEARTS_INK, Color.DIAMONDS_INK, Color.CLUBS_INK, Color.SPADES_INK)


def style(ink: int, paper: int, bold: bool = False) -> int:
    """A cell's style as one number, which is quick to compare."""
    return ink | paper << 6 | bold << 12


def paper_of(cell_style: int) -> int:
    return cell_style >> 6 & 63


def on_paper(cell_style: int, paper: int) -> int:
    return cell_style & ~(63 << 6) | paper << 6


def is_light(paper: int) -> bool:
    return bool(_SHADES[paper].mono)


@cache
def escape_code(depth: Depth, new: int, old: int | None) -> str:
    """The shortest code that changes the pen from `old` to `new`."""
    wanted = _parameters(depth, new)
    current = None if old is None else _parameters(depth, old)
    if current is None or current[0] != wanted[0]:
        changed = [part for part in wanted if part]
    else:
        changed = [part for part, had in zip(wanted, current, strict=True) if part != had]
    return f"\x1b[{';'.join(changed)}m" if changed else ""


def _parameters(depth: Depth, cell_style: int) -> tuple[str, str, str]:
    ink, paper = _SHADES[cell_style & 63], _SHADES[paper_of(cell_style)]
    bold = cell_style >> 12
    match depth:
        case Depth.NONE:
            return f"0{';1' * bold}{paper.mono}", "", ""
        case Depth.BASIC:
            # Many terminals show bold dark colours as bright ones, unreadable on a light paper.
            return "0;1" if bold and not paper.mono else "0", str(ink.ink), str(paper.paper)
        case Depth.INDEXED:
            return f"0{';1' * bold}", f"38;5;{ink.indexed}", f"48;5;{paper.indexed}"
    return f"0{';1' * bold}", f"38;2;{_channels(ink.rgb)}", f"48;2;{_channels(paper.rgb)}"


def _channels(rgb: int) -> str:
    return ";".join(map(str, rgb.to_bytes(3)))
