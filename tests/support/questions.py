"""Questions of each form, and practice that asks a chosen one."""

from contextlib import contextmanager
from random import Random
from types import NoneType
from unittest.mock import patch

from insiemi_engine.learning.activities import questions
from insiemi_engine.learning.choosing import kinds_of
from insiemi_engine.learning.exercises.syllabus import LEVELS, Asked, Topic


def every_kind(topics=Topic, seed=0):
    """One question of each kind, at each of its levels."""
    for topic in topics:
        for level in LEVELS:
            for kind in kinds_of(topic, level):
                yield Asked(topic, level, kind.question(level, Random(seed)))


def question_with(way, figure=NoneType, sets=None):
    """The first that is answered in this way, beside this kind of figure, on so many sets."""
    return next(
        one
        for seed in range(10)
        for one in every_kind(seed=seed)
        if isinstance(one.exercise.way, way)
        and isinstance(one.exercise.figure, figure)
        and sets in (None, len(getattr(one.exercise.way, "names", ())))
    )


@contextmanager
def asking(asked):
    """Meanwhile, it is the question that practice asks next."""
    with patch.object(questions, "next_question", return_value=asked):
        yield
