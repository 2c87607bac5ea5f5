"""Difference."""

from random import Random

from insiemi_engine.learning.exercises.figures import Named, Tallies, Venn
from insiemi_engine.learning.exercises.laws import ANY, DISJOINT, INCLUDED, NOTHING, which_equals
from insiemi_engine.learning.exercises.materials import overlapping, pool, some
from insiemi_engine.learning.exercises.misreadings import Mistake, reminder
from insiemi_engine.learning.exercises.model import Exercise, Question, Reason, Trap, stored
from insiemi_engine.learning.exercises.on_cards import on_cards
from insiemi_engine.learning.exercises.operations import WorkOut, WorkOutDescribed, rule_of, telling
from insiemi_engine.learning.exercises.pastimes import who_does
from insiemi_engine.learning.exercises.phrases import equals, membership, say, sentence
from insiemi_engine.learning.exercises.properties import overlapping_properties
from insiemi_engine.learning.exercises.shadings import ShadeIt, name_it
from insiemi_engine.learning.exercises.syllabus import Kind, Syllabus, Topic
from insiemi_engine.learning.exercises.ways import Count, Pick
from insiemi_engine.sets.evaluation import set_from
from insiemi_engine.sets.expressions import A, Apply, B, C, Name, Sign
from insiemi_engine.sets.regions import shading
from insiemi_engine.sets.values import Set, in_order

_MISTAKES = (Mistake.DIFFERENCE_REVERSED, Mistake.BOTH_SIDES_KEPT, Mistake.NUMBERS_SUBTRACTED)


@stored("difference.how_many")
class HowManyLeft(Question):
    """The size of a difference, from the sizes of the sets and of what they share."""

    names: tuple[str, ...]
    first: int
    second: int
    shared: int

    def pose(self) -> Exercise:
        (kept, taken), shared = self.names, self.shared
        expression, sizes = Name(kept) - Name(taken), {"A": self.first, "B": self.second}
        left, other = sizes[kept] - shared, sizes[taken] - shared
        traps = [
            Trap(Mistake.DIFFERENCE_REVERSED, other, reminder(Mistake.DIFFERENCE_REVERSED)),
            Trap(Mistake.BOTH_SIDES_KEPT, left + other, reminder(Mistake.BOTH_SIDES_KEPT)),
        ]
        if left > other:
            why = say("difference.how_many.subtracted", kept=kept, taken=taken)
            traps.append(Trap(Mistake.NUMBERS_SUBTRACTED, left - other, why))
        counts = self.first - shared, shared, self.second - shared, 0
        idea = say("difference.how_many.idea", kept=kept)
        return Exercise(
            data=(say("difference.how_many.data", a=self.first, b=self.second, shared=shared),),
            ask=say("difference.how_many", expression=expression),
            way=Count(),
            solution=left,
            traps=tuple(traps),
            hints=(rule_of(expression), idea),
            worked=(
                idea,
                say("difference.how_many.so", size=sizes[kept], shared=shared, left=left),
            ),
            worked_figure=Tallies(("A", "B"), counts, shading(expression, ("A", "B"))),
        )


@stored("difference.taken")
class WhatWasTaken(Question):
    """The elements of A that B must have, for A − B to be what is `left`."""

    first: Set
    left: Set

    def pose(self) -> Exercise:
        first, left, taken = self.first, self.left, self.first - self.left
        idea = say("difference.taken.idea")
        reasons = (
            Reason(one, say("difference.stayed" if one in left else "difference.gone", element=one))
            for one in in_order(first)
        )
        sets = Named("A", first), Named("B", taken)
        return Exercise(
            data=(equals(A, first), equals(A - B, left)),
            ask=say("difference.taken"),
            way=Pick(tuple(in_order(first))),
            solution=taken,
            given=sets[:1],
            reasons=tuple(reasons),
            hints=(idea, say("difference.taken.method")),
            worked=(idea, say("difference.taken.so", taken=taken)),
            worked_figure=Venn(sets, marked=taken),
        )


@stored("difference.rebuild")
class Rebuild(Question):
    """The set that is `sought`, from the two differences and the intersection."""

    sets: tuple[Named, ...]
    sought: str

    def pose(self) -> Exercise:
        given = dict(self.sets)
        sought, other = (A, B) if self.sought == "A" else (B, A)
        pieces = {one: set_from(one, given) for one in (A - B, B - A, A & B)}
        reasons = (
            Reason(
                one,
                say(
                    "difference.rebuild.because",
                    known=membership(one, piece, holds=True),
                    so=membership(one, sought, holds=one in given[sought.name]),
                ),
            )
            for piece, elements in pieces.items()
            for one in in_order(elements)
        )
        backwards = Mistake.DIFFERENCE_REVERSED
        idea = say("difference.rebuild.idea", sought=sought, own=sought - other)
        return Exercise(
            data=tuple(equals(piece, elements) for piece, elements in pieces.items()),
            ask=say("ask.elements_of", expression=sought),
            way=Pick(tuple(in_order(given["A"] | given["B"]))),
            solution=given[sought.name],
            given=self.sets,
            traps=(Trap(backwards, given[other.name], reminder(backwards)),),
            reasons=tuple(reasons),
            hints=(say("difference.rebuild.draw"), rule_of(sought - other)),
            worked=(idea, sentence(equals(sought, given[sought.name]))),
            worked_figure=Venn(self.sets, shading(sought, ("A", "B")), given[sought.name]),
        )


def _one_of(names: tuple[str, ...], random: Random) -> Apply:
    first, second = random.sample(names, 2)
    return Name(first) - Name(second)


def _names(level: int) -> tuple[str, ...]:
    return ("A", "B") if level == 1 else ("A", "B", "C")


def _cards(level: int, random: Random) -> Question | None:
    return on_cards(Sign.DIFFERENCE, random)


def _lists(level: int, random: Random) -> Question | None:
    names = ("A", "B", "C") if level == 3 else ("A", "B")
    drawn = overlapping(names, pool(level, random), random)
    expression = random.choice(((A - B) - C, A - (B - C)) if level == 3 else (A - B, B - A))
    return telling(WorkOut(expression, drawn.sets, drawn.strangers), _MISTAKES)


def _numbers(level: int, random: Random) -> Question | None:
    """Lists of one length, each number of A above its fellow in B, which invite subtraction."""
    size = 3 if level == 1 else 4
    second = sorted(random.sample(range(1, 4 + 4 * level), size))
    gaps = random.sample(range(1, 5 + level), size)
    first = [one + gap for one, gap in zip(second, gaps, strict=True)]
    if first != sorted(set(first)) or set(first).isdisjoint(second):
        return None
    sets = Named("A", frozenset(first)), Named("B", frozenset(second))
    return telling(WorkOut(A - B, sets), _MISTAKES)


def _nested_or_apart(level: int, random: Random) -> Question:
    """Nothing is taken away, or a whole subset is, or everything."""
    elements = random.sample(pool(level, random), random.randint(5, 7))
    few, rest, every = frozenset(elements[:3]), frozenset(elements[3:]), frozenset(elements)
    first, second = random.choice(((few, rest), (every, few), (few, every)))
    return WorkOut(A - B, (Named("A", first), Named("B", second)))


def _without_remainders(question: Question) -> Question | None:
    """With no lists in sight nobody subtracts, and remainders on offer would only puzzle."""
    invited = any(one.mistake == Mistake.NUMBERS_SUBTRACTED for one in question.exercise.traps)
    return None if invited else question


def _diagram(level: int, random: Random) -> Question | None:
    drawn = overlapping(_names(level), pool(level, random), random)
    return _without_remainders(WorkOut(_one_of(_names(level), random), drawn.sets, on_diagram=True))


def _regions(level: int, random: Random) -> Question:
    """To shade a difference, or to name one."""
    names = _names(level)
    expression = _one_of(names, random)
    if random.random() < 0.5:
        return ShadeIt(expression, names)
    first, second = expression.operands
    return name_it(
        expression, names, (second - first, _one_of(names, random), first, second), random
    )


def _story(level: int, random: Random) -> Question:
    return who_does(random.choice((A - B, B - A)), random)


def _described(level: int, random: Random) -> Question | None:
    if not (properties := overlapping_properties(level, random)):
        return None
    expression = random.choice((A - B, B - A))
    return _without_remainders(WorkOutDescribed(expression, ("A", "B"), properties))


def _how_many(level: int, random: Random) -> Question | None:
    shared, other, left = random.sample(range(2, 10 if level == 2 else 25), 3)
    if left < other:
        return None
    if random.random() < 0.5:
        return telling(HowManyLeft(("A", "B"), left + shared, other + shared, shared), _MISTAKES)
    return telling(HowManyLeft(("B", "A"), other + shared, left + shared, shared), _MISTAKES)


def _taken(level: int, random: Random) -> Question:
    first = some(random, pool(level, random), random.randint(5, 7))
    return WhatWasTaken(first, some(random, first, random.randint(2, len(first) - 2)))


def _rebuild(level: int, random: Random) -> Question:
    return Rebuild(overlapping(("A", "B"), pool(level, random), random).sets, random.choice("AB"))


def _law(level: int, random: Random) -> Question:
    laws = (
        *((one, ANY) for one in (A - A, B - NOTHING, NOTHING - A, (A - B) - A)),
        *((one, DISJOINT) for one in (A - B, B - A)),
        *((one, INCLUDED) for one in (A - B, B - (B - A))),
    )
    expression, supposed = random.choice(laws)
    return which_equals(expression, ("A", "B"), (A, B, NOTHING), random, supposed)


SYLLABUS = Syllabus(
    after=(Topic.INTERSECTION,),
    mistakes=_MISTAKES,
    example=WorkOut(A - B, (Named("A", frozenset({1, 2, 3})), Named("B", frozenset({3, 4})))),
    kinds=(
        Kind(_cards, levels=(1, 2)),
        Kind(_lists),
        Kind(_numbers),
        Kind(_diagram),
        Kind(_regions),
        Kind(_story, levels=(1, 2)),
        Kind(_nested_or_apart, levels=(2,), needs=(Topic.EMPTY,)),
        Kind(_taken, levels=(2,)),
        Kind(_how_many, levels=(2, 3)),
        Kind(_described, levels=(2, 3), needs=(Topic.REPRESENTATION,)),
        Kind(_rebuild, levels=(3,), needs=(Topic.INTERSECTION,)),
        Kind(_law, levels=(3,), needs=(Topic.EMPTY, Topic.SUBSET)),
    ),
)
