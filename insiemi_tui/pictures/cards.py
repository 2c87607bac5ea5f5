"""A playing card at any size, and a hand of them."""

from collections.abc import Callable, Iterator
from enum import Enum
from functools import lru_cache
from itertools import pairwise

from textual.geometry import Offset, Region, Size

from insiemi_engine.rules import Card, CardSet
from insiemi_text import SUIT_SYMBOLS
from insiemi_tui.sheet import Sheet, Spot
from insiemi_tui.styles.look import Look
from insiemi_tui.styles.palette import SUIT_INKS, Color


class Face(Enum):
    """A card's paper, and the mark that says the same without colour."""

    PLAIN = Color.CARD, ""
    SHADED = Color.CARD_SHADED, ""
    TAKEN = Color.PICKED, "↑"
    PUT_DOWN = Color.PUT_DOWN, "↓"
    PICKED = Color.PICKED, "✓"
    FOCUSED = Color.GOLD, "►"
    GONE = Color.FELT_DARK, "↑"

    def __init__(self, paper: Color, mark: str) -> None:
        self.paper, self.mark = paper, mark


# How many pips stand in each of three rows.
_PIPS = ("010", "101", "111", "202", "212", "222", "232", "323", "333", "343")
_PIPS_FROM = Size(7, 6)
TALLEST = _PIPS_FROM.height


def rank_of(card: Card) -> str:
    return "A" if card.number == 1 else str(card.number)


def card_width(room: int, height: int) -> int:
    """As a card is shaped, and odd so that its suit stands in the middle."""
    width = max(3, min(room, 7 if height >= _PIPS_FROM.height else height + 1))
    return width - (width + 1) % 2


def draw_card(sheet: Sheet, box: Region, card: Card, face: Face) -> None:
    """From three rows up, the last row is half card and half the gap beneath it."""
    ground = sheet.paper_at(box.x, box.bottom - 1)
    sheet.paste(box.x, box.y, _card(card, face, box.size, ground, sheet.look))


@lru_cache(maxsize=512)
def _card(card: Card, face: Face, size: Size, ground: int, look: Look) -> Sheet:
    width, height = size
    sheet = Sheet(width, height, look, face.paper)
    ink = Color.FELT_INK if face is Face.GONE else SUIT_INKS[card.suit]
    rank, suit, bold = rank_of(card), SUIT_SYMBOLS[card.suit], face is not Face.GONE
    if height == 1:
        sheet.text(0, 0, f"{face.mark}{rank}{suit}"[-width:], ink, bold=bold, align="right")
        return sheet
    rows = height - (height > 2)
    sheet.text(0, 0, rank, ink, bold=bold)
    if width >= _PIPS_FROM.width and height >= _PIPS_FROM.height:
        sheet.text(len(rank), 0, suit, ink)
        sheet.text(width - 1, 0, face.mark, ink, bold=bold)
        for row, count in enumerate(map(int, _PIPS[card.number - 1]), (rows - 3) // 2):
            gap = "   " if count == 2 else " "
            sheet.text(0, row, gap.join(suit * count), ink, align="center")
    else:
        sheet.text(0, rows // 2, face.mark, ink, bold=bold)
        sheet.text(width // 2, rows // 2, suit, ink, bold=bold)
    if rows > 2:
        sheet.text(0, rows - 1, rank, ink, bold=bold, align="right")
    if rows < height:
        sheet.text(0, rows, "▀" * width, face.paper, ground)
    return sheet


def draw_fan(
    sheet: Sheet, area: Region, cards: CardSet, face_of: Callable[[Card], Face] | None = None
) -> None:
    """Side by side; narrower and then touching when they are many; in small rows at worst."""
    for at, (card, box) in enumerate(zip(cards, _fan_boxes(area, cards), strict=False)):
        face = face_of(card) if face_of else Face.PLAIN
        touching = area.width < len(cards) * (box.width + 1)
        if face is Face.PLAIN and touching and (at + box.y * (box.height == 1)) % 2:
            face = Face.SHADED
        draw_card(sheet, box, card, face)
        sheet.spots.append(Spot(box, card))
        if face is Face.FOCUSED and sheet.cursor is None:
            sheet.cursor = Offset(box.x, box.y)


def _fan_boxes(area: Region, cards: CardSet) -> Iterator[Region]:
    count, height = len(cards), min(area.height, TALLEST)
    widest = card_width(area.width, height)
    new_suit = [False, *(one.suit is not other.suit for one, other in pairwise(cards))]
    apart = [(width, width + 1, gap) for width in range(widest, 2, -2) for gap in (1, 0)]
    for width, pitch, suit_gap in (*apart, (3, 3, 0)):
        if (count - 1) * pitch + suit_gap * sum(new_suit) + width <= area.width:
            for at in range(count):
                x = area.x + at * pitch + suit_gap * sum(new_suit[: at + 1])
                yield Region(x, area.y, width, height)
            return
    pitch = 4 if area.width // 4 * area.height >= count else 3
    across = area.width // pitch
    for at in range(min(count, across * area.height)):
        yield Region(area.x + at % across * pitch, area.y + at // across, pitch, 1)
