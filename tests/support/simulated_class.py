"""A class of simulated pupils at work on the unit, through the real lobby."""

from itertools import islice

from insiemi_engine.learning.attempts import Attempt
from insiemi_engine.learning.choosing import series
from insiemi_engine.learning.exercises.syllabus import LEVELS
from insiemi_engine.learning.topics import syllabus_of
from insiemi_engine.lobby import memory
from tests.topics.pupils import simulated_answer


def questions(topic, count, random):
    return list(islice(series([topic], LEVELS[:2], random), count))


async def work_through(pupil, asked, belief, random, hint_share=0):
    for one in asked:
        given = simulated_answer(one.question, belief, random)
        await memory.record(pupil, Attempt.of(one, given, hinted=random.random() < hint_share))


async def practise(pupils, topics, random, most=8):
    """On each topic about a quarter of them hold one of its mistakes, and some stop early."""
    for topic in topics:
        asked, mistakes = questions(topic, most, random), syllabus_of(topic).mistakes
        for pupil in pupils:
            belief = random.choice(mistakes[:2]) if random.random() < 0.25 else None
            done = most if random.random() < 0.75 else random.randrange(4)
            await work_through(pupil, asked[:done], belief, random, hint_share=0.05)
