"""Values as they are typed: numbers, words, pairs, and sets by their elements."""

from typing import NamedTuple

from insiemi_engine.sets.values import EMPTY, Pair, Set, Value
from insiemi_text import SUIT_SYMBOLS
from insiemi_text.reading.phrases import is_keyword, phrases, take_phrase
from insiemi_text.reading.places import Place, PlacedRefusal
from insiemi_text.reading.tokens import MAX_LETTERS, Cursor, Kind, Token
from insiemi_text.reading.words import spellings

SEPARATORS = (";", ",")
CLOSING = {"(": ")", "[": "]", "{": "}", "|": "|"}


class Definition(NamedTuple):
    name: str
    elements: Set


class _Item(NamedTuple):
    value: Value
    # Whether a semicolon or a comma follows it.
    punctuated: bool


def read_value(text: str) -> Value:
    """One number, word, pair or set."""
    cursor = Cursor(text)
    value = take_value(cursor)
    if cursor.peek().kind is not Kind.END:
        raise _surplus(cursor, "one_value_only")
    return value


def read_elements(text: str) -> Set:
    """A set, with or without its braces. Braces round the whole text are the set's own."""
    return _take_elements(Cursor(text))


def read_sequence(text: str) -> list[Value]:
    """Values in the order typed, with any repeats."""
    cursor = Cursor(text)
    items = _take_items(cursor)
    if cursor.peek().kind is not Kind.END:
        raise _surplus(cursor, "not_an_element")
    return [item.value for item in items]


def read_definition(text: str) -> Definition:
    """`A = {1; 2}`. The name keeps its case."""
    cursor = Cursor(text)
    name = cursor.take()
    if not any(token.text == "=" for token in cursor.tokens):
        raise PlacedRefusal("definition_needed", text, name.place.through(cursor.tokens[-1].place))
    if not is_word(name) or is_keyword(name.folded) or cursor.peek().text != "=":
        while cursor.peek().text != "=" and name.text != "=":
            cursor.take()
        place = cursor.since(name)
        raise PlacedRefusal("bad_set_name", text, place, name=cursor.quote(place))
    cursor.take()
    first = cursor.peek()
    # «B = A» may well mean the set A, so it is not taken for the letter.
    if first.kind is Kind.END or (is_capital(first) and cursor.peek(1).kind is Kind.END):
        raise PlacedRefusal("definition_needed", text, first.place)
    return Definition(name.text, _take_elements(cursor))


def is_word(token: Token) -> bool:
    return token.kind is Kind.WORD or token.text in tuple(SUIT_SYMBOLS)


def is_capital(token: Token) -> bool:
    """What looks like a set's name: one capital letter, or a suit."""
    return is_word(token) and len(token.text) == 1 and not token.text.islower()


def number_starts(cursor: Cursor) -> bool:
    first, second = cursor.peek(), cursor.peek(1)
    signed = first.text in ("−", "+") and second.kind is Kind.NUMBER and first.touches(second)
    return signed or first.kind is Kind.NUMBER


def take_value(cursor: Cursor) -> Value:
    first = cursor.peek()
    if take_phrase(cursor, "empty"):
        return EMPTY
    if number_starts(cursor):
        return _take_number(cursor)
    if is_word(first):
        return take_word(cursor)
    if not cursor.skip("{", "("):
        raise _not_an_element(cursor)
    with cursor.inside(first):
        values = [item.value for item in _take_items(cursor)]
    take_closing(cursor, first)
    if first.text == "{":
        return frozenset(values)
    if len(values) != 2:
        raise PlacedRefusal("pair_of_two", cursor.text, cursor.since(first))
    return Pair(*values)


def take_word(cursor: Cursor) -> str:
    """With what is part of it: «Emilia-Romagna», «dell'orto», «papa'»."""
    first = cursor.take()
    word = first.text
    while len(cursor.peek(-1).text) > 1 and cursor.peek(-1).touches(mark := cursor.peek()):
        rest = cursor.peek(1)
        goes_on = rest.kind is Kind.WORD and len(rest.text) > 1 and mark.touches(rest)
        if mark.text != "'" and not (mark.text == "−" and goes_on):
            break
        word += cursor.take().text.replace("−", "-") + (cursor.take().text if goes_on else "")
    if len(word) > MAX_LETTERS:
        raise PlacedRefusal("word_too_long", cursor.text, cursor.since(first), limit=MAX_LETTERS)
    return word


def take_closing(cursor: Cursor, opening: Token) -> None:
    closing = CLOSING[opening.text]
    if not cursor.skip(closing):
        raise PlacedRefusal("never_closed", cursor.text, opening.place, closing=closing)


def _take_number(cursor: Cursor) -> int:
    first = cursor.peek()
    cursor.skip("−", "+")
    digits, mark, rest = cursor.take(), cursor.peek(), cursor.peek(1)
    if mark.text in (".", "/") and rest.kind is Kind.NUMBER and mark.touches(rest):
        raise PlacedRefusal("whole_numbers_only", cursor.text, first.place.through(rest.place))
    return -int(digits.text) if first.text == "−" else int(digits.text)


def _take_elements(cursor: Cursor) -> Set:
    start = cursor.index
    if cursor.peek(1).kind is Kind.END and cursor.peek().folded in spellings("nothing"):
        return EMPTY
    items = _take_items(cursor)
    if cursor.peek().kind is not Kind.END:
        raise _surplus(cursor, "not_an_element")
    if not items:
        raise PlacedRefusal("nothing_written", cursor.text, cursor.since(cursor.tokens[start]))
    if len(items) == 1 and isinstance(items[0].value, frozenset):
        return items[0].value
    return frozenset(item.value for at, item in enumerate(items) if not _joins(items, at))


def _take_items(cursor: Cursor) -> list[_Item]:
    """Up to a closing bracket, or the end."""
    items: list[_Item] = []
    decimal: Place | None = None
    semicolons = False
    while cursor.peek().kind is not Kind.END and cursor.peek().text not in (")", "]", "}"):
        if cursor.skip(*SEPARATORS):
            continue
        value = take_value(cursor)
        last, mark, following = cursor.peek(-1), cursor.peek(), cursor.peek(1)
        items.append(_Item(value, mark.text in SEPARATORS))
        # «1-5» and «2a» are not two elements each.
        runs_on = last.touches(mark) and (is_word(mark) or number_starts(cursor))
        if runs_on and isinstance(value, int | str):
            place = last.place.through((following if mark.text in "−+" else mark).place)
            raise PlacedRefusal("not_an_element", cursor.text, place, word=cursor.quote(place))
        semicolons |= mark.text == ";"
        between_digits = last.kind is following.kind is Kind.NUMBER and mark.touches(following)
        if mark.text == "," and between_digits and last.touches(mark):
            decimal = decimal or last.place.through(following.place)
    # Where semicolons part the elements, as in {1,5; 2}, a comma is a decimal one.
    if decimal and semicolons:
        raise PlacedRefusal("whole_numbers_only", cursor.text, decimal)
    return items


def _joins(items: list[_Item], at: int) -> bool:
    """Whether this is the «e» of «mela, pera e uva», and not that of «a e i o u»."""
    word = items[at].value
    if not isinstance(word, str) or word.lower() not in phrases("and"):
        return False
    if items[at].punctuated or at in (0, len(items) - 1):
        return False
    if len(word) > 1 or not (_is_letter(items[at - 1]) or _is_letter(items[at + 1])):
        return True
    # Among letters, only in «a, b e c».
    ends_the_list = at == len(items) - 2 and at > 1 and not items[at - 1].punctuated
    return ends_the_list and all(item.punctuated for item in items[: at - 1])


def _is_letter(item: _Item) -> bool:
    return isinstance(item.value, str) and len(item.value) == 1


def _not_an_element(cursor: Cursor) -> PlacedRefusal:
    token = cursor.peek()
    if token.text == "…" or token.text == cursor.peek(1).text == ".":
        return PlacedRefusal("list_every_element", cursor.text, token.place)
    return _surplus(cursor, "not_an_element")


def _surplus(cursor: Cursor, code: str) -> PlacedRefusal:
    token = cursor.peek()
    code = "never_opened" if token.text in (")", "]", "}") else code
    return PlacedRefusal(code, cursor.text, token.place, word=cursor.quote(token.place))
