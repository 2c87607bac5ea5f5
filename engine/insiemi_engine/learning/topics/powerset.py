"""The power set."""

from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from random import Random

from insiemi_engine.learning.exercises.figures import Cards, Named, Venn
from insiemi_engine.learning.exercises.materials import (
    CHILDREN,
    LETTERS,
    SPELLED_WORDS,
    dealt_table,
    listed,
    pool,
    some,
)
from insiemi_engine.learning.exercises.model import Exercise, Question, Reason, Trap, stored
from insiemi_engine.learning.exercises.on_cards import suit_sets, suits_told
from insiemi_engine.learning.exercises.phrases import Phrase, equals, say, sentence
from insiemi_engine.learning.exercises.properties import Letters
from insiemi_engine.learning.exercises.syllabus import Kind, Syllabus, Topic
from insiemi_engine.learning.exercises.ways import YES_OR_NO, Count, Pick, Place, placing
from insiemi_engine.rules import CardSet, Suit
from insiemi_engine.sets.evaluation import subsets
from insiemi_engine.sets.expressions import A, Literal, Sign, apply
from insiemi_engine.sets.regions import region_of
from insiemi_engine.sets.values import EMPTY, Set, Value, in_order


class Mistake(StrEnum):
    EMPTY_FORGOTTEN = "empty_subset_forgotten"
    WHOLE_FORGOTTEN = "whole_set_forgotten"
    BOTH_FORGOTTEN = "empty_and_whole_forgotten"
    # 3 ∈ ℘(A), in the place of {3}.
    BARE_ELEMENTS = "elements_for_singletons"
    # 2 × n subsets.
    DOUBLED = "subsets_as_double"


_PARTS_OF_A = apply(Sign.POWERSET, A)
_RULE = say("powerset.rule")
_STORIES = "pizza", "trip", "lamps"
# Sets of these are short enough to offer a dozen on a screen.
_SHORT_SORTS: tuple[Sequence[Value], ...] = range(1, 13), LETTERS


@stored("powerset.members")
class Members(Question):
    """Which of the things on offer are in ℘(A)? A `child` may have `written` some already."""

    whole: Set
    offered: Set
    written: Set = EMPTY
    child: str = ""

    def pose(self) -> Exercise:
        whole, written, offered = self.whole, self.written, self.offered
        every = subsets(whole)
        found, complete = (every & offered) - written, every <= offered
        wanted = "missing" if written else "all" if complete else "some"
        reasons = {one: _reason(one, whole) for one in in_order(offered)}
        reasons |= {one: say("powerset.written", part=one) for one in in_order(written)}
        begun = say("powerset.begun", child=self.child, parts=tuple(in_order(written)))
        return Exercise(
            data=(equals(A, whole), *([begun] if written else [])),
            ask=say(f"powerset.ask.{wanted}"),
            way=Pick(tuple(in_order(offered))),
            solution=found,
            given=(Named("A", whole),),
            expression=_PARTS_OF_A if wanted == "all" else None,
            traps=tuple(
                _trap(mistake, (believed & offered) - written)
                for mistake, believed in _believed(whole).items()
            ),
            reasons=tuple(Reason(one, why) for one, why in reasons.items()),
            hints=(_RULE, say("powerset.method.all" if complete else "powerset.method.some")),
            worked=(
                _RULE,
                *([sentence(equals(_PARTS_OF_A, every))] if complete else []),
                *([] if wanted == "all" else [say(f"powerset.worked.{wanted}", found=found)]),
            ),
            worked_figure=Venn((Named("℘(A)", every),), marked=found) if complete else None,
        )


@stored("powerset.size")
class Size(Question):
    """How many subsets has A? It is listed, or told as the letters of a word."""

    told: "Set | Letters"

    def pose(self) -> Exercise:
        told = self.told
        whole = told if isinstance(told, frozenset) else told.elements
        posed = _counting(len(whole), say("ask.count.elements", expression=_PARTS_OF_A))
        posed = replace(
            posed,
            given=(Named("A", whole),),
            expression=apply(Sign.SIZE, _PARTS_OF_A),
            reasons=(*posed.reasons, Reason(len(whole), say("powerset.size_of_a"))),
        )
        if isinstance(told, frozenset):
            return replace(posed, data=(equals(A, whole),))
        return replace(
            posed,
            data=(equals(A, told.phrase),),
            hints=(say("powerset.letters_once"), *posed.hints),
            worked=(sentence(equals(A, whole)), *posed.worked),
        )


@stored("powerset.cards")
class SuitSubsets(Question):
    """All that CONTENUTO could take from a suit, listed or `counted`."""

    table: CardSet
    suit: Suit
    counted: bool

    def pose(self) -> Exercise:
        sets = suit_sets(self.table, (self.suit,), lettered=True)
        whole, on_table = sets[0].elements, say("help.on_the_table", lists=listed(sets))
        posed = (Size(whole) if self.counted else Members(whole, subsets(whole) | whole)).exercise
        return replace(
            posed,
            data=suits_told((self.suit,)),
            figure=Cards(self.table, (self.suit,)),
            hints=(on_table, *posed.hints),
            worked=(on_table, *posed.worked),
        )


@stored("powerset.story")
class Story(Question):
    theme: str
    size: int

    def pose(self) -> Exercise:
        posed = _counting(self.size, say(f"powerset.story.{self.theme}", size=self.size))
        meaning = say(f"powerset.meaning.{self.theme}")
        return replace(posed, hints=(meaning, posed.hints[-1]), worked=(meaning, *posed.worked))


@stored("powerset.backwards")
class Backwards(Question):
    """The size of A, from that of ℘(A)."""

    size: int

    def pose(self) -> Exercise:
        size, total = self.size, 2**self.size
        return Exercise(
            ask=say("powerset.backwards", total=total),
            way=Count(),
            solution=size,
            traps=(Trap(Mistake.DOUBLED, total // 2, say("powerset.backwards.halved")),),
            hints=(say("powerset.method.count"), say("powerset.backwards.method", total=total)),
            worked=(_doubling(size), say("powerset.backwards.worked", size=size)),
        )


@stored("powerset.claim")
class Claim(Question):
    """True or false: `subject` is an element of ℘(A), or with the other `sign` a subset of it."""

    whole: Set
    subject: Value
    sign: Sign

    def pose(self) -> Exercise:
        whole, subject = self.whole, self.subject
        claim, needed = apply(self.sign, Literal(subject), _PARTS_OF_A), frozenset({subject})
        meaning = say("powerset.claim.belongs", subject=subject)
        if self.sign is Sign.INCLUDED and isinstance(subject, frozenset):
            needed, meaning = subject, say("powerset.claim.included", subject=subject)
        holds = needed <= subsets(whole)
        return Exercise(
            data=(equals(A, whole),),
            ask=say("ask.true_or_false", claim=claim),
            way=YES_OR_NO,
            solution=holds,
            given=(Named("A", whole),),
            expression=claim,
            traps=tuple(
                _trap(mistake, needed <= believed) for mistake, believed in _believed(whole).items()
            ),
            hints=(_RULE, meaning),
            worked=(meaning, *(_reason(one, whole) for one in in_order(needed))),
        )


@stored("powerset.place")
class PlaceSubsets(Question):
    """Sets, to be put on the diagram of ℘(A) and ℘(B)."""

    sets: tuple[Named, ...]
    parts: tuple[Set, ...]

    def pose(self) -> Exercise:
        wholes = {f"℘({name})": whole for name, whole in self.sets}
        names, parts = tuple(wholes), self.parts
        powers = {name: subsets(whole) for name, whole in wholes.items()}

        def placed(held: dict[str, Set]) -> Set:
            return placing({one: region_of(one, names, held) for one in parts})

        believed = {name: _believed(whole) for name, whole in wholes.items()}
        homes = {one: [name for name, whole in self.sets if one <= whole] for one in parts}
        reasons = {
            one: say(f"powerset.home.{len(home)}", part=one, home=tuple(home))
            for one, home in homes.items()
        }
        in_both = frozenset(one for one, home in homes.items() if len(home) == len(names))
        return Exercise(
            data=listed(self.sets),
            ask=say("powerset.place"),
            way=Place(names, parts),
            solution=placed(powers),
            given=self.sets,
            traps=tuple(
                _trap(mistake, placed({name: believed[name][mistake] for name in names}))
                for mistake in believed[names[0]]
            ),
            reasons=tuple(Reason(one, why) for one, why in reasons.items()),
            hints=(_RULE, say("powerset.place.method")),
            worked=(*reasons.values(), say("powerset.place.worked", shared=in_both)),
        )


def _believed(whole: Set) -> dict[Mistake, Set]:
    """What each mistake takes the power set to be."""
    every = subsets(whole)
    return {
        Mistake.EMPTY_FORGOTTEN: every - {EMPTY},
        Mistake.WHOLE_FORGOTTEN: every - {whole},
        Mistake.BOTH_FORGOTTEN: every - {EMPTY, whole},
        Mistake.BARE_ELEMENTS: every - {frozenset({one}) for one in whole} | whole,
    }


def _trap(mistake: Mistake, answer: Value) -> Trap:
    return Trap(mistake, answer, say(f"powerset.why.{mistake}"))


def _reason(thing: Value, whole: Set) -> Phrase:
    if not isinstance(thing, frozenset):
        return say("powerset.reason.bare", element=thing)
    if outside := in_order(thing - whole):
        return say("powerset.reason.outside", part=thing, element=outside[0])
    case = "whole" if thing == whole else "inside" if thing else "empty"
    return say(f"powerset.reason.{case}", part=thing)


def _counting(size: int, ask: Phrase) -> Exercise:
    total = 2**size
    wrong = {
        Mistake.EMPTY_FORGOTTEN: total - 1,
        Mistake.WHOLE_FORGOTTEN: total - 1,
        Mistake.BOTH_FORGOTTEN: total - 2,
        Mistake.DOUBLED: 2 * size,
    }
    return Exercise(
        ask=ask,
        way=Count(),
        solution=total,
        traps=tuple(_trap(mistake, count) for mistake, count in wrong.items()),
        # One short fits two mistakes, so the pupil is asked about both.
        reasons=(Reason(total - 1, say("powerset.one_short")),),
        hints=(_RULE, say("powerset.method.count")),
        worked=(_doubling(size),),
    )


def _doubling(size: int) -> Phrase:
    return say("powerset.doubling", size=size, twos=" × ".join("2" * size), total=2**size)


def _short(count: int, random: Random) -> list[Value]:
    return random.sample(random.choice(_SHORT_SORTS), count)


def _cards(level: int, random: Random) -> Question | None:
    table, suit = dealt_table(random), random.choice(list(Suit))
    size = len(table.numbers(suit))
    return SuitSubsets(table, suit, size > 3) if level < size <= 2 * level + 1 else None


def _all(level: int, random: Random) -> Question:
    small = level == 1 and random.random() < 0.6
    x, y, *rest = random.sample(pool(level, random), 2) if small else _short(3, random)
    # At the highest level one of the elements is itself a set.
    whole = frozenset({x, frozenset({y}) if level == 3 else y, *rest})
    offered = subsets(whole) | whole
    return Members(whole, offered | {frozenset({x, y})})


def _missing(level: int, random: Random) -> Question:
    whole = frozenset(_short(3, random))
    every = subsets(whole)
    missing = some(random, every - {EMPTY, whole}, level) | some(
        random, (EMPTY, whole), random.randint(1, 2)
    )
    return Members(whole, every | whole, every - missing, random.choice(CHILDREN))


def _among(level: int, random: Random) -> Question:
    stranger, x, y, *rest = _short(5 + (level == 3), random)
    whole = frozenset({x, y, *rest})
    offered: list[Value] = [EMPTY, whole, some(random, whole, 2)]
    offered += [whole | {stranger}, some(random, whole, random.randint(0, 2)) | {stranger}]
    offered.remove(random.choice(offered))
    # Both always: leaving out {y} shows a mistake about braces only if x is taken instead.
    return Members(whole, frozenset({*offered, x, frozenset({y})}))


def _size(level: int, random: Random) -> Question:
    # Never two elements, whose subsets are also twice as many.
    return Size(some(random, pool(level, random), random.randint(3, 3 + level)))


def _word(level: int, random: Random) -> Question | None:
    word = random.choice(SPELLED_WORDS)
    return Size(Letters(word)) if len(set(word)) < min(len(word), 7) else None


def _story(level: int, random: Random) -> Question:
    if level == 3 and random.random() < 0.5:
        return Backwards(random.randint(3, 9))
    return Story(random.choice(_STORIES), random.randint(1 + level, 2 + 2 * level))


def _claim(level: int, random: Random) -> Question:
    stranger, x, *rest = _short(random.randint(4, 5), random)
    whole, single = frozenset({x, *rest}), frozenset({x})
    if level == 3 and random.random() < 0.6:
        included = single, whole, frozenset({single}), frozenset({EMPTY, whole})
        return Claim(whole, random.choice(included), Sign.INCLUDED)
    subjects = EMPTY, whole, single, x, x, single | {stranger}
    return Claim(whole, random.choice(subjects), Sign.BELONGS)


def _place(level: int, random: Random) -> Question:
    x, y, *shared = _short(random.randint(3, 4), random)
    first, second = frozenset({x, *shared}), frozenset({y, *shared})
    parts = {EMPTY, random.choice((first, second)), frozenset({x, y})}
    parts |= {
        frozenset({random.choice((x, y))}),
        frozenset(shared),
        some(random, first | second, 2),
    }
    ordered = tuple(one for one in in_order(parts) if isinstance(one, frozenset))
    return PlaceSubsets((Named("A", first), Named("B", second)), ordered)


SYLLABUS = Syllabus(
    after=(Topic.EMPTY, Topic.SUBSET),
    mistakes=tuple(Mistake),
    example=Members(frozenset("ab"), subsets(frozenset("ab")) | {"a", "b"}),
    kinds=(
        Kind(_cards, levels=(1, 2)),
        Kind(_all),
        Kind(_missing, levels=(1, 2)),
        Kind(_among, levels=(2, 3)),
        Kind(_size, levels=(1, 2)),
        Kind(_story, levels=(2, 3)),
        Kind(_claim, levels=(2, 3), needs=(Topic.MEMBERSHIP,)),
        Kind(_word, levels=(3,), needs=(Topic.REPRESENTATION,)),
        Kind(_place, levels=(3,)),
    ),
)
