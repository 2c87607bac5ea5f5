"""Sets told by a property. None is worded so that books would disagree on its elements."""

from abc import ABC, abstractmethod
from random import Random

from insiemi_engine.learning.exercises.materials import SPELLED_WORDS
from insiemi_engine.learning.exercises.model import stored
from insiemi_engine.learning.exercises.phrases import Phrase, say
from insiemi_engine.sets.values import Set


class Property(ABC):
    @property
    @abstractmethod
    def elements(self) -> Set: ...

    @property
    @abstractmethod
    def phrase(self) -> Phrase:
        """With its braces: `{divisori di 12}`."""


@stored("multiples")
class Multiples(Property):
    """From 1, so that nobody need ask whether 0 is one."""

    of: int
    up_to: int

    @property
    def elements(self) -> Set:
        return frozenset(range(self.of, self.up_to + 1, self.of))

    @property
    def phrase(self) -> Phrase:
        if self.of == 2:
            return say("property.even", up_to=self.up_to)
        return say("property.multiples", of=self.of, up_to=self.up_to)


@stored("odd_numbers")
class OddNumbers(Property):
    up_to: int

    @property
    def elements(self) -> Set:
        return frozenset(range(1, self.up_to + 1, 2))

    @property
    def phrase(self) -> Phrase:
        return say("property.odd", up_to=self.up_to)


@stored("divisors")
class Divisors(Property):
    of: int

    @property
    def elements(self) -> Set:
        return frozenset(one for one in range(1, self.of + 1) if self.of % one == 0)

    @property
    def phrase(self) -> Phrase:
        return say("property.divisors", of=self.of)


@stored("run_of_numbers")
class RunOfNumbers(Property):
    low: int
    high: int

    @property
    def elements(self) -> Set:
        return frozenset(range(self.low, self.high + 1))

    @property
    def phrase(self) -> Phrase:
        return say("property.run", low=self.low, high=self.high)


@stored("letters")
class Letters(Property):
    of: str

    @property
    def elements(self) -> Set:
        return frozenset(self.of)

    @property
    def phrase(self) -> Phrase:
        return say("property.letters", word=self.of)


@stored("interval")
class Interval(Property):
    """`{x ∈ ℕ | 3 < x ≤ 8}`. With no `low` it starts at 0."""

    low: int | None
    with_low: bool
    high: int
    with_high: bool

    @property
    def elements(self) -> Set:
        first = 0 if self.low is None else self.low + (not self.with_low)
        return frozenset(range(first, self.high + self.with_high))

    @property
    def phrase(self) -> Phrase:
        below = "" if self.low is None else f"{self.low} {'≤' if self.with_low else '<'} "
        above = f"{'≤' if self.with_high else '<'} {self.high}"
        return say("property.interval", condition=f"{below}x {above}")


def number_property(level: int, random: Random) -> Property:
    """One of three to eight small numbers."""
    low, step = random.randint(1, 7), random.randint(2, 5)
    high = low + random.randint(3, 5)
    choices: list[Property] = [
        Multiples(step, step * random.randint(3, 5) + random.randrange(step)),
        OddNumbers(random.randint(7, 12)),
        RunOfNumbers(low, high),
    ]
    if level > 1:
        choices.append(Divisors(random.choice((6, 8, 9, 10, 12, 14, 15, 16, 18, 20))))
    if level > 2:
        choices[2] = Interval(low, random.random() < 0.5, high + 1, random.random() < 0.5)
        choices.append(Interval(None, False, random.randint(3, 7), random.random() < 0.5))
    return random.choice(choices)


def two_properties(level: int, random: Random) -> tuple[Property, Property]:
    if random.random() < 0.3:
        first, second = random.sample(SPELLED_WORDS, 2)
        return Letters(first), Letters(second)
    return number_property(level, random), number_property(level, random)


def overlapping_properties(level: int, random: Random) -> tuple[Property, Property] | None:
    """None unless their sets share something, each has more, and all of it is short to list."""
    properties = two_properties(level, random)
    first, second = (one.elements for one in properties)
    overlap = first & second and first - second and second - first
    return properties if overlap and len(first | second) <= 10 else None
