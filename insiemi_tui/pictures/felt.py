"""The table: a row for each suit and a column for each number."""

from collections.abc import Container
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Offset, Region, Size

from insiemi_engine.rules import NO_CARDS, NUMBERS, Card, CardSet, Suit
from insiemi_tui.pictures import Pick, Picture
from insiemi_tui.pictures.cards import TALLEST, Face, card_width, draw_card
from insiemi_tui.sheet import Sheet, Spot
from insiemi_tui.styles.look import Look
from insiemi_tui.styles.palette import SUIT_COLORS, Color

_LABEL = 10


class Columns(NamedTuple):
    """Where each number's column is, so that what stands beneath the table can line up with it."""

    first: int
    pitch: int

    @classmethod
    def across(cls, width: int) -> "Columns":
        pitch = min(12, (width - _LABEL) // len(NUMBERS))
        return cls(_LABEL + (width - _LABEL - pitch * len(NUMBERS)) // 2, pitch)

    def x_of(self, number: int) -> int:
        return self.first + (number - 1) * self.pitch


@dataclass(frozen=True)
class Felt(Picture):
    """`gone` have just left the table and `new` have just come. `cursor` is for choosing a suit.

    With `ordered`, the `lit` rows are numbered.
    """

    cards: CardSet
    title: str
    lit: tuple[Suit, ...] = ()
    picked: CardSet = NO_CARDS
    gone: CardSet = NO_CARDS
    new: CardSet = NO_CARDS
    cursor: Suit | None = None
    ordered: bool = False

    paper = Color.FELT

    @property
    def arrows(self) -> str | None:
        return None if self.cursor is None else "down"

    def moved(self, across: int, down: int) -> Picture:
        return replace(self, cursor=Suit(((self.cursor or 0) + across + down) % len(Suit)))

    def entered(self) -> Pick:
        return Pick(self.cursor)

    def typed(self, digit: int) -> Picture | Pick:
        return Pick(Suit(digit - 1)) if 1 <= digit <= len(Suit) else self

    def picking(self, numbers: Container[int], *, any_suit: bool = False) -> "Felt":
        """With the cards of those numbers marked, in the lit rows."""
        cards = (card for card in self.cards if any_suit or card.suit in self.lit)
        return replace(self, picked=CardSet(card for card in cards if card.number in numbers))

    def draw(self, sheet: Sheet) -> None:
        height = min(9, (sheet.height - 1) // len(Suit))
        top = 1 + (sheet.height - 1 - height * len(Suit)) // 2
        self._draw_heading(sheet)
        for suit in Suit:
            row = Region(0, top + suit * height, sheet.width, height)
            sheet.paste(0, row.y, _row(self._only(suit), suit, row.size, sheet.look))
            if self.cursor is not None:  # The later spot wins, so a click on a card picks its suit.
                sheet.spots.append(Spot(row, suit))

    def _only(self, suit: Suit) -> "Felt":
        """What bears on one row, which is then drawn again only when it changes."""
        return Felt(
            self.cards.in_suit(suit),
            "",
            self.lit if self.ordered else (suit,) * (suit in self.lit),
            self.picked.in_suit(suit),
            self.gone.in_suit(suit),
            self.new.in_suit(suit),
            cursor=suit if suit is self.cursor else None,
            ordered=self.ordered,
        )

    def _draw_heading(self, sheet: Sheet) -> None:
        x = sheet.width - 1
        for cards, face, key in ((self.new, Face.PUT_DOWN, "new"), (self.gone, Face.GONE, "gone")):
            if cards:
                label = f" {face.mark} {sheet.t(f'board.{key}')} "
                x -= sheet.measure(label)
                sheet.text(x, 0, label, Color.INK if key == "new" else Color.FELT_INK, face.paper)
                x -= 1
        sheet.text(1, 0, self.title, Color.FELT_INK, width=x - 1)

    def draw_row(self, sheet: Sheet, suit: Suit) -> None:
        columns, card_height = Columns.across(sheet.width), min(sheet.height, TALLEST)
        row = sheet.region.shrink(((sheet.height - card_height + 1) // 2, 0, 0, 0))
        lit, size = suit in self.lit, Size(columns.pitch, card_height)
        if lit:
            _light_up(sheet, row._replace(height=card_height))
        self._draw_label(sheet, Region(0, row.y + (card_height - 2) // 2, _LABEL - 1, 2), suit)
        cards = (Card(suit, number) for number in NUMBERS)
        places = [_place(card, self._face(card), lit, size, sheet.look) for card in cards]
        sheet.paste_side_by_side(columns.first, row.y, places)

    def _draw_label(self, sheet: Sheet, box: Region, suit: Suit) -> None:
        focused = suit is self.cursor
        ink = Color.INK if focused else SUIT_COLORS[suit]
        if focused:
            sheet.fill(box, Color.GOLD)
            sheet.cursor = Offset(box.x, box.y)
        mark = "►" if focused else " "
        chosen = ""
        if suit in self.lit:
            chosen = " " + (
                sheet.t(f"board.place.{self.lit.index(suit) + 1}") if self.ordered else "✓"
            )
        sheet.text(box.x, box.y, f"{mark}{sheet.t.show(suit)}{chosen}", ink, bold=True)
        sheet.text(box.x + 1, box.y + 1, sheet.t.show(suit, "name"), ink, bold=True)

    def _face(self, card: Card) -> Face | None:
        if card not in self.cards:
            return Face.GONE if card in self.gone else None
        if card in self.new:
            return Face.PUT_DOWN
        return Face.PICKED if card in self.picked else Face.PLAIN


def _light_up(sheet: Sheet, row: Region) -> None:
    sheet.fill(row.shrink((0, 0, 1, 0)), Color.FELT_LIT)
    sheet.text(row.x, row.bottom - 1, "▀" * row.width, Color.FELT_LIT, Color.FELT)


@lru_cache(maxsize=1024)
def _place(card: Card, face: Face | None, lit: bool, size: Size, look: Look) -> Sheet:
    """A card's column in its row. With no `face`, the card is not there."""
    sheet = Sheet(size.width, size.height, look, Felt.paper)
    if lit:
        _light_up(sheet, sheet.region)
    box = Region(0, 0, card_width(size.width - 1, size.height), size.height)
    if face is None:
        sheet.text(box.width // 2, (size.height - 1) // 2, "·", Color.FELT_INK)
        return sheet
    draw_card(sheet, box, card, face)
    if face is not Face.GONE:
        sheet.spots.append(Spot(box, card))
    return sheet


@lru_cache(maxsize=1024)
def _row(felt: Felt, suit: Suit, size: Size, look: Look) -> Sheet:
    sheet = Sheet(size.width, size.height, look, felt.paper)
    felt.draw_row(sheet, suit)
    return sheet
