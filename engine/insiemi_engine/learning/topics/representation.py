"""A set as a list, as a property and as a diagram."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from random import Random

from insiemi_engine.learning.exercises.figures import Cards, Named, Venn
from insiemi_engine.learning.exercises.materials import (
    LETTERS,
    SPELLED_WORDS,
    dealt_table,
    listed,
    overlapping,
    pool,
)
from insiemi_engine.learning.exercises.model import Exercise, Question, Reason, Trap, stored
from insiemi_engine.learning.exercises.phrases import Phrase, equals, say, sentence
from insiemi_engine.learning.exercises.properties import (
    Interval,
    Letters,
    Property,
    number_property,
)
from insiemi_engine.learning.exercises.shadings import PlaceThem
from insiemi_engine.learning.exercises.syllabus import Kind, Syllabus, Topic
from insiemi_engine.learning.exercises.ways import Choose, Count, Pick
from insiemi_engine.rules import NUMBERS, CardSet, Suit
from insiemi_engine.sets.expressions import UNIVERSE, A, Name
from insiemi_engine.sets.values import Set, Value, in_order


class Mistake(StrEnum):
    REPEATS_KEPT = "repeats_kept"
    # < read as ≤, or > as ≥.
    BOUND_INCLUDED = "bound_included"
    ZERO_LEFT_OUT = "zero_left_out"


_OF_NUMBERS = (Mistake.BOUND_INCLUDED, Mistake.ZERO_LEFT_OUT)
_MOST_OFFERED = 14
_TRY_EACH, _ONCE = say("representation.try_each"), say("representation.once")


@stored("representation.in_words")
class IntervalInWords(Interval):
    """Both bounds are always left out."""

    @property
    def phrase(self) -> Phrase:
        key = "representation.below" if self.low is None else "representation.between"
        return say(key, low=self.low, high=self.high)


@stored("representation.formula")
class Formula(Property):
    """`{2n + 1 | n ∈ ℕ, n < 4}`."""

    times: int
    plus: int
    over: Interval

    @property
    def elements(self) -> Set:
        steps = (n for n in range(self.over.high + 1) if n in self.over.elements)
        return frozenset(self.times * n + self.plus for n in steps)

    @property
    def phrase(self) -> Phrase:
        term = f"{self.times}n + {self.plus}" if self.plus else f"{self.times}n"
        sign = "≤" if self.over.with_high else "<"
        return say("representation.formula", term=term, sign=sign, high=self.over.high)


@stored("representation.digits")
class Digits(Property):
    of: str

    @property
    def elements(self) -> Set:
        return frozenset(map(int, self.of))

    @property
    def phrase(self) -> Phrase:
        return say("representation.digits", number=self.of)


@stored("representation.cards")
class ListFromCards(Question):
    """The numbers on the table that are `above` the `bound`, or else below it."""

    table: CardSet
    above: bool
    bound: int

    def pose(self) -> Exercise:
        bound, side = self.bound, "above" if self.above else "below"
        there = frozenset(card.number for card in self.table)
        found = frozenset(one for one in there if (one > bound if self.above else one < bound))
        on_table = say("representation.on_table", numbers=there)
        why = say(f"representation.why.cards_{side}", bound=bound)
        return Exercise(
            data=(say(f"representation.cards_{side}", bound=bound),),
            figure=Cards(self.table, tuple(Suit)),
            ask=say("representation.ask.list", name=A),
            way=Pick(tuple(NUMBERS)),
            solution=found,
            given=(Named("A", found),),
            traps=(Trap(Mistake.BOUND_INCLUDED, found | (there & {bound}), why),),
            reasons=tuple(
                _fit(one, found)
                if one in there
                else Reason(one, say("representation.not_on_table", element=one))
                for one in NUMBERS
            ),
            hints=(_TRY_EACH, on_table),
            worked=(on_table, _listing(found)),
            worked_figure=Venn((Named(UNIVERSE, there), Named("A", found)), marked=found),
        )


@stored("representation.list")
class ListIt(Question):
    told: Property

    def pose(self) -> Exercise:
        told, found = self.told, self.told.elements
        traps = tuple(Trap(one, _misread(told, one), _why(one)) for one in _OF_NUMBERS)
        offered = _with_neighbours(found | _misread(told, Mistake.BOUND_INCLUDED))
        return Exercise(
            data=(equals(A, told.phrase),),
            ask=say("representation.ask.list", name=A),
            way=Pick(offered),
            solution=found,
            given=(Named("A", found),),
            traps=traps,
            reasons=tuple(_fit(one, found) for one in offered),
            hints=_hints(told),
            worked=(_hints(told)[-1], _listing(found)),
            worked_figure=Venn((Named("A", found),)),
        )


@stored("representation.spell")
class ListOnce(Question):
    """Which of the `options` lists the letters or digits? With none: how many are written?"""

    told: Letters | Digits
    options: tuple[str, ...] = ()

    def pose(self) -> Exercise:
        text, found = self.told.of, self.told.elements
        twice = frozenset(one for one in text if text.count(one) > 1)
        sort = "digits" if isinstance(self.told, Digits) else "letters"
        method, why = say(f"representation.cross_out.{sort}"), _why(Mistake.REPEATS_KEPT)
        worked = say("representation.repeated", elements=twice), _listing(found)
        counted = Exercise(
            data=(equals(A, self.told.phrase),),
            ask=say(f"representation.ask.how_many.{sort}"),
            way=Count(),
            solution=len(found),
            given=(Named("A", found),),
            traps=(Trap(Mistake.REPEATS_KEPT, len(text), why),),
            hints=(_ONCE, method),
            worked=(*worked, say("representation.so_many", count=len(found))),
            worked_figure=Venn((Named("A", found),)),
        )
        if not self.options:
            return counted
        return replace(
            counted,
            ask=say("representation.ask.which_list"),
            way=Choose(tuple(map(as_written, self.options))),
            solution=as_written(_once(text)),
            traps=(Trap(Mistake.REPEATS_KEPT, as_written(text), why),),
            reasons=tuple(
                Reason(as_written(one), _difference(frozenset(one), frozenset(text)))
                for one in self.options
                if set(one) != set(text)
            ),
            worked=worked,
        )


@stored("representation.property")
class WhichProperty(Question):
    elements: Set
    options: tuple[Property, ...]
    on_diagram: bool

    def pose(self) -> Exercise:
        found, sets = self.elements, (Named("A", self.elements),)
        (right,) = (one for one in self.options if one.elements == found)
        return Exercise(
            data=() if self.on_diagram else listed(sets),
            figure=Venn(sets) if self.on_diagram else None,
            ask=say("representation.ask.property"),
            way=Choose(tuple(one.phrase for one in self.options)),
            solution=right.phrase,
            given=sets,
            traps=tuple(
                Trap(mistake, one.phrase, _why(mistake))
                for mistake in _OF_NUMBERS
                for one in self.options
                if _misread(one, mistake) == found
            ),
            reasons=tuple(
                Reason(one.phrase, _difference(one.elements, found))
                for one in self.options
                if one != right
            ),
            hints=(say("representation.all_and_only"), say("representation.list_each")),
            worked=(say("representation.exactly", told=right.phrase, elements=found),),
            worked_figure=Venn(sets),
        )


@stored("representation.place")
class DrawIt(Question):
    """The `universe` goes on the diagram of one to three sets, each told by a property."""

    universe: Set
    properties: tuple[Property, ...]

    def pose(self) -> Exercise:
        told = dict(zip("ABC", self.properties, strict=False))

        def placed(mistake: Mistake | None = None) -> Exercise:
            sets = (Named(name, _misread(one, mistake)) for name, one in told.items())
            within = (Named(name, elements & self.universe) for name, elements in sets)
            return PlaceThem((Named(UNIVERSE, self.universe), *within)).exercise

        posed = placed()
        lists = say("help.lists", lists=listed(posed.given[1:]))
        return replace(
            posed,
            data=(posed.data[0], *(equals(name, one.phrase) for name, one in told.items())),
            traps=tuple(Trap(one, placed(one).solution, _why(one)) for one in _OF_NUMBERS),
            hints=(say("help.list_first"), lists),
            worked=(lists, say("worked.place")),
        )


@stored("representation.read")
class ListFromDiagram(Question):
    sets: tuple[Named, ...]
    name: str

    def pose(self) -> Exercise:
        name, given = self.name, dict(self.sets)
        found, offered = given[name], in_order(given[UNIVERSE])
        line = say("representation.follow_line", name=name)
        sides = {True: "representation.inside", False: "representation.outside"}
        return Exercise(
            figure=Venn(self.sets),
            ask=say("representation.ask.list", name=name),
            way=Pick(tuple(offered)),
            solution=found,
            given=self.sets,
            reasons=tuple(
                Reason(one, say(sides[one in found], element=one, name=name)) for one in offered
            ),
            hints=(line, say("representation.shared_too", name=name)),
            worked=(line, sentence(equals(Name(name), found))),
            worked_figure=Venn(self.sets, marked=found),
        )


def as_written(elements: Sequence[Value]) -> Phrase:
    """In braces, in this order and with any repeats, which a set would lose."""
    return say("representation.braced", elements=tuple(elements))


def _once(text: str) -> str:
    return "".join(dict.fromkeys(text))


def _misread(told: Property, mistake: Mistake | None) -> Set:
    if isinstance(told, Formula):
        return replace(told, over=_misread_interval(told.over, mistake)).elements
    return (_misread_interval(told, mistake) if isinstance(told, Interval) else told).elements


def _misread_interval(told: Interval, mistake: Mistake | None) -> Interval:
    if mistake is Mistake.BOUND_INCLUDED:
        return replace(told, with_low=True, with_high=True)
    if mistake is Mistake.ZERO_LEFT_OUT and 0 in told.elements:
        return replace(told, low=1, with_low=True)
    return told


def _why(mistake: Mistake) -> Phrase:
    return say(f"representation.why.{mistake}")


def _hints(told: Property) -> tuple[Phrase, ...]:
    if isinstance(told, Formula):
        return say("representation.find_n"), say("representation.n_is", values=told.over.elements)
    if isinstance(told, IntervalInWords):
        return _TRY_EACH, say("representation.ends")
    if isinstance(told, Interval):
        return say("representation.such_that"), say("representation.signs")
    return _TRY_EACH, say("representation.all_and_only")


def _listing(found: Set) -> Phrase:
    return say("representation.listing", formula=equals(A, found))


def _fit(element: Value, found: Set) -> Reason:
    key = "representation.fits" if element in found else "representation.does_not_fit"
    return Reason(element, say(key, element=element))


def _difference(chosen: Set, found: Set) -> Phrase:
    key = "representation.has_extra" if chosen - found else "representation.lacks"
    return say(key, element=in_order(chosen - found or found - chosen)[0])


def _with_neighbours(numbers: Set) -> tuple[Value, ...]:
    """With others from 0 to just past the greatest, thinned out if there are too many."""
    top = max(one for one in numbers if isinstance(one, int))
    others = [one for one in range(top + 3) if one not in numbers]
    step = -(-len(others) // (_MOST_OFFERED - len(numbers)))
    return tuple(in_order({*numbers, *others[::step]}))


def _interval(level: int, random: Random, highest: int = 12) -> Interval:
    """Half of them start from 0. The second level brings in one sign, and the third two."""
    low = random.choice((None, random.randint(1, highest - 4)))
    high = random.randint(3, 8) if low is None else min(highest, low + random.randint(4, 7))
    if level == 1 or (level == 2 and low is not None):
        return IntervalInWords(low, False, high, False)
    return Interval(low, low is not None and random.random() < 0.4, high, random.random() < 0.3)


def _cards(level: int, random: Random) -> Question | None:
    table = dealt_table(random)
    numbers = sorted({card.number for card in table})
    if len(numbers) < 5:
        return None
    return ListFromCards(table, random.random() < 0.4, random.choice(numbers[2:-2]))


def _list(level: int, random: Random) -> Question:
    return ListIt(number_property(min(level, 2), random))


def _list_interval(level: int, random: Random) -> Question:
    return ListIt(_interval(level, random))


def _list_formula(level: int, random: Random) -> Question:
    over = Interval(None, False, random.randint(3, 5), random.random() < 0.3)
    return ListIt(Formula(random.randint(2, 4), random.randint(0, 3), over))


def _spell(level: int, random: Random) -> Question | None:
    told: Letters | Digits = Letters(random.choice(SPELLED_WORDS))
    if random.random() < 0.4:
        told = Digits(str(random.randrange(10 ** (level + 2), 10 ** (level + 3))))
    text, right = told.of, _once(told.of)
    if right == text or len(right) < 3 or len(text) > 4 + 2 * level:
        return None
    if random.random() < 0.5:
        return ListOnce(told)
    alphabet = "0123456789" if isinstance(told, Digits) else LETTERS
    stranger = random.choice([one for one in alphabet if one not in text])
    shorter = right.replace(random.choice(right), "")
    others = random.sample((shorter, shorter + stranger, right + stranger), 2)
    return ListOnce(told, tuple(random.sample((text, right, *others), 4)))


def _property(level: int, random: Random) -> Question | None:
    """The wrong options differ little from the right one, so each has to be worked out."""
    right: Property
    if random.random() < 0.3:
        right, *others = (number_property(min(level, 2), random) for _ in range(12))
        others.sort(key=lambda one: len(one.elements ^ right.elements))
    else:
        right = told = _interval(level, random)
        lows = [None] if told.low is None else [told.low + by for by in (-1, 0, 1)]
        others = [replace(told, low=n, high=told.high + by) for n in lows for by in range(-2, 3)]
        random.shuffle(others)
        others.sort(key=lambda one: _misread(one, Mistake.BOUND_INCLUDED) != told.elements)
    distinct: dict[Set, Property] = {}
    for one in (right, *others):
        distinct.setdefault(one.elements, one)
    options = [one for one in distinct.values() if len(one.elements) > 1][:4]
    random.shuffle(options)
    if len(options) < 4:
        return None
    return WhichProperty(right.elements, tuple(options), on_diagram=random.random() < 0.5)


def _draw(level: int, random: Random) -> Question | None:
    top = random.randint(7, 9)
    others = (number_property(2, random) for _ in range(level - 1))
    properties = (_interval(level, random, top), *others)
    universe, sets = frozenset(range(top + 1)), {one.elements for one in properties}
    if len(sets) < level or not all(one < universe for one in sets):
        return None
    return DrawIt(universe, tuple(random.sample(properties, level)))


def _read(level: int, random: Random) -> Question:
    names = ("A", "B") if level == 1 else ("A", "B", "C")
    sets = overlapping(names, pool(level, random), random, universe=True).sets
    return ListFromDiagram(sets, random.choice(names))


SYLLABUS = Syllabus(
    after=(Topic.MEMBERSHIP,),
    mistakes=tuple(Mistake),
    example=ListIt(IntervalInWords(None, False, 4, False)),
    kinds=(
        Kind(_cards, levels=(1, 2)),
        Kind(_list, levels=(1, 2)),
        Kind(_list_interval, levels=(1,)),
        Kind(_list_interval, levels=(2, 3), needs=(Topic.MEMBERSHIP,)),
        Kind(_list_formula, levels=(3,), needs=(Topic.MEMBERSHIP,)),
        Kind(_spell),
        Kind(_property, levels=(1,)),
        Kind(_property, levels=(2, 3), needs=(Topic.MEMBERSHIP,)),
        Kind(_draw, needs=(Topic.MEMBERSHIP,)),
        Kind(_read, levels=(1, 2)),
    ),
)
