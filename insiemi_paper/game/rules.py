"""The rules on one page, for a table that has no computer."""

from insiemi_engine.rules import Special, SpecialDeck, Suit
from insiemi_paper.blocks import (
    Block,
    Placed,
    gap,
    hanging,
    joined,
    paragraph,
    rule,
    stacked,
    text_line,
)
from insiemi_paper.diagrams import diagram_block
from insiemi_paper.game.faces import special_diagram
from insiemi_paper.lettering import Style
from insiemi_paper.pages import WIDTH, Booklet
from insiemi_paper.pen import Stroke
from insiemi_text import SUIT_SYMBOLS, Translator
from insiemi_text.diagrams import rules_example

_TEXT, _HEADING = Style(9.2, 1.35), Style(11.5, 1.5, bold=True)
_GUTTER, _EMBLEM = 18, 56
_COLUMN = (WIDTH - _GUTTER) / 2
_STEPS = "play", "discard", "melds", "win", "refill"


def rule_sheet(t: Translator) -> Booklet:
    top = [
        text_line(f"Insiemi  {SUIT_SYMBOLS}", Style(28, 1.2, bold=True)),
        text_line(t("welcome.credit"), Style(13)),
        rule(WIDTH, 14, Stroke(1.2)),
        *paragraph(t("paper.rules.goal"), WIDTH, Style(11.5, bold=True)),
    ]
    left = [
        *_section(t("paper.rules.set_up.title"), t("paper.rules.set_up")),
        *_section(t("paper.rules.turn.title"), ""),
        *(block for at, step in enumerate(_STEPS, 1) for block in _step(t, at, step)),
        *_section(t("rules.stall.title"), t("paper.rules.stall")),
        *_section(t("rules.sets.title"), t("paper.rules.example")),
        gap(4),
        joined(Placed(diagram_block(rules_example(t), 130), (_COLUMN - 130) / 2)),
    ]
    right = [
        *_section(t("rules.specials.title"), t("paper.rules.specials")),
        *(_special(t, one) for one in SpecialDeck.CLASSIC.kinds),
        gap(5),
        *paragraph(t("paper.rules.whole"), _COLUMN, _TEXT),
    ]
    for deck in SpecialDeck.variants():
        right += _section(t(f"rules.{deck}.title"), t(f"paper.rules.{deck}"))
        right += [_special(t, one) for one in deck.new_kinds]
    columns = joined(Placed(stacked(left)), Placed(stacked(right), _COLUMN + _GUTTER))
    return Booklet(t, t("paper.rules.house"), [[*top, columns]])


def _section(title: str, text: str) -> list[Block]:
    return [gap(8), text_line(title, _HEADING), *paragraph(text, _COLUMN, _TEXT)]


def _step(t: Translator, number: int, step: str) -> list[Block]:
    lines = paragraph(t(f"paper.rules.step.{step}"), _COLUMN - 14, _TEXT)
    return [*hanging(text_line(f"{number}.", _TEXT.strong), lines, 14), gap(2)]


def _special(t: Translator, special: Special) -> Block:
    width = _COLUMN - _EMBLEM - 8
    declared = t(f"move.declare.{special}", first=Suit.HEARTS, second=Suit.SPADES)
    text = [
        text_line(t("special.named", play=special), _TEXT.strong),
        *paragraph(declared, width, _TEXT.dim),
        *paragraph(t(f"paper.game.takes.{special}"), width, _TEXT),
    ]
    emblem = diagram_block(special_diagram(t, special), _EMBLEM)
    return joined(Placed(emblem, 0, 8), Placed(stacked(text), _EMBLEM + 8, 8))
