import re

from insiemi_engine.learning.topics import powerset
from insiemi_engine.sets.values import Pair
from insiemi_text import Translator
from tests.topics.oracles import oracle
from tests.topics.oracles.shared import described, numbers_of
from tests.topics.plain_sets import power_set


def parts_of(whole, belief):
    forgotten_sizes = {
        "empty_subset_forgotten": [0],
        "whole_set_forgotten": [len(whole)],
        "empty_and_whole_forgotten": [0, len(whole)],
    }.get(belief, [])
    kept = (one for one in power_set(whole) if len(one) not in forgotten_sizes)
    bare = belief == "elements_for_singletons"
    return frozenset(next(iter(one)) if bare and len(one) == 1 else one for one in kept)


def counted(whole, belief):
    return [2 * len(whole) if belief == "subsets_as_double" else len(parts_of(whole, belief))]


def number_asked_with(question):
    (number,) = re.findall(r"\d+", Translator("en").show(question.exercise.ask))
    return int(number)


@oracle(powerset.Members)
def members(question, belief):
    found, way = parts_of(question.whole, belief), question.exercise.way
    if "of these" in Translator("en").show(question.exercise.ask):
        found = found.intersection(way.offered)
    return [found - question.written]


@oracle(powerset.Size)
def size(question, belief):
    told = question.told
    return counted(told if isinstance(told, frozenset) else described(told), belief)


@oracle(powerset.SuitSubsets)
def suit_subsets(question, belief):
    whole = numbers_of(question.table, question.suit)
    return counted(whole, belief) if question.counted else [parts_of(whole, belief)]


@oracle(powerset.Story)
def story(question, belief):
    return counted(range(number_asked_with(question)), belief)


@oracle(powerset.Backwards)
def backwards(question, belief):
    total = number_asked_with(question)
    if belief == "subsets_as_double":
        return [next(n for n in range(total) if n + n == total)]
    return [next(n for n in range(total) if len(power_set(range(n))) == total)]


@oracle(powerset.Claim)
def claim(question, belief):
    found = parts_of(question.whole, belief)
    return [question.subject in found if question.sign == "∈" else question.subject <= found]


@oracle(powerset.PlaceSubsets)
def place_subsets(question, belief):
    circles = {f"℘({name})": parts_of(whole, belief) for name, whole in question.sets}
    return [
        frozenset(
            Pair(part, frozenset(name for name in circles if part in circles[name]))
            for part in question.parts
        )
    ]
