"""The face of each card, in the size of a common playing card."""

from insiemi_engine.learning.exercises.figures import Named, Venn
from insiemi_engine.rules import OPERATIONS, Card, Special, SpecialDeck
from insiemi_engine.sets.regions import OUTSIDE, drawn_names, shading
from insiemi_paper.blocks import Block, gap, paragraph, stacked
from insiemi_paper.diagrams import diagram_block
from insiemi_paper.figures import RED_SUITS, rank_of
from insiemi_paper.lettering import BLACK, DIM, ENLARGED, WHITE, Colour, Style
from insiemi_paper.pen import MM, Align, Pen, Stroke
from insiemi_paper.venn.shapes import Box, Point
from insiemi_text import Translator
from insiemi_text.diagrams import Diagram, regions_diagram
from insiemi_text.figures import drawing_of

CARD_WIDTH, CARD_HEIGHT = 63 * MM, 88 * MM
_EDGE = Box(2.5 * MM, 2.5 * MM, CARD_WIDTH - 2.5 * MM, CARD_HEIGHT - 2.5 * MM)
_MIDDLE = _EDGE.middle
_EMBLEM = 136
# Without colour the red suits come out pale inside an outline, and the others solid black.
_RED, _PALE_RED = Colour(0.68, 0.05, 0.1), Colour(1, 0.62, 0.6)
# How many pips stand down each side, and the heights of those in the middle, from −1 to 1.
_PIPS: dict[int, tuple[int, tuple[float, ...]]] = {
    1: (0, (0,)),
    2: (0, (-1, 1)),
    3: (0, (-1, 0, 1)),
    4: (2, ()),
    5: (2, (0,)),
    6: (3, ()),
    7: (3, (-0.5,)),
    8: (3, (-0.5, 0.5)),
    9: (4, (0,)),
    10: (4, (-2 / 3, 2 / 3)),
}
_PIPS_REACH = Point(31, 66)


class _ToBeSaid:
    """Stands for a suit in a declaration, in whichever form the sentence wants it."""

    def __format__(self, _: str) -> str:
        return "……"


def number_face(t: Translator, card: Card) -> Block:
    red, pip = card.suit in RED_SUITS, t.show(card.suit)
    ink = Style(24, bold=True, colour=_RED if red else BLACK)
    pips = ink._replace(filling=_PALE_RED if red else None)

    def corner(pen: Pen) -> None:
        pen.text(25, 34, rank_of(card), ink, Align.MIDDLE, within=29)
        pen.text(25, 55, pip, pips.times(0.9), Align.MIDDLE)
        pen.text(
            _MIDDLE.x, 24, t.show(card.suit, "name"), Style(10, colour=ink.colour), Align.MIDDLE
        )

    def draw(pen: Pen) -> None:
        pen.box(_EDGE, Stroke(1), radius=8)
        corner(pen)
        with pen.at(CARD_WIDTH, CARD_HEIGHT, -1):
            corner(pen)
        size = 105 if card.number == 1 else 35
        for across, down in _pip_places(card.number):
            x, y = _MIDDLE.x + across * _PIPS_REACH.x, _MIDDLE.y + down * _PIPS_REACH.y
            pen.text(x, y + size * 0.36, pip, pips._replace(size=size), Align.MIDDLE)

    return Block(CARD_HEIGHT, draw)


def _pip_places(number: int) -> list[Point]:
    each, middle = _PIPS[number]
    sides = [Point(side, 2 * at / (each - 1) - 1) for side in (-1, 1) for at in range(each)]
    return [*sides, *(Point(0, down) for down in middle)]


def special_face(t: Translator, special: Special) -> Block:
    sign, width = t.show(special, "symbol"), _EDGE.right - _EDGE.left - 14
    emblem = diagram_block(special_diagram(t, special), _EMBLEM)
    declared = t(f"move.declare.{special}", first=_ToBeSaid(), second=_ToBeSaid())
    words = stacked(
        [
            *paragraph(declared, width, Style(8.5, 1.3, bold=True), Align.MIDDLE),
            gap(3),
            *paragraph(t(f"paper.game.takes.{special}"), width, Style(8, 1.25), Align.MIDDLE),
        ]
    )
    classic = special.deck is SpecialDeck.CLASSIC
    credit = t("paper.game.credit" if classic else f"paper.game.credit.{special.deck}")

    def draw(pen: Pen) -> None:
        pen.box(_EDGE, Stroke(1), radius=8)
        # In the corner, where it shows in a fanned hand.
        badge = Box(_EDGE.left + 5, _EDGE.top + 5, _EDGE.left + 35, _EDGE.top + 35)
        pen.box(badge, None, BLACK, 6)
        white = Style(26 / ENLARGED.get(sign, 1), bold=True, colour=WHITE)
        pen.text(badge.middle.x, badge.middle.y + white.size * 0.32, sign, white, Align.MIDDLE)
        name = badge._replace(left=badge.right + 5, right=_EDGE.right - 6)
        pen.centred(name, t.show(special), Style(14, bold=True))
        with pen.at(_MIDDLE.x - _EMBLEM / 2, 97 - emblem.height / 2):
            emblem.draw(pen)
        formula = t.show(OPERATIONS[special].expression or f"A {sign} B")
        pen.text(_MIDDLE.x, 165, formula, Style(13), Align.MIDDLE)
        with pen.at(_EDGE.left + 7, 201 - words.height / 2):
            words.draw(pen)
        pen.text(_MIDDLE.x, _EDGE.bottom - 5, credit, Style(6, colour=DIM), Align.MIDDLE, width)

    return Block(CARD_HEIGHT, draw)


def special_diagram(t: Translator, special: Special) -> Diagram:
    """What the card collects is shaded."""
    if expression := OPERATIONS[special].expression:
        names = drawn_names(expression)
        shaded = shading(expression, names)
        return regions_diagram(names, {}, universe=OUTSIDE in shaded, shaded=shaded)
    part, whole = Named("A", frozenset({1})), Named("B", frozenset({1, 2}))
    nested = drawing_of(t, Venn((part, whole), frozenset({frozenset("AB")}), true_to_shape=True))
    assert isinstance(nested, Diagram)
    return nested._replace(areas=tuple(area._replace(labels=()) for area in nested.areas))
