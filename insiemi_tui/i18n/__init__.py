"""Italian and English. Each connection has its own translator; there is no process-wide locale."""

from insiemi_tui.i18n.translator import LANGUAGES, SUIT_SYMBOLS, Translator

__all__ = ["LANGUAGES", "SUIT_SYMBOLS", "Translator"]
