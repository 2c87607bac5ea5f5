"""Each description is judged from its English words."""

import re

from insiemi_engine.learning.exercises.phrases import say
from insiemi_engine.learning.topics import definition
from insiemi_text import Translator
from tests.topics.oracles import oracle

VAGUE = re.compile(
    r"\b(cold|best|long|tiring|fun|cute|big|scary|elegant|hard|prettiest|funny|much|lucky|small"
    r"|beautiful|near|many|interesting|far|easy|handy|important|huge|famous|tiny|almost|roughly)\b"
)
PRIMES = [n for n in range(2, 30) if all(n % d for d in range(2, n))]
SQUARES = [n * n for n in range(-10, 11)]
MONTHS = (31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
# What fits, wherever that is fewer than two things.
SCARCE = {
    "fewer than 30 days": [days for days in MONTHS if days < 30],
    "of 32 days": [days for days in MONTHS if days == 32],
    "week that begin with F": ["Friday"],
    "week that begin with Z": [],
    "cats that can fly": [],
    "come before B": ["A"],
    "vowels in TV": set("TV") & set("AEIOU"),
    "greater than 4 and less than 6": range(5, 6),
    "greater than 7 and less than 8": range(8, 8),
    "capital of Italy": ["Rome"],
    "on the Moon": [],
    "where people live": ["Earth"],
    "larger than the Sun": [],
    "triangles with 4 sides": [],
    "that divide 8": [n for n in range(1, 9, 2) if 8 % n == 0],
    "of 20 greater than 20": [n for n in range(21, 99) if 20 % n == 0],
    "even prime": [n for n in PRIMES if n % 2 == 0],
    "from 24 to 28": [n for n in PRIMES if 24 <= n <= 28],
    "greater than 1/2 and less than 1/3": [],
    "from 40 to 50": {n for n in SQUARES if 40 <= n <= 50},
    "less than 0": [n for n in SQUARES if n < 0],
}


def group(description):
    return say(f"definition.group.{description}")


def size(text):
    """2 stands for two or more."""
    return next((len(found) for words, found in SCARCE.items() if text.endswith(words)), 2)


def judged(text, count, belief):
    if VAGUE.search(text):
        return belief == "opinion_for_rule"
    return belief != "too_few" or count > 1


def english(description):
    return re.sub(" (numbers|today)$", "", Translator("en").show(group(description)))


def is_a_set(description, belief):
    text = english(description)
    return judged(text, size(text), belief)


@oracle(definition.CardsDescribed)
def cards_described(question, belief):
    t = Translator("en", words=True)
    text = t.show(question.exercise.data[0])
    least = re.search(r"greater than (\d+)", text)
    fitting = [
        card
        for card in question.table
        if t.show(card.suit) in text
        or f"the number {card.number}”" in text
        or (least and card.number > int(least[1]))
    ]
    return [judged(text, len(fitting), belief)]


@oracle(definition.IsItASet)
def is_it_a_set(question, belief):
    return [is_a_set(question.description, belief)]


@oracle(definition.WhatSort)
def what_sort(question, belief):
    if not is_a_set(question.description, belief):
        return [say("definition.option.opinion")]
    sort = ("none", "single", "several")[size(english(question.description))]
    return [say(f"definition.option.{sort}")]


@oracle(definition.WhichAreSets)
def which_are_sets(question, belief):
    lettered = zip("abcd", question.descriptions, strict=False)
    return [frozenset(letter for letter, one in lettered if is_a_set(one, belief))]


@oracle(definition.OddOneOut)
def odd_one_out(question, belief):
    refused = [group(one) for one in question.descriptions if not is_a_set(one, belief)]
    return refused or [say("definition.all_are_sets")]


@oracle(definition.MendIt)
def mend_it(question, belief):
    return [group(one) for one in question.options if is_a_set(one, belief)]
