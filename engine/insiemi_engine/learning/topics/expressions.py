"""Expressions of several operations, on two sets and on three, and De Morgan's laws."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from random import Random

from insiemi_engine.learning.exercises.figures import Cards, Named
from insiemi_engine.learning.exercises.laws import which_equals
from insiemi_engine.learning.exercises.materials import dealt_table, listed, overlapping, pool
from insiemi_engine.learning.exercises.misreadings import Mistake, misreadings
from insiemi_engine.learning.exercises.model import Exercise, Question, stored
from insiemi_engine.learning.exercises.on_cards import suit_sets, suits_told
from insiemi_engine.learning.exercises.operations import WorkOut, working_out
from insiemi_engine.learning.exercises.pastimes import PASTIMES
from insiemi_engine.learning.exercises.phrases import say
from insiemi_engine.learning.exercises.shadings import (
    NameIt,
    PlaceThem,
    ShadeIt,
    name_it,
    quoted_zones,
)
from insiemi_engine.learning.exercises.syllabus import Kind, Syllabus, Topic
from insiemi_engine.learning.exercises.ways import Pick
from insiemi_engine.rules import NUMBERS, CardSet, Suit
from insiemi_engine.sets.expressions import A, Apply, B, C, Expression, Sign, names_in, signs_in
from insiemi_engine.sets.regions import shading

# Expressions that look alike, on the same sets, for a level.
_Family = Callable[[int, Random], Sequence[Apply]]

# What each description in words comes to. The keys are stored.
_MEANINGS = {
    "neither": ~(A | B),
    "not_both": ~(A & B),
    "just_one": (A | B) - (A & B),
    "first_alone": A - (B | C),
    "first_and_another": A & (B | C),
    "first_or_both_others": A | (B & C),
    "two_but_not_third": (A & B) - C,
    "either_but_not_third": (A | B) - C,
}


@stored("expressions.cards")
class ThreeSuits(Question):
    """The `suits` are A, B and C."""

    expression: Apply
    table: CardSet
    suits: tuple[Suit, ...]

    def pose(self) -> Exercise:
        sets = suit_sets(self.table, self.suits, lettered=True)
        posed = working_out(self.expression, sets, frozenset(NUMBERS))
        lists = say("help.on_the_table", lists=listed(sets))
        return replace(
            posed,
            data=suits_told(self.suits),
            figure=Cards(self.table, self.suits),
            ask=say("ask.numbers_of", expression=self.expression),
            way=Pick(tuple(NUMBERS)),
            hints=(lists, *posed.hints),
            worked=(lists, *posed.worked),
        )


@stored("expressions.in_words")
class InWords(Question):
    """Which of the `options` says in signs what the `description` says of who does what."""

    description: str
    pastimes: tuple[str, ...]
    options: tuple[Expression, ...]

    def pose(self) -> Exercise:
        expression = _MEANINGS[self.description]
        names = _names(expression)
        pastime = dict(zip(names, self.pastimes, strict=True))
        does = {name: say(f"pastime.{one}") for name, one in pastime.items()}
        does_not = {f"not_{name}": say(f"pastime.not.{one}") for name, one in pastime.items()}
        who = say(f"expressions.who.{self.description}", **does, **does_not)
        zones = say("expressions.who_is_in", zones=quoted_zones(shading(expression, names), names))
        posed = NameIt(expression, names, self.options).exercise
        return replace(
            posed,
            data=tuple(say("expressions.set_of", name=name, does=does[name]) for name in names),
            figure=None,
            ask=say("expressions.in_words", who=who),
            hints=(say("expressions.in_words.draw"), zones),
            worked=(zones, *posed.worked),
        )


def _two_signs(level: int, random: Random) -> Sequence[Apply]:
    a, b, c = random.sample((A, B, C), 3)
    if level < 3:
        return a & (b | c), a | (b & c), (a | b) & c, (a & b) | c
    return (a | b) & (a | c), (a & b) | (a & c), (a | b) & (b | c), (a & b) | (b & c)


def _with_difference(level: int, random: Random) -> Sequence[Apply]:
    if level == 1:
        a, b = random.sample((A, B), 2)
        return a - (a & b), (a | b) - a, (a | b) - (a & b), a - (a - b), (a - b) | b
    a, b, c = random.sample((A, B, C), 3)
    if level == 2:
        return a - (b | c), a - (b & c), (a - b) | c, (a - b) & c, (a | b) - c, a | (b - c)
    return (
        *((a | b) - (b & c), (a | b) - (b - c), (a - b) | (b & c)),
        *((a - b) | (c - a), (a | b) - (c - a), (a & b) - (b & c)),
    )


def _with_complement(level: int, random: Random) -> Sequence[Apply]:
    if level == 3:
        a, b, c = random.sample((A, B, C), 3)
        return c & ~(a | b), c & ~(a & b), c | ~(a | b), ~(a & ~b) & c, (c & ~a) | b, c & (~a | ~b)
    a, b = random.sample((A, B), 2)
    outside = ~(a | b), ~(a & b), ~a & b, ~a | b
    return outside if level == 1 else (*outside, ~a & ~b, ~a | ~b)


def _names(expression: Expression) -> tuple[str, ...]:
    return tuple(sorted(names_in(expression)))


def _cards(level: int, random: Random) -> Question | None:
    """Each suit has two numbers or more, and the brackets make a difference."""
    table, suits = dealt_table(random), tuple(random.sample(list(Suit), 3))
    a, b, c = map(table.numbers, suits)
    if min(len(a), len(b), len(c)) < 2 or len({a, b, c}) < 3 or not (a & b and b & c):
        return None
    if a <= c or c <= a:
        return None
    return ThreeSuits(random.choice((A & (B | C), A | (B & C), (A | B) & C)), table, suits)


def _worked_out(family: _Family, level: int, random: Random) -> Question:
    expression = random.choice(family(level, random))
    universe = Sign.COMPLEMENT in signs_in(expression)
    among = pool(level, random, short=universe and level == 3)
    drawn = overlapping(_names(expression), among, random, universe=universe)
    return WorkOut(expression, drawn.sets, on_diagram=random.random() < 0.5)


def _regions(family: _Family, level: int, random: Random) -> Question:
    """To shade an expression, or to name one."""
    alike = family(level, random)
    expression = random.choice(alike)
    if random.random() < 0.5:
        return ShadeIt(expression, _names(expression))
    return _among_lookalikes(expression, (*alike, *family(level, random)), random)


def _among_lookalikes(expression: Apply, others: Sequence[Apply], random: Random) -> NameIt:
    """The wrong options are first of all those that, misread, would be right."""
    names = _names(expression)
    shaded = shading(expression, names)

    def tempting(other: Apply) -> bool:
        return any(shading(one.expression, names) == shaded for one in misreadings(other))

    ranked = sorted(random.sample(others, len(others)), key=tempting, reverse=True)
    return name_it(expression, names, ranked, random)


def _place(level: int, random: Random) -> Question:
    names = ("A", "B") if level == 1 else ("A", "B", "C")
    among = pool(level, random, short=level == 3)
    return PlaceThem(overlapping(names, among, random, universe=level != 2).sets)


def _in_words(level: int, random: Random) -> Question:
    size = 2 if level == 1 else 3 if level == 3 else random.choice((2, 3))
    meanings = {key: one for key, one in _MEANINGS.items() if len(names_in(one)) == size}
    description = random.choice(list(meanings))
    others = (*meanings.values(), (A | B) - B if size == 2 else (A & B) | C)
    options = _among_lookalikes(meanings[description], others, random).options
    return InWords(description, tuple(random.sample(PASTIMES, size)), options)


def _de_morgan(level: int, random: Random) -> Question:
    a, b = random.sample((A, B), 2)
    spread, gathered = (~a & ~b, ~a | ~b), (~(a | b), ~(a & b))
    laws: list[tuple[Sequence[Apply], Sequence[Expression]]] = [
        (gathered, (*spread, ~a | b, ~a & b)),
        (spread, (*gathered, a | b, a & b)),
    ]
    if level == 3:
        laws.append(((~(a | ~b), ~(a & ~b)), (~a & b, ~a | b, a & ~b, a | ~b)))
    asked, options = random.choice(laws)
    return which_equals(random.choice(asked), ("A", "B"), options, random)


def _distributive(level: int, random: Random) -> Question:
    a, b, c = random.sample((A, B, C), 3)
    asked, options = random.choice(
        (
            ((a & (b | c), a | (b & c)), ((a & b) | (a & c), (a | b) & (a | c))),
            ((a - (b | c), a - (b & c)), ((a - b) & (a - c), (a - b) | (a - c))),
        )
    )
    expression = random.choice(asked)
    unbracketed = [
        one.expression
        for other in asked
        for one in misreadings(other)
        if one.mistake is Mistake.BRACKETS_IGNORED
    ]
    return which_equals(expression, ("A", "B", "C"), (*options, *unbracketed), random)


_TWO_SIGNS = Topic.UNION, Topic.INTERSECTION
_DIFFERENCE, _COMPLEMENT = (*_TWO_SIGNS, Topic.DIFFERENCE), (*_TWO_SIGNS, Topic.COMPLEMENT)

SYLLABUS = Syllabus(
    after=(Topic.INTERSECTION, Topic.COMPLEMENT),
    mistakes=(Mistake.BRACKETS_IGNORED, Mistake.COMPLEMENT_SPREAD),
    example=WorkOut(
        A & (B | C),
        (
            Named("A", frozenset({1, 2, 3})),
            Named("B", frozenset({2, 4})),
            Named("C", frozenset({3, 4, 5})),
        ),
    ),
    kinds=(
        Kind(_cards, levels=(1, 2), needs=_TWO_SIGNS),
        Kind(_place),
        Kind(partial(_worked_out, _two_signs), levels=(2, 3), needs=_TWO_SIGNS),
        Kind(partial(_regions, _two_signs), levels=(2, 3), needs=_TWO_SIGNS),
        Kind(partial(_worked_out, _with_difference), needs=_DIFFERENCE),
        Kind(partial(_regions, _with_difference), needs=_DIFFERENCE),
        Kind(partial(_worked_out, _with_complement), needs=_COMPLEMENT),
        Kind(partial(_regions, _with_complement), needs=_COMPLEMENT),
        Kind(_in_words, needs=(*_DIFFERENCE, Topic.COMPLEMENT)),
        Kind(_de_morgan, levels=(2, 3), needs=_COMPLEMENT),
        Kind(_distributive, levels=(3,), needs=_DIFFERENCE),
    ),
)
