from collections import Counter
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from insiemi_engine.learning import marking, papers
from insiemi_engine.learning.adjustments import Adjustments
from insiemi_engine.learning.exercises import ways
from insiemi_engine.learning.exercises.syllabus import Topic
from insiemi_engine.learning.marking import MarkedAnswer, Scale
from insiemi_text import Translator
from insiemi_text.marks import credit_text
from insiemi_text.reading.marks import read_mark, read_points
from insiemi_text.reading.own_questions import typed_question
from tests.support.answers import wrong_answer
from tests.support.games import refusal
from tests.support.questions import every_kind, question_with

UNION = typed_question("A = {1; 2; 3}\nB = {3; 4}\nC = {8; 9}", "A ∪ B").exercise
SCALES = st.builds(
    Scale, *map(st.sampled_from, (marking.FLOORS, marking.PASS_PERCENTS, marking.STEPS))
)


@pytest.mark.parametrize(
    ("answer", "told"),
    [
        ({1, 2, 3, 4}, "Punti: 2 su 2."),
        ({1, 2, 3}, "Punti: 1,5 su 2 (3 elementi giusti su 4)."),
        ({1, 2, 3, 8}, "Punti: 1 su 2 (3 elementi giusti su 4, meno 1 di troppo)."),
        ({1, 8, 9}, "Punti: 0 su 2 (1 elemento giusto su 4, meno 2 di troppo)."),
        (set(), "Punti: 0 su 2."),
    ],
)
def test_partial_credit_is_explained(answer, told):
    assert credit_text(Translator(), MarkedAnswer(UNION, 2, frozenset(answer))) == told


def test_only_the_solution_earns_every_point():
    for asked in every_kind():
        exercise = asked.exercise
        right, wrong, blank = (
            MarkedAnswer(exercise, 1, answer).earned
            for answer in (exercise.solution, wrong_answer(exercise), None)
        )
        assert (right, blank) == (1, 0)
        assert 0 <= wrong < 1, asked


def test_a_diagram_earns_its_share_of_regions():
    exercise = question_with(ways.Fill, sets=2).exercise
    assert MarkedAnswer(exercise, 3, wrong_answer(exercise)).earned == 2.25


@pytest.mark.parametrize(
    ("earned", "mark"), [(0, 4), (6, 5), (11.75, 5.5), (12, 6), (12.5, 6.5), (16, 8), (20, 10)]
)
def test_the_usual_scale(earned, mark):
    assert Scale().mark(earned, 20) == mark


@given(SCALES, st.integers(1, 40))
def test_more_points_never_lower_a_mark_and_a_pass_takes_its_percentage(scale, points):
    earned = [quarters / 4 for quarters in range(4 * points + 1)]
    marks = [scale.mark(one, points) for one in earned]
    assert marks == sorted(marks)
    assert (marks[0], marks[-1]) == (scale.floor, 10)
    assert [one >= 6 for one in marks] == [100 * e >= scale.pass_percent * points for e in earned]
    assert scale.thresholds(points) == {mark: earned[marks.index(mark)] for mark in marks}


@pytest.mark.parametrize(
    ("typed", "mark"),
    {"7": 7, " 7,5": 7.5, "7.25": 7.25, "6+": 6.25, "6 ½": 6.5, "6 1/2": 6.5, "10-": 9.75}.items(),
)
def test_a_mark_is_read_as_a_register_has_it(typed, mark):
    assert (read_mark(typed), read_mark("6/7"), read_mark(" ")) == (mark, 6.75, None)


@pytest.mark.parametrize("typed", ["0", "11", "10+", "sei", "6/8", "9/10", "7,", "nan", "٧", "7++"])
async def test_what_is_no_mark_is_refused(typed):
    assert await refusal(lambda: read_mark(typed)) == "bad_mark"


async def test_points_go_in_quarters():
    assert [read_points(one) for one in ("0", "1,25", "")] == [0, 1.25, None]
    for typed in ("1,3", "-1", "x"):
        assert await refusal(lambda typed=typed: read_points(typed)) == "bad_points"


@pytest.mark.parametrize("level", [1, 2, 3])
def test_versions_have_the_same_kinds_of_question_and_other_numbers(level):
    slots = papers.plan(list(Topic), level, 15, Random(level))
    first, *others = papers.versions(slots, 4, Random(0))
    assert [one.asked.topic for one in first] == list(Topic)
    for other in others:
        for own, theirs in zip(first, other, strict=True):
            mine, twin = own.asked.exercise, theirs.asked.exercise
            assert type(own.asked.question) is type(theirs.asked.question)
            assert (own.points, mine.ask.key) == (theirs.points, twin.ask.key)
            if isinstance(mine.way, ways.Pick):
                assert abs(len(mine.solution) - len(twin.solution)) <= 2
        # A diagram to shade has few forms, and no numbers to change.
        assert sum(a.asked == b.asked for a, b in zip(first, other, strict=True)) <= 2


def test_a_slot_whose_kind_has_gone_asks_its_model_again():
    (slot,) = papers.plan([Topic.UNION], 2, 1, Random(1))
    drawn = papers.versions([papers.Slot(slot.model, 99, 1)], 3, Random(0))
    assert [one.asked for (one,) in drawn] == [slot.model] * 3


def test_fewer_questions_still_cover_every_topic():
    topics = Topic.SUBSET, Topic.UNION, Topic.PRODUCT
    (version,) = papers.versions(papers.plan(topics, 2, 10, Random(1)), 1, Random(1))
    kept = papers.adjusted(version, Adjustments(fewer_questions=True))
    assert Counter(one.asked.topic for one in kept) == dict(zip(topics, (3, 2, 2), strict=True))
