"""The rule sheet, and pages of cards to cut out."""

from collections.abc import Sequence
from math import ceil

from insiemi_engine.rules import DECK, SpecialDeck
from insiemi_paper.blocks import Block
from insiemi_paper.game import GamePart
from insiemi_paper.game.faces import CARD_HEIGHT, CARD_WIDTH, number_face, special_face
from insiemi_paper.game.rules import rule_sheet
from insiemi_paper.headings import dotted
from insiemi_paper.lettering import FAINT
from insiemi_paper.pages import FOOTER, draw_booklet
from insiemi_paper.pen import A4, MM, Align, Pen, Stroke
from insiemi_text import Translator

_ACROSS = _DOWN = 3
_LEFT, _TOP = (A4.right - _ACROSS * CARD_WIDTH) / 2, (A4.bottom - _DOWN * CARD_HEIGHT) / 2
_CUT_MARK, _CUT = Stroke(0.6), Stroke(0.4, FAINT, (3, 3))
_MARK_GAP, _MARK_END = 1 * MM, 4.5 * MM


def game_pdf(t: Translator, only: GamePart | None = None) -> bytes:
    pen = Pen(
        dotted("Insiemi", t(f"paper.game.{only}") if only else t("welcome.credit")), t.language
    )
    for part in [only] if only else GamePart:
        if part is GamePart.RULES:
            draw_booklet(pen, rule_sheet(t))
        else:
            _draw_pages(pen, t, part, _faces(t, part))
    return pen.finish()


def _faces(t: Translator, part: GamePart) -> list[Block]:
    if part is GamePart.NUMBERS:
        return [number_face(t, card) for card in DECK]
    deck = SpecialDeck.CLASSIC if part is GamePart.SPECIALS else SpecialDeck(part)
    return [special_face(t, one) for one in deck.cards if one in deck.new_kinds]


def _draw_pages(pen: Pen, t: Translator, part: GamePart, faces: Sequence[Block]) -> None:
    each = _ACROSS * _DOWN
    count = ceil(len(faces) / each)
    for page in range(count):
        some = faces[page * each : (page + 1) * each]
        for at, face in enumerate(some):
            with pen.at(_LEFT + at % _ACROSS * CARD_WIDTH, _TOP + at // _ACROSS * CARD_HEIGHT):
                face.draw(pen)
        _draw_cuts(pen, ceil(len(some) / _ACROSS))
        title = dotted(t(f"paper.game.{part}"), t("paper.page", number=page + 1, count=count))
        pen.text(A4.middle.x, _TOP - 6.5 * MM, title, FOOTER, Align.MIDDLE)
        pen.text(
            A4.middle.x, A4.bottom - _TOP + 8.5 * MM, t("paper.game.cut"), FOOTER, Align.MIDDLE
        )
        pen.turn_page()


def _draw_cuts(pen: Pen, rows: int) -> None:
    """Dashes for scissors, and marks in the margins for a guillotine. Neighbours share a cut."""
    right, bottom = _LEFT + _ACROSS * CARD_WIDTH, _TOP + rows * CARD_HEIGHT
    for column in range(_ACROSS + 1):
        x = _LEFT + column * CARD_WIDTH
        pen.line(x, _TOP, x, bottom, _CUT)
        pen.line(x, _TOP - _MARK_END, x, _TOP - _MARK_GAP, _CUT_MARK)
        pen.line(x, bottom + _MARK_GAP, x, bottom + _MARK_END, _CUT_MARK)
    for row in range(rows + 1):
        y = _TOP + row * CARD_HEIGHT
        pen.line(_LEFT, y, right, y, _CUT)
        pen.line(_LEFT - _MARK_END, y, _LEFT - _MARK_GAP, y, _CUT_MARK)
        pen.line(right + _MARK_GAP, y, right + _MARK_END, y, _CUT_MARK)
