"""How an expression of ∪, ∩, − and ∁ is misread: each mistake as what it works out instead."""

from collections.abc import Callable, Iterator
from enum import StrEnum
from typing import NamedTuple

from insiemi_engine.learning.exercises.phrases import Phrase, say
from insiemi_engine.sets.expressions import (
    BINARY_OPERATIONS,
    Apply,
    Expression,
    Name,
    Sign,
    apply,
    names_in,
    signs_in,
)


class Mistake(StrEnum):
    SWAPPED = "swapped"
    SHARED_LEFT_OUT = "shared_left_out"
    ONE_SET_ONLY = "one_set_only"
    EMPTY_MISSED = "empty_missed"
    EMPTY_CLAIMED = "empty_claimed"
    THIRD_SUIT = "third_suit"
    DIFFERENCE_REVERSED = "difference_reversed"
    BOTH_SIDES_KEPT = "both_sides_kept"
    NUMBERS_SUBTRACTED = "numbers_subtracted"
    UNIVERSE_IGNORED = "universe_ignored"
    SET_ITSELF = "set_itself"
    BRACKETS_IGNORED = "brackets_ignored"
    COMPLEMENT_SPREAD = "complement_spread"


class Misreading(NamedTuple):
    mistake: Mistake
    expression: Expression
    why: Phrase


_DUAL = {Sign.UNION: Sign.INTERSECTION, Sign.INTERSECTION: Sign.UNION}


def misreadings(asked: Apply) -> list[Misreading]:
    simple = not any(isinstance(one, Apply) for one in asked.operands)
    found = _of_one_operation(asked) if simple else _of_several(asked)
    return [one for one in found if one.expression != asked]


def reminder(mistake: Mistake) -> Phrase:
    """The rule that a mistake breaks, which is true whatever the sets."""
    return say(f"remind.{mistake}")


def _of_one_operation(asked: Apply) -> Iterator[Misreading]:
    first, second = asked.operands[0], asked.operands[-1]
    one_side_each = (first - second) | (second - first)
    if asked.sign in _DUAL:
        swapped = apply(_DUAL[asked.sign], first, second)
        why = say(f"why.swapped.{asked.sign.name.lower()}", found=swapped)
        yield Misreading(Mistake.SWAPPED, swapped, why)
        for one in (first, second):
            why = say("why.one_set_only", found=one, first=first, second=second)
            yield Misreading(Mistake.ONE_SET_ONLY, one, why)
    if asked.sign is Sign.UNION:
        yield Misreading(Mistake.SHARED_LEFT_OUT, one_side_each, say("why.shared_left_out"))
    elif asked.sign is Sign.DIFFERENCE:
        why = say("why.difference_reversed", found=second - first, first=first)
        yield Misreading(Mistake.DIFFERENCE_REVERSED, second - first, why)
        why = say("why.both_sides_kept", first=first, second=second)
        yield Misreading(Mistake.BOTH_SIDES_KEPT, one_side_each, why)
    elif asked.sign is Sign.COMPLEMENT:
        yield Misreading(Mistake.SET_ITSELF, first, say("why.set_itself", found=first))


def _of_several(asked: Apply) -> Iterator[Misreading]:
    for mistake, change in (
        (Mistake.SWAPPED, _swapped),
        (Mistake.BRACKETS_IGNORED, _without_brackets),
        (Mistake.COMPLEMENT_SPREAD, _spread),
    ):
        found = _everywhere(asked, change)
        yield Misreading(mistake, found, say(f"why.{mistake}", found=found))
    for mistake, misread in (
        (Mistake.DIFFERENCE_REVERSED, _reversed),
        (Mistake.BOTH_SIDES_KEPT, _with_both_sides),
        (Mistake.SET_ITSELF, _without_complement),
    ):
        yield Misreading(mistake, _everywhere(asked, misread), reminder(mistake))
    if len(names_in(asked)) == 3 and signs_in(asked) in ({Sign.UNION}, {Sign.INTERSECTION}):
        yield from _of_a_chain(asked)


def _of_a_chain(asked: Apply) -> Iterator[Misreading]:
    first, second, third = map(Name, names_in(asked))
    for one in (first, second, third):
        yield Misreading(Mistake.ONE_SET_ONLY, one, reminder(Mistake.ONE_SET_ONLY))
    if asked.sign is Sign.UNION:
        shared = (first & second) | (first & third) | (second & third)
        yield Misreading(Mistake.SHARED_LEFT_OUT, asked - shared, say("why.shared_left_out"))


def _everywhere(expression: Expression, change: Callable[[Apply], Expression]) -> Expression:
    if not isinstance(expression, Apply):
        return expression
    operands = (_everywhere(one, change) for one in expression.operands)
    return change(apply(expression.sign, *operands))


def _swapped(step: Apply) -> Apply:
    return Apply(_DUAL.get(step.sign, step.sign), step.operands)


def _reversed(step: Apply) -> Expression:
    return Apply(step.sign, step.operands[::-1]) if step.sign is Sign.DIFFERENCE else step


def _with_both_sides(step: Apply) -> Expression:
    return step | _reversed(step) if step.sign is Sign.DIFFERENCE else step


def _without_complement(step: Apply) -> Expression:
    return step.operands[0] if step.sign is Sign.COMPLEMENT else step


def _without_brackets(step: Apply) -> Apply:
    """Worked from left to right, with ∁ on the first set that it meets."""
    *before, last = step.operands
    if not isinstance(last, Apply) or last.sign not in BINARY_OPERATIONS:
        return step
    inner_first, inner_last = last.operands
    return apply(last.sign, _without_brackets(apply(step.sign, *before, inner_first)), inner_last)


def _spread(step: Apply) -> Apply:
    inner = step.operands[0]
    if step.sign is Sign.COMPLEMENT and isinstance(inner, Apply) and inner.sign in _DUAL:
        return apply(inner.sign, *(~one for one in inner.operands))
    return step
