"""Subsets. A class may know nothing else, so its own messages say «sta in» rather than ∈."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import lcm
from random import Random

from insiemi_engine.learning.exercises.figures import Named, Venn
from insiemi_engine.learning.exercises.materials import (
    LETTERS,
    dealt_table,
    listed,
    overlapping,
    pool,
    some,
)
from insiemi_engine.learning.exercises.model import Exercise, Question, Reason, Trap, stored
from insiemi_engine.learning.exercises.phrases import Phrase, equals, say
from insiemi_engine.learning.exercises.properties import Property, number_property
from insiemi_engine.learning.exercises.suit_relations import InOtherSuit, Mistake, SuitInclusion
from insiemi_engine.learning.exercises.syllabus import Kind, Syllabus, Topic
from insiemi_engine.learning.exercises.ways import Choose, Pick, Shade
from insiemi_engine.rules import NUMBERS, Suit
from insiemi_engine.sets.evaluation import subsets
from insiemi_engine.sets.expressions import A, B, Name, Sign, apply
from insiemi_engine.sets.regions import regions
from insiemi_engine.sets.values import EMPTY, Set, Value, Word, in_order

# By whether A is in B, and whether B is in A.
_DIRECTIONS = {
    (True, False): say("subset.way.forwards"),
    (False, True): say("subset.way.backwards"),
    (True, True): say("subset.way.both"),
    (False, False): say("subset.way.neither"),
}
# Enough members of each family to show every difference between two of them.
_FAMILIES = {
    "animals": "cat lion dog horse owl duck frog",
    "mammals": "cat lion dog horse",
    "felines": "cat lion",
    "birds": "owl duck",
    "fruit": "lemon orange apple cherry",
    "citrus": "lemon orange",
}
_MISREAD: dict[Mistake, Callable[[Set, Set], bool]] = {
    Mistake.DIRECTION_REVERSED: lambda part, whole: whole <= part,
    Mistake.OVERLAP_FOR_INCLUSION: lambda part, whole: bool(part & whole),
}
# Sets of these are short enough to offer a dozen on a screen.
_SHORT_SORTS: tuple[Sequence[Value], ...] = range(1, 13), LETTERS
_RULE = say("subset.rule")


@stored("subset.in_suit")
class InSuit(InOtherSuit):
    """Away from a game, it must be said that a suit's sign stands for a set."""

    def pose(self) -> Exercise:
        posed = super().pose()
        return replace(posed, data=(say("data.suit", name=posed.given[0].name, suit=self.other),))


@stored("subset.which_way")
class WhichWay(Question):
    """Which of two sets is in the other? Each is listed, or told by a property."""

    first: "Set | Property"
    second: "Set | Property"

    def pose(self) -> Exercise:
        first, second = self.first, self.second
        if isinstance(first, frozenset) and isinstance(second, frozenset):
            return _which_way(first, second)
        assert isinstance(first, Property) and isinstance(second, Property)
        posed = _which_way(first.elements, second.elements)
        lists = say("help.lists", lists=posed.data)
        return replace(
            posed,
            data=(equals(A, first.phrase), equals(B, second.phrase)),
            hints=(say("help.list_first"), *posed.hints),
            worked=(lists, *posed.worked),
        )


@stored("subset.families")
class Families(Question):
    """Two sets too large to list: families of living things, or the multiples of two numbers."""

    first: str | int
    second: str | int

    def pose(self) -> Exercise:
        told = self.first, self.second
        if isinstance(self.first, int) and isinstance(self.second, int):
            a, b = self.first, self.second
            few = {a, 2 * a, b, 2 * b, lcm(a, b)}
            samples = [frozenset(one for one in few if one % of == 0) for of in (a, b)]
            posed = _which_way(*samples)
            names = [say("subset.multiples", of=one) for one in told]
        else:
            posed = _which_way(*(frozenset(map(Word, _FAMILIES[str(one)].split())) for one in told))
            names = [say(f"subset.family.{one}") for one in told]
        return replace(
            posed,
            data=(
                say("subset.set_of", name=A, of=names[0]),
                say("subset.set_of", name=B, of=names[1]),
            ),
            given=(),
            hints=(_RULE, say("subset.families.method")),
            worked=(say("subset.families.only_some"), *posed.worked),
        )


@stored("subset.spoilers")
class Spoilers(Question):
    """The elements that keep one set from being a subset of the other."""

    part: Named
    whole: Named
    on_diagram: bool = False

    def pose(self) -> Exercise:
        (name, part), (other, whole) = self.part, self.whole
        sets, names = tuple(sorted((self.part, self.whole))), {"part": name, "whole": other}
        found, offered = part - whole, tuple(in_order(part | whole))
        cases = {one: "spoils" if one in found else "shared" for one in part}
        reasons = (
            Reason(one, say(f"subset.spoilers.{cases.get(one, 'spare')}", element=one, **names))
            for one in offered
        )
        reversed_why = say("subset.spoilers.reversed", **names)
        return Exercise(
            data=() if self.on_diagram else listed(sets),
            figure=Venn(sets) if self.on_diagram else None,
            ask=say("subset.spoilers", **names),
            way=Pick(offered),
            solution=found,
            given=sets,
            traps=(Trap(Mistake.DIRECTION_REVERSED, whole - part, reversed_why),),
            reasons=tuple(reasons),
            hints=(_RULE, say("help.inclusion", **names)),
            worked=(_RULE, say("subset.spoilers.worked", found=found, **names)),
            worked_figure=Venn(sets, frozenset({frozenset({name})}), found),
        )


@stored("subset.which_sets")
class WhichSets(Question):
    """The subsets of A on offer: all, the `proper` ones, or all there are of one `size`."""

    whole: Set
    offered: tuple[Set, ...]
    proper: bool = False
    size: int | None = None

    def pose(self) -> Exercise:
        whole, size = self.whole, self.size
        eligible = frozenset(one for one in self.offered if size in (None, len(one)))
        eligible -= {whole} if self.proper else set()
        found = frozenset(one for one in eligible if one <= whole)
        # Picking nothing is giving up, and shows no mistake.
        traps = [
            Trap(mistake, picked, say(f"subset.which_sets.{mistake}"))
            for mistake, holds in _MISREAD.items()
            if (picked := frozenset(one for one in eligible if holds(one, whole)))
        ]
        if self.proper:
            traps.append(Trap(Mistake.PROPER_IMPROPER, frozenset({whole}), say("help.proper")))
        wanted = "proper" if self.proper else "sized" if size else "any"
        return Exercise(
            data=(equals(A, whole),),
            ask=say(f"subset.ask.{wanted}", size=size),
            way=Pick(tuple(in_order(self.offered))),
            solution=found,
            given=(Named("A", whole),),
            traps=tuple(traps),
            reasons=tuple(Reason(one, self._reason(one)) for one in self.offered),
            hints=(_RULE, say(f"subset.method.{wanted}")),
            worked=(_RULE, say(f"subset.worked.{wanted}", found=found, size=size)),
        )

    def _reason(self, part: Set) -> Phrase:
        if outside := in_order(part - self.whole):
            return say("subset.reason.outside", element=outside[0], part=part)
        if self.size not in (None, len(part)):
            return say("subset.reason.size", part=part, size=len(part))
        if part == self.whole:
            return say(
                "subset.reason.improper" if self.proper else "subset.reason.itself", part=part
            )
        return say("subset.reason.inside" if part else "subset.reason.empty", part=part)


@stored("subset.empty_zones")
class EmptyZones(Question):
    """What inclusions say of a diagram. Each is two names: "AB" is A ⊆ B."""

    names: tuple[str, ...]
    inclusions: tuple[str, ...]

    def pose(self) -> Exercise:
        facts = tuple(apply(Sign.INCLUDED, *map(Name, one)) for one in self.inclusions)
        found = self._ruled_out(self.inclusions)
        backwards = self._ruled_out(tuple(one[::-1] for one in self.inclusions))
        part, whole = facts[0].operands
        meanings = tuple(
            say("subset.zones.meaning", fact=fact, part=one[0], whole=one[1])
            for fact, one in zip(facts, self.inclusions, strict=True)
        )
        reversed_why = say("subset.zones.reversed", fact=facts[0], part=part, whole=whole)
        return Exercise(
            data=(say("subset.zones.known", facts=facts),),
            ask=say("subset.zones"),
            way=Shade(self.names),
            solution=found,
            traps=(Trap(Mistake.DIRECTION_REVERSED, backwards, reversed_why),),
            hints=(_RULE, say("subset.zones.method")),
            worked=meanings,
            worked_figure=Venn(tuple(Named(name, EMPTY) for name in self.names), found),
        )

    def _ruled_out(self, inclusions: tuple[str, ...]) -> frozenset[frozenset[str]]:
        return frozenset(
            zone
            for zone in regions(self.names)
            if any(one[0] in zone and one[1] not in zone for one in inclusions)
        )


def _which_way(first: Set, second: Set) -> Exercise:
    sets = Named("A", first), Named("B", second)
    truth = first <= second, second <= first
    checks = _checked(*sets), _checked(*reversed(sets))
    traps = [
        Trap(
            Mistake.DIRECTION_REVERSED,
            _DIRECTIONS[truth[1], truth[0]],
            say("subset.which_way.reversed"),
        )
    ]
    if first & second:
        why = say("subset.which_way.overlap")
        traps.append(Trap(Mistake.OVERLAP_FOR_INCLUSION, _DIRECTIONS[True, True], why))
    return Exercise(
        data=listed(sets),
        ask=say("subset.which_way"),
        way=Choose(tuple(_DIRECTIONS.values())),
        solution=_DIRECTIONS[truth],
        given=sets,
        traps=tuple(traps),
        reasons=tuple(
            Reason(option, checks[0] if said[0] != truth[0] else checks[1])
            for said, option in _DIRECTIONS.items()
            if said != truth
        ),
        hints=(_RULE, say("subset.which_way.method")),
        worked=(*checks, say("subset.which_way.so", answer=_DIRECTIONS[truth])),
        worked_figure=Venn(sets, true_to_shape=True),
    )


def _checked(part: Named, whole: Named) -> Phrase:
    inner, outer = Name(part.name), Name(whole.name)
    if outside := in_order(part.elements - whole.elements):
        return say("subset.fails", element=outside[0], part=inner, whole=outer)
    return say("subset.holds", part=inner, whole=outer, fact=apply(Sign.INCLUDED, inner, outer))


def _cards(level: int, random: Random, *, with_sign: bool = False) -> Question | None:
    table, suit = dealt_table(random), random.choice(list(Suit))
    whole = table.numbers(suit)
    if not 3 <= len(whole) <= 5:
        return None
    fewer = frozenset(random.sample(sorted(whole), random.randint(2, len(whole) - 1)))
    stranger = random.choice([one for one in NUMBERS if one not in whole])
    parts = fewer, whole, fewer | {stranger}, whole | {stranger}
    if with_sign:
        return InSuit(table, random.choices(parts, (4, 1, 3, 2))[0], suit)
    return SuitInclusion(table, suit, random.choices(parts, (4, 4, 3, 1))[0], lettered=True)


def _cards_with_sign(level: int, random: Random) -> Question | None:
    return _cards(level, random, with_sign=True)


def _lists(level: int, random: Random) -> Question:
    x, y, z, *shared = random.sample(pool(level, random), random.randint(5, 5 + level))
    small, spare = frozenset(shared), {x, y} if random.random() < 0.5 else {x}
    pairs = (small, small | spare), (small | {z}, small | spare), (small | spare, small | spare)
    return WhichWay(*random.sample(random.choices(pairs, (6, 3, 1))[0], 2))


def _described(level: int, random: Random) -> Question | None:
    first, second = number_property(level, random), number_property(level, random)
    a, b = first.elements, second.elements
    # Two properties taken by chance are seldom nested, so most of the others are drawn again.
    wanted = a <= b or b <= a or (bool(a & b) and random.random() < 0.08)
    return WhichWay(first, second) if wanted and first != second and len(a | b) <= 10 else None


def _families(level: int, random: Random) -> Question | None:
    first, second = random.sample(list(_FAMILIES), 2)
    alike = ("lemon" in _FAMILIES[first]) == ("lemon" in _FAMILIES[second])
    return Families(first, second) if alike else None


def _multiples(level: int, random: Random) -> Question | None:
    a, b = random.sample((2, 3, 4, 5, 6, 8, 9, 10, 12, 15, 18, 20), 2)
    return Families(a, b) if lcm(a, b) in (a, b) or random.random() < 0.2 else None


def _spoilers(level: int, random: Random) -> Question:
    part, whole = random.sample(overlapping(("A", "B"), pool(level, random), random).sets, 2)
    return Spoilers(part, whole, on_diagram=random.random() < 0.6)


def _which_sets(level: int, random: Random, *, with_empty: bool = False) -> Question:
    x, y, *inside = random.sample(
        pool(level, random) if level == 1 else range(1, 21), 5 + (level > 1)
    )
    whole, proper = frozenset(inside), level > 1 and not with_empty
    offered = [some(random, whole, size) for size in range(1, len(whole))]
    offered += [whole | {x}, some(random, whole, random.randint(1, 2)) | {y}]
    offered += [whole] if proper or random.random() < 0.5 else []
    offered += [EMPTY] if with_empty else [some(random, (x, y), random.randint(1, 2))]
    return WhichSets(whole, tuple(offered), proper)


def _with_empty(level: int, random: Random) -> Question:
    return _which_sets(level, random, with_empty=True)


def _of_one_size(level: int, random: Random) -> Question:
    stranger, *inside = random.sample(random.choice(_SHORT_SORTS), 4 + (level > 1))
    whole, size = frozenset(inside), random.randint(2, len(inside) - 1)
    offered = [
        one for one in in_order(subsets(whole)) if isinstance(one, frozenset) and len(one) == size
    ]
    offered += [some(random, whole, size + by) for by in (-1, 1)]
    offered += [some(random, whole, size - 1) | {stranger} for _ in range(3)]
    return WhichSets(whole, tuple(dict.fromkeys(offered)), size=size)


def _empty_zones(level: int, random: Random) -> Question:
    x, y, z = random.sample("ABC", 3)
    if level < 3 or random.random() < 0.2:
        return EmptyZones(("A", "B"), (random.choice(("AB", "BA")),))
    return EmptyZones(("A", "B", "C"), random.choice(((x + y,), (x + y, y + z), (x + z, y + z))))


SYLLABUS = Syllabus(
    after=(Topic.MEMBERSHIP,),
    mistakes=(Mistake.DIRECTION_REVERSED, Mistake.OVERLAP_FOR_INCLUSION, Mistake.PROPER_IMPROPER),
    example=WhichWay(frozenset({2, 4}), frozenset({1, 2, 3, 4})),
    kinds=(
        Kind(_cards, levels=(1, 2)),
        Kind(_cards_with_sign, levels=(1, 2)),
        Kind(_lists, levels=(1, 2)),
        Kind(_spoilers, levels=(1, 2)),
        Kind(_which_sets),
        Kind(_families, levels=(1, 2)),
        Kind(_of_one_size),
        Kind(_with_empty, levels=(2, 3), needs=(Topic.EMPTY,)),
        Kind(_described, levels=(2, 3), needs=(Topic.REPRESENTATION,)),
        Kind(_multiples, levels=(3,)),
        Kind(_empty_zones, levels=(2, 3)),
    ),
)
