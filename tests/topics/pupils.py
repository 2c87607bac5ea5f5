"""Simulated pupils. They answer by the oracles, and know nothing of an exercise's traps."""

from random import Random

from insiemi_engine.classroom.reports import topic_results
from insiemi_engine.learning.attempts import Attempt
from insiemi_engine.learning.choosing import level_after, next_question
from insiemi_engine.learning.exercises import ways
from insiemi_engine.learning.exercises.syllabus import Topic
from insiemi_engine.learning.exercises.ways import as_mapping
from insiemi_engine.sets.regions import regions
from insiemi_engine.sets.values import Pair, in_order
from tests.topics.oracles import ANYTHING_WRONG, answers

SLIPS = 0.1
QUESTIONS = 12


def slipped(way, meant, random):
    """Another option, a count a little off, or one element, region or count astray."""
    match way:
        case ways.Choose(options):
            return random.choice([one for one in options if one != meant])
        case ways.Count():
            return random.choice([meant + by for by in (-2, -1, 1, 2) if meant + by >= 0])
        case ways.Pick(offered):
            return meant ^ {random.choice(offered)}
        case ways.Shade(names):
            return meant ^ {random.choice(regions(names))}
    key = random.choice(in_order(as_mapping(meant)))
    old = as_mapping(meant)[key]
    new = random.choice([one for one in regions(way.names) if one != old])
    return meant - {Pair(key, old)} | {Pair(key, new if isinstance(way, ways.Place) else old + 1)}


def simulated_answer(question, belief, random):
    way, meant = question.exercise.way, random.choice(answers(question, belief))
    if meant is ANYTHING_WRONG:
        meant = slipped(way, answers(question)[0], random)
    return slipped(way, meant, random) if random.random() < SLIPS else meant


def named_after_practice(topic, belief, level, seed):
    """The usual mistake that the report would give."""
    random, made = Random(f"{topic}/{belief}/{seed}"), []
    for _ in range(QUESTIONS):
        asked = next_question(topic, level_after(made, level), list(Topic), made, random)
        made.append(Attempt.of(asked, simulated_answer(asked.question, belief, random)))
    return topic_results(made)[topic].usual_mistake


def share_named(topic, belief, level, pupils):
    """Those who are told of their own mistake; or, if they hold none, of any."""
    named = [named_after_practice(topic, belief, level, seed) for seed in range(pupils)]
    return (named.count(belief) if belief else pupils - named.count(None)) / pupils
