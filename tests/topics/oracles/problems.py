"""Stories are solved by formulas, from the numbers and the question in their English words."""

import re
from itertools import combinations

from insiemi_engine.learning.topics.problems import CountOnCards, ReadDiagram, SolveStory
from insiemi_engine.sets.values import Pair
from insiemi_text import Translator
from tests.topics.oracles import oracle, shared

ENGLISH = Translator("en")
ORDER_OF_ZONES = {2: ("A", "AB", "B", ""), 3: ("A", "B", "C", "AB", "AC", "BC", "ABC", "")}


def filled(zones):
    return frozenset(Pair(frozenset(zone), count) for zone, count in zones.items())


def sets_named(words, story):
    keys = (f"problems.{story.setting}.choice.{one}" for one in story.choices)
    return "".join(name for name, key in zip("ABC", keys, strict=False) if ENGLISH(key) in words)


def facts_of(question, belief):
    """`A` and `AB` are whole sets; `only A` and `only AB` are regions."""
    opening, clues = " ".join(map(ENGLISH.show, question.exercise.data)).split(".", 1)
    total = re.search(r"\d+", opening)
    facts = {"total": int(total[0])} if total else {}
    for count, words in re.findall(r"(\d+) ([^\d.]+)", clues):
        if named := sets_named(words, question.story):
            only = " only " in f" {words}" or belief == "read_as_only"
            facts[f"only {named}" if only else named] = int(count)
        else:
            facts["none" if "not" in words else "some" if "least" in words else "all"] = int(count)
    return facts | ({"none": 0} if belief == "outside_forgotten" else {})


def zones_of(facts, names):
    if "all" not in facts:
        some = facts.get("some") or facts["total"] - facts["none"]
        # Two sets that are read as regions leave nothing for their overlap.
        facts["all"] = facts["A"] + facts["B"] - some if "A" in facts else 0
        facts.setdefault("none", facts["total"] - some)
    zones = {names: facts["all"]}
    for size in range(len(names) - 1, 0, -1):
        for zone in map("".join, combinations(names, size)):
            within = sum(count for other, count in zones.items() if set(zone) < set(other))
            zones[zone] = facts.get(f"only {zone}") or facts[zone] - within
    outside = facts["none"] if "none" in facts else max(0, facts["total"] - sum(zones.values()))
    return zones | {"": outside}


def how_many(question, zones, belief):
    words = ENGLISH.show(question.exercise.ask)
    people = [set(zone) for zone, count in zones.items() for _ in range(count)]
    if named := set(sets_named(words, question.story)):
        only = " only " in words or belief == "read_as_only"
        found = sum(one == named if only else one >= named for one in people)
        return len(people) - found if " not " in words else found
    sets = len(question.story.choices)
    memberships = {
        " in all": range(sets + 1),
        " not ": [0],
        "at least one": range(1, sets + 1),
        "at least two": range(2, sets + 1),
        "exactly one": [1],
        " both ": [2],
        "all three": [3],
    }
    (fitting,) = (sizes for cue, sizes in memberships.items() if cue in words)
    return sum(len(one) in fitting for one in people)


@oracle(SolveStory)
def solve_story(question, belief):
    zones = zones_of(facts_of(question, belief), "ABC"[: len(question.story.choices)])
    return [how_many(question, zones, belief) if question.asked else filled(zones)]


@oracle(ReadDiagram)
def read_diagram(question, belief):
    figure = question.exercise.figure
    zones = dict(zip(ORDER_OF_ZONES[len(figure.names)], figure.counts, strict=True))
    return [how_many(question, zones | ({"": 0} if belief == "outside_forgotten" else {}), belief)]


@oracle(CountOnCards)
def count_on_cards(question, belief):
    a, b = (shared.numbers_of(question.table, suit) for suit in question.suits)
    zones = {"A": a - b, "AB": a & b, "B": b - a, "": set(range(1, 11)) - a - b}
    zones |= {"read_as_only": {"A": a, "B": b}, "outside_forgotten": {"": ()}}.get(belief, {})
    return [filled({zone: len(numbers) for zone, numbers in zones.items()})]
