import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from insiemi_engine.errors import Refusal
from insiemi_engine.learning.exercises import ways
from insiemi_engine.learning.exercises.codec import decode, encode
from insiemi_engine.learning.marking import MarkedAnswer
from insiemi_engine.learning.own_questions import own_choice
from insiemi_engine.learning.tasks import Corrected
from insiemi_engine.sets.values import Pair
from insiemi_text import Translator, works
from insiemi_text.exercises import statement
from insiemi_text.reading.answers import answer_to
from insiemi_text.reading.own_questions import typed_question
from tests.support.answers import typed_answer, wrong_answer
from tests.support.games import refusal

SETS = "U = {1; 2; 3; 4; 5}\n\nA = 1, 2\nB = {2; 3}"
T = Translator()


def check_whole(asked):
    """It can be stored, told, answered by typing, and corrected."""
    exercise = asked.exercise
    assert decode(json.loads(json.dumps(encode(asked.question)))) == asked.question
    assert all(statement(T, exercise))
    assert all(map(T.show, exercise.hints))
    assert answer_to(exercise, typed_answer(exercise.way, exercise.solution)) == exercise.solution
    for answer in (exercise.solution, wrong_answer(exercise), None):
        corrected = Corrected(1, MarkedAnswer(exercise, 2, answer))
        assert all(works.correction_lines(T, corrected))
        works.correction_figure(T, corrected)


@pytest.mark.parametrize(
    ("expression", "solution"),
    [
        ("A unione B", {1, 2, 3}),
        ("(A ∩ B)'", {1, 3, 4, 5}),
        ("U - A", {3, 4, 5}),
        ("A ∩ {7}", set()),
        ("A × B", {Pair(1, 2), Pair(1, 3), Pair(2, 2), Pair(2, 3)}),
        ("P(A)", {frozenset(), frozenset({1}), frozenset({2}), frozenset({1, 2})}),
        ("|P(U)|", 32),
        ("A ⊆ B", False),
    ],
)
def test_the_solution_of_an_expression_is_worked_out(expression, solution):
    asked = typed_question(SETS, expression)
    assert asked.exercise.solution == solution
    check_whole(asked)


NAMES = st.sampled_from(["A", "B", "C", "U", "{1; x}", "∅"])
EXPRESSIONS = st.recursive(
    NAMES,
    lambda inner: st.one_of(
        st.builds("({} {} {})".format, inner, st.sampled_from("∪∩−×⊆=∈"), inner),
        st.builds(str.format, st.sampled_from(["∁({})", "℘({})", "|{}|"]), inner),
    ),
    max_leaves=4,
)
ELEMENTS = st.sets(st.sampled_from(["1", "2", "x", "X", "Città", "{1}", "(1; 2)"]), max_size=4)


@given(st.tuples(*[ELEMENTS] * 4), EXPRESSIONS)
def test_whatever_is_accepted_is_a_whole_question(sets, expression):
    lines = (f"{name} = {{{'; '.join(sorted(one))}}}" for name, one in zip("ABCU", sets))  # noqa: B905
    try:
        asked = typed_question("\n".join(lines), expression)
    except Refusal as refused:
        assert T.error(refused)
    else:
        check_whole(asked)


@pytest.mark.parametrize(
    ("sets", "expression", "code"),
    [
        (SETS, "A", "own_no_operation"),
        (SETS, "A ∪ Z", "unknown_set"),
        ("A = {1}", "A'", "universe_needed"),
        (SETS, "P(U)", "own_set_too_long"),
        (SETS, "|P(P(U))|", "result_too_large"),
        ("A = {1}\nA = {2}", "A ∪ A", "own_set_twice"),
        ("A = ∅", "A ∪ A", "own_no_elements"),
        ("A = {a; A}", "A ∪ A", "own_alike_elements"),
        ("A = " + " ".join(map(str, range(21))), "A ∪ A", "own_too_many_elements"),
        (SETS, "A" + " ∪ A" * 7, "own_too_many_operations"),
        (SETS + "\nC = 1\nD = 2", "A ∪ B", "own_too_many_sets"),
        (SETS, "A" * 1001, "own_too_long"),
    ],
)
async def test_an_expression_that_cannot_be_asked_says_why(sets, expression, code):
    assert await refusal(lambda: typed_question(sets, expression)) == code


def test_a_choice_keeps_its_text_as_text_and_skips_empty_options():
    asked = own_choice("{0} <b>\x1b[2J ?", ["", "3", " {x} ", ""], 2, "")
    exercise = asked.exercise
    assert statement(T, exercise) == ["{0} <b>[2J ?"]
    assert isinstance(exercise.way, ways.Choose)
    assert ([*map(T.show, exercise.way.options)], T.show(exercise.solution)) == (
        ["3", "{x}"],
        "{x}",
    )
    check_whole(asked)


@pytest.mark.parametrize(
    ("text", "options", "right", "code"),
    [
        (" ", ["a", "b"], 0, "own_bad_text"),
        ("x" * 301, ["a", "b"], 0, "own_bad_text"),
        ("?", ["a", ""], 0, "own_bad_options"),
        ("?", ["a", "b" * 71], 0, "own_bad_options"),
        ("?", ["a", "a "], 0, "own_same_options"),
        ("?", ["a", "b", ""], 2, "own_right_is_empty"),
        ("?", ["a", "b"], 7, "own_right_is_empty"),
    ],
)
async def test_a_choice_that_cannot_be_asked_says_why(text, options, right, code):
    assert await refusal(lambda: own_choice(text, options, right, "")) == code
