"""The kinds of question on an expression of ∪, ∩, − and ∁, which several topics share."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import permutations

from insiemi_engine.learning.exercises.diagnosis import live_traps
from insiemi_engine.learning.exercises.figures import Named, Venn
from insiemi_engine.learning.exercises.materials import listed
from insiemi_engine.learning.exercises.misreadings import Mistake, misreadings
from insiemi_engine.learning.exercises.model import Exercise, Question, Reason, Trap, stored
from insiemi_engine.learning.exercises.phrases import Phrase, equals, membership, say, sentence
from insiemi_engine.learning.exercises.properties import Interval, Property
from insiemi_engine.learning.exercises.ways import Pick
from insiemi_engine.sets.evaluation import set_from, steps
from insiemi_engine.sets.expressions import UNIVERSE, Apply, Name, Sign, signs_in
from insiemi_engine.sets.regions import outlined, shading
from insiemi_engine.sets.values import EMPTY, Set, Value, in_order


@stored("work_out")
class WorkOut(Question):
    """From lists, or `on_diagram`. `strangers` are offered too, and are in no set."""

    expression: Apply
    sets: tuple[Named, ...]
    strangers: Set = EMPTY
    on_diagram: bool = False

    def pose(self) -> Exercise:
        posed = working_out(self.expression, self.sets, self.strangers)
        if self.on_diagram:
            return replace(posed, data=(say("data.diagram"),), figure=Venn(self.sets))
        return posed


@stored("work_out_described")
class WorkOutDescribed(Question):
    """Each set is told by a property, so it must be listed first."""

    expression: Apply
    names: tuple[str, ...]
    properties: tuple[Property, ...]
    strangers: Set = EMPTY

    def pose(self) -> Exercise:
        told = tuple(zip(self.names, self.properties, strict=True))
        sets = tuple(Named(name, one.elements) for name, one in told)
        posed = working_out(self.expression, sets, self.strangers)
        from_zero = any(isinstance(one, Interval) and 0 in one.elements for one in self.properties)
        lists = say("help.lists_from_zero" if from_zero else "help.lists", lists=listed(sets))
        return replace(
            posed,
            data=tuple(equals(name, one.phrase) for name, one in told),
            hints=(say("help.list_first"), lists, *posed.hints[:1]),
            worked=(lists, *posed.worked),
        )


def working_out(expression: Apply, sets: tuple[Named, ...], strangers: Set) -> Exercise:
    given = dict(sets)
    result = set_from(expression, given)
    offered = strangers.union(*given.values())
    traps = tuple(_traps(expression, given, offered))
    offered = offered.union(*(one.answer for one in traps if isinstance(one.answer, frozenset)))
    names = outlined(given)
    done = steps(expression, given)
    *inner, _ = worked = tuple(equals(step.expression, step.value) for step in done)
    return Exercise(
        data=listed(sets),
        ask=say("ask.elements_of", expression=expression),
        way=Pick(tuple(in_order(offered))),
        solution=result,
        given=sets,
        expression=expression,
        traps=traps,
        reasons=tuple(Reason(one, witness(one, expression, given)) for one in in_order(offered)),
        hints=(
            (say("help.brackets", first=done[0].expression), say("help.so_far", steps=tuple(inner)))
            if inner
            else (rule_of(expression), _method_of(expression))
        ),
        worked=(*([] if inner else [rule_of(expression)]), *map(sentence, worked)),
        worked_figure=Venn(sets, shading(expression, names), result),
    )


def telling(question: Question, mistakes: Collection[str]) -> Question | None:
    """The question, unless one of these mistakes would give the same wrong answer as another."""
    exercise = question.exercise
    predicted = [one for one in live_traps(exercise) if one.answer is not None]
    confused = any(
        one.mistake in mistakes and one.mistake != other.mistake and one.answer == other.answer
        for one, other in permutations(predicted, 2)
    )
    return None if confused else question


def rule_of(expression: Apply) -> Phrase:
    """What the outermost operation keeps."""
    first, second = expression.operands[0], expression.operands[-1]
    return say(f"rule.{expression.sign.name.lower()}", whole=expression, first=first, second=second)


def witness(element: Value, expression: Apply, given: dict[str, Set]) -> Phrase:
    """Why an element is in the result, or is not, by the outermost operation."""
    operands, sign = expression.operands, expression.sign
    if sign is Sign.COMPLEMENT:
        operands = Name(UNIVERSE), *operands
    first, second = inside = [element in set_from(one, given) for one in operands]
    facts = tuple(
        membership(element, one, holds=holds) for one, holds in zip(operands, inside, strict=True)
    )
    if sign is Sign.UNION:
        case = "at_least_one" if first or second else "in_neither"
    elif sign is Sign.INTERSECTION:
        case = "in_both" if first and second else "in_one_only" if first or second else "in_neither"
    elif sign not in (Sign.DIFFERENCE, Sign.COMPLEMENT):
        raise ValueError(f"no reason is known for {sign}")
    elif not first:
        case, facts = "not_in_universe" if sign is Sign.COMPLEMENT else "not_in_first", facts[:1]
    else:
        case = "taken_away" if second else "left_over"
    return say(f"witness.{case}", facts=facts, whole=expression)


def _method_of(expression: Apply) -> Phrase:
    first, second = expression.operands[0], expression.operands[-1]
    return say(f"method.{expression.sign.name.lower()}", first=first, second=second)


def _traps(expression: Apply, given: dict[str, Set], offered: Set) -> Iterator[Trap]:
    for mistake, found, why in misreadings(expression):
        yield Trap(mistake, set_from(found, given), why)
    if Sign.COMPLEMENT in signs_in(expression):
        unbounded = set_from(expression, {**given, UNIVERSE: offered})
        yield Trap(Mistake.UNIVERSE_IGNORED, unbounded, say("why.universe_ignored"))
    simple = all(isinstance(one, Name) for one in expression.operands)
    first, second = (set_from(expression.operands[at], given) for at in (0, -1))
    match expression.sign:
        case Sign.INTERSECTION if first.isdisjoint(second):
            yield Trap(Mistake.EMPTY_MISSED, None, say("why.empty_missed"))
        case Sign.INTERSECTION:
            yield Trap(Mistake.EMPTY_CLAIMED, EMPTY, say("why.empty_claimed.intersection"))
        case Sign.UNION if simple:
            yield Trap(Mistake.EMPTY_CLAIMED, EMPTY, say("why.empty_claimed.union"))
        case Sign.DIFFERENCE if simple and (remainders := _subtracted(first, second)):
            yield Trap(Mistake.NUMBERS_SUBTRACTED, remainders, say("why.numbers_subtracted"))


def _subtracted(first: Set, second: Set) -> Set:
    """The first number less the first, and so on, if the two lists invite it."""
    pairs = zip(in_order(first), in_order(second), strict=False)
    found = [a - b for a, b in pairs if isinstance(a, int) and isinstance(b, int) and a >= b]
    return frozenset(found) if len(found) == len(first) == len(second) else EMPTY
