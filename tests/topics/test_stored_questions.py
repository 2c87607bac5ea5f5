"""A stored answer is judged afresh from its question, so no kind of question may change its sense.

tests/data/questions.jsonl has a line for each kind that a release has asked. Add, and never edit.
"""

import json

from insiemi_engine.learning.exercises.codec import decode, encode
from tests.support.games import DATA
from tests.support.questions import every_kind

LINES = [json.loads(line) for line in (DATA / "questions.jsonl").read_text("utf-8").splitlines()]


def test_every_stored_question_keeps_its_solution():
    assert [encode(decode(question).exercise.solution) for question, _ in LINES] == [
        solution for _, solution in LINES
    ]


def test_every_kind_that_is_asked_has_a_line():
    tags = {question[0] for question, _ in LINES}
    assert {encode(one.question)[0] for one in every_kind()} <= tags
