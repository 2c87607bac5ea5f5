import ast
import operator
import re

from insiemi_engine.learning.exercises import card_counts, laws, shadings, suit_relations
from insiemi_engine.learning.exercises.on_cards import OnCards
from insiemi_engine.learning.exercises.operations import WorkOut, WorkOutDescribed
from insiemi_engine.learning.exercises.pastimes import WhoDoes
from insiemi_engine.learning.exercises.phrases import say
from insiemi_engine.sets.expressions import notation
from insiemi_engine.sets.values import Pair
from insiemi_text import Translator
from tests.topics.oracles import ANYTHING_WRONG, oracle
from tests.topics.plain_sets import BINARY, SWAPPED, read, read_without_brackets, region_sets

MISREAD_SIGNS = {
    "swapped": SWAPPED,
    "difference_reversed": {**BINARY, ast.Sub: lambda left, right: right - left},
    "both_sides_kept": {**BINARY, ast.Sub: operator.xor},
}


def believed(text, sets, belief):
    """What an expression comes to, to a pupil who misreads signs."""
    if belief in MISREAD_SIGNS:
        return [read(text, sets, MISREAD_SIGNS[belief])]
    if belief == "brackets_ignored":
        return [read_without_brackets(text, sets)]
    if belief == "complement_spread":
        return [read(re.sub(r"∁\((∁?\w) ([∪∩]) (∁?\w)\)", r"(∁\1 \2 ∁\3)", text), sets)]
    if belief == "set_itself":
        return [read(text.replace("∁", ""), sets)]
    if re.fullmatch(r"\w( ∪ \w)+|\w( ∩ \w)+", text):
        named = [sets[name] for name in text[::4]]
        if belief == "one_set_only":
            return named
        if belief == "shared_left_out" and "∪" in text:
            met = [element for one in named for element in one]
            return [frozenset(element for element in met if met.count(element) == 1)]
    return [read(text, sets)]


def ends_by_intersecting(text):
    while "(" in text:
        text = re.sub(r"\([^()]*\)", "X", text)
    return "∩" in text


def worked_out(text, sets, belief, in_sight=frozenset()):
    if belief == "universe_ignored":
        return [read(text, {**sets, "U": in_sight.union(*sets.values())})]
    if belief == "empty_claimed" and (ends_by_intersecting(text) or re.fullmatch(r"\w ∪ \w", text)):
        return [frozenset()]
    if belief == "empty_missed" and ends_by_intersecting(text) and not read(text, sets):
        return [ANYTHING_WRONG]
    if re.fullmatch(r"\w − \w", text):
        a, b = sets[text[0]], sets[text[4]]
        numbers = all(isinstance(one, int) for one in a | b) and len(a) == len(b) > 0
        if belief == "numbers_subtracted" and numbers:
            remainders = [x - y for x, y in zip(sorted(a), sorted(b), strict=True)]
            if min(remainders) >= 0:
                return [frozenset(remainders)]
    return believed(text, sets, belief)


def described(told):
    """The set that a property's English words describe."""
    text = Translator("en").show(told.phrase)
    if word := re.search("“(.*)”", text):
        return frozenset(word[1])
    numbers = [int(one) for one in re.findall(r"\d+", text)]
    if "ℕ" in text:
        above = re.search(r"(\d+) ([<≤]) x", text)
        lowest = int(above[1]) + (above[2] == "<") if above else 0
        return frozenset(
            x for x in range(lowest, numbers[-1] + 1) if x < numbers[-1] or "x ≤" in text
        )
    if "divisors" in text:
        return frozenset(a for a in range(1, 101) for b in range(1, 101) if a * b == numbers[0])
    fits = {
        "{even": lambda x: x % 2 == 0,
        "{odd": lambda x: x % 2,
        "{multiples": lambda x: x % numbers[0] == 0,
        "{whole": lambda x: True,
    }[text.split()[0]]
    return frozenset(filter(fits, range(numbers[-2], numbers[-1] + 1)))


def numbers_of(table, suit):
    return frozenset(card.number for card in table if card.suit == suit)


@oracle(WhoDoes)
@oracle(WorkOut)
def work_out(question, belief):
    return worked_out(
        notation(question.expression), dict(question.sets), belief, question.strangers
    )


@oracle(WorkOutDescribed)
def work_out_described(question, belief):
    sets = dict(zip(question.names, map(described, question.properties), strict=True))
    return worked_out(notation(question.expression), sets, belief, question.strangers)


@oracle(OnCards)
def on_cards(question, belief):
    table, sign = question.table, question.sign
    a, b = (numbers_of(table, question.suits[at]) for at in (0, -1))
    if belief == "third_suit" and sign == "∪":
        others = [numbers_of(table, suit) for suit in range(4) if suit not in question.suits]
        return [one for c in others if c - a - b for one in (a | c, b | c, a | b | c)] or [a | b]
    sets = {"A": a, "B": b, "U": frozenset(card.number for card in table)}
    belief = None if belief == "numbers_subtracted" else belief
    return worked_out("∁A" if sign == "∁" else f"A {sign} B", sets, belief, frozenset(range(1, 11)))


@oracle(shadings.ShadeIt)
def shade(question, belief):
    return believed(notation(question.expression), region_sets(question.names), belief)


@oracle(shadings.NameIt)
def name_it(question, belief):
    sets = region_sets(question.names)
    shaded = read(notation(question.expression), sets)
    fitting = [one for one in question.options if shaded in believed(notation(one), sets, belief)]
    return [say("formula.alone", formula=one) for one in fitting or [question.expression]]


@oracle(laws.WhichEquals)
def which_equals(question, belief):
    """Tried on the most general sets of numbers that are as the English words suppose."""
    told = Translator("en").show(question.exercise.data[0])
    everything = frozenset(range(8))
    sets = {
        name: frozenset(n for n in everything if n >> bit & 1) for bit, name in enumerate("ABC")
    }
    if "⊆" in told:
        sets["B"] |= sets["A"]
    if "in common" in told:
        sets["B"] -= sets["A"]
    sets |= {"U": everything, "O": frozenset()}
    asked, *texts = (
        notation(one).replace("∅", "O") for one in (question.expression, *question.options)
    )
    options = dict(zip(texts, question.exercise.way.options, strict=True))
    if ends_by_intersecting(asked) and "O" in options:
        if belief == "empty_claimed":
            return [options["O"]]
        if belief == "empty_missed" and not read(asked, sets):
            return [ANYTHING_WRONG]
    sought = set(believed(asked, sets, belief))
    fitting = [options[text] for text in texts if sought & set(believed(text, sets, belief))]
    return fitting or which_equals(question, None)


@oracle(shadings.PlaceThem)
def place(question, belief):
    homes = {one: set() for _, elements in question.sets for one in elements}
    for name, elements in question.sets:
        for one in elements:
            homes[one] |= {name} - {"U"}
    return [frozenset(Pair(one, frozenset(home)) for one, home in homes.items())]


@oracle(suit_relations.SuitInclusion)
def suit_inclusion(question, belief):
    part, whole = question.part, numbers_of(question.table, question.suit)
    if belief == "direction_reversed":
        part, whole = whole, part
    if part - whole:
        taken_in = belief == "overlap_for_inclusion" and part & whole
        return [say("relation.proper" if taken_in else "relation.not_subset")]
    proper = bool(whole - part) != (belief == "proper_improper")
    return [say("relation.proper" if proper else "relation.improper")]


@oracle(suit_relations.SuitSign)
def suit_sign(question, belief):
    if question.number not in numbers_of(question.table, question.suit):
        return [say("relation.neither")]
    as_a_set = belief != "belongs_for_included" if question.braced else belief == "element_or_set"
    return [say("relation.included" if as_a_set else "relation.belongs")]


@oracle(suit_relations.InPartTaken)
def in_part_taken(question, belief):
    return [any(one == question.number for one in question.part)]


@oracle(suit_relations.InOtherSuit)
def in_other_suit(question, belief):
    part, whole = question.part, numbers_of(question.table, question.other)
    believed = {"direction_reversed": not whole - part, "overlap_for_inclusion": bool(part & whole)}
    return [believed.get(belief if part and whole else None, not part - whole)]


@oracle(card_counts.CardCount)
def card_count(question, belief):
    a, b = (numbers_of(question.table, suit) for suit in question.suits)
    numbers = a | b if question.sign == "∪" else a & b
    cards = [one for one in question.table if one.suit in question.suits and one.number in numbers]
    return [len(cards if question.of_cards != (belief == "cards_or_elements") else numbers)]
