"""Which set a typed word names, if any."""

import re
from collections.abc import Collection

from insiemi_engine.rules import Suit
from insiemi_engine.sets.expressions import Apply, Expression, Literal, Sign
from insiemi_text import SUIT_SYMBOLS
from insiemi_text.reading.literals import is_capital
from insiemi_text.reading.phrases import is_keyword, take_relation
from insiemi_text.reading.places import Place
from insiemi_text.reading.tokens import Cursor, Token
from insiemi_text.reading.words import spellings


def meant(word: str, names: Collection[str]) -> str:
    """The only name that it is in another case, or its suit's sign; otherwise itself."""
    if word in names:
        return word
    alike = [name for name in names if name.lower() == word.lower()]
    for suit, symbol in zip(Suit, SUIT_SYMBOLS, strict=True):
        if symbol in names and word.lower() in spellings(f"suit.{suit.name.lower()}"):
            alike.append(symbol)
    return alike[0] if len(alike) == 1 else word


def is_meant_as_a_set(word: Token, container: Expression, names: Collection[str]) -> bool:
    """For a word before ∈ that is not among the names: E in «E ∈ V», B in «B ∈ ℘(A)»."""
    if not is_capital(word):
        return False
    match container:
        case Apply(Sign.POWERSET):
            return True
        case Literal(frozenset() as elements):
            if any(isinstance(one, str) and len(one) == 1 and one.isupper() for one in elements):
                return False
    return not names


def unglue(cursor: Cursor, names: Collection[str], operand_first: bool) -> None:
    """Parts «AUB», or the «nC» of «(AUB)nC», into its letters."""
    word = cursor.peek()
    letters = word.text
    if not re.fullmatch("[A-Za-z]{2,}", letters) or meant(letters, names) in names:
        return
    operands, operations = letters[::2], letters[1::2]
    if not operand_first:
        operands, operations = operations, operands
    if operations.strip("Uunx") or is_keyword(word.folded):
        return
    if not operands.isupper():
        known = all(meant(letter, names) in names for letter in operands)
        if not known or (operand_first and _belongs_follows(cursor)):
            return
    # «Un ∈ A» ends in no operand.
    elif operand_first and len(letters) % 2 == 0 and _belongs_follows(cursor):
        return
    cursor.tokens[cursor.index : cursor.index + 1] = [
        Token(word.kind, letter, Place(word.place.offset + at, 1))
        for at, letter in enumerate(letters)
    ]


def _belongs_follows(cursor: Cursor) -> bool:
    start = cursor.index
    cursor.take()
    sign = take_relation(cursor)
    cursor.index = start
    return sign in (Sign.BELONGS, Sign.NOT_BELONGS)
