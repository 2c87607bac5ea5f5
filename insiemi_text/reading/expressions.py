"""The one reader of set expressions. docs/expressions.md has the syntax.

statement = chain [relation chain]
chain     = operand {operation operand}       the same operation throughout
operand   = (prefix operand | bracketed | value | name) {complement's mark}
"""

import unicodedata
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from insiemi_engine.sets.evaluation import Unworkable
from insiemi_engine.sets.expressions import (
    BINARY_OPERATIONS,
    Apply,
    Expression,
    Literal,
    Name,
    Sign,
)
from insiemi_engine.sets.values import EMPTY
from insiemi_text.reading import literals, set_names
from insiemi_text.reading.phrases import (
    PREFIXES,
    RELATIONS,
    is_keyword,
    operand_starts,
    take_phrase,
    take_relation,
    take_sign,
)
from insiemi_text.reading.places import Place, PlacedRefusal
from insiemi_text.reading.tokens import Cursor, Kind, Token

MAX_OPERATIONS = 50

# A name directly before a bracket can mean nothing else.
_FUNCTIONS = {"p": Sign.POWERSET, "c": Sign.COMPLEMENT}
_MEMBERSHIP = (Sign.BELONGS, Sign.NOT_BELONGS)
_EQUALITY = (Sign.EQUAL, Sign.NOT_EQUAL)
_OVERLINES = ("\u0304", "\u0305")


class Part(NamedTuple):
    expression: Expression
    place: Place


def read_expression(text: str, names: Collection[str] = ()) -> Expression:
    """`names` are the sets that there are. With none, any name is taken as it is written."""
    return Reader(Cursor(text), names).whole()


@contextmanager
def pointing(text: str, names: Collection[str] = ()) -> Iterator[None]:
    """While the expression read from `text` is worked out, gives a refusal its place."""
    try:
        yield
    except Unworkable as refusal:
        reader = Reader(Cursor(text), names)
        reader.whole()
        raise reader.placed(refusal) from None


class Reader:
    def __init__(self, cursor: Cursor, names: Collection[str]) -> None:
        self._cursor = cursor
        self._names = names
        self._operations = 0
        self._places: dict[Expression, Place] = {}

    def whole(self) -> Expression:
        expression = self._statement().expression
        self.finish()
        return expression

    def finish(self) -> None:
        """Unknown names come last, since a slip in the syntax can make one of any word."""
        if self._cursor.peek().kind is not Kind.END:
            raise self._unexpected()
        for part, place in self._places.items():
            if self._names and isinstance(part, Name) and part.name not in self._names:
                raise PlacedRefusal("unknown_set", self._cursor.text, place, name=part.name)

    def placed(self, refusal: Unworkable) -> PlacedRefusal:
        text = self._cursor.text
        place = self._places.get(refusal.part, Place(0, len(text)))
        return PlacedRefusal(refusal.code, text, place, **refusal.details)

    def chain(self) -> Part:
        cursor = self._cursor
        left, first = self._operand(), None
        while True:
            set_names.unglue(cursor, self._names, operand_first=False)
            token = cursor.peek()
            if not (sign := take_sign(cursor, BINARY_OPERATIONS)):
                return left
            if first not in (None, sign):
                place = cursor.since(token)
                raise PlacedRefusal("brackets_needed", cursor.text, place, first=first, second=sign)
            first, right = sign, self._operand()
            left = self._apply(sign, left.place.through(right.place), left, right)

    def _statement(self) -> Part:
        cursor = self._cursor
        set_names.unglue(cursor, self._names, operand_first=True)
        if about_a_word := self._statement_about_a_word():
            part = about_a_word
        else:
            part = self.chain()
            if sign := take_relation(cursor):
                right = self.chain()
                part = self._apply(sign, part.place.through(right.place), part, right)
        token = cursor.peek()
        if take_relation(cursor):
            raise PlacedRefusal("one_relation_only", cursor.text, cursor.since(token))
        return part

    def _statement_about_a_word(self) -> Part | None:
        """«mela ∈ A»: only here can a word outside braces be an element."""
        cursor = self._cursor
        start, token = cursor.index, cursor.peek()
        if literals.is_word(token) and token.text not in self._names:
            word = literals.take_value(cursor)
            place, sign = cursor.since(token), take_relation(cursor)
            # In «a ⊆ A» the two are surely not the same set.
            if word != EMPTY and sign and (sign in _MEMBERSHIP or self._has_namesake(token)):
                right = self.chain()
                left = Part(Literal(word), place)
                if set_names.is_meant_as_a_set(token, right.expression, self._names):
                    left = self._name(token)
                return self._apply(sign, place.through(right.place), left, right)
        cursor.index = start
        return None

    def _has_namesake(self, word: Token) -> bool:
        name = set_names.meant(word.text, self._names)
        return name != word.text and any(token.text == name for token in self._cursor.tokens)

    def _operand(self) -> Part:
        cursor = self._cursor
        set_names.unglue(cursor, self._names, operand_first=True)
        first = cursor.peek()
        part = self._bare_operand()
        while take_phrase(cursor, "complemented"):
            part = self._apply(Sign.COMPLEMENT, cursor.since(first), part)
        return part

    def _bare_operand(self) -> Part:
        cursor = self._cursor
        first = cursor.peek()
        if first.text.lower() in _FUNCTIONS and cursor.peek(1).text in ("(", "[", "{"):
            return self._prefixed(_FUNCTIONS[cursor.take().text.lower()], first)
        if sign := take_sign(cursor, PREFIXES):
            return self._prefixed(sign, first)
        if take_phrase(cursor, "empty"):
            return Part(Literal(EMPTY), cursor.since(first))
        if first.text == "{" or literals.number_starts(cursor) or self._pair_starts():
            return Part(Literal(literals.take_value(cursor)), cursor.since(first))
        if first.text in ("(", "[", "|"):
            return self._bracketed()
        if literals.is_word(first) and not is_keyword(first.folded):
            return self._name(cursor.take())
        code = "operand_missing_after" if first.kind is Kind.END else "operand_missing"
        raise PlacedRefusal(code, cursor.text, first.place, word=cursor.quote(first.place))

    def _prefixed(self, sign: Sign, first: Token) -> Part:
        cursor = self._cursor
        bracketed = cursor.peek().text in ("(", "[")
        with cursor.inside(first):
            operand = self._bare_operand() if bracketed else self._operand()
        part = self._apply(sign, cursor.since(first), operand)
        # «∁A ∪ B» has one reading, but «complementare di A ∪ B» has two.
        if first.kind is Kind.WORD and len(first.text) > 1 and not bracketed:
            start = cursor.index
            if take_sign(cursor, BINARY_OPERATIONS):
                raise PlacedRefusal("reach_unclear", cursor.text, part.place, sign=sign)
            cursor.index = start
        return part

    def _bracketed(self) -> Part:
        cursor = self._cursor
        opening = cursor.take()
        with cursor.inside(opening):
            inner = self._statement()
        if cursor.peek().kind is not Kind.END and cursor.peek().text not in tuple(")]}|"):
            raise self._unexpected()
        literals.take_closing(cursor, opening)
        if opening.text == "|":
            return self._apply(Sign.SIZE, cursor.since(opening), inner)
        return Part(inner.expression, cursor.since(opening))

    def _pair_starts(self) -> bool:
        """Round brackets with a separator of their own."""
        if self._cursor.peek().text != "(":
            return False
        depth = 0
        for token in self._cursor.tokens[self._cursor.index :]:
            depth += (token.text in ("(", "[", "{")) - (token.text in (")", "]", "}"))
            if depth == 0 or (depth == 1 and token.text in literals.SEPARATORS):
                return depth == 1
        return False

    def _name(self, token: Token) -> Part:
        letters = unicodedata.normalize("NFD", token.text)
        overlined = letters[1:] in _OVERLINES and token.text not in self._names
        name = Name(set_names.meant(letters[0] if overlined else token.text, self._names))
        self._places.setdefault(name, token.place)
        part = Part(name, token.place)
        return self._apply(Sign.COMPLEMENT, token.place, part) if overlined else part

    def _apply(self, sign: Sign, place: Place, *operands: Part) -> Part:
        text = self._cursor.text
        for at, (operand, where) in enumerate(operands):
            if isinstance(operand, Apply) and operand.sign in RELATIONS:
                raise PlacedRefusal("relation_as_operand", text, where)
            any_value = sign in _EQUALITY or (sign in _MEMBERSHIP and at == 0)
            if not any_value and not is_a_set(operand):
                shown = self._cursor.quote(where)
                raise PlacedRefusal("operand_not_a_set", text, where, value=shown, sign=sign.value)
        self._operations += 1
        if self._operations > MAX_OPERATIONS:
            raise PlacedRefusal("too_many_operations", text, place, limit=MAX_OPERATIONS)
        expression = Apply(sign, tuple(operand.expression for operand in operands))
        self._places.setdefault(expression, place)
        return Part(expression, place)

    def _unexpected(self) -> PlacedRefusal:
        cursor = self._cursor
        token = cursor.peek()
        word = cursor.quote(token.place)
        if token.text in (")", "]", "}"):
            return PlacedRefusal("never_opened", cursor.text, token.place, word=word)
        if operand_starts(cursor) and (token.kind is not Kind.WORD or literals.is_capital(token)):
            return PlacedRefusal("operation_missing", cursor.text, token.place, word=word)
        return PlacedRefusal("not_an_operation", cursor.text, token.place, word=word)


def is_a_set(expression: Expression) -> bool:
    if isinstance(expression, Literal):
        return isinstance(expression.value, frozenset)
    return isinstance(expression, Name) or expression.sign is not Sign.SIZE
