"""Simulated pupils, each holding one mistake or none, and slipping one time in ten."""

import os
from random import Random

import pytest

from insiemi_engine.learning.attempts import Attempt
from insiemi_engine.learning.choosing import level_after, next_question
from insiemi_engine.learning.exercises.diagnosis import Evidence
from insiemi_engine.learning.exercises.syllabus import DEFAULT_LEVEL, Topic
from insiemi_engine.learning.topics import syllabus_of
from tests.topics.pupils import simulated_answer

QUESTIONS = 12
PUPILS = int(os.environ.get("PUPILS", "20"))
LEVEL = int(os.environ.get("LEVEL", DEFAULT_LEVEL))


def named_after_practice(topic, belief, seed):
    random, made = Random(f"{topic}/{belief}/{seed}"), []
    for _ in range(QUESTIONS):
        asked = next_question(topic, level_after(made, LEVEL), list(Topic), made, random)
        made.append(Attempt.of(asked, simulated_answer(asked.question, belief, random)))
    return Evidence(one.diagnosis for one in made).usual


def share_named(topic, belief):
    named = [named_after_practice(topic, belief, seed) for seed in range(PUPILS)]
    share = (named.count(belief) if belief else PUPILS - named.count(None)) / PUPILS
    print(topic, belief, share)
    return share


@pytest.mark.parametrize("topic", Topic)
def test_the_mistake_that_is_held_is_named_and_slips_are_not(topic):
    shares = {belief: share_named(topic, belief) for belief in syllabus_of(topic).mistakes}
    assert min(shares.values()) >= 0.9, shares
    assert share_named(topic, None) <= 0.05
