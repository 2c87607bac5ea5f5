"""Intersection, and disjoint sets."""

from math import lcm
from random import Random

from insiemi_engine.learning.exercises.figures import Named, Venn
from insiemi_engine.learning.exercises.laws import ANY, DISJOINT, INCLUDED, NOTHING, which_equals
from insiemi_engine.learning.exercises.materials import listed, overlapping, pool
from insiemi_engine.learning.exercises.misreadings import Mistake
from insiemi_engine.learning.exercises.model import Exercise, Question, Reason, Trap, stored
from insiemi_engine.learning.exercises.on_cards import on_cards
from insiemi_engine.learning.exercises.operations import WorkOut, WorkOutDescribed, rule_of
from insiemi_engine.learning.exercises.pastimes import who_does
from insiemi_engine.learning.exercises.phrases import equals, say
from insiemi_engine.learning.exercises.properties import Property, two_properties
from insiemi_engine.learning.exercises.shadings import PlaceThem, ShadeIt
from insiemi_engine.learning.exercises.syllabus import Kind, Syllabus, Topic
from insiemi_engine.learning.exercises.ways import YES_OR_NO, Choose, Count
from insiemi_engine.sets.expressions import A, B, C, Sign
from insiemi_engine.sets.regions import shading
from insiemi_engine.sets.values import Set


@stored("intersection.disjoint")
class AreDisjoint(Question):
    """The sets are listed, unless `properties` tell them."""

    sets: tuple[Named, ...]
    properties: tuple[Property, ...] = ()

    def pose(self) -> Exercise:
        shared = self.sets[0].elements & self.sets[1].elements
        told = tuple(
            equals(name, one.phrase) for name, one in zip("AB", self.properties, strict=False)
        )
        lists = (say("help.lists", lists=listed(self.sets)),) if told else ()
        trap = (
            Trap(Mistake.EMPTY_CLAIMED, True, say("intersection.disjoint.one_is_enough"))
            if shared
            else Trap(Mistake.EMPTY_MISSED, False, say("intersection.disjoint.same_element"))
        )
        verdict = "intersection.disjoint.no" if shared else "intersection.disjoint.yes"
        return Exercise(
            data=told or listed(self.sets),
            ask=say("intersection.disjoint"),
            way=YES_OR_NO,
            solution=not shared,
            given=self.sets,
            traps=(trap,),
            hints=(say("intersection.disjoint.idea"), *lists, say("intersection.disjoint.method")),
            worked=(*lists, say(verdict, result=equals(A & B, shared))),
            worked_figure=Venn(self.sets, marked=shared, true_to_shape=True),
        )


@stored("intersection.partner")
class WhichPartner(Question):
    """Which of the `options` can be B, if it has just `shared` in common with A."""

    first: Set
    shared: Set
    options: tuple[Set, ...]

    def pose(self) -> Exercise:
        first, shared = self.first, self.shared
        (second,) = (one for one in self.options if one & first == shared)
        sets = Named("A", first), Named("B", second)
        idea = say("intersection.partner.idea")
        return Exercise(
            data=(equals(A, first), equals(A & B, shared)),
            ask=say("intersection.partner"),
            way=Choose(self.options),
            solution=second,
            given=sets,
            reasons=tuple(
                Reason(one, say("intersection.partner.gives", found=one & first))
                for one in self.options
                if one != second
            ),
            hints=(idea, say("intersection.partner.method")),
            worked=(idea, say("intersection.partner.so", second=second)),
            worked_figure=Venn(sets, shading(A & B, ("A", "B")), shared),
        )


@stored("intersection.multiples")
class CommonMultiples(Question):
    """Two infinite sets, whose intersection can only be told by a property."""

    first: int
    second: int

    def pose(self) -> Exercise:
        first, second, least = self.first, self.second, lcm(self.first, self.second)
        too_few = say("intersection.multiples.product", product=first * second)
        return Exercise(
            data=tuple(
                equals(name, say("intersection.multiples.of", of=of))
                for name, of in ((A, first), (B, second))
            ),
            ask=say("intersection.multiples"),
            way=Count(),
            solution=least,
            reasons=(Reason(first * second, too_few),) if first * second != least else (),
            hints=(
                rule_of(A & B),
                say(
                    "intersection.multiples.method",
                    small=min(first, second),
                    large=max(first, second),
                ),
            ),
            worked=(
                say("intersection.multiples.common", common=(least, 2 * least, 3 * least)),
                say("intersection.multiples.so", least=least, first=first, second=second),
            ),
        )


def _cards(level: int, random: Random) -> Question | None:
    return on_cards(Sign.INTERSECTION, random)


def _lists(level: int, random: Random) -> Question:
    names = ("A", "B", "C") if level == 3 else ("A", "B")
    drawn = overlapping(names, pool(level, random), random)
    return WorkOut(A & B & C if level == 3 else A & B, drawn.sets, drawn.strangers)


def _sharing(count: int, level: int, random: Random) -> tuple[Named, ...]:
    """Two sets with just so many elements in common."""
    size = random.randint(3, 4) + (level > 1)
    elements = random.sample(pool(level, random), size + random.randint(2, 3) + (level > 1))
    return Named("A", frozenset(elements[:size])), Named("B", frozenset(elements[size - count :]))


def _perhaps_empty(level: int, random: Random) -> Question:
    return WorkOut(A & B, _sharing(random.choice((0, 0, 1)), level, random))


def _diagram(level: int, random: Random) -> Question:
    names = ("A", "B") if level == 1 else ("A", "B", "C")
    drawn = overlapping(names, pool(level, random), random)
    expression = A & B if level == 1 else random.choice((A & B, A & C, B & C))
    return WorkOut(expression, drawn.sets, on_diagram=True)


def _shade(level: int, random: Random) -> Question:
    if level == 1:
        return ShadeIt(random.choice((A & B, B & A)), ("A", "B"))
    return ShadeIt(random.choice((A & B, A & C, B & C, C & A, A & B & C)), ("A", "B", "C"))


def _place(level: int, random: Random) -> Question:
    return PlaceThem(overlapping(("A", "B"), pool(level, random), random).sets)


def _story(level: int, random: Random) -> Question:
    return who_does(A & B, random)


def _properties(level: int, random: Random, shared: range) -> tuple[Property, Property]:
    """Neither includes the other. The loop keeps rare sizes as likely as the caller made them."""
    while True:
        properties = two_properties(level, random)
        first, second = (one.elements for one in properties)
        if (
            len(first & second) in shared
            and first - second
            and second - first
            and len(first | second) <= 11
        ):
            return properties


def _described(level: int, random: Random) -> Question:
    return WorkOutDescribed(A & B, ("A", "B"), _properties(level, random, range(1, 5)))


def _disjoint(level: int, random: Random) -> Question:
    return AreDisjoint(_sharing(random.randrange(2), level, random))


def _disjoint_described(level: int, random: Random) -> Question:
    first, second = _properties(level, random, random.choice((range(1), range(1, 3))))
    return AreDisjoint((Named("A", first.elements), Named("B", second.elements)), (first, second))


def _partner(level: int, random: Random) -> Question:
    one, two, three, four, *others = random.sample(pool(level, random), 8)
    # All have the same size, and each wrong one has an element of A too many or too few.
    options = [
        frozenset({*of_first, *random.sample(others, 4 - len(of_first))})
        for of_first in ((one, two), (one, two, three), (one,), (two, four))
    ]
    random.shuffle(options)
    return WhichPartner(frozenset({one, two, three, four}), frozenset({one, two}), tuple(options))


def _multiples(level: int, random: Random) -> Question | None:
    first, second = random.sample((2, 3, 4, 5, 6, 8, 9, 10, 12, 15), 2)
    return CommonMultiples(first, second) if lcm(first, second) <= 40 else None


def _law(level: int, random: Random) -> Question:
    expression, supposed = random.choice(
        ((A & B, INCLUDED), (B & A, INCLUDED), (A & B, DISJOINT), (A & NOTHING, ANY), (B & B, ANY))
    )
    return which_equals(expression, ("A", "B"), (A, B, NOTHING), random, supposed)


SYLLABUS = Syllabus(
    after=(Topic.UNION,),
    mistakes=(Mistake.SWAPPED, Mistake.EMPTY_MISSED, Mistake.EMPTY_CLAIMED),
    example=WorkOut(A & B, (Named("A", frozenset({1, 2, 3})), Named("B", frozenset({2, 3, 4})))),
    kinds=(
        Kind(_cards, levels=(1, 2)),
        Kind(_lists),
        Kind(_perhaps_empty, needs=(Topic.EMPTY,)),
        Kind(_diagram),
        Kind(_shade),
        Kind(_place, levels=(1,)),
        Kind(_story, levels=(1, 2)),
        Kind(_disjoint, levels=(1, 2)),
        Kind(_described, levels=(2, 3), needs=(Topic.REPRESENTATION,)),
        Kind(_disjoint_described, levels=(2, 3), needs=(Topic.REPRESENTATION,)),
        Kind(_partner, levels=(2, 3)),
        Kind(_multiples, levels=(3,), needs=(Topic.REPRESENTATION,)),
        Kind(_law, levels=(3,), needs=(Topic.EMPTY, Topic.SUBSET)),
    ),
)
