"""Simulated pupils, each holding one mistake or none, and slipping one time in ten."""

import pytest

from insiemi_engine.learning.exercises.syllabus import DEFAULT_LEVEL, Topic
from insiemi_engine.learning.topics import syllabus_of
from tests.topics.pupils import share_named

# `make learning` has more of them, at every level.
PUPILS = 10
ALWAYS = Topic.MEMBERSHIP, Topic.SUBSET, Topic.UNION, Topic.INTERSECTION, Topic.DIFFERENCE
TOPICS = [pytest.param(one, marks=() if one in ALWAYS else pytest.mark.long) for one in Topic]


@pytest.mark.parametrize("topic", TOPICS)
def test_the_mistake_that_is_held_is_named_and_slips_are_not(topic):
    mistakes = syllabus_of(topic).mistakes
    shares = {belief: share_named(topic, belief, DEFAULT_LEVEL, PUPILS) for belief in mistakes}
    assert min(shares.values()) >= 0.9, shares
    assert share_named(topic, None, DEFAULT_LEVEL, PUPILS) <= 0.05
