from collections import Counter

from insiemi_engine.learning.topics import counting
from insiemi_engine.sets.values import Pair
from tests.topics.oracles import oracle
from tests.topics.oracles.shared import described
from tests.topics.plain_sets import all_regions


def count(things, with_repeats):
    return [len(things if with_repeats else Counter(things))]


def numbers_on_cards(question):
    return [number for suit in question.suits for number in question.table.numbers(suit)]


@oracle(counting.NumbersOnCards)
def on_cards(question, belief):
    return count(numbers_on_cards(question), belief == "cards_or_elements")


@oracle(counting.UnionOnCards)
def union_on_cards(question, belief):
    return count(numbers_on_cards(question), belief in ("cards_or_elements", "counted_twice"))


@oracle(counting.SizeOfList)
def size_of_list(question, belief):
    return [sum(1 for _ in question.elements)]


@oracle(counting.SizeOfDescribed)
def size_of_described(question, belief):
    word = dict(question.told.phrase.facts).get("word")
    return [len(word if word and belief == "repeats_kept" else described(question.told))]


@oracle(counting.InAll)
def in_all(question, belief):
    return count([one for _, held in question.sets for one in held], belief == "counted_twice")


@oracle(counting.CountTheRegions)
def count_the_regions(question, belief):
    sets = dict(question.sets)
    universe = sets.pop("U")

    def size(region):
        inside = universe.intersection(*(sets[name] for name in region))
        if region and belief == "counted_twice":
            return len(inside)
        return len(inside.difference(*(sets[name] for name in sets.keys() - region)))

    return [frozenset(Pair(region, size(region)) for region in all_regions(tuple(sets)))]


@oracle(counting.FromSizes)
def from_sizes(question, belief):
    """Two sets of those sizes are built, and counted."""
    start = question.first - question.shared
    a, b = range(question.first), range(start, start + question.second)
    if question.wanted == "∩":
        return [len(set(a) & set(b))]
    return count([*a, *b], belief == "counted_twice")
