"""Diagrams of every kind, for the tests of what draws them."""

from random import Random

from insiemi_engine.sets.regions import regions
from insiemi_engine.sets.values import Pair
from insiemi_text import Translator
from insiemi_text.diagrams import Mark, partition_diagram, sets_diagram

T = Translator("it")
NUMBERS = tuple(range(1, 11))
WORDS = "gatto", "cane", "delfino", "trota", "gufo", "rana"
COMPOUNDS = Pair(1, "a"), Pair(2, "b"), frozenset({3, 4}), frozenset({5})


def random_diagram(seed, elements):
    """One to three sets in a universe, in any shape, with or without shading and a cursor."""
    random = Random(seed)
    names = ("A", "B", "C")[: random.choice((1, 2, 2, 3, 3))]
    used = random.sample(regions(names), random.randint(1, 2 ** len(names)))
    where = {one: random.choice(used) for one in elements}
    sets = {name: frozenset(one for one in elements if name in where[one]) for name in names}
    shaped = random.random() < 0.5
    return sets_diagram(
        T,
        names,
        {**sets, "U": frozenset(elements)},
        shaded=random.choice((None, random.sample(used, 1))),
        mark=lambda one: Mark.RIGHT if one == elements[0] else Mark.NONE,
        true_to_shape=shaped,
        numbered=not shaped,
        cursor=None if shaped else random.choice(used),
    )


def partitions(elements):
    for count in range(2, min(5, len(elements)) + 1):
        yield partition_diagram(T, "A", [frozenset(elements[at::count]) for at in range(count)])


def assorted(count):
    for elements in NUMBERS, WORDS, COMPOUNDS:
        yield from (random_diagram(seed, elements) for seed in range(count))
        yield from partitions(elements)
