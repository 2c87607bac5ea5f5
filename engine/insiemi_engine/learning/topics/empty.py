"""Empty, one-element, finite, infinite and equal sets."""

from collections.abc import Iterator
from dataclasses import replace
from enum import StrEnum
from random import Random

from insiemi_engine.learning.exercises.figures import Cards, Named, Venn
from insiemi_engine.learning.exercises.materials import (
    LETTERS,
    SPELLED_WORDS,
    dealt_table,
    listed,
    pool,
)
from insiemi_engine.learning.exercises.model import Exercise, Question, Reason, Trap, stored
from insiemi_engine.learning.exercises.phrases import Phrase, equals, say, sentence, zone
from insiemi_engine.learning.exercises.properties import Letters, Property, number_property
from insiemi_engine.learning.exercises.syllabus import Kind, Syllabus, Topic
from insiemi_engine.learning.exercises.ways import YES_OR_NO, Answer, Choose, Pick, Shade
from insiemi_engine.learning.topics.representation import Digits, as_written
from insiemi_engine.rules import NUMBERS, CardSet, Suit
from insiemi_engine.sets.expressions import UNIVERSE
from insiemi_engine.sets.regions import by_region, outlined, regions
from insiemi_engine.sets.values import EMPTY, Set, Value, in_order


class Mistake(StrEnum):
    # {0} or {∅} for ∅.
    NOT_QUITE_EMPTY = "not_quite_empty"
    # Order or repeats make two sets differ.
    WRITING_MATTERS = "writing_matters"
    LARGE_FOR_INFINITE = "large_for_infinite"


class Size(StrEnum):
    """`SEVERAL` is finite with two elements or more, so that no set has two sizes."""

    NONE = "none"
    SINGLE = "single"
    SEVERAL = "several"
    INFINITE = "infinite"


# Descriptions by their stored names, with the first level that asks each. `#` ends the name of one
# that holds a number. The two middle groups are those that pupils take for empty and for infinite.
_NONE = {"gap#": 1, "months_z": 1, "die#": 1, "sign": 1, "odd_multiples#": 2}
_NONE |= {"sum_none#": 3, "product_none#": 3}
_SINGLE = {"between#": 1, "months_f": 1, "listed#": 1, "sun": 2, "sum_one#": 3}
_NEARLY_EMPTY = {"zero": 1, "digit_zero#": 1, "braced_empty": 2, "adds_nothing#": 2}
_LARGE = {"below#": 1, "sand": 1, "people": 1, "fish": 1, "leaves": 1, "up_to#": 1}
_LARGE |= {"multiples_below#": 2, "long_numbers#": 2, "divisors#": 3, "bounded#": 3}
_FEW = {"span#": 1, "week": 1, "seasons": 1, "few_divisors#": 2}
_INFINITE = {"above#": 1, "even_above#": 1, "and_so_on#": 1, "ending#": 1, "multiples#": 2}
_INFINITE |= {"far_above#": 2, "unbounded#": 3, "fractions#": 3, "points#": 3}
_SIZES = {
    Size.NONE: _NONE,
    Size.SINGLE: _SINGLE | _NEARLY_EMPTY,
    Size.SEVERAL: _FEW | _LARGE,
    Size.INFINITE: _INFINITE,
}
_ZERO, _BRACED_EMPTY = frozenset[Value]({0}), frozenset[Value]({EMPTY})
_SIZE_OPTIONS = {size: say(f"empty.option.{size}") for size in Size}
_SIZE_HINTS = (say("empty.look_for_elements"), say("empty.names"))
_EQUAL_HINTS = (say("empty.equal_means"), say("empty.both_ways"))
_WRITING_WHY, _NONE_OF_THEM = say("empty.why.writing"), say("empty.none_of_them")


@stored("empty.described")
class Described:
    """One of the descriptions above, and the number that it is built on."""

    form: str
    n: int = 0

    @property
    def size(self) -> Size:
        return next(size for size, forms in _SIZES.items() if self.form in forms)

    @property
    def phrase(self) -> Phrase:
        return self._worded("set")

    @property
    def note(self) -> Phrase:
        """What its elements are."""
        return self._worded("note")

    def traps(self, if_empty: Answer, if_infinite: Answer) -> Iterator[Trap]:
        """For the answers of a pupil who takes it for empty, or for infinite."""
        if self.form in _NEARLY_EMPTY:
            held = _BRACED_EMPTY if self.form == "braced_empty" else _ZERO
            yield Trap(Mistake.NOT_QUITE_EMPTY, if_empty, _not_empty(held))
        if self.form in _LARGE:
            yield Trap(Mistake.LARGE_FOR_INFINITE, if_infinite, say("empty.why.large"))

    def _worded(self, part: str) -> Phrase:
        n = self.n
        steps = {f"plus_{by}": n + by for by in (1, 2, 3, 4, 6)}
        steps |= {f"times_{by}": n * by for by in (2, 3, 100, 10_000)}
        return say(f"empty.{part}.{self.form.rstrip('#')}", n=n, odd=2 * n + 1, **steps)


@stored("empty.written")
class Written(Property):
    """A list as somebody wrote it, in any order and perhaps with repeats."""

    row: tuple[Value, ...]

    @property
    def elements(self) -> Set:
        return frozenset(self.row)

    @property
    def phrase(self) -> Phrase:
        return as_written(self.row)


@stored("empty.cards")
class SizeOnCards(Question):
    """The numbers of a suit that are greater than the `bound`."""

    table: CardSet
    suit: Suit
    bound: int

    def pose(self) -> Exercise:
        found = frozenset(one for one in self.table.numbers(self.suit) if one > self.bound)
        size = {0: Size.NONE, 1: Size.SINGLE}.get(len(found), Size.SEVERAL)
        note = say("empty.cards_found", numbers=found) if found else say("empty.no_cards")
        return replace(
            _what_size(say("empty.cards_above", bound=self.bound, suit=self.suit), size, note),
            figure=Cards(self.table, (self.suit,)),
            given=(Named("A", found),),
            worked_figure=Venn((Named("A", found),)),
        )


@stored("empty.size")
class WhatSize(Question):
    told: Described

    def pose(self) -> Exercise:
        told = self.told
        traps = told.traps(_SIZE_OPTIONS[Size.NONE], _SIZE_OPTIONS[Size.INFINITE])
        posed = _what_size(equals("A", told.phrase), told.size, told.note)
        return replace(posed, traps=tuple(traps))


@stored("empty.which")
class WhichOfSize(Question):
    """Which sets are `infinite`, or else empty? Only one of the others looks so."""

    sets: tuple[Described, ...]
    infinite: bool

    def pose(self) -> Exercise:
        size = Size.INFINITE if self.infinite else Size.NONE
        lettered = dict(zip("abcd", self.sets, strict=False))
        found = frozenset(key for key, one in lettered.items() if one.size is size)
        traps = (
            trap
            for key, one in lettered.items()
            for trap in one.traps(found | {key}, found | {key})
        )
        reasons = tuple(Reason(key, _item(key, one.note)) for key, one in lettered.items())
        return Exercise(
            data=tuple(_item(key, one.phrase) for key, one in lettered.items()),
            ask=say(f"empty.ask.which.{size}"),
            way=Pick(tuple(lettered)),
            solution=found,
            traps=tuple(traps),
            reasons=reasons,
            hints=(say(f"empty.means.{size}"), say(f"empty.method.{size}")),
            worked=(*(one.why for one in reasons), say(f"empty.those.{size}", letters=found)),
        )


@stored("empty.write")
class WriteIt(Question):
    """The set has no element, or 0 alone, or only the number after its own."""

    told: Described

    def pose(self) -> Exercise:
        told, other = self.told, frozenset[Value]({self.told.n + 1})
        found = EMPTY if told.size is Size.NONE else _ZERO if told.form in _NEARLY_EMPTY else other
        options = {one: equals("A", one) for one in (_ZERO, EMPTY, other, _BRACED_EMPTY)}
        traps = list(told.traps(options[EMPTY], options[found]))
        if not found:
            wrong = (_ZERO, _BRACED_EMPTY)
            traps = [Trap(Mistake.NOT_QUITE_EMPTY, options[one], _not_empty(one)) for one in wrong]
        return Exercise(
            data=(equals("A", told.phrase),),
            ask=say("empty.ask.write"),
            way=Choose(tuple(options.values())),
            solution=options[found],
            given=(Named("A", found),),
            traps=tuple(traps),
            hints=(say("empty.look_for_elements"), say("empty.braces_hold")),
            worked=(told.note, say(f"empty.so.{told.size}"), sentence(options[found])),
            worked_figure=Venn((Named("A", found),)),
        )


@stored("empty.equal")
class AreEqual(Question):
    """They are never written alike."""

    first: Property
    second: Property

    def pose(self) -> Exercise:
        first, second = self.first, self.second
        data = equals("A", first.phrase), equals("B", second.phrase)
        return _are_equal(data, first.elements, second.elements)


@stored("empty.equal_on_cards")
class EqualOnCards(Question):
    table: CardSet
    suits: tuple[Suit, ...]
    second: Written

    def pose(self) -> Exercise:
        one, other = self.suits
        told = say("empty.two_suits", first=one, second=other), equals("B", self.second.phrase)
        numbers = self.table.numbers(one) | self.table.numbers(other)
        posed = _are_equal(told, numbers, self.second.elements)
        return replace(posed, figure=Cards(self.table, self.suits))


@stored("empty.twin")
class FindTheTwin(Question):
    """At most one of the `options` is equal to the set, and none is written like it."""

    told: Property
    options: tuple[Written, ...]

    def pose(self) -> Exercise:
        found = self.told.elements
        twin = next((one.phrase for one in self.options if one.elements == found), None)
        reasons = tuple(
            Reason(one.phrase, _difference(found, one.elements, one.phrase))
            for one in self.options
            if one.elements != found
        )
        worked = (*(one.why for one in reasons), say("empty.no_twin"))
        return Exercise(
            data=(equals("A", self.told.phrase),),
            ask=say("empty.ask.twin"),
            way=Choose((*(one.phrase for one in self.options), _NONE_OF_THEM)),
            solution=twin or _NONE_OF_THEM,
            given=(Named("A", found),),
            traps=(Trap(Mistake.WRITING_MATTERS, _NONE_OF_THEM, _WRITING_WHY),) if twin else (),
            reasons=reasons,
            hints=(say("empty.equal_means"), say("empty.try_each")),
            worked=(say("empty.twin", twin=twin, elements=found),) if twin else worked,
            worked_figure=Venn((Named("A", found),)),
        )


@stored("empty.zones")
class EmptyZones(Question):
    """One of the sets is the universe."""

    sets: tuple[Named, ...]

    def pose(self) -> Exercise:
        given = dict(self.sets)
        names = outlined(given)
        held = by_region(names, given)
        found = frozenset(region for region in held if not held[region])
        reasons = tuple(
            Reason(one, say(key, zone=zone(one, names), elements=held[one]))
            for one in regions(names)
            for key in ["empty.zone_holds" if held[one] else "empty.zone_empty"]
        )
        called = tuple(
            say("zone.quoted", zone=zone(one, names)) for one in regions(names) if one in found
        )
        return Exercise(
            data=listed(self.sets),
            ask=say("empty.ask.zones"),
            way=Shade(names),
            solution=found,
            given=self.sets,
            reasons=reasons,
            hints=(say("empty.place_first"), say("help.place")),
            worked=(say("empty.zones_are", zones=called),),
            worked_figure=Venn(self.sets, found),
        )


def _what_size(told: Phrase, size: Size, note: Phrase) -> Exercise:
    return Exercise(
        data=(told,),
        ask=say("empty.ask.size"),
        way=Choose(tuple(_SIZE_OPTIONS.values())),
        solution=_SIZE_OPTIONS[size],
        hints=_SIZE_HINTS,
        worked=(note, say(f"empty.so.{size}")),
    )


def _are_equal(data: tuple[Phrase, ...], first: Set, second: Set) -> Exercise:
    sets, same = (Named("A", first), Named("B", second)), first == second
    why = say("empty.same", elements=first) if same else _difference(first, second, "B")
    return Exercise(
        data=data,
        ask=say("empty.ask.equal"),
        way=YES_OR_NO,
        solution=same,
        given=sets,
        traps=(Trap(Mistake.WRITING_MATTERS, False, _WRITING_WHY),) if same else (),
        hints=_EQUAL_HINTS,
        worked=(why, say("empty.so.equal" if same else "empty.so.different")),
        worked_figure=Venn(sets, marked=first ^ second, true_to_shape=True),
    )


def _difference(first: Set, second: Set, called: Phrase | str) -> Phrase:
    element = in_order(first ^ second)[0]
    inside, outside = ("A", called) if element in first else (called, "A")
    return say("empty.differ", element=element, inside=inside, outside=outside)


def _not_empty(held: Set) -> Phrase:
    return say("empty.why.zero" if held == _ZERO else "empty.why.braces")


def _item(letter: str, text: Phrase) -> Phrase:
    return say("empty.item", letter=letter, text=text)


def _described(forms: dict[str, int], level: int, random: Random) -> Described:
    """Those that a level brings in come up most often in it."""
    known = [form for form, first in forms.items() if first <= level]
    (form,) = random.choices(known, weights=[forms[one] ** 2 for one in known])
    return Described(form, random.randint(2, 9) if form.endswith("#") else 0)


def _rewritten(elements: Set, level: int, random: Random) -> Written:
    """Out of order, and from the second level sometimes with a repeat. It needs two elements."""
    row = ordered = in_order(elements)
    while row == ordered:
        row = random.sample(ordered, len(ordered))
    if level > 1 and random.random() < 0.4:
        row.insert(random.randrange(len(row)), random.choice(row))
    return Written(tuple(row))


def _altered(elements: Set, strangers: Set, random: Random) -> Set:
    """With one element changed, dropped or added."""
    old, new = random.choice(in_order(elements)), random.choice(in_order(strangers - elements))
    return elements.symmetric_difference(random.choice(([old, new], [old, new], [old], [new])))


def _set_to_match(level: int, random: Random) -> tuple[Property, Set]:
    """A set, and others of the sort of its elements."""
    chance = random.random()
    if level == 1 or (level == 2 and chance < 0.4):
        among = pool(level, random)
        return Written(tuple(in_order(random.sample(among, level + 2)))), frozenset(among)
    if level == 3 and chance < 0.6:
        told = number_property(level, random)
        return told, frozenset(range(1, 13))
    if chance < 0.8:
        return Digits(str(random.randrange(10_000, 1_000_000))), frozenset(range(10))
    return Letters(random.choice(SPELLED_WORDS)), frozenset(LETTERS)


def _cards(level: int, random: Random) -> Question | None:
    table, suit, bound = dealt_table(random), random.choice(list(Suit)), random.randint(3, 9)
    numbers = table.numbers(suit)
    # With the bound on the table, a wrong answer would be about «greater», not about sizes.
    return SizeOnCards(table, suit, bound) if len(numbers) > 1 and bound not in numbers else None


def _equal_on_cards(level: int, random: Random) -> Question | None:
    table, suits = dealt_table(random), tuple(sorted(random.sample(list(Suit), 2)))
    first, second = (table.numbers(suit) for suit in suits)
    numbers: Set = first | second
    if not first & second or not 3 <= len(numbers) <= 5:
        return None
    if random.random() < 0.45:
        numbers = _altered(numbers, frozenset(NUMBERS), random)
    return EqualOnCards(table, suits, _rewritten(numbers, 1, random))


def _size(level: int, random: Random) -> Question:
    groups = (_NONE, _SINGLE, _NEARLY_EMPTY, _FEW, _LARGE, _INFINITE)
    (forms,) = random.choices(groups, weights=(2, 1, 2, 1, 3, 3))
    return WhatSize(_described(forms, level, random))


def _which(level: int, random: Random, *, infinite: bool) -> Question | None:
    right, alike, plain = (_INFINITE, _LARGE, _FEW) if infinite else (_NONE, _NEARLY_EMPTY, _SINGLE)
    groups = [right, alike, *(random.choice((right, plain)) for _ in range(min(level, 2)))]
    sets = [_described(forms, level, random) for forms in random.sample(groups, len(groups))]
    distinct = len({one.form for one in sets}) == len(sets)
    return WhichOfSize(tuple(sets), infinite) if distinct else None


def _which_empty(level: int, random: Random) -> Question | None:
    return _which(level, random, infinite=False)


def _which_infinite(level: int, random: Random) -> Question | None:
    return _which(level, random, infinite=True)


def _write(level: int, random: Random) -> Question | None:
    told = _described(random.choice((_NONE, _NONE, _SINGLE, _NEARLY_EMPTY)), level, random)
    return WriteIt(told) if told.n and told.form != "listed#" else None


def _equal(level: int, random: Random) -> Question | None:
    told, strangers = _set_to_match(level, random)
    elements = told.elements
    if not 3 <= len(elements) <= 6:
        return None
    if random.random() < 0.45:
        elements = _altered(elements, strangers, random)
    other = _rewritten(elements, level, random)
    return None if _alike(told, other) else AreEqual(told, other)


def _twin(level: int, random: Random) -> Question | None:
    told, strangers = _set_to_match(level, random)
    if not 3 <= len(told.elements) <= 5:
        return None
    sets = [_altered(told.elements, strangers, random) for _ in range(3)]
    if random.random() < 0.8:
        sets[random.randrange(3)] = told.elements
    options = tuple(_rewritten(one, level, random) for one in sets)
    if len(set(sets)) < 3 or any(_alike(told, one) for one in options):
        return None
    return FindTheTwin(told, options)


def _alike(told: Property, other: Written) -> bool:
    """Whether the list merely copies out the word or the number."""
    return isinstance(told, Letters | Digits) and "".join(map(str, other.row)) == told.of


def _zones(level: int, random: Random) -> Question | None:
    names = ("A", "B", "C") if level == 3 else ("A", "B")
    zones = regions(names)
    used = random.sample(zones, len(zones) - random.randint(1, 2) - (level == 3))
    homes = [*used, *random.choices(used, k=1 if level == 3 else level + 1)]
    placed = dict(zip(random.sample(pool(level, random), len(homes)), homes, strict=True))
    sets = [Named(name, frozenset(one for one in placed if name in placed[one])) for name in names]
    if not all(one.elements for one in sets):
        return None
    return EmptyZones((Named(UNIVERSE, frozenset(placed)), *sets))


# At the third level, sets are told with ∈ and ℕ.
_SYMBOLS = (Topic.MEMBERSHIP, Topic.REPRESENTATION)

SYLLABUS = Syllabus(
    after=(Topic.REPRESENTATION,),
    mistakes=tuple(Mistake),
    example=AreEqual(Written((1, 2, 3)), Written((3, 1, 2))),
    kinds=(
        Kind(_cards, levels=(1, 2)),
        Kind(_equal_on_cards, levels=(1, 2)),
        Kind(_zones),
        *(
            kind
            for draw in (_size, _which_empty, _which_infinite, _write, _equal, _twin)
            for kind in (Kind(draw, levels=(1, 2)), Kind(draw, levels=(3,), needs=_SYMBOLS))
        ),
    ),
)
