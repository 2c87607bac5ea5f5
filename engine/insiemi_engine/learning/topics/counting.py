"""How many elements a set has, and how many two or three sets have between them."""

from dataclasses import replace
from enum import StrEnum
from functools import reduce
from operator import or_
from random import Random

from insiemi_engine.learning.exercises import card_counts
from insiemi_engine.learning.exercises.card_counts import CardCount
from insiemi_engine.learning.exercises.figures import Cards, Named, Tallies, Venn
from insiemi_engine.learning.exercises.materials import (
    SPELLED_WORDS,
    dealt_table,
    listed,
    overlapping,
    pool,
    some,
)
from insiemi_engine.learning.exercises.model import Exercise, Question, Reason, Trap, stored
from insiemi_engine.learning.exercises.on_cards import on_cards
from insiemi_engine.learning.exercises.phrases import Phrase, equals, say, sentence, zone
from insiemi_engine.learning.exercises.properties import Letters, Property, number_property
from insiemi_engine.learning.exercises.syllabus import Kind, Syllabus, Topic
from insiemi_engine.learning.exercises.ways import Count, Fill, filling
from insiemi_engine.learning.topics import representation
from insiemi_engine.rules import CardSet, Suit
from insiemi_engine.sets.expressions import UNIVERSE, A, Apply, B, Expression, Name, Sign, apply
from insiemi_engine.sets.regions import Region, by_region, outlined, regions, shading
from insiemi_engine.sets.values import EMPTY, Set


class Mistake(StrEnum):
    COUNTED_TWICE = "counted_twice"


_CARDS_OR_ELEMENTS = card_counts.Mistake.CARDS_OR_ELEMENTS
_MEANING, _ONCE = say("counting.meaning"), say("counting.once")
_TWICE_WHY = say("counting.why.counted_twice")


@stored("counting.cards")
class NumbersOnCards(Question):
    """How many different numbers are on the cards of these suits?"""

    table: CardSet
    suits: tuple[Suit, ...]

    def pose(self) -> Exercise:
        numbers = [card.number for card in self.table if card.suit in self.suits]
        found = frozenset(numbers)
        told = "counting.whole_table" if len(self.suits) == len(Suit) else "counting.suits"
        names = tuple(say("counting.suit", suit=suit) for suit in self.suits)
        return replace(
            _size_of(found),
            data=(say(told, suits=names),),
            figure=Cards(self.table, self.suits),
            traps=(Trap(_CARDS_OR_ELEMENTS, len(numbers), say("counting.why.cards")),),
            hints=(say("counting.numbers_not_cards"), say("counting.go_through")),
            worked=(say("counting.on_cards", cards=len(numbers), numbers=found), _so(found)),
        )


@stored("counting.union_on_cards")
class UnionOnCards(Question):
    """Counting the cards and adding the two sets' sizes give one answer, so neither is named."""

    table: CardSet
    suits: tuple[Suit, ...]

    def pose(self) -> Exercise:
        posed = CardCount(Sign.UNION, self.table, self.suits, of_cards=False).exercise
        total = sum(len(one.elements) for one in posed.given)
        return replace(
            posed,
            traps=(*posed.traps, Trap(Mistake.COUNTED_TWICE, total, _TWICE_WHY)),
            reasons=(Reason(total, _ONCE),),
        )


@stored("counting.size")
class SizeOfList(Question):
    elements: Set

    def pose(self) -> Exercise:
        found = self.elements
        posed = replace(_size_of(found), data=(equals(A, found),))
        if not any(isinstance(one, frozenset) for one in found):
            return posed
        nested = say("counting.nested")
        return replace(
            posed,
            ask=say("counting.ask.size", size=_size(A)),
            hints=(_MEANING, nested),
            worked=(nested, *posed.worked),
        )


@stored("counting.described")
class SizeOfDescribed(Question):
    told: Property

    def pose(self) -> Exercise:
        told, found = self.told, self.told.elements
        written = len(told.of) if isinstance(told, Letters) else len(found)
        why = say("counting.why.repeats")
        return replace(
            _size_of(found),
            data=(equals(A, told.phrase),),
            ask=say("counting.ask.size", size=_size(A)),
            traps=(Trap(representation.Mistake.REPEATS_KEPT, written, why),),
            hints=(_MEANING, say("counting.list_first")),
        )


@stored("counting.in_all")
class InAll(Question):
    """The size of the union, asked `in_signs` or in words that need no ∪."""

    sets: tuple[Named, ...]
    in_signs: bool

    def pose(self) -> Exercise:
        sets, names = self.sets, tuple(one.name for one in self.sets)
        size = _size(reduce(or_, map(Name, names)))
        every = EMPTY.union(*(one.elements for one in sets))
        shared = frozenset(e for e in every if sum(e in one.elements for one in sets) > 1)
        total = sum(len(one.elements) for one in sets)
        ask, end = say("counting.ask.in_all", names=names), say("counting.in_all", count=len(every))
        if self.in_signs:
            ask, end = say("counting.ask.size", size=size), sentence(equals(size, len(every)))
        return Exercise(
            data=listed(sets),
            ask=ask,
            way=Count(),
            solution=len(every),
            given=sets,
            expression=size,
            traps=(Trap(Mistake.COUNTED_TWICE, total, _TWICE_WHY),),
            hints=(say("counting.one_list"), say("counting.shared", elements=shared)),
            worked=(_ONCE, say("counting.together", elements=every), end),
            worked_figure=Venn(sets, marked=shared),
        )


@stored("counting.fill")
class CountTheRegions(Question):
    """One of the sets is the universe."""

    sets: tuple[Named, ...]

    def pose(self) -> Exercise:
        given = dict(self.sets)
        names = outlined(given)
        held = by_region(names, given)
        counts = {region: len(elements) for region, elements in held.items()}
        # A shared element is counted again in each region of fewer sets.
        twice = {
            region: sum(counts[one] for one in counts if region <= one) if region else count
            for region, count in counts.items()
        }

        def contents(region: Region) -> Phrase:
            return say("counting.zone_holds", zone=zone(region, names), elements=held[region])

        return Exercise(
            data=listed(self.sets),
            ask=say("counting.ask.fill"),
            way=Fill(names),
            solution=filling(counts),
            given=self.sets,
            traps=(Trap(Mistake.COUNTED_TWICE, filling(twice), say("counting.why.zones")),),
            reasons=tuple(Reason(one, contents(one)) for one in regions(names)),
            hints=(say("counting.middle_first"), contents(frozenset(names))),
            worked=(
                contents(frozenset(names)),
                say("counting.adds_up", addends=_sum(*counts.values()), total=len(given[UNIVERSE])),
            ),
            worked_figure=Tallies(names, tuple(counts.values())),
        )


@stored("counting.formula")
class FromSizes(Question):
    """From |A|, |B| and the size of their union or intersection, the size of the one `wanted`."""

    first: int
    second: int
    shared: int
    wanted: Sign

    def pose(self) -> Exercise:
        first, second, shared = self.first, self.second, self.shared
        sizes = {A & B: shared, A | B: first + second - shared}
        wanted = apply(self.wanted, A, B)
        solution = sizes.pop(wanted)
        ((other, known),) = sizes.items()
        rule = say("counting.rule", wanted=_size(wanted), other=_size(other))
        trap = Trap(Mistake.COUNTED_TWICE, first + second, _TWICE_WHY)
        working = equals(f"{_sum(first, second)} − {known}", solution)
        counts = (first - shared, shared, second - shared, 0)
        return Exercise(
            data=(equals(_size(A), first), equals(_size(B), second), equals(_size(other), known)),
            ask=say("counting.ask.size", size=_size(wanted)),
            way=Count(),
            solution=solution,
            traps=(trap,) if self.wanted is Sign.UNION else (),
            hints=(say("counting.sum_counts_twice"), rule),
            worked=(say("counting.sum_counts_twice"), rule, sentence(working)),
            worked_figure=Tallies(("A", "B"), counts, shading(wanted, ("A", "B"))),
        )


def _size(of: Expression) -> Apply:
    return apply(Sign.SIZE, of)


def _sum(*addends: int) -> str:
    return " + ".join(map(str, addends))


def _so(found: Set) -> Phrase:
    return say("counting.so", count=len(found), formula=equals(_size(A), len(found)))


def _size_of(found: Set) -> Exercise:
    return Exercise(
        ask=say("counting.ask.how_many"),
        way=Count(),
        solution=len(found),
        given=(Named("A", found),),
        expression=_size(A),
        hints=(say("counting.how_many_not_which"), say("counting.one_by_one")),
        worked=(say("counting.elements", elements=found), _so(found)),
        worked_figure=Venn((Named("A", found),)),
    )


def _cards(level: int, random: Random) -> Question | None:
    table = dealt_table(random)
    suits = tuple(
        sorted(random.sample(list(Suit), random.choice((2, 4) if level == 1 else (3, 4))))
    )
    numbers = [card.number for card in table if card.suit in suits]
    return NumbersOnCards(table, suits) if 2 < len(set(numbers)) < len(numbers) else None


def _union_on_cards(level: int, random: Random) -> Question | None:
    dealt = on_cards(Sign.UNION, random)
    return UnionOnCards(dealt.table, dealt.suits) if dealt else None


def _collected(level: int, random: Random) -> Question | None:
    dealt = on_cards(Sign.UNION, random)
    return CardCount(Sign.UNION, dealt.table, dealt.suits, of_cards=True) if dealt else None


def _shared_on_cards(level: int, random: Random) -> Question | None:
    dealt, of_cards = on_cards(Sign.INTERSECTION, random), random.random() < 0.3
    return CardCount(Sign.INTERSECTION, dealt.table, dealt.suits, of_cards) if dealt else None


def _list(level: int, random: Random) -> Question:
    return SizeOfList(some(random, pool(level, random), random.randint(2, 8)))


def _nested(level: int, random: Random) -> Question:
    inner = (some(random, range(10), random.randint(2, 3)) for _ in range(random.randint(1, 2)))
    return SizeOfList(some(random, range(10), random.randint(1, 4)).union(inner))


def _described(level: int, random: Random) -> Question:
    if random.random() < 0.4:
        return SizeOfDescribed(Letters(random.choice(SPELLED_WORDS)))
    return SizeOfDescribed(number_property(2, random))


def _sets(level: int, random: Random, *, universe: bool = False) -> tuple[Named, ...]:
    names = ("A", "B", "C") if level == 3 else ("A", "B")
    return overlapping(names, pool(level, random), random, universe=universe).sets


def _in_all(level: int, random: Random) -> Question:
    return InAll(_sets(level, random), in_signs=False)


def _union(level: int, random: Random) -> Question:
    return InAll(_sets(level, random), in_signs=True)


def _fill(level: int, random: Random) -> Question:
    return CountTheRegions(_sets(level, random, universe=True))


def _from_sizes(level: int, random: Random) -> Question:
    shared = random.randint(2, 4 * level)
    first, second = (shared + random.randint(1, 6 * level) for _ in range(2))
    wanted = Sign.UNION if level == 2 else random.choice((Sign.UNION, Sign.INTERSECTION))
    return FromSizes(first, second, shared, wanted)


SYLLABUS = Syllabus(
    after=(Topic.MEMBERSHIP,),
    mistakes=(Mistake.COUNTED_TWICE, _CARDS_OR_ELEMENTS),
    example=InAll((Named("A", frozenset({2, 4, 6})), Named("B", frozenset({6, 9}))), False),
    kinds=(
        Kind(_cards),
        Kind(_list, levels=(1,)),
        Kind(_in_all),
        Kind(_fill),
        Kind(_described, levels=(2, 3), needs=(Topic.REPRESENTATION,)),
        Kind(_nested, levels=(3,)),
        Kind(_union_on_cards, levels=(1, 2), needs=(Topic.UNION,)),
        Kind(_collected, levels=(2,), needs=(Topic.UNION,)),
        Kind(_shared_on_cards, levels=(2, 3), needs=(Topic.INTERSECTION,)),
        Kind(_union, levels=(2, 3), needs=(Topic.UNION,)),
        Kind(_from_sizes, levels=(2, 3), needs=(Topic.UNION, Topic.INTERSECTION)),
    ),
)
