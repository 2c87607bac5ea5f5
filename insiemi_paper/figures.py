"""An exercise's figure as a block: a diagram, the table of a product, or cards on the table."""

from typing import NamedTuple

from insiemi_engine.learning.exercises.figures import Cards, PairTable
from insiemi_engine.learning.exercises.model import Exercise
from insiemi_engine.learning.exercises.ways import Fill
from insiemi_engine.rules import Card, Suit
from insiemi_engine.rules.cards import NUMBERS
from insiemi_engine.sets.values import Pair
from insiemi_paper.blocks import Block, gap, paragraph, stacked
from insiemi_paper.diagrams import diagram_block, legible_width
from insiemi_paper.lettering import PALE, WHITE, Style, width_of
from insiemi_paper.looks import Look
from insiemi_paper.pages import WIDTH
from insiemi_paper.pen import Align, Pen, Stroke
from insiemi_paper.venn.shapes import Box
from insiemi_text import Translator
from insiemi_text.figures import Drawing, answer_diagram, worked_figure

# The red suits are hollow, so that a photocopy does not confuse ♥ with ♠.
_PIPS = dict(zip(Suit, "♡♢♣♠", strict=True))
RED_SUITS = Suit.HEARTS, Suit.DIAMONDS
_LINE = Stroke(0.7)
_DIAGRAM_WIDTH, _SMALLEST_LABEL = 160, 9
_WIDEST = WIDTH * 0.7
_PLACE, _ROW, _CARD_TYPE = 17.5, 27, Style(9.7)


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
    legible = legible_width(drawing, _SMALLEST_LABEL * look.figures)
    width = min(_WIDEST, max(legible, _DIAGRAM_WIDTH * look.figures * larger))
    return Picture(width, diagram_block(drawing, width))


def solution_drawing(t: Translator, exercise: Exercise) -> Drawing | None:
    """Counts are drawn as the pupil had to give them, even where the working shows elements."""
    if isinstance(exercise.way, Fill):
        return answer_diagram(t, exercise, exercise.solution)
    return worked_figure(t, exercise)


def captioned(picture: Picture, caption: str, look: Look) -> Picture:
    lines = paragraph(caption, picture.width, look.note, Align.MIDDLE)
    return Picture(picture.width, stacked([picture.block, gap(2), *lines]))


def _cards(t: Translator, shown: Cards, scale: float) -> Picture:
    """A row for each suit and a column for each number, as in the game."""
    names = {suit: f"{_PIPS[suit]} {t.show(suit, 'name')}" for suit in Suit}
    start = max(width_of(name, _CARD_TYPE.strong) for name in names.values()) + 7
    table = Box(0, 0, start + _PLACE * len(NUMBERS) + 2, _ROW * len(Suit))

    def draw(pen: Pen) -> None:
        with pen.at(0, 0, scale):
            for suit, name in names.items():
                top, lit = suit * _ROW, suit in shown.suits
                if lit:
                    pen.box(Box(0, top + 0.5, table.right, top + _ROW - 0.5), None, PALE, 3)
                pen.text(4, top + 17, name, _CARD_TYPE._replace(bold=lit))
            for card in shown.cards:
                _draw_small_card(pen, card, start + (card.number - 1) * _PLACE, card.suit * _ROW)
            pen.box(table, Stroke(0.5), radius=3)

    return Picture(table.right * scale, Block(table.bottom * scale, draw))


def rank_of(card: Card) -> str:
    return "A" if card.number == 1 else str(card.number)


def _draw_small_card(pen: Pen, card: Card, left: float, top: float) -> None:
    pen.box(Box(left + 1, top + 2.5, left + _PLACE - 1, top + _ROW - 2.5), _LINE, WHITE, 2)
    middle, pip = left + _PLACE / 2, Style(11, bold=card.suit in RED_SUITS)
    pen.text(middle, top + 12.3, rank_of(card), _CARD_TYPE.strong, Align.MIDDLE)
    pen.text(middle, top + 22.3, _PIPS[card.suit], pip, Align.MIDDLE)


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
