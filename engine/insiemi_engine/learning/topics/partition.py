"""Partitions."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from enum import StrEnum
from itertools import combinations, pairwise
from random import Random
from typing import TypeVar

from insiemi_engine.learning.exercises.figures import Cards, Named, Parts, Venn
from insiemi_engine.learning.exercises.materials import CHILDREN, LETTERS, pool, some
from insiemi_engine.learning.exercises.model import Exercise, Question, Reason, Trap, stored
from insiemi_engine.learning.exercises.phrases import Phrase, equals, say
from insiemi_engine.learning.exercises.properties import Interval
from insiemi_engine.learning.exercises.syllabus import Kind, Syllabus, Topic
from insiemi_engine.learning.exercises.ways import Choose, Count, Pick
from insiemi_engine.rules import NUMBERS, Card, CardSet, Suit
from insiemi_engine.sets.expressions import A
from insiemi_engine.sets.values import EMPTY, Set, Value, in_order


class Mistake(StrEnum):
    """Each is a flaw that a division can have, and the belief that it does no harm."""

    OVERLAP = "parts_overlap"
    LEFT_OUT = "left_out_of_parts"
    EMPTY_PART = "empty_part"


_T = TypeVar("_T")
Division = tuple[Set, ...]
_VERDICTS = {one: say(f"partition.verdict.{one or 'sound'}") for one in (None, *Mistake)}
_RULE = say("partition.rule")


@stored("partition.check")
class Check(Question):
    """A child's drawing, with one flaw at most."""

    whole: Set
    parts: Division
    child: str

    def pose(self) -> Exercise:
        told = say("partition.check.drawn", child=self.child, whole=equals(A, self.whole))
        posed = _checking(self.whole, self.parts)
        return replace(posed, data=(told,), figure=Parts("A", self.parts))


@stored("partition.cards")
class CheckSuits(Question):
    """Do the numbers of these suits make a partition of the numbers on the table?"""

    table: CardSet
    suits: tuple[Suit, ...]

    def pose(self) -> Exercise:
        parts: Division = tuple(map(self.table.numbers, self.suits))
        whole = frozenset(card.number for card in self.table)
        posed = _checking(whole, parts)
        on_table = say("partition.cards.listed", whole=equals(A, whole), parts=parts)
        return replace(
            posed,
            data=(say("partition.cards.whole"), say("partition.cards.parts", suits=self.suits)),
            figure=Cards(self.table, self.suits),
            hints=(*posed.hints, on_table),
            worked=(on_table, *posed.worked),
        )


@stored("partition.intervals")
class CheckIntervals(Question):
    whole: Interval
    parts: tuple[Interval, ...]

    def pose(self) -> Exercise:
        parts = tuple(one.elements for one in self.parts)
        posed = _checking(self.whole.elements, parts)
        told = (say("partition.part", at=at, part=p.phrase) for at, p in enumerate(self.parts, 1))
        return replace(
            posed,
            data=(equals(A, self.whole.phrase), *told),
            hints=(_RULE, say("partition.intervals.method")),
            worked=(say("partition.parts_are", parts=parts), *posed.worked),
        )


@stored("partition.who")
class WhoMadeOne(Question):
    """Four children's divisions, each with one flaw at most."""

    whole: Set
    children: tuple[str, ...]
    divisions: tuple[Division, ...]

    def pose(self) -> Exercise:
        whole, made = self.whole, dict(zip(self.children, self.divisions, strict=True))
        flaws = {child: _flaw(whole, parts) for child, parts in made.items()}
        right = frozenset(child for child in made if not flaws[child])
        notes = {
            child: say("partition.who.note", child=child, finding=_finding(whole, parts))
            for child, parts in made.items()
        }
        return Exercise(
            data=tuple(say("partition.who.made", child=one, parts=made[one]) for one in made),
            ask=say("partition.who", whole=equals(A, whole)),
            way=Pick(self.children),
            solution=right,
            given=(Named("A", whole),),
            traps=tuple(_trap(flaw, right | {child}) for child, flaw in flaws.items() if flaw),
            reasons=tuple(Reason(child, note) for child, note in notes.items()),
            hints=(_RULE, say("partition.method")),
            worked=(
                *(notes[child] for child in made if flaws[child]),
                say("partition.who.worked", right=right),
            ),
            worked_figure=Parts("A", next(made[one] for one in made if one in right)),
        )


@stored("partition.complete")
class Complete(Question):
    """All the parts are given but the last."""

    parts: Division

    def pose(self) -> Exercise:
        *known, last = self.parts
        whole = EMPTY.union(*self.parts)
        offered = in_order(whole)
        tried = (
            *(last.union(extra) for extra in _choices(in_order(whole - last))),
            *(frozenset(fewer) for fewer in _choices(in_order(last))),
        )
        cases = {one: "free" if one in last else "taken" for one in offered}
        return Exercise(
            data=(equals(A, whole), say("partition.complete.known", parts=tuple(known))),
            ask=say("partition.complete"),
            way=Pick(tuple(offered)),
            solution=last,
            given=(Named("A", whole),),
            traps=tuple(_trap(flaw, one) for one in tried if (flaw := _flaw(whole, (*known, one)))),
            reasons=tuple(
                Reason(one, say(f"partition.complete.{case}", element=one))
                for one, case in cases.items()
            ),
            hints=(_RULE, say("partition.complete.method")),
            worked=(_RULE, say("partition.complete.worked", last=last)),
            worked_figure=Parts("A", self.parts),
        )


@stored("partition.assemble")
class Assemble(Question):
    """With the `decoys` on offer too, `parts` is the only partition that can be made."""

    parts: Division
    decoys: Division

    def pose(self) -> Exercise:
        whole, offered = EMPTY.union(*self.parts), (*self.parts, *self.decoys)
        return Exercise(
            data=(equals(A, whole),),
            ask=say("partition.assemble"),
            way=Pick(tuple(in_order(offered))),
            solution=frozenset(self.parts),
            given=(Named("A", whole),),
            traps=tuple(
                _trap(flaw, frozenset(chosen))
                for chosen in _choices(offered)
                if (flaw := _flaw(whole, chosen))
            ),
            reasons=tuple(
                Reason(one, say("partition.assemble.decoy", part=one)) for one in self.decoys
            ),
            hints=(_RULE, say("partition.assemble.method")),
            worked=(_RULE, say("partition.parts_are", parts=self.parts)),
            worked_figure=Parts("A", self.parts),
        )


@stored("partition.by_rule")
class ByRule(Question):
    """Names go by their length, and numbers by their remainder: with 10, by their last digit.

    It asks for the part that holds `member`; with none, for the number of parts.
    """

    whole: Set
    divisor: int | None
    member: "Value | None"

    def pose(self) -> Exercise:
        member, divisor, offered = self.member, self.divisor, tuple(in_order(self.whole))
        rule = "length" if not divisor else "digit" if divisor == 10 else "remainder"
        marks = {
            one: one % divisor if divisor and isinstance(one, int) else len(str(one))
            for one in offered
        }
        parts = {
            mark: frozenset(one for one in offered if marks[one] == mark)
            for mark in sorted(set(marks.values()))
        }
        found = say("partition.parts_are", parts=tuple(parts.values()))
        posed = Exercise(
            data=(equals(A, self.whole), say(f"partition.by.{rule}", divisor=divisor)),
            ask=say("partition.how_many"),
            way=Count(),
            solution=len(parts),
            given=(Named("A", self.whole),),
            hints=(say(f"partition.first.{rule}", divisor=divisor), say("partition.group")),
            worked=(found, say("partition.how_many.worked", count=len(parts))),
            worked_figure=Parts("A", tuple(parts.values())),
        )
        if member is None:
            unused = Trap(Mistake.EMPTY_PART, divisor, say("partition.how_many.unused"))
            return replace(posed, traps=(unused,) if divisor else ())
        part = parts[marks[member]]
        return replace(
            posed,
            ask=say("partition.part_of", member=member),
            hints=(posed.hints[0], say("partition.part_of.method", member=member)),
            way=Pick(offered),
            solution=part,
            reasons=tuple(
                Reason(one, say(f"partition.mark.{rule}", element=one, mark=mark, divisor=divisor))
                for one, mark in marks.items()
            ),
            worked=(found, say("partition.part_of.worked", member=member, part=part)),
        )


def _flaws(whole: Set, parts: Division) -> list[Mistake]:
    covered = EMPTY.union(*parts)
    found = {
        Mistake.OVERLAP: sum(map(len, parts)) > len(covered),
        Mistake.LEFT_OUT: covered != whole,
        Mistake.EMPTY_PART: not all(parts),
    }
    return [flaw for flaw in found if found[flaw]]


def _flaw(whole: Set, parts: Division) -> Mistake | None:
    """The only flaw: a division that has two is explained by neither belief."""
    flaws = _flaws(whole, parts)
    return flaws[0] if len(flaws) == 1 else None


def _culprits(whole: Set, parts: Division) -> Set:
    homes = Counter(one for part in parts for one in part)
    return frozenset(one for one in whole if homes[one] != 1)


def _finding(whole: Set, parts: Division) -> Phrase:
    flaw = _flaw(whole, parts) or "sound"
    return say(f"partition.finding.{flaw}", elements=_culprits(whole, parts))


def _trap(flaw: Mistake, answer: "Set | Phrase") -> Trap:
    return Trap(flaw, answer, say(f"partition.why.{flaw}"))


def _checking(whole: Set, parts: Division) -> Exercise:
    flaw = _flaw(whole, parts)
    marked = Venn((Named("A", whole),), marked=_culprits(whole, parts))
    return Exercise(
        ask=say("partition.check"),
        way=Choose(tuple(_VERDICTS.values())),
        solution=_VERDICTS[flaw],
        given=(Named("A", whole),),
        traps=(_trap(flaw, _VERDICTS[None]),) if flaw else (),
        reasons=tuple(
            Reason(_VERDICTS[one], say(f"partition.not.{one}")) for one in Mistake if one != flaw
        ),
        hints=(_RULE, say("partition.method")),
        worked=(say("partition.so_not" if flaw else "partition.so", why=_finding(whole, parts)),),
        worked_figure=marked if flaw is Mistake.LEFT_OUT else Parts("A", parts),
    )


def _choices(among: Sequence[_T]) -> Iterator[tuple[_T, ...]]:
    """Every way of taking one or more."""
    for size in range(1, len(among) + 1):
        yield from combinations(among, size)


def _cut(elements: Iterable[Value], count: int, random: Random) -> Division:
    mixed = in_order(elements)
    random.shuffle(mixed)
    ends = [0, *sorted(random.sample(range(1, len(mixed)), count - 1)), len(mixed)]
    return tuple(frozenset(mixed[start:end]) for start, end in pairwise(ends))


def _divided(whole: Set, count: int, flaw: Mistake | None, random: Random) -> Division:
    """Always into `count` parts, so that their number gives nothing away."""
    odd_one = some(random, whole, 1)
    if flaw is Mistake.EMPTY_PART:
        parts = [*_cut(whole, count - 1, random), EMPTY]
    else:
        parts = list(_cut(whole - odd_one if flaw else whole, count, random))
    if flaw is Mistake.OVERLAP:
        parts[:2] = (one | odd_one for one in parts[:2])
    return tuple(random.sample(parts, count))


def _any_flaw(random: Random) -> Mistake | None:
    return random.choice((None, None, *Mistake))


def _cards(level: int, random: Random) -> Question | None:
    flaw, (*suits, spare) = _any_flaw(random), random.sample(list(Suit), 4)
    whole = frozenset(random.sample(NUMBERS, 5 + level))
    parts = _divided(whole, 3, flaw, random)
    rows = dict(zip((*suits, spare), (*parts, whole.difference(*parts)), strict=True))
    # The fourth suit always has a card, or its row would give the answer away.
    rows[spare] = rows[spare] or some(random, whole, 1)
    table = CardSet(Card(suit, one) for suit in Suit for one in NUMBERS if one in rows[suit])
    return CheckSuits(table, tuple(sorted(suits)))


def _drawing(level: int, random: Random) -> Question:
    among = pool(level, random) if level == 1 else range(1, 21)
    whole = some(random, among, 3 + 2 * level)
    parts = _divided(whole, 3 if level == 1 else random.randint(3, 4), _any_flaw(random), random)
    return Check(whole, parts, random.choice(CHILDREN))


def _intervals(level: int, random: Random) -> Question:
    flaw, low = _any_flaw(random), random.randint(1, 12)
    left = low + random.randint(2, 3)
    right = left + (1 if flaw is Mistake.EMPTY_PART else random.randint(2, 3))
    # At each of the two borders: whether the part before takes it, and whether the part after does.
    borders = [random.choice(((True, False), (False, True))) for _ in range(2)]
    if flaw is Mistake.EMPTY_PART:
        borders = [(True, False), (False, True)]
    elif flaw:
        borders[random.randrange(2)] = (flaw is Mistake.OVERLAP,) * 2
    high = right + random.randint(2, 3)
    parts = (
        Interval(low, True, left, borders[0][0]),
        Interval(left, borders[0][1], right, borders[1][0]),
        Interval(right, borders[1][1], high, True),
    )
    return CheckIntervals(Interval(low, True, high, True), parts)


def _who(level: int, random: Random) -> Question | None:
    whole = some(random, random.choice((range(1, 10), LETTERS)), 4 + level)
    flaws = random.sample((None, *Mistake), 4)
    if random.random() < 0.3:
        # The empty part stays, since few other kinds can show it.
        flaws[flaws.index(random.choice((Mistake.OVERLAP, Mistake.LEFT_OUT)))] = None
    made = tuple(
        _divided(
            whole, random.randint(2 + (one is Mistake.EMPTY_PART), 3 + (level == 3)), one, random
        )
        for one in flaws
    )
    children = tuple(sorted(random.sample(CHILDREN, 4)))
    return WhoMadeOne(whole, children, made) if len(set(map(frozenset, made))) == 4 else None


def _complete(level: int, random: Random) -> Question | None:
    parts = _cut(
        some(random, pool(level, random), 5 + level), random.randint(2, 3) + (level > 1), random
    )
    return Complete(parts) if 2 <= len(parts[-1]) <= 4 else None


def _assemble(level: int, random: Random) -> Question | None:
    whole = some(random, random.choice((range(1, 13), LETTERS)), 4 + level)
    parts = _cut(whole, random.randint(2, 3) if level < 3 else 3, random)
    decoys = tuple(some(random, whole, random.randint(2, 3)) for _ in range(2 + (level > 1)))
    offered = (*parts, *decoys)
    sound = sum(not _flaws(whole, chosen) for chosen in _choices(offered))
    return Assemble(parts, decoys) if sound == 1 and len(set(offered)) == len(offered) else None


def _by_rule(level: int, random: Random) -> Question | None:
    divisor = random.choice({1: (None, 10), 2: (None, 2, 3, 5), 3: (3, 4, 5)}[level])
    if divisor is None:
        whole = some(random, CHILDREN, 7)
    else:
        marks = random.sample(range(divisor), min(divisor, random.randint(2, 4)))
        whole = some(
            random, [n for n in range(divisor, 20 + 5 * divisor) if n % divisor in marks], 7
        )
    counted = level > 1 and divisor not in (None, 2) and random.random() < 0.5
    question = ByRule(whole, divisor, None if counted else random.choice(in_order(whole)))
    found = question.exercise.solution
    dull = found == 1 or (isinstance(found, frozenset) and not 2 <= len(found) <= 5)
    return None if dull else question


SYLLABUS = Syllabus(
    after=(Topic.SUBSET,),
    mistakes=tuple(Mistake),
    example=Check(
        frozenset(range(1, 7)), (frozenset({1, 4}), frozenset({2, 3, 6}), frozenset({5})), "Ada"
    ),
    kinds=(
        Kind(_cards, levels=(1, 2)),
        Kind(_drawing, levels=(1, 2), needs=(Topic.EMPTY,)),
        Kind(_who, needs=(Topic.EMPTY,)),
        Kind(_complete, levels=(1, 2)),
        Kind(_assemble),
        Kind(_by_rule),
        Kind(_intervals, levels=(3,), needs=(Topic.REPRESENTATION, Topic.EMPTY)),
    ),
)
