"""What exercises make their sets of. Sets are sorted before any draw, so a seed fixes the draw."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from insiemi_engine.learning.exercises.figures import Named
from insiemi_engine.learning.exercises.phrases import Phrase, equals
from insiemi_engine.rules import DECK, CardSet
from insiemi_engine.rules.game import TABLE_SIZE
from insiemi_engine.sets.expressions import UNIVERSE
from insiemi_engine.sets.regions import regions
from insiemi_engine.sets.values import Set, Value, Word, in_order


def _words(keys: str) -> tuple[Word, ...]:
    return tuple(map(Word, keys.split()))


FRUIT = _words("apple pear banana cherry grape kiwi lemon melon peach plum orange fig")
ANIMALS = _words("cat dog fox wolf bear lion frog goat mouse owl duck horse")
COLOURS = _words("red green blue yellow black white pink purple grey brown lilac gold")
SCHOOL_THINGS = _words("pen pencil eraser ruler book diary glue bag chalk map desk chair")
THINGS = (FRUIT, ANIMALS, COLOURS, SCHOOL_THINGS)
# No «l» or «o», which look like numbers, and no «e», which would be heard as «and».
LETTERS = tuple("abcdfghimnpqrstvz")
CHILDREN = (
    *("Ada", "Amir", "Anna", "Dario", "Elena", "Gaia", "Ivan"),
    *("Leo", "Luca", "Mei", "Nadia", "Omar", "Sara", "Teo"),
)
# Spelled alike in Italian and English, so an exercise on their letters needs no translating.
SPELLED_WORDS = (
    *("banana", "pizza", "panda", "koala", "gorilla", "cobra", "zebra", "lasagna", "pasta"),
    *("mozzarella", "broccoli", "spaghetti", "cappuccino", "internet", "robot", "tennis"),
    *("karate", "safari", "origami", "radar", "cinema", "opera", "aroma", "samba", "iguana"),
    *("anaconda", "cactus", "papaya", "avocado", "baobab", "panorama", "risotto", "ravioli"),
)


class Drawn(NamedTuple):
    """Sets, and a few `strangers` of the same sort that are in none of them."""

    sets: tuple[Named, ...]
    strangers: Set


def some(random: Random, among: "Set | Sequence[Value]", count: int) -> Set:
    return frozenset(random.sample(in_order(among), count))


def pool(level: int, random: Random, *, short: bool = False) -> Sequence[Value]:
    """At least twelve elements of one sort. `short` ones are for a statement with many lists."""
    numbers = range(1, 13) if level == 1 else range(1, 21) if level == 2 else range(31)
    sorts: list[Sequence[Value]] = [numbers, numbers, LETTERS, random.choice(THINGS)]
    return random.choice(sorts[:-1] if short else sorts)


def overlapping(
    names: tuple[str, ...], among: Sequence[Value], random: Random, *, universe: bool = False
) -> Drawn:
    """Every region of their diagram holds something, and ten elements at most are used."""
    zones = regions(names) if universe else regions(names)[:-1]
    extra = random.randint(3, 5) if len(names) == 1 else random.randint(2, min(4, 10 - len(zones)))
    homes = [*zones, *random.sample(zones * 3, extra)]
    elements = random.sample(among, len(homes) + 2)
    placed = list(zip(elements, homes, strict=False))
    sets = [Named(name, frozenset(one for one, home in placed if name in home)) for name in names]
    if universe:
        sets.insert(0, Named(UNIVERSE, frozenset(elements[:-2])))
    return Drawn(tuple(sets), frozenset(elements[-2:]))


def listed(sets: Sequence[Named]) -> tuple[Phrase, ...]:
    """A line for each: `A = {1, 2}`."""
    return tuple(equals(one.name, one.elements) for one in sets)


def dealt_table(random: Random) -> CardSet:
    return CardSet(random.sample(DECK, TABLE_SIZE))
