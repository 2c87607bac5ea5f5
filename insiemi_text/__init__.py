"""Words, for every front end. Each connection has its own translator: no locale is process-wide."""

from insiemi_text.catalogue import LANGUAGES
from insiemi_text.translator import SUIT_SYMBOLS, Translator

RULE_PAGES = ("goal", "specials", "turn", "stall", "sets", "advanced")

__all__ = ["LANGUAGES", "RULE_PAGES", "SUIT_SYMBOLS", "Translator"]
