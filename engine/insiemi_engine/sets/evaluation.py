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
)
from insiemi_engine.sets.values import Pair, Set, Value, in_order, weight

# The power set of twelve elements.
MAX_ELEMENTS = 4096
MAX_WEIGHT = 100_000

Sets = Mapping[str, Value]


class Limits(NamedTuple):
    """For one result, its elements and its weight; `work` is the weight of all that is built."""

    elements: int = MAX_ELEMENTS
    weight: int = MAX_WEIGHT
    work: int = 2 * MAX_WEIGHT


_WIDEST = Limits()


class Step(NamedTuple):
    expression: Apply
    value: Value


class Unworkable(Refusal):
    """`part` is the name or the operation at which the work stopped."""

    def __init__(self, part: Expression, code: str, /, **details: object) -> None:
        super().__init__(code, **details)
        self.part = part


def evaluate(expression: Expression, sets: Sets, limits: Limits = _WIDEST) -> Value:
    return _Work(sets, limits).value_of(expression)


def set_from(expression: Expression, sets: Sets) -> Set:
    """For an expression that must come to a set."""
    value = evaluate(expression, sets)
    if not isinstance(value, frozenset):
        raise Refusal("set_needed", expression=expression)
    return value


def steps(expression: Expression, sets: Sets, limits: Limits = _WIDEST) -> list[Step]:
    """Each operation once, in the order in which a pupil would do them."""
    work = _Work(sets, limits)
    work.value_of(expression)
    return list(dict.fromkeys(work.steps))


def subsets(elements: Set) -> Set:
    sizes = range(len(elements) + 1)
    return frozenset(frozenset(some) for size in sizes for some in combinations(elements, size))


def product(left: Set, right: Set) -> Set:
    return frozenset(Pair(first, second) for first in left for second in right)


class _Work:
    def __init__(self, sets: Sets, limits: Limits) -> None:
        self._sets = sets
        self._limits = limits
        self._spent = 0
        self.steps: list[Step] = []

    def value_of(self, expression: Expression) -> Value:
        match expression:
            case Name(name):
                if name not in self._sets:
                    raise Unworkable(expression, "unknown_set", name=name)
                return self._sets[name]
            case Literal(value):
                return value
        values = [self.value_of(operand) for operand in expression.operands]
        try:
            value = self._apply(expression.sign, values[0], values[-1])
        except Refusal as refusal:
            raise Unworkable(expression, refusal.code, **refusal.details) from None
        self.steps.append(Step(expression, value))
        return value

    def _apply(self, sign: Sign, first: Value, last: Value) -> Value:
        """A sign with one operand gets it as both `first` and `last`."""
        if sign is Sign.EQUAL or sign is Sign.NOT_EQUAL:
            return (first == last) == (sign is Sign.EQUAL)
        right = _as_set(last, sign)
        if sign is Sign.BELONGS or sign is Sign.NOT_BELONGS:
            return (first in right) == (sign is Sign.BELONGS)
        left = _as_set(first, sign)
        match sign:
            case Sign.UNION:
                return self._counted(left | right)
            case Sign.INTERSECTION:
                return self._counted(left & right)
            case Sign.DIFFERENCE:
                return self._counted(left - right)
            case Sign.PRODUCT:
                self._check_size(
                    len(left) * len(right), weight(left) * len(right) + weight(right) * len(left)
                )
                return product(left, right)
            case Sign.COMPLEMENT:
                return self._counted(_complement(left, self._sets))
            case Sign.POWERSET:
                count = 1 << len(left)
                self._check_size(count, count * weight(left) // 2)
                return subsets(left)
            case Sign.SIZE:
                return len(left)
            case Sign.INCLUDED | Sign.NOT_INCLUDED:
                return (left <= right) == (sign is Sign.INCLUDED)
            case Sign.STRICTLY_INCLUDED | Sign.NOT_STRICTLY_INCLUDED:
                return (left < right) == (sign is Sign.STRICTLY_INCLUDED)
            case _:
                assert_never(sign)

    def _counted(self, result: Set) -> Set:
        self._check_size(len(result), weight(result))
        return result

    def _check_size(self, elements: int, to_write: int) -> None:
        if elements > self._limits.elements or to_write > self._limits.weight:
            raise Refusal("result_too_large", limit=self._limits.elements)
        self._spent += to_write
        if self._spent > self._limits.work:
            raise Refusal("too_much_work")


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
