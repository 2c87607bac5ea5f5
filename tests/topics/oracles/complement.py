import operator
import re

from insiemi_engine.learning.topics.complement import (
    FromItsComplement,
    NewUniverse,
    OppositeCondition,
)
from insiemi_text import Translator
from tests.topics.oracles import oracle, shared
from tests.topics.plain_sets import power_set

COMPARISONS = {"<": operator.lt, "≤": operator.le, ">": operator.gt, "≥": operator.ge}


@oracle(NewUniverse)
def new_universe(question, belief):
    if belief == "universe_ignored":
        in_mind = question.before, question.before | question.universe
        return [frozenset(one for one in whole if one not in question.part) for whole in in_mind]
    return shared.believed("∁A", {"A": question.part, "U": question.universe}, belief)


@oracle(FromItsComplement)
def from_its_complement(question, belief):
    whole = question.universe | (question.strangers if belief == "universe_ignored" else set())
    return [
        one
        for one in power_set(whole)
        if shared.believed("∁A", {"A": one, "U": whole}, belief) == [question.outside]
    ]


def numbers_told(phrase):
    sign, bound = re.search(r"x ([<≤>≥]) (\d+)", Translator("en").show(phrase)).groups()
    return frozenset(x for x in range(100) if COMPARISONS[sign](x, int(bound)))


@oracle(OppositeCondition)
def opposite_condition(question, belief):
    exercise = question.exercise
    sets = {"A": numbers_told(exercise.data[1]), "U": frozenset(range(100))}
    sought = shared.believed("∁A", sets, belief)
    return [one for one in exercise.way.options if numbers_told(one) in sought]
