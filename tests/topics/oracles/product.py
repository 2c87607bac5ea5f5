import re
from itertools import combinations

from insiemi_engine.learning.topics.product import CardPairs, Factor, FillTable, Pairs, Story
from insiemi_engine.sets.values import Pair, in_order
from insiemi_text import Translator
from tests.topics.oracles import oracle
from tests.topics.oracles.shared import numbers_of
from tests.topics.plain_sets import value_of


def paired(a, b, belief):
    pairs = [(x, y) for x in in_order(a) for y in in_order(b)]
    if belief == "pair_reversed":
        return [frozenset(Pair(y, x) for x, y in pairs)]
    choices = [pairs]
    if belief == "paired_one_to_one":
        size = min(len(a), len(b))
        choices = [
            some
            for some in combinations(pairs, size)
            if len({x for x, _ in some}) == len({y for _, y in some}) == size
        ]
    return [frozenset(Pair(*pair) for pair in some) for some in choices]


def counted(a, b, belief):
    if belief == "counted_as_sum":
        return [len([*a, *b])]
    return [
        len(
            list(zip(a, b, strict=False))
            if belief == "paired_one_to_one"
            else paired(a, b, None)[0]
        )
    ]


@oracle(Pairs)
def pairs(question, belief):
    a, b = (value_of(one, dict(question.sets)) for one in question.expression.operands)
    return (counted if question.counted else paired)(a, b, belief)


@oracle(CardPairs)
def card_pairs(question, belief):
    a, b = (numbers_of(question.table, suit) for suit in question.suits)
    return (counted if question.counted else paired)(a, b, belief)


@oracle(FillTable)
def fill_table(question, belief):
    table, asked = question.exercise.figure, Translator("en").show(question.exercise.ask)
    rows = table.rows if "column" in asked else [table.hidden.first]
    columns = table.columns if "row" in asked else [table.hidden.second]
    (found,) = paired(rows, columns, belief if belief == "pair_reversed" else None)
    return list(found) if "cell" in asked else [found]


@oracle(Factor)
def factor(question, belief):
    shown = dict(question.exercise.data[0].facts)["right"]
    in_front = (question.name == "A") != (belief == "pair_reversed")
    return [frozenset(one.first if in_front else one.second for one in shown)]


@oracle(Story)
def story(question, belief):
    """From the two numbers in its words."""
    asked = Translator("en").show(question.exercise.ask)
    small, large = sorted(map(int, re.findall(r"\d+", asked)))
    if not question.backwards:
        return counted(range(small), range(large), belief)
    if belief == "counted_as_sum":
        return [size for size in range(large) if small + size == large]
    return [size for size in range(large) if small * size == large]
