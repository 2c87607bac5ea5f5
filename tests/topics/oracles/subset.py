import re

from insiemi_engine.learning.topics.subset import (
    EmptyZones,
    Families,
    InSuit,
    Spoilers,
    WhichSets,
    WhichWay,
)
from insiemi_text import Translator
from tests.topics.oracles import oracle
from tests.topics.oracles.shared import described, in_other_suit
from tests.topics.plain_sets import all_regions, power_set

KIND_OF = {"felines": "mammals", "mammals": "animals", "birds": "animals", "citrus": "fruit"}


def included(part, whole, belief):
    if belief == "direction_reversed":
        part, whole = whole, part
    return (any if belief == "overlap_for_inclusion" else all)(one in whole for one in part)


def which_way(question, a, b, belief):
    worded = {Translator("en").show(one): one for one in question.exercise.way.options}
    if included(a, b, belief):
        return [worded["Both" if included(b, a, belief) else "Only A ⊆ B"]]
    return [worded["Only B ⊆ A" if included(b, a, belief) else "Neither"]]


def unless_blank(found, solve, question, belief):
    """A pupil whose belief leaves nothing to mark thinks again."""
    return [found] if found or not belief else solve(question, None)


def members(family):
    if isinstance(family, int):
        return range(family, 1000, family)
    return [family, *(one for kind in KIND_OF if KIND_OF[kind] == family for one in members(kind))]


oracle(InSuit)(in_other_suit)


@oracle(WhichWay)
def listed_or_described(question, belief):
    told = question.first, question.second
    a, b = (one if isinstance(one, frozenset) else described(one) for one in told)
    return which_way(question, a, b, belief)


@oracle(Families)
def families(question, belief):
    return which_way(question, members(question.first), members(question.second), belief)


@oracle(Spoilers)
def spoilers(question, belief):
    """The fewest elements that must vanish for the inclusion to hold."""
    part, whole = question.part.elements, question.whole.elements
    cures = (one for one in power_set(part | whole) if included(part - one, whole - one, belief))
    return unless_blank(min(cures, key=len), spoilers, question, belief)


@oracle(WhichSets)
def which_sets(question, belief):
    asked, whole = Translator("en").show(question.exercise.ask), question.whole
    found = [one for one in question.offered if included(one, whole, belief)]
    if "proper" in asked:
        found = [one for one in found if (one == whole) == (belief == "proper_improper")]
    if size := re.search(r"\d+", asked):
        assert {one for one in power_set(whole) if len(one) == int(size[0])} <= {*question.offered}
        found = [one for one in found if len(one) == int(size[0])]
    return unless_blank(frozenset(found), which_sets, question, belief)


@oracle(EmptyZones)
def empty_zones(question, belief):
    """Those that are empty in every way of filling the diagram that fits what is known."""
    zones = all_regions(question.names)

    def fits(filled):
        sets = {name: [zone for zone in filled if name in zone] for name in question.names}
        return all(included(sets[part], sets[whole], belief) for part, whole in question.inclusions)

    found = zones.difference(*filter(fits, power_set(zones)))
    return unless_blank(found, empty_zones, question, belief)
