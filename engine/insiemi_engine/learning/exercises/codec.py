"""Questions and answers to JSON and back. Every tag here is part of the stored format."""

from dataclasses import fields
from typing import Any

from insiemi_engine.learning.exercises.figures import Named
from insiemi_engine.learning.exercises.model import STORED
from insiemi_engine.learning.exercises.phrases import Phrase
from insiemi_engine.rules import CardSet, Suit, card_code, cards
from insiemi_engine.sets.expressions import Apply, Literal, Name, Sign
from insiemi_engine.sets.values import Pair, Word, in_order

_RECORDS: dict[str, type[Any]] = {
    "word": Word,
    "pair": Pair,
    "phrase": Phrase,
    "name": Name,
    "literal": Literal,
    "apply": Apply,
}


def encode(value: Any) -> Any:
    """Anything but a number or a text is a list, whose first item says what it is."""
    match value:
        case Suit():
            return ["suit", value.value]
        case Sign():
            return ["sign", value.value]
        case None | int():
            return value
        case str() if type(value) is str:
            return value
        case CardSet():
            return ["cards", " ".join(map(card_code, value))]
        case frozenset():
            return ["set", *map(encode, in_order(value))]
        case Named():
            return ["named", *map(encode, value)]
        case tuple() if type(value) is tuple:
            return ["list", *map(encode, value)]
    for tag, kind in (*_RECORDS.items(), *STORED.items()):
        if type(value) is kind:
            return [tag, *(encode(getattr(value, field.name)) for field in fields(kind))]
    raise TypeError(f"{type(value).__name__} has no stored form")


def decode(written: Any) -> Any:
    if not isinstance(written, list):
        return written
    tag, values = written[0], [decode(one) for one in written[1:]]
    match tag:
        case "suit":
            return Suit(*values)
        case "sign":
            return Sign(*values)
        case "cards":
            return cards(*values)
        case "set":
            return frozenset(values)
        case "named":
            return Named(*values)
        case "list":
            return tuple(values)
    return (_RECORDS.get(tag) or STORED[tag])(*values)
