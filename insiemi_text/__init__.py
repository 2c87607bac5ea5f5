"""Words, for every front end. Each connection has its own translator: no locale is process-wide."""

from insiemi_engine.rules import SpecialDeck
from insiemi_text.catalogue import LANGUAGES
from insiemi_text.translator import SUIT_SYMBOLS, Translator

RULE_PAGES = ("goal", "specials", "turn", "stall", "sets", *map(str, SpecialDeck.variants()))

__all__ = ["LANGUAGES", "RULE_PAGES", "SUIT_SYMBOLS", "Translator"]
