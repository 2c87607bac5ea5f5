from functools import reduce
from operator import or_

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from insiemi_engine.sets.evaluation import Limits, Unworkable, evaluate, steps
from insiemi_engine.sets.expressions import A, B, C, Name, Sign, U, apply, notation
from insiemi_engine.sets.regions import by_region, shading
from insiemi_engine.sets.values import Pair, to_json, written
from tests.support.fuzzing import ROUNDS
from tests.support.set_expressions import (
    OutsideTheUniverse,
    by_definition,
    set_expressions,
    statements,
)

small = st.frozensets(st.integers(1, 4))
worlds = st.fixed_dictionaries(
    {"A": small, "B": small, "C": small, "U": st.just(frozenset(range(1, 6)))}
)
of_regions = set_expressions(
    st.sampled_from([A, B, C, U]),
    (Sign.UNION, Sign.INTERSECTION, Sign.DIFFERENCE),
    [Sign.COMPLEMENT],
)


def power(expression):
    return apply(Sign.POWERSET, expression)


@settings(max_examples=200 * ROUNDS, derandomize=True, deadline=None)
@given(statements("ABCU", small), worlds)
def test_evaluation_agrees_with_the_definitions(expression, world):
    try:
        value = evaluate(expression, world)
    except Unworkable as refusal:
        if refusal.code == "outside_the_universe":
            with pytest.raises(OutsideTheUniverse):
                by_definition(refusal.part, world)
        else:
            assert refusal.code in ("result_too_large", "too_much_work")
            assert {"℘", "×"} & set(notation(refusal.part))
    else:
        assert value == by_definition(expression, world)
        assert all(v == by_definition(part, world) for part, v in steps(expression, world))


@settings(max_examples=100 * ROUNDS, derandomize=True, deadline=None)
@given(of_regions, worlds)
def test_the_shaded_regions_hold_the_value(expression, world):
    held = by_region(("A", "B", "C"), world)
    shaded = [held[region] for region in shading(expression, ("A", "B", "C"))]
    assert frozenset().union(*shaded) == by_definition(expression, world)


def test_steps_go_from_the_inside_out_and_do_nothing_twice():
    world = dict.fromkeys("ABCU", frozenset({1}))
    done = [notation(step.expression) for step in steps(((A | B) & C) - ~(A | B), world)]
    assert done == ["A ∪ B", "(A ∪ B) ∩ C", "∁(A ∪ B)", "((A ∪ B) ∩ C) − ∁(A ∪ B)"]


@pytest.mark.parametrize(
    ("expression", "code", "part"),
    [
        (A | Name("D"), "unknown_set", "D"),
        (A & ~B, "universe_needed", "∁B"),
        (power(power(power(A))), "result_too_large", "℘(℘(℘(A)))"),
        (reduce(or_, [power(B)] * 9), "too_much_work", "℘(B)"),
    ],
)
def test_a_refusal_names_the_part(expression, code, part):
    world = {"A": frozenset(range(3)), "B": frozenset(range(12))}
    with pytest.raises(Unworkable) as refused:
        evaluate(expression, world)
    assert (refused.value.code, notation(refused.value.part)) == (code, part)


def test_the_limit_is_the_power_set_of_twelve_elements_unless_a_lower_one_is_given():
    assert len(evaluate(power(A), {"A": frozenset(range(12))})) == 4096
    for size, limits in (13, Limits()), (3, Limits(elements=7)):
        with pytest.raises(Unworkable, match="result_too_large"):
            evaluate(power(A), {"A": frozenset(range(size))}, limits)


def test_values_are_written_in_one_order():
    value = frozenset({frozenset({1}), frozenset(), Pair(1, "a"), "b", "A", 10, -2})
    assert written(value) == "{-2; 10; A; b; (1; a); ∅; {1}}"
    assert to_json(value) == {
        "set": [-2, 10, "A", "b", {"pair": [1, "a"]}, {"set": []}, {"set": [1]}]
    }
