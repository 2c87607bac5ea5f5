"""The game on paper. This much is light enough for a command line to read its choices from."""

from enum import StrEnum


class GamePart(StrEnum):
    """In the order of printing. Those after the numbers are each a variant deck's new cards."""

    RULES = "rules"
    SPECIALS = "specials"
    NUMBERS = "numbers"
    ADVANCED = "advanced"
