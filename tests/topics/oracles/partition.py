"""A pupil who overlooks one rule may give any answer that keeps the other two."""

import re
from itertools import combinations

from insiemi_engine.learning.topics import partition
from insiemi_engine.sets.values import in_order
from insiemi_text import Translator
from tests.topics.oracles import oracle
from tests.topics.oracles.shared import described, numbers_of
from tests.topics.plain_sets import power_set

ENGLISH = Translator("en")


def objections(whole, parts, belief):
    broken = {
        "parts_overlap": ("two parts", any(a & b for a, b in combinations(parts, 2))),
        "left_out_of_parts": ("left out", any(all(x not in p for p in parts) for x in whole)),
        "empty_part": ("empty", any(len(one) == 0 for one in parts)),
    }
    return [words for rule, (words, found) in broken.items() if found and rule != belief]


def verdict(question, whole, parts, belief):
    said = objections(whole, parts, belief) or ["Yes"]
    options = question.exercise.way.options
    return [one for one in options if any(words in ENGLISH.show(one) for words in said)]


@oracle(partition.Check)
def check(question, belief):
    return verdict(question, question.whole, question.parts, belief)


@oracle(partition.CheckSuits)
def check_suits(question, belief):
    rows = [numbers_of(question.table, suit) for suit in range(4)]
    return verdict(question, set().union(*rows), [rows[one] for one in question.suits], belief)


@oracle(partition.CheckIntervals)
def check_intervals(question, belief):
    parts = [described(one) for one in question.parts]
    return verdict(question, described(question.whole), parts, belief)


@oracle(partition.WhoMadeOne)
def who_made_one(question, belief):
    made = zip(question.children, question.divisions, strict=True)
    return [frozenset(who for who, parts in made if not objections(question.whole, parts, belief))]


@oracle(partition.Complete)
def complete(question, belief):
    whole, known = dict(question.exercise.given)["A"], question.parts[:-1]
    return in_order(one for one in power_set(whole) if not objections(whole, [*known, one], belief))


@oracle(partition.Assemble)
def assemble(question, belief):
    whole, offered = dict(question.exercise.given)["A"], question.exercise.way.offered
    return in_order(one for one in power_set(offered) if one and not objections(whole, one, belief))


@oracle(partition.ByRule)
def by_rule(question, belief):
    rule = ENGLISH.show(question.exercise.data[-1])
    divisor = re.search(r"divided by (\d+)", rule)

    def alike(a, b):
        if divisor:
            return (a - b) % int(divisor[1]) == 0
        return len(a) == len(b) if "letters" in rule else str(a)[-1] == str(b)[-1]

    def part_of(member):
        return frozenset(one for one in question.whole if alike(one, member))

    if question.member is not None:
        return [part_of(question.member)]
    parts = [part_of(remainder) for remainder in range(int(divisor[1]))]
    return [sum(1 for one in parts if one or belief == "empty_part")]
