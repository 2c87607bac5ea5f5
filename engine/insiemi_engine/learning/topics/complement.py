"""Complement, in a given universe."""

from dataclasses import replace
from functools import partial
from random import Random

from insiemi_engine.learning.exercises.figures import Named, Venn
from insiemi_engine.learning.exercises.laws import NOTHING, which_equals
from insiemi_engine.learning.exercises.materials import overlapping, pool, some
from insiemi_engine.learning.exercises.misreadings import Mistake
from insiemi_engine.learning.exercises.model import Exercise, Question, Reason, Trap, stored
from insiemi_engine.learning.exercises.on_cards import on_cards
from insiemi_engine.learning.exercises.operations import (
    WorkOut,
    WorkOutDescribed,
    rule_of,
    working_out,
)
from insiemi_engine.learning.exercises.pastimes import who_does
from insiemi_engine.learning.exercises.phrases import Phrase, equals, say, sentence
from insiemi_engine.learning.exercises.properties import (
    Divisors,
    Interval,
    Multiples,
    Property,
    RunOfNumbers,
    number_property,
)
from insiemi_engine.learning.exercises.shadings import ShadeIt
from insiemi_engine.learning.exercises.syllabus import Kind, Syllabus, Topic
from insiemi_engine.learning.exercises.ways import Choose, Pick
from insiemi_engine.rules import NUMBERS
from insiemi_engine.sets.expressions import UNIVERSE, A, Name, Sign, U
from insiemi_engine.sets.regions import shading
from insiemi_engine.sets.values import Set, in_order

# Each comparison, and the one that holds exactly when it fails.
_OPPOSITE = {"<": "≥", "≤": ">", ">": "≤", "≥": "<"}


@stored("complement.new_universe")
class NewUniverse(Question):
    """The complement of the same set, once the universe has changed."""

    part: Set
    before: Set
    universe: Set

    def pose(self) -> Exercise:
        sets = Named(UNIVERSE, self.universe), Named("A", self.part)
        posed, outdated = working_out(~A, sets, self.before), self.before - self.part
        idea = say("complement.new_universe.idea")
        stale = Trap(Mistake.UNIVERSE_IGNORED, outdated, say("complement.new_universe.outdated"))
        return replace(
            posed,
            data=(
                equals(A, self.part),
                say("complement.new_universe.before", universe=self.before, result=outdated),
                say("complement.new_universe.now", universe=equals(U, self.universe)),
            ),
            ask=say("complement.new_universe"),
            traps=(*posed.traps, stale),
            hints=(idea, *posed.hints),
            worked=(idea, *posed.worked),
        )


@stored("complement.backwards")
class FromItsComplement(Question):
    """A set, from what is `outside` it."""

    universe: Set
    outside: Set
    strangers: Set

    def pose(self) -> Exercise:
        universe, outside, part = self.universe, self.outside, self.universe - self.outside
        sets = Named(UNIVERSE, universe), Named("A", part)
        offered = tuple(in_order(universe | self.strangers))
        keys = {
            **dict.fromkeys(part, "complement.backwards.inside"),
            **dict.fromkeys(outside, "complement.backwards.outside"),
            **dict.fromkeys(self.strangers, "complement.backwards.stranger"),
        }
        idea = say("complement.backwards.idea")
        return Exercise(
            data=(equals(U, universe), equals(~A, outside)),
            ask=say("ask.elements_of", expression=A),
            way=Pick(offered),
            solution=part,
            given=sets,
            traps=(
                Trap(Mistake.SET_ITSELF, outside, say("complement.backwards.same")),
                Trap(Mistake.UNIVERSE_IGNORED, part | self.strangers, say("complement.beyond")),
            ),
            reasons=tuple(Reason(one, say(keys[one], element=one)) for one in offered),
            hints=(idea, say("method.complement", first=~A)),
            worked=(idea, sentence(equals(A, part))),
            worked_figure=Venn(sets, shading(A, ("A",)), part),
        )


@stored("complement.condition")
class OppositeCondition(Question):
    """The complement in ℕ of the numbers that compare in some way with a `bound`."""

    comparison: str
    bound: int
    options: tuple[str, ...]

    def pose(self) -> Exercise:
        told, opposite = self.comparison, _OPPOSITE[self.comparison]
        holds = told in "≤≥"
        edge = say("complement.edge_in" if holds else "complement.edge_out", bound=self.bound)
        wrong_side = say("complement.condition.wrong_side")
        return Exercise(
            data=(say("complement.condition.universe"), equals(A, self._numbers(told))),
            ask=say("complement.condition"),
            way=Choose(tuple(map(self._numbers, self.options))),
            solution=self._numbers(opposite),
            traps=(Trap(Mistake.SET_ITSELF, self._numbers(told), say("why.set_itself", found=A)),),
            reasons=tuple(
                Reason(self._numbers(one), edge if (one in "≤≥") == holds else wrong_side)
                for one in self.options
                if one not in (told, opposite)
            ),
            hints=(rule_of(~A), say("complement.condition.method", bound=self.bound)),
            worked=(rule_of(~A), edge, sentence(equals(~A, self._numbers(opposite)))),
        )

    def _numbers(self, comparison: str) -> Phrase:
        return say("property.interval", condition=f"x {comparison} {self.bound}")


def _cards(level: int, random: Random) -> Question | None:
    """Some number is missing from the table, or the universe would make no difference."""
    question = on_cards(Sign.COMPLEMENT, random)
    if question and len({one.number for one in question.table}) < len(NUMBERS):
        return question
    return None


def _worked_out(level: int, random: Random, *, on_diagram: bool) -> Question:
    """A second set, and then a third, are there to be ignored."""
    names = ("A", "B", "C")[: level if on_diagram else max(1, level - 1)]
    drawn = overlapping(names, pool(level, random), random, universe=True)
    return WorkOut(~Name(random.choice(names)), drawn.sets, drawn.strangers, on_diagram)


def _shade(level: int, random: Random) -> Question:
    names = ("A", "B", "C")[:level]
    return ShadeIt(~Name(random.choice(names)), names)


def _story(level: int, random: Random) -> Question:
    return who_does(~A, random)


def _new_universe(level: int, random: Random) -> Question:
    """The universe loses two elements, and from the second level gains some too."""
    elements = random.sample(pool(level, random, short=True), 7 if level == 1 else 9)
    part = some(random, elements[2:6], random.randint(2, 3))
    return NewUniverse(part, frozenset(elements[:7]), frozenset(elements[2:]))


def _backwards(level: int, random: Random) -> Question:
    (universe, outside), strangers = overlapping(("A",), pool(level, random), random, universe=True)
    return FromItsComplement(universe.elements, outside.elements, strangers)


def _described(level: int, random: Random) -> Question | None:
    top = random.randint(7, 10)
    universes: list[Property] = [RunOfNumbers(1, top)]
    if level == 3:
        whole = random.choice((12, 18, 20, 24, 30, 36))
        universes = [
            Interval(None, False, top - 1, top % 2 == 0),
            Divisors(whole),
            Multiples(2, 2 * top),
        ]
    universe, part = random.choice(universes), number_property(level, random)
    inside = universe.elements
    if not part.elements <= inside or len(inside - part.elements) < 2:
        return None
    beyond = [one for one in range(1, 30) if one not in inside]
    return WorkOutDescribed(~A, (UNIVERSE, "A"), (universe, part), frozenset(beyond[:2]))


def _condition(level: int, random: Random) -> Question:
    options = tuple(random.sample(tuple(_OPPOSITE), len(_OPPOSITE)))
    return OppositeCondition(random.choice(options), random.randint(3, 30), options)


def _law(level: int, random: Random) -> Question:
    laws = [~~A, ~U, ~NOTHING]
    if level == 3:
        laws += [A | ~A, A & ~A, U - A, U - ~A, A - ~A, ~A - A]
    return which_equals(random.choice(laws), ("A",), (A, ~A, U, NOTHING), random)


SYLLABUS = Syllabus(
    after=(Topic.DIFFERENCE,),
    mistakes=(Mistake.UNIVERSE_IGNORED, Mistake.SET_ITSELF),
    example=WorkOut(
        ~A, (Named(UNIVERSE, frozenset({1, 2, 3, 4, 5})), Named("A", frozenset({2, 4})))
    ),
    kinds=(
        Kind(_cards, levels=(1, 2)),
        Kind(partial(_worked_out, on_diagram=False)),
        Kind(partial(_worked_out, on_diagram=True)),
        Kind(_shade),
        Kind(_story, levels=(1, 2)),
        Kind(_new_universe),
        Kind(_backwards, levels=(2, 3)),
        Kind(_described, levels=(2, 3), needs=(Topic.REPRESENTATION,)),
        Kind(_condition, levels=(3,), needs=(Topic.REPRESENTATION,)),
        Kind(_law, levels=(2,), needs=(Topic.EMPTY,)),
        Kind(
            _law,
            levels=(3,),
            needs=(Topic.EMPTY, Topic.UNION, Topic.INTERSECTION, Topic.DIFFERENCE),
        ),
    ),
)
