"""An expression as a tree. `A | B`, `A & B`, `A - B` and `~A` build one in code."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum
from typing import TypeAlias

from insiemi_engine.sets.values import Value, written

UNIVERSE = "U"


class Sign(StrEnum):
    """The values are stored with answers."""

    UNION = "∪"
    INTERSECTION = "∩"
    DIFFERENCE = "−"
    PRODUCT = "×"
    COMPLEMENT = "∁"
    POWERSET = "℘"
    SIZE = "|"
    BELONGS = "∈"
    NOT_BELONGS = "∉"
    INCLUDED = "⊆"
    NOT_INCLUDED = "⊈"
    STRICTLY_INCLUDED = "⊂"
    NOT_STRICTLY_INCLUDED = "⊄"
    EQUAL = "="
    NOT_EQUAL = "≠"


BINARY_OPERATIONS = (Sign.UNION, Sign.INTERSECTION, Sign.DIFFERENCE, Sign.PRODUCT)


class _Operand:
    __slots__ = ()

    def __or__(self: Expression, other: Expression) -> Apply:  # type: ignore[misc]
        return Apply(Sign.UNION, (self, other))

    def __and__(self: Expression, other: Expression) -> Apply:  # type: ignore[misc]
        return Apply(Sign.INTERSECTION, (self, other))

    def __sub__(self: Expression, other: Expression) -> Apply:  # type: ignore[misc]
        return Apply(Sign.DIFFERENCE, (self, other))

    def __invert__(self: Expression) -> Apply:  # type: ignore[misc]
        return Apply(Sign.COMPLEMENT, (self,))


@dataclass(frozen=True, slots=True)
class Name(_Operand):
    name: str


@dataclass(frozen=True, slots=True)
class Literal(_Operand):
    value: Value


@dataclass(frozen=True, slots=True)
class Apply(_Operand):
    sign: Sign
    operands: tuple[Expression, ...]


Expression: TypeAlias = Name | Literal | Apply
A, B, C, U = map(Name, "ABCU")


def apply(sign: Sign, *operands: Expression) -> Apply:
    return Apply(sign, operands)


def parts(expression: Expression) -> Iterator[Expression]:
    """From the inside out, so the whole comes last."""
    if isinstance(expression, Apply):
        for operand in expression.operands:
            yield from parts(operand)
    yield expression


def names_in(expression: Expression) -> tuple[str, ...]:
    """In the order in which they are written, each once."""
    return tuple(dict.fromkeys(one.name for one in parts(expression) if isinstance(one, Name)))


def signs_in(expression: Expression) -> frozenset[Sign]:
    return frozenset(one.sign for one in parts(expression) if isinstance(one, Apply))


def notation(expression: Expression, show: Callable[[Value], str] = written) -> str:
    """`(A ∪ B) − ∁C`. Only a chain of unions, or of intersections, goes without brackets."""
    match expression:
        case Name(name):
            return name
        case Literal(value):
            return show(value)
        case Apply(Sign.SIZE, (inner,)):
            return f"|{notation(inner, show)}|"
        case Apply(Sign.POWERSET, (inner,)):
            return f"℘({notation(inner, show)})"
        case Apply(Sign.COMPLEMENT, (inner,)):
            bare = not isinstance(inner, Apply)
            return f"∁{notation(inner, show)}" if bare else f"∁({notation(inner, show)})"
    sign, (left, right) = expression.sign, expression.operands
    if sign not in BINARY_OPERATIONS:
        return f"{notation(left, show)} {sign} {notation(right, show)}"
    chain = sign in (Sign.UNION, Sign.INTERSECTION) and _sign_of(left) is sign
    first = notation(left, show) if chain else _bracketed(left, show)
    return f"{first} {sign} {_bracketed(right, show)}"


def _sign_of(expression: Expression) -> Sign | None:
    return expression.sign if isinstance(expression, Apply) else None


def _bracketed(expression: Expression, show: Callable[[Value], str]) -> str:
    text = notation(expression, show)
    return f"({text})" if _sign_of(expression) in BINARY_OPERATIONS else text
