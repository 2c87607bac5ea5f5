from insiemi_engine.learning.topics.difference import HowManyLeft, Rebuild, WhatWasTaken
from tests.topics.oracles import oracle, shared
from tests.topics.plain_sets import power_set


@oracle(HowManyLeft)
def how_many_left(question, belief):
    start = question.first - question.shared
    sets = {"A": set(range(question.first)), "B": set(range(start, start + question.second))}
    kept, taken = (len(sets[name]) for name in question.names)
    if belief == "numbers_subtracted" and kept > taken:
        return [kept - taken]
    return [len(one) for one in shared.believed(" − ".join(question.names), sets, belief)]


@oracle(WhatWasTaken)
def what_was_taken(question, belief):
    """No B fits a misread sign, so only the right reading leads to an answer."""
    return [one for one in power_set(question.first) if question.first - one == question.left]


@oracle(Rebuild)
def rebuild(question, belief):
    """Each line that the pupil is told puts its elements in one set, or in both."""
    sets = {"A": set(), "B": set()}
    for line in question.exercise.data:
        piece, elements = dict(line.facts).values()
        names = [one.name for one in piece.operands]
        if piece.sign == "−":
            names = [names[belief == "difference_reversed"]]
        for name in names:
            sets[name] |= elements
    return [frozenset(sets[question.sought])]
