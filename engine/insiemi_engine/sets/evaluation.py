"""An expression worked out over named sets. What would be too large is refused beforehand."""

from collections.abc import Mapping
from itertools import combinations
from typing import NamedTuple, assert_never

from insiemi_engine.errors import Refusal
from insiemi_engine.sets.expressions import (
    UNIVERSE,
    Apply,
    Expression,
    Literal,
    Name,
    Sign,
    parts,
)
from insiemi_engine.sets.values import Pair, Set, Value, in_order, weight

# The power set of twelve elements.
MAX_ELEMENTS = 4096
MAX_WEIGHT = 100_000

Sets = Mapping[str, Value]


class Step(NamedTuple):
    expression: Apply
    value: Value


def evaluate(expression: Expression, sets: Sets) -> Value:
    match expression:
        case Name(name):
            if name not in sets:
                raise Refusal("unknown_set", name=name)
            return sets[name]
        case Literal(value):
            return value
    values = [evaluate(operand, sets) for operand in expression.operands]
    return _apply(expression.sign, values[0], values[-1], sets)


def set_from(expression: Expression, sets: Sets) -> Set:
    """For an expression that must come to a set."""
    value = evaluate(expression, sets)
    if not isinstance(value, frozenset):
        raise Refusal("set_needed", expression=expression)
    return value


def steps(expression: Expression, sets: Sets) -> list[Step]:
    """Each operation once, in the order in which a pupil would do them."""
    operations = dict.fromkeys(one for one in parts(expression) if isinstance(one, Apply))
    return [Step(one, evaluate(one, sets)) for one in operations]


def subsets(elements: Set) -> Set:
    sizes = range(len(elements) + 1)
    return frozenset(frozenset(some) for size in sizes for some in combinations(elements, size))


def product(left: Set, right: Set) -> Set:
    return frozenset(Pair(first, second) for first in left for second in right)


def _apply(sign: Sign, first: Value, last: Value, sets: Sets) -> Value:
    """A sign with one operand gets it as both `first` and `last`."""
    if sign is Sign.EQUAL or sign is Sign.NOT_EQUAL:
        return (first == last) == (sign is Sign.EQUAL)
    right = _as_set(last, sign)
    if sign is Sign.BELONGS or sign is Sign.NOT_BELONGS:
        return (first in right) == (sign is Sign.BELONGS)
    left = _as_set(first, sign)
    match sign:
        case Sign.UNION:
            both = left | right
            _check_size(len(both), weight(both))
            return both
        case Sign.INTERSECTION:
            return left & right
        case Sign.DIFFERENCE:
            return left - right
        case Sign.PRODUCT:
            _check_size(
                len(left) * len(right), weight(left) * len(right) + weight(right) * len(left)
            )
            return product(left, right)
        case Sign.COMPLEMENT:
            return _complement(left, sets)
        case Sign.POWERSET:
            count = 1 << len(left)
            _check_size(count, count * weight(left) // 2)
            return subsets(left)
        case Sign.SIZE:
            return len(left)
        case Sign.INCLUDED | Sign.NOT_INCLUDED:
            return (left <= right) == (sign is Sign.INCLUDED)
        case Sign.STRICTLY_INCLUDED | Sign.NOT_STRICTLY_INCLUDED:
            return (left < right) == (sign is Sign.STRICTLY_INCLUDED)
        case _:
            assert_never(sign)


def _as_set(value: Value, sign: Sign) -> Set:
    if not isinstance(value, frozenset):
        raise Refusal("operand_not_a_set", value=value, sign=sign.value)
    return value


def _complement(part: Set, sets: Sets) -> Set:
    if UNIVERSE not in sets:
        raise Refusal("universe_needed")
    universe = _as_set(sets[UNIVERSE], Sign.COMPLEMENT)
    if outside := part - universe:
        raise Refusal("outside_the_universe", value=in_order(outside)[0])
    return universe - part


def _check_size(elements: int, to_write: int) -> None:
    if elements > MAX_ELEMENTS or to_write > MAX_WEIGHT:
        raise Refusal("result_too_large", limit=MAX_ELEMENTS)
