"""What a line typed in the laboratory asks for."""

import re
from collections.abc import Collection

from insiemi_engine.errors import Refusal
from insiemi_engine.learning.laboratory import Compare, Define, Forget, Request, Restart, WorkOut
from insiemi_engine.presenters.intents import TryLine
from insiemi_engine.sets.evaluation import Unworkable
from insiemi_engine.sets.expressions import (
    BINARY_OPERATIONS,
    Apply,
    Expression,
    Literal,
    Name,
    Sign,
)
from insiemi_engine.sets.regions import drawn_names, uses_universe
from insiemi_engine.sets.values import EMPTY
from insiemi_text.reading import set_names
from insiemi_text.reading.expressions import Reader, is_a_set
from insiemi_text.reading.literals import is_capital, is_word, read_definition
from insiemi_text.reading.phrases import RELATIONS, is_keyword, take_sign
from insiemi_text.reading.places import Place, PlacedRefusal
from insiemi_text.reading.tokens import Cursor, Kind
from insiemi_text.reading.words import spellings

MAX_LINE = 500
# A field holds more, so that too long a line is refused with a reason, and never cut in silence.
FIELD_LENGTH = 2 * MAX_LINE

_ENDS_OF_A_SET = (")", "]", "}", "'", "∅")


def try_line(text: str, names: Collection[str]) -> TryLine:
    try:
        return TryLine(text, read_request(text, names))
    except Refusal as refusal:
        return TryLine(text, refusal)


def read_request(text: str, names: Collection[str]) -> Request:
    """`names` are the bench's sets. docs/expressions.md has the forms."""
    if len(text) > MAX_LINE:
        excess = Place(MAX_LINE, len(text) - MAX_LINE)
        raise PlacedRefusal("text_too_long", text, excess, limit=MAX_LINE)
    cursor = Cursor(text)
    first = cursor.peek()
    if _starts_with_a_name(cursor) and (definition := _definition(text, names)):
        return definition
    if first.text not in names:
        if first.folded in spellings("laboratory.forget"):
            return _forgetting(cursor, names)
        if first.folded in spellings("laboratory.restart") and len(cursor.tokens) == 1:
            return Restart()
    match Reader(cursor, names).whole():
        case Apply(Sign.EQUAL, (left, right)) if _worth_comparing(left, right):
            return Compare(left, right)
        case expression:
            return WorkOut(expression)


def placed(refusal: Refusal, text: str, names: Collection[str]) -> Refusal:
    """The bench's refusal of what `text` asked for, pointing at the part to blame, if any."""
    if not isinstance(refusal, Unworkable):
        return refusal
    cursor = Cursor(text)
    match read_request(text, names):
        case Forget():
            return PlacedRefusal(refusal.code, text, cursor.tokens[-1].place, **refusal.details)
        case Define(_, Literal()):
            elements = cursor.peek(2).place.through(cursor.tokens[-1].place)
            return PlacedRefusal(refusal.code, text, elements, **refusal.details)
        case Define():
            cursor.index = 2
    reader = Reader(cursor, names)
    reader.whole()
    return reader.placed(refusal)


def _starts_with_a_name(cursor: Cursor) -> bool:
    """«A = …», but not the question «A = …?», nor «A == …» or «A =/= …»."""
    word, sign, following = cursor.peek(), cursor.peek(1), cursor.peek(2)
    asks = cursor.text.rstrip().endswith("?") or following.text in ("=", "/")
    return is_word(word) and not is_keyword(word.folded) and sign.text == "=" and not asks


def _definition(text: str, names: Collection[str]) -> Define | None:
    """None when a set that there is already is being compared with an expression."""
    word = Cursor(text).peek().text
    name = set_names.meant(word, names)
    # «AUB = BUA» starts with a word too.
    if name not in names and _is_glued(text, names):
        return None
    if name not in names and len(word) == 1 and word.isascii():
        name = word.upper()
    expression = _right_side(text, names)
    if name in names and not isinstance(expression, Literal):
        return None
    return Define(name, expression)


def _is_glued(text: str, names: Collection[str]) -> bool:
    cursor = Cursor(text)
    set_names.unglue(cursor, names, operand_first=True)
    return cursor.peek(1).text != "="


def _right_side(text: str, names: Collection[str]) -> Expression:
    """An expression if it is one; otherwise a list of elements, which needs no braces."""
    cursor = Cursor(text)
    cursor.index = 2
    try:
        expression = Reader(cursor, names).whole()
    except PlacedRefusal as refusal:
        # «D = A u B n C» is a faulty expression, and not a list of five letters.
        well_formed = refusal.code == "unknown_set" and len(cursor.tokens) > 3
        if well_formed or _joins_sets(cursor, names):
            raise
    else:
        # In «D = b c d» the c is no sign.
        small_letters = re.fullmatch(r"( *[a-z]\b)+ *", text.partition("=")[2])
        if isinstance(expression, Apply) and not (small_letters and expression.sign in RELATIONS):
            return expression
        if isinstance(expression, Name) and expression.name in names:
            return expression
    return Literal(read_definition(text).elements)


def _joins_sets(cursor: Cursor, names: Collection[str]) -> bool:
    """Whether, outside braces, an operation follows something that looks like a set."""
    depth = 0
    for at, token in enumerate(cursor.tokens[2:], 2):
        depth += (token.text == "{") - (token.text == "}")
        named = is_capital(token) or set_names.meant(token.text, names) in names
        if depth or not (named or token.text in _ENDS_OF_A_SET):
            continue
        cursor.index = at + 1
        sign = cursor.peek()
        # The last letter of «A E I O U» joins nothing.
        last_letter = sign is cursor.tokens[-1] and is_word(sign) and len(sign.text) == 1
        if not last_letter and take_sign(cursor, BINARY_OPERATIONS):
            return True
    return False


def _forgetting(cursor: Cursor, names: Collection[str]) -> Forget:
    verb, name = cursor.take(), cursor.take()
    if not is_word(name) or cursor.peek().kind is not Kind.END:
        place = verb.place.through(cursor.tokens[-1].place)
        raise PlacedRefusal("forget_which", cursor.text, place)
    return Forget(set_names.meant(name.text, names))


def _worth_comparing(left: Expression, right: Expression) -> bool:
    """«|A| = 4» and «A ∩ B = {3}» check an answer, and ask nothing about other sets."""
    sides = left, right
    if any(isinstance(side, Literal) and side.value != EMPTY for side in sides):
        return False
    return is_a_set(left) == is_a_set(right) and bool(drawn_names(*sides) or uses_universe(*sides))
