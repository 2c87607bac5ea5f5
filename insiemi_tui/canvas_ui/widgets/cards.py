"""Card faces at every size, and the grid of suits by numbers that holds them."""

from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from textual.geometry import Region

from insiemi_engine.rules import NO_CARDS, NUMBERS, Card, CardSet, Special, Suit
from insiemi_text import SUIT_SYMBOLS, Translator
from insiemi_tui.canvas_ui.canvas import Align, Canvas
from insiemi_tui.canvas_ui.palette import SUIT_COLORS, SUIT_INKS, Color
from insiemi_tui.canvas_ui.widgets.big_type import ROWS, big_lines, big_text
from insiemi_tui.canvas_ui.widgets.chrome import frame
from insiemi_tui.styles.look import Look


class Face(Enum):
    PLAIN = auto()
    PICKED = auto()
    FOCUSED = auto()
    GONE = auto()
    EMPTY = auto()


class Grid(NamedTuple):
    """Where a grid's cards go. Each cell is a gap column and a card."""

    x: int
    y: int
    label_width: int
    cell_width: int
    cell_height: int

    @property
    def width(self) -> int:
        return self.label_width + 10 * self.cell_width + 1

    def row(self, suit: Suit) -> Region:
        return Region(self.x, self.y + suit * self.cell_height, self.width, self.cell_height)

    def column(self, number: int) -> int:
        return self.x + self.label_width + (number - 1) * self.cell_width

    def cell(self, card: Card) -> Region:
        top = self.y + card.suit * self.cell_height
        return Region(self.column(card.number), top, self.cell_width, self.cell_height)

    def text_row(self, suit: Suit) -> int:
        return self.y + suit * self.cell_height + self.cell_height // 2


@lru_cache(maxsize=2048)
def card_face(card: Card, face: Face, width: int, height: int, under: int, look: Look) -> Canvas:
    """From two rows up, the top row is half gap, so that cards in a column stand apart."""
    block = Canvas(width, height, look, under)
    rank, symbol = "A" if card.number == 1 else str(card.number), SUIT_SYMBOLS[card.suit]
    top = int(height > 1)
    if face in (Face.GONE, Face.EMPTY):
        faint = Color.FELT_INK if under in (Color.FELT, Color.FELT_LIT) else Color.LINE
        label = "·" if face is Face.EMPTY else "↑"
        block.text(
            0, height // 2, label, faint if face is Face.EMPTY else Color.GOLD, align="center"
        )
        return block
    plain = Color.CARD_SHADED if height == 1 and card.suit % 2 else Color.CARD
    paper = {Face.PLAIN: plain, Face.PICKED: Color.PICKED, Face.FOCUSED: Color.GOLD}[face]
    ink = SUIT_INKS[card.suit]
    block.fill(Region(0, top, width, height - top), paper)
    if top and look.rich:
        block.text(0, 0, "▄" * width, paper)
    if height <= 2:
        align: Align = "right" if width == 3 else "center"
        block.text(0, top, rank + symbol, ink, bold=True, align=align)
        return block
    if height > ROWS + 1 and width > 6 and look.rich:
        block.text(0, top, symbol, ink, bold=True)
        block.text(0, top, symbol, ink, bold=True, align="right")
        big_text(block, 0, top + 1, width, rank, ink)
        return block
    block.text(0, top, rank + symbol * (height == 3), ink, bold=True)
    if height > 3:
        block.text(0, (top + height - 1) // 2, symbol, ink, bold=True, align="center")
    block.text(0, height - 1, symbol if height == 3 else rank, ink, bold=True, align="right")
    return block


def draw_card(canvas: Canvas, cell: Region, card: Card, face: Face, sign: str = "") -> None:
    """The sign, and the brackets of the focus, say without colour what the colour says."""
    x, y, width, height = cell
    under = canvas.paper_at(x, y)
    canvas.blit(x + 1, y, card_face(card, face, width - 1, height, under, canvas.look))
    row = y + height // 2
    if face is Face.FOCUSED:
        canvas.text(x, row, "[", Color.GOLD, bold=True)
        canvas.text(x + width, row, "]", Color.GOLD, bold=True)
    elif sign:
        canvas.text(x, row, sign, Color.GOLD, bold=True)


def suit_label(t: Translator, suit: Suit, grid: Grid) -> str:
    label = f"{t.show(suit)} {t.show(suit, 'name')}"
    return label if len(label) < grid.label_width else f"{label[: grid.label_width - 3]}."


class Cards(NamedTuple):
    """One grid: its cards, those marked, the places of those just gone, and the lit rows."""

    shown: CardSet
    picked: CardSet = NO_CARDS
    gone: CardSet = NO_CARDS
    lit: tuple[Suit, ...] = ()


def draw_grid(canvas: Canvas, grid: Grid, paper: int, cards: Cards) -> None:
    for suit in Suit:
        shown, picked, gone = (some.in_suit(suit) for some in cards[:3])
        lit = suit in cards.lit
        block = _row_block(grid[2:], canvas.look, paper, suit, lit, shown, picked, gone)
        canvas.blit(grid.x, grid.y + suit * grid.cell_height, block)


@lru_cache(maxsize=512)
def _row_block(
    size: tuple[int, int, int],
    look: Look,
    paper: int,
    suit: Suit,
    lit: bool,
    shown: CardSet,
    picked: CardSet,
    gone: CardSet,
) -> Canvas:
    """Shared by everyone who looks at the same row of cards."""
    grid = Grid(0, -suit * size[2], *size)
    block = Canvas(grid.width, grid.cell_height, look, Color.FELT_LIT if lit else paper)
    row, label = grid.text_row(suit), suit_label(Translator(look.language), suit, grid)
    block.text(0, row, "✓" * lit, Color.GOLD, bold=True)
    block.text(1, row, label, SUIT_COLORS[suit], bold=lit)
    for card in CardSet.of(suit, NUMBERS):
        if card in shown:
            face = Face.PICKED if card in picked else Face.PLAIN
        else:
            face = Face.GONE if card in gone else Face.EMPTY
        draw_card(block, grid.cell(card), card, face, "+" * (face is Face.PICKED))
    return block


def draw_felt(canvas: Canvas, grid: Grid, title: str, cards: Cards) -> None:
    """The table: a grid on green felt, with a row above for the numbers and one below."""
    felt = Region(grid.x, grid.y - 1, grid.width, 4 * grid.cell_height + 2)
    for y in (felt.y, felt.bottom - 1):
        canvas.fill(Region(grid.x, y, grid.width, 1), Color.FELT)
    canvas.text(grid.x + 1, felt.y, title, bold=True, width=grid.label_width)
    numbers = " ".join(f"{number:^{grid.cell_width - 1}}" for number in NUMBERS)
    canvas.text(grid.column(1) + 1, felt.y, numbers, Color.FELT_INK)
    if not canvas.look.rich:
        canvas.text(grid.x, felt.bottom - 1, "─" * grid.width, Color.FELT_INK)
    draw_grid(canvas, grid, Color.FELT, cards)


def draw_chips(canvas: Canvas, region: Region, cards: CardSet) -> int:
    """Small cards in rows. Returns how many rows they took."""
    across = region.width // 4
    for at, card in enumerate(cards):
        cell = Region(region.x + at % across * 4, region.y + at // across, 4, 1)
        draw_card(canvas, cell, card, Face.PLAIN)
    return -(-len(cards) // across)


_SPECIAL_PAPERS = {
    Special.UNION: Color.UNION,
    Special.INTERSECTION: Color.INTERSECTION,
    Special.SUBSET: Color.SUBSET,
}


@lru_cache(maxsize=128)
def special_face(
    special: Special, count: int | None, focused: bool, width: int, height: int, look: Look
) -> Canvas:
    """Equal specials make one pile, with how many there are."""
    t = Translator(look.language)
    paper = _SPECIAL_PAPERS[special] if count != 0 else Color.BASE
    ink = Color.TEXT if count != 0 else Color.LINE
    block = Canvas(width, height, look, paper)
    frame(block, block.region, ink)
    if count is not None:
        block.text(width - 6, height - 1, f" x{count} ", ink, bold=True)
    symbol = t.show(special, "symbol")
    lines = big_lines(symbol) if height >= 7 and not look.ascii else (symbol,)
    top = (height - len(lines) - 1) // 2
    if focused:
        block.fill(block.region.shrink((1, 1, 1, 1)), Color.GOLD)
    for row, line in enumerate((*lines, t.show(special)), top):
        shade = Color.INK if focused else ink
        block.text(1, row, line, shade, bold=count != 0, width=width - 2, align="center")
    return block
