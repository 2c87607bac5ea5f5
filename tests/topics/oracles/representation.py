"""Each property is read from its English words."""

import re

from insiemi_engine.learning.topics import representation
from insiemi_engine.sets.values import Pair
from insiemi_text import Translator
from tests.topics.oracles import oracle
from tests.topics.oracles.shared import described

english = Translator("en").show


def satisfying(text, belief):
    """The natural numbers that meet every comparison in the text."""
    text = re.sub(r"greater than (\d+)", r"\1 < x", text).replace("less than", "x <")
    if belief == "bound_included":
        text = text.replace("<", "≤")
    numbers = set(range(1 if belief == "zero_left_out" else 0, 50))
    for low, sign in re.findall(r"(\d+) ([<≤]) x", text):
        numbers = {x for x in numbers if x > int(low) or (sign == "≤" and x == int(low))}
    for sign, high in re.findall(r"[xn] ([<≤]) (\d+)", text):
        numbers = {x for x in numbers if x < int(high) or (sign == "≤" and x == int(high))}
    return frozenset(numbers)


def understood(told, belief):
    text = english(told.phrase)
    if term := re.match(r"\{(\d)n(?: \+ (\d))? \|", text):
        return frozenset(int(term[1]) * n + int(term[2] or 0) for n in satisfying(text, belief))
    return satisfying(text, belief) if re.search("than|ℕ", text) else described(told)


@oracle(representation.ListFromCards)
def list_from_cards(question, belief):
    fitting = satisfying(english(question.exercise.data[0]), belief)
    return [fitting & {card.number for card in question.table}]


@oracle(representation.ListIt)
def list_it(question, belief):
    return [understood(question.told, belief)]


@oracle(representation.ListOnce)
def list_once(question, belief):
    text = question.told.of
    kept = [one for at, one in enumerate(text) if belief == "repeats_kept" or one not in text[:at]]
    if not question.options:
        return [len(kept)]
    return [one for one in question.exercise.way.options if re.findall(r"\w", english(one)) == kept]


@oracle(representation.WhichProperty)
def which_property(question, belief):
    """A pupil whose belief leaves no option standing thinks again."""
    fitting = [one for one in question.options if understood(one, belief) == question.elements]
    return [one.phrase for one in fitting] or (which_property(question, None) if belief else [])


@oracle(representation.DrawIt)
def draw_it(question, belief):
    sets = dict(zip("ABC", (understood(one, belief) for one in question.properties), strict=False))
    homes = {one: frozenset(n for n in sets if one in sets[n]) for one in question.universe}
    return [frozenset(Pair(*one) for one in homes.items())]


@oracle(representation.ListFromDiagram)
def list_from_diagram(question, belief):
    return [elements for name, elements in question.exercise.figure.sets if name == question.name]
