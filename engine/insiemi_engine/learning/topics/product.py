"""The Cartesian product."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from enum import StrEnum
from itertools import permutations
from random import Random

from insiemi_engine.learning.exercises.figures import Cards, Named, PairTable
from insiemi_engine.learning.exercises.materials import (
    CHILDREN,
    LETTERS,
    THINGS,
    dealt_table,
    listed,
    some,
)
from insiemi_engine.learning.exercises.model import Exercise, Question, Reason, Trap, stored
from insiemi_engine.learning.exercises.on_cards import suit_sets, suits_told
from insiemi_engine.learning.exercises.phrases import Phrase, equals, say, sentence
from insiemi_engine.learning.exercises.syllabus import Kind, Syllabus, Topic
from insiemi_engine.learning.exercises.ways import Choose, Count, Pick
from insiemi_engine.rules import CardSet, Suit
from insiemi_engine.sets.evaluation import product, set_from, steps
from insiemi_engine.sets.expressions import A, Apply, B, C, Sign, apply
from insiemi_engine.sets.values import Pair, Set, Value, in_order


class Mistake(StrEnum):
    REVERSED = "pair_reversed"
    SUM = "counted_as_sum"
    # Each element is given one partner, as in a dance.
    USED_ONCE = "paired_one_to_one"


_A_BY_B, _B_BY_A, _A_BY_A = (apply(Sign.PRODUCT, *two) for two in ((A, B), (B, A), (A, A)))
_STORIES = "clothes", "menu", "ice_cream", "roads", "chess"
_DIGITS = range(1, 10)


@stored("product.pairs")
class Pairs(Question):
    """The pairs of a product, or how many they are. Either factor may be an operation."""

    expression: Apply
    sets: tuple[Named, ...]
    counted: bool = False

    def pose(self) -> Exercise:
        expression, given = self.expression, dict(self.sets)
        rows, columns = (set_from(one, given) for one in expression.operands)
        inner = [sentence(equals(*step)) for step in steps(expression, given)[:-1]]
        posed = (_counting if self.counted else _listing)(expression, rows, columns)
        brackets = (say("product.brackets"),) if inner else ()
        return replace(
            posed,
            data=listed(self.sets),
            given=self.sets,
            expression=apply(Sign.SIZE, expression) if self.counted else expression,
            hints=(*brackets, *posed.hints),
            worked=(*inner, *posed.worked),
            worked_figure=_table(rows, columns) if rows and columns else None,
        )


@stored("product.cards")
class CardPairs(Question):
    table: CardSet
    suits: tuple[Suit, ...]
    counted: bool

    def pose(self) -> Exercise:
        sets = suit_sets(self.table, self.suits, lettered=True)
        posed = Pairs(_A_BY_B, sets, self.counted).exercise
        on_table = say("help.on_the_table", lists=listed(sets))
        return replace(
            posed,
            data=suits_told(self.suits),
            figure=Cards(self.table, self.suits),
            hints=(posed.hints[0], on_table, posed.hints[1]),
            worked=(on_table, *posed.worked),
        )


@stored("product.cell")
class FillTable(Question):
    """`span` is what is to be filled in: the marked "cell", or its whole "row" or "column"."""

    rows: Set
    columns: Set
    cell: Pair
    span: str

    def pose(self) -> Exercise:
        row, column, span = self.cell.first, self.cell.second, self.span
        sets, pairs = _named(self.rows, self.columns), product(self.rows, self.columns)
        across = product(frozenset({row}), self.columns)
        down = product(self.rows, frozenset({column}))
        found = {"row": across, "column": down, "cell": across & down}[span]
        offered = _pairs(across | down | _turned(across | down))
        place = {"row": row, "column": column}
        posed = Exercise(
            data=(say("product.table", sets=listed(sets)),),
            figure=replace(_table(self.rows, self.columns), hidden=self.cell),
            ask=say(f"product.ask.{span}"),
            way=Pick(offered),
            solution=found,
            given=sets,
            traps=(Trap(Mistake.REVERSED, _turned(found), say("product.table.reversed")),),
            reasons=tuple(
                Reason(one, say("product.table.home", pair=one, row=one.first, column=one.second))
                if one in pairs
                else Reason(one, _reason(one, _A_BY_B, self.rows, self.columns))
                for one in offered
            ),
            hints=(say(f"product.method.{span}"), say("product.table.order")),
            worked=(say("product.table.order"), say(f"product.in.{span}", found=found, **place)),
            worked_figure=_table(self.rows, self.columns),
        )
        if span != "cell":
            return posed
        # The options are the cell's pair and another of its row or column, each both ways round.
        other = _pairs(across ^ down)[0]
        return replace(
            posed,
            way=Choose(_pairs({self.cell, other} | _turned({self.cell, other}))),
            solution=self.cell,
            traps=(posed.traps[0]._replace(answer=Pair(column, row)),),
        )


@stored("product.factor")
class Factor(Question):
    """A × B is given whole, and the set of this `name` is to be found."""

    first: Set
    second: Set
    name: str

    def pose(self) -> Exercise:
        sets, name = _named(self.first, self.second), self.name
        found, other = (self.first, self.second) if name == "A" else (self.second, self.first)
        offered = tuple(in_order(found | other))
        places = {one: "first" if one not in self.second else "second" for one in offered}
        places |= dict.fromkeys(found & other, "both")
        return Exercise(
            data=(equals(_A_BY_B, product(self.first, self.second)),),
            ask=say("ask.elements_of", expression=name),
            way=Pick(offered),
            solution=found,
            given=sets,
            traps=(Trap(Mistake.REVERSED, other, say("product.factor.reversed", name=name)),),
            reasons=tuple(
                Reason(one, say(f"product.place.{places[one]}", element=one)) for one in offered
            ),
            hints=(_rule(_A_BY_B), say(f"product.factor.method.{name.lower()}")),
            worked=(_rule(_A_BY_B), sentence(equals(name, found))),
            worked_figure=_table(self.first, self.second),
        )


@stored("product.story")
class Story(Question):
    """Two choices to combine. Asked `backwards`, the total is told and `second` is to be found."""

    theme: str
    first: int
    second: int
    backwards: bool = False

    def pose(self) -> Exercise:
        first, second, total = self.first, self.second, self.first * self.second
        sizes = {"first": first, "second": second, "total": total}
        told = "backwards" if self.backwards else "story"
        pair = say(f"product.pair.{self.theme}")
        traps = (Trap(Mistake.SUM, total - first, say("product.backwards.subtracted")),)
        return Exercise(
            ask=say(f"product.{told}.{self.theme}", **sizes),
            way=Count(),
            solution=second if self.backwards else total,
            traps=traps if self.backwards else _miscounts(first, second),
            hints=(pair, say(f"product.{told}.method", **sizes)),
            worked=(pair, say(f"product.{told}.worked", **sizes)),
        )


def _listing(expression: Apply, rows: Set, columns: Set) -> Exercise:
    pairs = product(rows, columns)
    offered = _pairs(pairs | _turned(pairs))
    if rows == columns:
        # No pair is the wrong way round, so those on offer would all be right.
        stranger, (low, *_, high) = next(one for one in _DIGITS if one not in rows), in_order(rows)
        offered = _pairs(pairs | {Pair(low, stranger), Pair(stranger, high)})
    first, second = expression.operands
    turned = say("product.why.reversed", found=apply(Sign.PRODUCT, second, first), first=first)
    used_once = say("product.why.used_once", first=first, second=second)
    return Exercise(
        ask=say("product.ask.pairs", expression=expression),
        way=Pick(offered),
        solution=pairs,
        traps=(
            Trap(Mistake.REVERSED, _turned(pairs), turned),
            *(Trap(Mistake.USED_ONCE, one, used_once) for one in _matchings(rows, columns)),
        ),
        reasons=tuple(Reason(one, _reason(one, expression, rows, columns)) for one in offered),
        hints=(_rule(expression), say("product.method.pairs", first=first, second=second)),
        worked=(_rule(expression), sentence(equals(expression, pairs))),
    )


def _counting(expression: Apply, rows: Set, columns: Set) -> Exercise:
    total, (first, second) = len(rows) * len(columns), expression.operands
    sizes = {"rows": len(rows), "columns": len(columns), "total": total}
    worked = say("product.count.worked" if total else "product.count.none", **sizes)
    return Exercise(
        ask=say("ask.count.elements", expression=expression),
        way=Count(),
        solution=total,
        traps=_miscounts(len(rows), len(columns)),
        hints=(_rule(expression), say("product.method.count", first=first, second=second)),
        worked=(_rule(expression), worked),
    )


def _miscounts(first: int, second: int) -> tuple[Trap, ...]:
    # With an empty set, the sum is just the other set's size, and nothing need have been added.
    added = say("product.why.sum" if first and second else "product.why.needs_both")
    return (
        Trap(Mistake.SUM, first + second, added),
        Trap(Mistake.USED_ONCE, min(first, second), say("product.why.too_few")),
    )


def _matchings(rows: Set, columns: Set) -> Iterator[Set]:
    """Every way of pairing off the elements until one of the sets runs out."""
    if len(rows) > len(columns):
        return map(_turned, _matchings(columns, rows))
    partners = permutations(in_order(columns), len(rows))
    return (frozenset(map(Pair, in_order(rows), chosen)) for chosen in partners)


def _rule(expression: Apply) -> Phrase:
    first, second = expression.operands
    return say("product.rule", whole=expression, first=first, second=second)


def _reason(pair: Pair, expression: Apply, rows: Set, columns: Set) -> Phrase:
    first, second = expression.operands
    if pair.first not in rows:
        return say("product.bad_first", pair=pair, element=pair.first, factor=first)
    if pair.second not in columns:
        return say("product.bad_second", pair=pair, element=pair.second, factor=second)
    return say("product.good", pair=pair, first=first, second=second)


def _pairs(among: Iterable[Value]) -> tuple[Pair, ...]:
    return tuple(one for one in in_order(among) if isinstance(one, Pair))


def _turned(pairs: Iterable[Value]) -> Set:
    return frozenset(Pair(one.second, one.first) for one in pairs if isinstance(one, Pair))


def _named(*sets: Set) -> tuple[Named, ...]:
    return tuple(map(Named, "ABC", sets))


def _table(rows: Set, columns: Set) -> PairTable:
    return PairTable(tuple(in_order(rows)), tuple(in_order(columns)))


def _factors(level: int, random: Random, *sizes: tuple[int, int]) -> tuple[Set, Set]:
    """At first of two sorts, which sets them apart. Later they may be alike, and overlap."""
    rows, columns = random.sample(random.choice(sizes), 2)
    if random.random() < (0, 0.4, 0.8)[level - 1]:
        digits = random.sample(_DIGITS, rows + columns - 1)
        return frozenset(digits[:rows]), frozenset(digits[-columns:])
    sorts: list[Sequence[Value]] = [_DIGITS, LETTERS]
    if rows * columns == 4:
        sorts = [CHILDREN, random.choice(THINGS)]
    first, second = random.sample(sorts, 2)
    return some(random, first, rows), some(random, second, columns)


def _cards(level: int, random: Random) -> Question | None:
    table, suits = dealt_table(random), tuple(random.sample(list(Suit), 2))
    first, second = map(table.numbers, suits)
    if first == second or not all(2 <= len(one) <= 4 for one in (first, second)):
        return None
    # Two by two is never counted, since the sum would be right too.
    size = len(first) * len(second)
    return CardPairs(table, suits, size > 6 or (size == 6 and random.random() < 0.3))


def _lists(level: int, random: Random) -> Question:
    if level == 3 and random.random() < 0.25:
        return Pairs(_A_BY_A, _named(some(random, _DIGITS, random.randint(2, 3))))
    # With each pair offered both ways round, six are as many as a screen holds.
    sets = _named(*_factors(level, random, (2, 3), *([(2, 2)] if level < 3 else [])))
    return Pairs(_A_BY_B if level == 1 else random.choice((_A_BY_B, _B_BY_A)), sets)


def _count(level: int, random: Random) -> Question:
    sets = _named(*_factors(level, random, (2, 3), (2, 4), (3, 3), (3, 4)))
    if level > 1 and len(sets[0].elements) > 2 and random.random() < 0.3:
        return Pairs(_A_BY_A, sets[:1], counted=True)
    return Pairs(_A_BY_B, sets, counted=True)


def _fill_table(level: int, random: Random) -> Question:
    span = "cell" if level == 1 else random.choice(("cell", "row", "column"))
    rows, columns = _factors(1, random, (3, 3), (3, 4))
    return FillTable(rows, columns, random.choice(_pairs(product(rows, columns))), span)


def _factor(level: int, random: Random) -> Question:
    return Factor(*_factors(3, random, (2, 3), (2, 4), (3, 3)), random.choice("AB"))


def _story(level: int, random: Random) -> Question:
    first, second = random.sample(range(2, 3 + 3 * level), 2)
    backwards = level > 1 and random.random() < 0.2 * level
    return Story(
        random.choice((*_STORIES, "sets") if level > 1 else _STORIES), first, second, backwards
    )


def _of_an_intersection(level: int, random: Random) -> Question:
    """One time in five the intersection is empty, and so is the product."""
    x, y, *shared = random.sample(_DIGITS, 4)
    apart = random.random() < 0.2
    third = frozenset({y} if apart else {y, *shared})
    counted = apart or random.random() < 0.3
    letters = some(random, LETTERS, random.randint(3, 4) if counted else random.randint(2, 3))
    sets = _named(letters, frozenset({x, *shared}), third)
    expression = random.choice((apply(Sign.PRODUCT, A, B & C), apply(Sign.PRODUCT, B & C, A)))
    return Pairs(expression, sets, counted)


SYLLABUS = Syllabus(
    after=(Topic.MEMBERSHIP,),
    mistakes=tuple(Mistake),
    example=Pairs(_A_BY_B, _named(frozenset({1, 2}), frozenset("abc"))),
    kinds=(
        Kind(_cards, levels=(1, 2)),
        Kind(_lists),
        Kind(_fill_table, levels=(1, 2)),
        Kind(_count),
        Kind(_story),
        Kind(_factor, levels=(2, 3)),
        Kind(_of_an_intersection, levels=(3,), needs=(Topic.EMPTY, Topic.INTERSECTION)),
    ),
)
