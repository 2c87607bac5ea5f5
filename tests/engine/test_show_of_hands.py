from random import Random

import pytest

from insiemi_engine.classroom.tally import Share, Tally, tally
from insiemi_engine.learning.choosing import kinds_of
from insiemi_engine.learning.exercises import ways
from insiemi_engine.learning.exercises.diagnosis import live_traps
from insiemi_engine.learning.exercises.syllabus import LEVELS, Topic
from insiemi_engine.learning.show_of_hands import options_for
from tests.support.games import QUESTION, RIGHT, SWAPPED, WRONG


@pytest.mark.parametrize("topic", Topic)
def test_any_question_becomes_two_to_four_options_with_its_traps_first(topic):
    random, places = Random(1), set()
    for level in LEVELS:
        for kind in kinds_of(topic, level) * 3:
            exercise = kind.question(level, random).exercise
            options = options_for(exercise, random)
            assert 2 <= len(options) == len(set(options)) <= 4
            assert all(map(exercise.way.admits, options))
            places.add(options.index(exercise.solution))
            if not isinstance(exercise.way, ways.Choose):
                wrong = set(options) - {exercise.solution}
                traps = {one.answer for one in live_traps(exercise) if one.answer is not None}
                assert len(wrong) >= 2
                assert wrong <= traps or set(filter(exercise.way.admits, traps)) < wrong
    assert len(places) > 1


def test_equal_answers_are_grouped_and_one_pupils_own_is_never_shown():
    answers = [SWAPPED, RIGHT, WRONG, RIGHT, SWAPPED, RIGHT]
    assert tally(QUESTION.exercise, answers) == Tally((Share(RIGHT, 3), Share(SWAPPED, 2)), 1)


def test_two_answers_are_too_few_to_show():
    assert tally(QUESTION.exercise, [WRONG, WRONG]) == Tally()


def test_words_that_pupils_typed_together_stay_off_the_projector():
    assert tally(QUESTION.exercise, [frozenset({"uffa"})] * 5) == Tally(others=5)


def test_only_the_four_commonest_answers_are_shown():
    answers = [frozenset({number}) for number in range(2, 8) for _ in range(number)]
    shown = tally(QUESTION.exercise, answers)
    assert ([one.pupils for one in shown.shares], shown.others) == ([7, 6, 5, 4], 5)
