"""An exercise's figure as a block: a diagram, the table of a product, or cards on the table."""

from typing import NamedTuple

from insiemi_engine.learning.exercises.figures import Cards, PairTable
from insiemi_engine.rules import Card, Suit
from insiemi_engine.rules.cards import NUMBERS
from insiemi_engine.sets.values import Pair
from insiemi_paper.blocks import Block, gap, paragraph, stacked
from insiemi_paper.diagrams import diagram_block
from insiemi_paper.lettering import PALE, WHITE, Style, width_of
from insiemi_paper.looks import Look
from insiemi_paper.pages import WIDTH
from insiemi_paper.pen import Align, Pen, Stroke
from insiemi_paper.venn.shapes import Box
from insiemi_text import Translator
from insiemi_text.diagrams import Diagram
from insiemi_text.figures import Drawing

# The red suits are hollow, so that a photocopy does not confuse ♥ with ♠.
_PIPS = dict(zip(Suit, "♡♢♣♠", strict=True))
_LINE = Stroke(0.7)
_DIAGRAM_WIDTH = 175
_WIDEST = WIDTH - 40
_ROW_NAME, _PLACE, _ROW = 58, 20, 29


class Picture(NamedTuple):
    width: float
    block: Block


def picture_of(t: Translator, drawing: Drawing, look: Look, larger: float = 1) -> Picture:
    """`larger` is for a diagram that is to be written in."""
    match drawing:
        case Cards():
            return captioned(_cards(t, drawing, look.figures), t("paper.cards.caption"), look)
        case PairTable():
            return _pair_table(t, drawing, look)
    width = min(_WIDEST, _DIAGRAM_WIDTH * look.figures * larger * _crowding(drawing))
    return Picture(width, diagram_block(drawing, width))


def captioned(picture: Picture, caption: str, look: Look) -> Picture:
    lines = paragraph(caption, picture.width, look.note, Align.MIDDLE)
    return Picture(picture.width, stacked([picture.block, gap(2), *lines]))


def _crowding(diagram: Diagram) -> float:
    """Words need a larger diagram than numbers do, to be read as easily."""
    return 1.25 if any(len(one.text) > 2 for area in diagram.areas for one in area.labels) else 1


def _cards(t: Translator, shown: Cards, scale: float) -> Picture:
    """A row for each suit and a column for each number, as in the game."""
    width = _ROW_NAME + _PLACE * len(NUMBERS)

    def draw(pen: Pen) -> None:
        with pen.at(0, 0, scale):
            for suit in Suit:
                top, lit = suit * _ROW, suit in shown.suits
                pen.box(
                    Box(0, top + 0.5, width + 1, top + _ROW - 0.5), None, PALE if lit else WHITE, 3
                )
                name = f"{_PIPS[suit]} {t.show(suit, 'name')}"
                pen.text(4, top + 18, name, Style(10.5, bold=lit), within=_ROW_NAME - 6)
            for card in shown.cards:
                _draw_small_card(pen, card)
            pen.box(Box(0, 0, width + 1, _ROW * len(Suit)), Stroke(0.5), radius=3)

    return Picture((width + 1) * scale, Block(_ROW * len(Suit) * scale, draw))


def _draw_small_card(pen: Pen, card: Card) -> None:
    left, top = _ROW_NAME + (card.number - 1) * _PLACE, card.suit * _ROW
    pen.box(Box(left + 1, top + 2.5, left + _PLACE - 1, top + _ROW - 2.5), _LINE, WHITE, 2)
    middle, rank = left + _PLACE / 2, "A" if card.number == 1 else str(card.number)
    pen.text(middle, top + 13.5, rank, Style(10.5, bold=True), Align.MIDDLE)
    pen.text(middle, top + 23.8, _PIPS[card.suit], Style(10.5), Align.MIDDLE)


def _pair_table(t: Translator, table: PairTable, look: Look) -> Picture:
    def cell(pair: Pair) -> str:
        return "?" if pair == table.hidden else "" if table.hidden else t.show(pair)

    rows = [["×", *map(t.show, table.columns)]]
    rows += [[t.show(row), *(cell(Pair(row, one)) for one in table.columns)] for row in table.rows]
    style, height = look.text, look.row * 0.85
    widths = [
        max(height * 1.5, *(width_of(text, style.strong) + 10 for text in column))
        for column in zip(*rows, strict=True)
    ]
    scale = min(1, _WIDEST / sum(widths))

    def draw(pen: Pen) -> None:
        with pen.at(0, 0, scale):
            for down, row in enumerate(rows):
                for across, text in enumerate(row):
                    left, heading = sum(widths[:across]), not (down and across)
                    box = Box(left, down * height, left + widths[across], (down + 1) * height)
                    pen.box(box, _LINE, PALE if heading else None)
                    pen.centred(box, text, style._replace(bold=heading or text == "?"))

    return Picture(sum(widths) * scale, Block(height * len(rows) * scale, draw))
