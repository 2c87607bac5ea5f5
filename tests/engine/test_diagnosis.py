"""What an answer on cards is taken to show, and what is then said."""

from random import Random

import pytest

from insiemi_engine.learning.attempts import Attempt
from insiemi_engine.learning.declarations import question_on
from insiemi_engine.learning.exercises.diagnosis import Evidence
from insiemi_engine.learning.exercises.materials import dealt_table
from insiemi_engine.rules import Move, Special, Suit, cards
from tests.support.games import TABLE

H, D, C, S = Suit
UNION, INTERSECTION, _, DIFFERENCE, COMPLEMENT, *_ = Special


def diagnosis(table, special, suits, answer):
    return Attempt.of(question_on(table, Move(special, suits)), frozenset(answer)).diagnosis


@pytest.mark.parametrize(
    ("special", "suits", "answer", "cause"),
    [
        (UNION, (H, S), {7, 10}, "swapped"),
        (INTERSECTION, (H, S), {2, 4, 7, 10}, "swapped"),
        (UNION, (H, S), {2, 4}, "shared_left_out"),
        (UNION, (H, S), {2, 7, 10}, "one_set_only"),
        (UNION, (H, S), {2, 3, 4, 7, 10}, "third_suit"),
        (INTERSECTION, (H, S), set(), "empty_claimed"),
        (DIFFERENCE, (H, S), {4}, "difference_reversed"),
        (DIFFERENCE, (H, S), {2, 4}, "both_sides_kept"),
        (COMPLEMENT, (H,), {2, 7, 10}, "set_itself"),
        (COMPLEMENT, (H,), {1, 3, 4, 5, 6, 8, 9}, "universe_ignored"),
        (UNION, (H, S), {1, 2, 9}, None),
    ],
)
def test_each_mistake_on_cards_is_told_apart(special, suits, answer, cause):
    found = diagnosis(TABLE, special, suits, answer)
    assert (found.right, found.cause) == (False, cause)


def test_a_third_suit_is_not_blamed_for_numbers_of_a_declared_row():
    assert (
        "third_suit"
        not in diagnosis(cards("4h 7h 4s 7s 8s 9s"), INTERSECTION, (H, C), {4, 7}).suspects
    )
    random = Random(1)
    for _ in range(300):
        table = dealt_table(random)
        first, second = table.numbers(H), table.numbers(S)
        for extra in first ^ second:
            found = diagnosis(table, INTERSECTION, (H, S), first & second | {extra})
            assert "third_suit" not in found.suspects


def test_an_answer_with_two_causes_names_neither_until_others_tell_them_apart():
    doubtful = diagnosis(TABLE, UNION, (H, C), set())
    assert "swapped" in doubtful.suspects
    assert Evidence([doubtful] * 6).usual != "empty_claimed"
    telling = diagnosis(TABLE, UNION, (H, S), {7, 10})
    assert Evidence([doubtful] * 6 + [telling]).usual == "swapped"


def test_a_mistake_is_not_usual_when_most_answers_that_test_it_are_right():
    swapped = diagnosis(TABLE, UNION, (H, S), {7, 10})
    right = diagnosis(TABLE, UNION, (H, S), {2, 4, 7, 10})
    assert Evidence([swapped] * 2).usual is None
    assert Evidence([swapped] * 3 + [right] * 2).usual == "swapped"
    assert Evidence([swapped] * 3 + [right] * 3).usual is None
