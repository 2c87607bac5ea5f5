from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from insiemi_engine.errors import Refusal
from insiemi_engine.learning.laboratory import Bench, Define, Forget, Generality, Restart, WorkOut
from insiemi_engine.sets.expressions import A, B, C, Literal, Name, Sign, U, apply
from insiemi_engine.sets.laws import proved_equal
from insiemi_engine.sets.regions import by_region
from insiemi_engine.sets.values import EMPTY
from tests.support.fuzzing import ROUNDS
from tests.support.set_expressions import (
    by_definition,
    set_expressions,
)

D, E, F = map(Name, "DEF")
LEAVES = st.sampled_from([A, B, C, U, Literal(EMPTY)])
SHADEABLE = set_expressions(
    LEAVES, (Sign.UNION, Sign.INTERSECTION, Sign.DIFFERENCE), (Sign.COMPLEMENT,)
)
benches = st.lists(st.frozensets(st.integers(1, 4)), min_size=3, max_size=3).map(
    lambda sets: bench_of(**dict(zip("ABC", sets, strict=True)), U=range(1, 5))
)


def listed(*elements):
    return Literal(frozenset(elements))


def times(left, right):
    return apply(Sign.PRODUCT, left, right)


def subsets_of(whole):
    return apply(Sign.POWERSET, whole)


def size(whole):
    return apply(Sign.SIZE, whole)


def bench_of(**sets):
    bench = Bench(())
    for name, elements in sets.items():
        bench = bench.after(Define(name, listed(*elements)))
    return bench


def test_the_starting_sets_fill_every_region():
    assert all(by_region(tuple("ABC"), Bench().sets).values())


def test_sets_are_defined_changed_forgotten_and_brought_back():
    bench = Bench().after(Define("D", A & B)).after(Define("A", listed(9))).after(Forget("C"))
    assert list(bench.sets) == ["A", "B", "D", "U"]
    assert (bench.sets["A"], bench.sets["D"]) == ({9}, {3, 4})
    assert bench.after(Restart()) == Bench()


def test_the_overview_shows_the_set_just_defined():
    drawing = Bench().after(Define("D", listed("a"))).overview()
    assert ([one.name for one in drawing.sets], drawing.universe) == (["A", "B", "D"], None)


@pytest.mark.parametrize(
    ("request_", "code"),
    [
        (Define("G", A), "too_many_sets"),
        (Define("A" * 13, A), "set_name_too_long"),
        (Define("A", listed(*range(31))), "set_too_large"),
        (Define("A", listed(frozenset(range(100)))), "set_too_large"),
        (Define("A", size(B)), "set_needed"),
        (Forget("G"), "no_set_to_forget"),
        (WorkOut(subsets_of(A)), "result_too_large"),
        (WorkOut(~A), "universe_needed"),
    ],
)
def test_what_is_refused(request_, code):
    with pytest.raises(Refusal, match=code):
        bench_of(**dict.fromkeys("ABCDEF", range(9))).after(request_)


@settings(max_examples=100 * ROUNDS, derandomize=True, deadline=None)
@given(benches, SHADEABLE)
def test_each_step_has_its_value_and_shades_just_those_elements(bench, expression):
    working = bench.work_out(expression)
    assert working.result.expression == expression
    for step in working.steps:
        assert step.value == by_definition(step.expression, bench.sets)
        if step.drawing:
            sets, universe, shaded = step.drawing
            inside = {x for x in universe if {name for name, held in sets if x in held} in shaded}
            assert inside == step.value


def test_a_step_is_drawn_only_where_a_diagram_would_be_true():
    def drawn(bench, expression):
        drawings = (step.drawing for step in bench.work_out(expression).steps)
        return [one and "".join(name for name, _ in one.sets) for one in drawings]

    four = Bench().after(Define("D", listed(1, "a")))
    assert drawn(four, (B | A) - C) == ["ABC", "ABC"]
    assert drawn(four, (A | B) - (C | D)) == ["AB", "CD", None]
    assert drawn(four, times(A & B, C)) == ["ABC", None]
    assert drawn(four, A | listed(5)) == [None]
    assert drawn(four, ~(A & D)) == ["AD", None]


def test_laws_of_the_complement_are_not_judged_outside_the_universe():
    with pytest.raises(Refusal, match="set_outside_universe"):
        bench_of(A=[1, 2], U=[1]).compare(A & U, A)


def worlds(names, elements):
    """Every way to make these sets out of these elements."""
    ways = [
        frozenset(x for x, taken in zip(elements, chosen, strict=True) if taken)
        for chosen in product([False, True], repeat=len(elements))
    ]
    for sets in product(ways, repeat=len(names)):
        yield dict(zip(names, sets, strict=True)) | {"U": frozenset(elements)}


@settings(max_examples=150 * ROUNDS, derandomize=True, deadline=None)
@given(benches, SHADEABLE, SHADEABLE)
def test_a_comparison_agrees_with_trying_every_small_case(bench, left, right):
    def equal(sets):
        return by_definition(left, sets) == by_definition(right, sets)

    comparison = bench.compare(left, right)
    assert comparison.equal_here == equal(bench.sets)
    if all(map(equal, worlds("ABC", [1, 2]))):
        assert (comparison.generality, comparison.counter_example) == (Generality.ALWAYS, None)
    else:
        assert comparison.generality is Generality.NOT_ALWAYS
        sets = dict(comparison.counter_example.sets)
        assert not equal(sets)
        assert len(EMPTY.union(*sets.values())) <= 4


@pytest.mark.parametrize("seed", range(ROUNDS))
def test_nothing_false_is_proved_of_products_power_sets_and_lists(seed):
    leaves = [A, B, U, ~A, A | B, A & B, A - B, listed(), listed(1)]
    makers = [subsets_of, lambda x: times(x, B), lambda x: times(A, x), lambda x: x]
    made = [make(leaf) for make in makers for leaf in leaves]
    joined = [apply(Sign(sign), x, y) for sign in "∪∩−" for x in made for y in made]
    every = [*worlds("AB", [1, EMPTY, frozenset({1})])][seed % 3 :: 3]
    proofs = [(x, y) for x in joined[seed % 29 :: 29] for y in made if proved_equal(x, y)]
    assert len(proofs) > 30
    for left, right in proofs:
        assert all(by_definition(left, sets) == by_definition(right, sets) for sets in every)


@pytest.mark.parametrize(
    ("left", "right", "generality"),
    [
        (times(A, B | C), times(A, B) | times(A, C), Generality.ALWAYS),
        (subsets_of(A & B), subsets_of(A) & subsets_of(B), Generality.ALWAYS),
        (size(A | B), size(B | A), Generality.ALWAYS),
        (listed(1) | listed(2), listed(1, 2), Generality.ALWAYS),
        (~(A | B | C | D | E | F), ~A & ~B & ~C & ~D & ~E & ~F, Generality.ALWAYS),
        (A & B & C & D & E, A & B & C & D & E & ~F, Generality.NOT_ALWAYS),
        (times(A, B), times(B, A), Generality.NOT_ALWAYS),
        (subsets_of(A | B), subsets_of(A) | subsets_of(B), Generality.NOT_ALWAYS),
        (A - listed(7), A, Generality.NOT_ALWAYS),
        (size(A), size(B), Generality.NOT_ALWAYS),
        (size(times(A, B)), size(times(B, A)), Generality.UNKNOWN),
    ],
)
def test_the_laws_of_the_schoolbook_are_told_from_coincidences(left, right, generality):
    comparison = bench_of(**dict.fromkeys("ABCDE", (1,)), F=(), U=(1, 2)).compare(left, right)
    assert (comparison.equal_here, comparison.generality) == (True, generality)
    if generality is Generality.NOT_ALWAYS:
        sets, first, second = comparison.counter_example
        values = [by_definition(side, dict(sets)) for side in (left, right)]
        assert values == [first.value, second.value]
        assert first.value != second.value


def test_a_counter_example_has_no_empty_set_that_it_can_do_without():
    assert dict(Bench().compare(A - B, B - A).counter_example.sets) == {"A": {1}, "B": {2}}
