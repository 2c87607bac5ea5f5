"""The game on paper. This much is light enough for a command line to read its choices from."""

from enum import StrEnum


class GamePart(StrEnum):
    """In the order of printing."""

    RULES = "rules"
    SPECIALS = "specials"
    NUMBERS = "numbers"
    ADVANCED = "advanced"
