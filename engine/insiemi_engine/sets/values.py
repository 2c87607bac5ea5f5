"""What a set can hold, and how it is written."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeAlias


@dataclass(frozen=True, slots=True)
class Word:
    """An everyday thing, which each language names in its own way."""

    key: str


@dataclass(frozen=True, slots=True)
class Pair:
    first: Value
    second: Value


# A `bool` is what a relation comes to. It is never an element, since Python takes True for 1.
Value: TypeAlias = "int | str | Word | Pair | frozenset[Value]"
Set: TypeAlias = "frozenset[Value]"
EMPTY: Set = frozenset()
# Gives a word its name in some language.
Naming = Callable[[Word], str]


def _by_key(word: Word) -> str:
    return word.key


def in_order(values: Iterable[Value], name: Naming = _by_key) -> list[Value]:
    """Numbers, then letters and words, then pairs, then sets from the smallest."""

    def rank(value: Value) -> tuple[object, ...]:
        match value:
            case int():
                return 0, value
            case str() | Word():
                text = name(value) if isinstance(value, Word) else value
                return 1, text.casefold(), text
            case Pair(first, second):
                return 2, rank(first), rank(second)
        return 3, len(value), sorted(map(rank, value))

    return sorted(values, key=rank)


def written(value: Value, name: Naming = _by_key, separator: str = "; ") -> str:
    """`{1; 2; 3}`, `∅`, `(1; a)`."""
    match value:
        case Word():
            return name(value)
        case Pair(first, second):
            return f"({written(first, name, separator)}; {written(second, name, separator)})"
        case frozenset():
            elements = (written(one, name, separator) for one in in_order(value, name))
            return f"{{{separator.join(elements)}}}" if value else "∅"
    return str(value)


def to_json(value: Value, name: Naming = _by_key) -> object:
    """The form that `calc` and `exercises` print."""
    match value:
        case Word():
            return name(value)
        case Pair(first, second):
            return {"pair": [to_json(first, name), to_json(second, name)]}
        case frozenset():
            return {"set": [to_json(one, name) for one in in_order(value, name)]}
    return value


def weight(value: Value) -> int:
    """How much there is to write: one for each element, pair and set, at any depth."""
    match value:
        case Pair(first, second):
            return 1 + weight(first) + weight(second)
        case frozenset():
            return 1 + sum(map(weight, value))
    return 1
