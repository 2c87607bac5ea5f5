"""Answers to exercises, as they are typed in line mode and keyed in on the screen."""

from random import Random

from insiemi_engine.learning.exercises import ways
from insiemi_engine.learning.exercises.ways import as_mapping
from insiemi_engine.rules import NUMBERS
from insiemi_engine.sets.regions import regions
from insiemi_engine.sets.values import in_order
from insiemi_text import Translator
from tests.support.keyboard import number_keys
from tests.topics.pupils import slipped


def first_attempts(visitor):
    """Topic by topic."""
    return [one for practised in visitor.knowledge.values() for one in practised.recent]


def wrong_answer(exercise):
    return slipped(exercise.way, exercise.solution, Random(0))


def typed_answer(way, answer, t=Translator()):  # noqa: B008
    match way:
        case ways.Choose(options) if way.numbered:
            return str(options.index(answer) + 1)
        case ways.Shade(names):
            return t.show(frozenset(regions(names).index(one) + 1 for one in answer))
        case ways.Place(names, elements):
            return " ".join(str(regions(names).index(as_mapping(answer)[e]) + 1) for e in elements)
        case ways.Fill(names):
            return " ".join(str(as_mapping(answer)[one]) for one in regions(names))
    return t.show(answer)


def answer_keys(way, answer, t=Translator()):  # noqa: B008
    """From a control that has not been touched."""
    match way:
        case ways.Choose(options):
            return [*["right"] * (options.index(answer) + 1), "enter"]
        case ways.Count():
            return [*str(answer), "enter"]
        case ways.Pick(offered) if offered == tuple(NUMBERS):
            return number_keys(answer)
        case ways.Pick(offered):
            keys = [[" "] * (one in answer) + ["right"] for one in in_order(offered, t.name)]
            return [*(key for some in keys for key in some), "enter"]
        case ways.Shade(names):
            return [*(str(regions(names).index(one) + 1) for one in answer), "down", "enter"]
        case ways.Place():
            return [*typed_answer(way, answer).split(), "enter"]
    counts = typed_answer(way, answer).split()
    return [*(key for count in counts for key in (*count, "enter")), "enter"]
