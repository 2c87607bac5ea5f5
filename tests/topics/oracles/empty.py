"""Each description is read from its English words, and numbers are tried against it."""

import calendar
import re

from insiemi_engine.learning.exercises.phrases import say
from insiemi_engine.learning.topics import empty
from insiemi_text import Translator
from tests.topics.oracles import oracle
from tests.topics.oracles.shared import described
from tests.topics.plain_sets import all_regions

english = Translator("en").show
NEAR, FAR = range(1000), range(10**20, 10**20 + 20)
BEYOND = (*range(1000, 1010), *(10**n for n in range(4, 20)))
# What is said of x, with the numbers in the description.
CONDITIONS = {
    r"natural numbers greater than # and less than #": lambda x, a, b: a < x < b,
    r"natural numbers greater than #": lambda x, a: x > a,
    r"natural numbers less than #|x ∈ ℕ \| x < #": lambda x, a: x < a,
    r"natural numbers with # digits": lambda x, a: len(str(x)) == a,
    r"natural numbers whose last digit is #": lambda x, a: x % 10 == a,
    r"even numbers greater than #": lambda x, a: x > a and x % 2 == 0,
    r"numbers greater than # on an ordinary six-sided die": lambda x, a: a < x <= 6,
    r"numbers that added to # give #|x ∈ ℕ \| x \+ # = #": lambda x, a, b: x + a == b,
    r"multiples of #": lambda x, a: x % a == 0,
    r"multiples of # that are odd": lambda x, a: x % a == 0 and x % 2,
    r"multiples of # from # to #": lambda x, a, b, c: x % a == 0 and b <= x <= c,
    r"divisors of #": lambda x, a: x and a % x == 0,
    r"digits of # other than #": lambda x, a, b: x != b and str(x) in list(str(a)),
    r"x ∈ ℕ \| #x = #": lambda x, a, b: a * x == b,
    r"x ∈ ℕ \| #x > #": lambda x, a, b: a * x > b,
    r"#": lambda x, a: x == a,
    r"#, #, #, …": lambda x, a, b, _: x >= a and (x - a) % (b - a) == 0,
    r"#, #, #, …, #": lambda x, a, _, __, last: a <= x <= last,
}
THINGS = {
    "∅": [],
    "{∅}": [frozenset()],
    "{stars in the Solar System}": ["Sun"],
    "{days of the week}": list(calendar.day_name),
    "{seasons of the year}": ["spring", "summer", "autumn", "winter"],
    "{months that begin with F}": [one for one in calendar.month_name if one.startswith("F")],
    "{months that begin with Z}": [one for one in calendar.month_name if one.startswith("Z")],
}


def elements(told):
    """A list of them, or "large", or "infinite"."""
    text = english(told.phrase).replace("a billion", "1 billion")
    if text in THINGS:
        return THINGS[text]
    if re.match(r"\{(grains|people|fish|leaves)", text):
        return "large"
    if re.match(r"\{(fractions|points)", text):
        return "infinite"
    text = text[1:-1].replace(" million", "0" * 6).replace(" billion", "0" * 9)
    numbers, shape = [int(one) for one in re.findall(r"\d+", text)], re.sub(r"\d+", "#", text)
    (fits,) = (one for words, one in CONDITIONS.items() if re.fullmatch(words, shape))
    if any(fits(x, *numbers) for x in FAR):
        return "infinite"
    beyond = any(fits(x, *numbers) for x in BEYOND)
    return "large" if beyond else [x for x in NEAR if fits(x, *numbers)]


def size(found, belief):
    if found == "large":
        return "infinite" if belief == "large_for_infinite" else "several"
    if found == "infinite":
        return found
    if belief == "not_quite_empty":
        found = [one for one in found if one] if len(found) == 1 else found
    return ("none", "single", "several")[min(len(found), 2)]


def row(told):
    """The elements as they meet the eye."""
    text = english(told.phrase)
    if spelled := re.search(r"“(\w+)”|digits\D*(\d+)", text):
        return list(spelled[1] or spelled[2])
    if isinstance(told, empty.Written):
        return text[1:-1].split(", ")
    return [str(one) for one in sorted(described(told))]


def same(first, second, belief):
    return first == second if belief == "writing_matters" else set(first) == set(second)


@oracle(empty.SizeOnCards)
def size_on_cards(question, belief):
    cards = [one for one in question.table if one.suit is question.suit]
    found = [one.number for one in cards if one.number > question.bound]
    return [say(f"empty.option.{size(found, belief)}")]


@oracle(empty.WhatSize)
def what_size(question, belief):
    return [say(f"empty.option.{size(elements(question.told), belief)}")]


@oracle(empty.WhichOfSize)
def which_of_size(question, belief):
    wanted = "infinite" if "infinite" in english(question.exercise.ask) else "none"
    lettered = zip("abcd", question.sets, strict=False)
    return [frozenset(key for key, one in lettered if size(elements(one), belief) == wanted)]


@oracle(empty.WriteIt)
def write_it(question, belief):
    found = elements(question.told)
    written = [f"{{{found[0]}}}" if found else "∅"]
    if belief == "not_quite_empty":
        written = {"∅": ["{0}", "{∅}"], "{0}": ["∅"]}.get(written[0], written)
    options = question.exercise.way.options
    return [one for one in options if english(one).removeprefix("A = ") in written]


@oracle(empty.AreEqual)
def are_equal(question, belief):
    return [same(row(question.first), row(question.second), belief)]


@oracle(empty.EqualOnCards)
def equal_on_cards(question, belief):
    numbers = [str(card.number) for card in question.table if card.suit in question.suits]
    return [same(numbers, row(question.second), belief)]


@oracle(empty.FindTheTwin)
def find_the_twin(question, belief):
    twins = [one.phrase for one in question.options if same(row(question.told), row(one), belief)]
    return twins or [say("empty.none_of_them")]


@oracle(empty.EmptyZones)
def empty_zones(question, belief):
    sets = dict(question.sets)
    universe = sets.pop("U")
    used = {frozenset(name for name in sets if one in sets[name]) for one in universe}
    return [all_regions(tuple(sets)) - used]
