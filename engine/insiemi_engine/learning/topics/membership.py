"""∈ and ∉, and how they differ from ⊆."""

from random import Random

from insiemi_engine.learning.exercises.figures import Named, Venn
from insiemi_engine.learning.exercises.materials import dealt_table, overlapping, pool
from insiemi_engine.learning.exercises.model import Exercise, Question, Reason, Trap, stored
from insiemi_engine.learning.exercises.phrases import Phrase, equals, membership, say
from insiemi_engine.learning.exercises.shadings import PlaceThem
from insiemi_engine.learning.exercises.suit_relations import Mistake, SuitSign
from insiemi_engine.learning.exercises.syllabus import Kind, Syllabus, Topic
from insiemi_engine.learning.exercises.ways import (
    BELONGS,
    INCLUDED,
    NEITHER,
    Choose,
    Compared,
    Pick,
)
from insiemi_engine.rules import NUMBERS, Suit
from insiemi_engine.sets.expressions import UNIVERSE, A, Literal, Name, Sign, apply
from insiemi_engine.sets.values import Set, Value, in_order

_MISTAKES = (Mistake.ELEMENT_OR_SET, Mistake.BELONGS_FOR_INCLUDED)
_NOT_BELONGS = say("membership.not_belongs")


@stored("membership.claim")
class Claim:
    """`subject`, a sign and A. It may be false, or as badly written as 3 ⊆ A."""

    subject: Value
    sign: Sign

    def holds(self, whole: Set, mistake: Mistake | None = None) -> bool:
        subject = self.subject
        if self.sign is Sign.NOT_BELONGS:
            return not Claim(subject, Sign.BELONGS).holds(whole, mistake)
        if mistake is Mistake.ELEMENT_OR_SET and not isinstance(subject, frozenset):
            return self.holds(whole) or Claim(frozenset({subject}), self.sign).holds(whole)
        included = isinstance(subject, frozenset) and subject <= whole
        if self.sign is Sign.INCLUDED:
            return included
        return subject in whole or (included and mistake is Mistake.BELONGS_FOR_INCLUDED)


@stored("membership.in_or_out")
class InOrOut(Question):
    subject: Value
    whole: Set

    def pose(self) -> Exercise:
        subject, whole = self.subject, self.whole

        def sign(mistake: Mistake | None = None) -> Phrase:
            return BELONGS if Claim(subject, Sign.BELONGS).holds(whole, mistake) else _NOT_BELONGS

        return Exercise(
            data=(equals(A, whole),),
            ask=say("ask.sign", subject=subject, whole=A),
            way=Choose((BELONGS, _NOT_BELONGS)),
            solution=sign(),
            given=(Named("A", whole),),
            traps=tuple(Trap(one, sign(one), _why(one)) for one in _MISTAKES),
            hints=(say("membership.signs"), _look_for(subject, whole)),
            worked=(*_elements_told(whole), _belonging(subject, whole)),
            worked_figure=_diagram(subject, whole),
        )


@stored("membership.sign")
class WhichSign(Question):
    """∈, ⊆ or neither. The subject is never both an element and a subset."""

    subject: Value
    whole: Set

    def pose(self) -> Exercise:
        subject, whole = self.subject, self.whole
        belongs, included = Claim(subject, Sign.BELONGS), Claim(subject, Sign.INCLUDED)
        solution = BELONGS if subject in whole else INCLUDED if included.holds(whole) else NEITHER
        traps = (
            Trap(mistake, option, _why(mistake))
            for mistake in _MISTAKES
            for claim, option in ((belongs, BELONGS), (included, INCLUDED))
            if claim.holds(whole, mistake) and not claim.holds(whole)
        )
        first, last = (belongs, included) if solution == INCLUDED else (included, belongs)
        return Exercise(
            data=(equals(A, whole),),
            ask=say("ask.sign", subject=subject, whole=A),
            way=Choose((BELONGS, INCLUDED, NEITHER), Compared(subject, "A")),
            solution=solution,
            given=(Named("A", whole),),
            traps=tuple(traps),
            hints=(say("membership.two_signs"), _look_for(subject, whole)),
            worked=(*_elements_told(whole), _reason(first, whole), _reason(last, whole)),
            worked_figure=_diagram(subject, whole),
        )


@stored("membership.which")
class WhichAreRight(Question):
    claims: tuple[Claim, ...]
    whole: Set

    def pose(self) -> Exercise:
        whole, lettered = self.whole, dict(zip("abc", self.claims, strict=True))

        def right(mistake: Mistake | None = None) -> Set:
            return frozenset(key for key, one in lettered.items() if one.holds(whole, mistake))

        written = (
            say("membership.claim", letter=key, claim=apply(one.sign, Literal(one.subject), A))
            for key, one in lettered.items()
        )
        reasons = tuple(
            Reason(key, say("membership.item", letter=key, text=_reason(one, whole)))
            for key, one in lettered.items()
        )
        return Exercise(
            data=(equals(A, whole), *written),
            ask=say("membership.ask.which"),
            way=Pick(tuple(lettered)),
            solution=right(),
            given=(Named("A", whole),),
            traps=tuple(Trap(one, right(one), _why(one)) for one in _MISTAKES),
            reasons=reasons,
            hints=(say("membership.two_signs"), *_elements_told(whole), say("membership.each")),
            worked=(*(one.why for one in reasons), say("membership.right_are", letters=right())),
        )


@stored("membership.read")
class ReadTheDiagram(Question):
    """Which elements are in the sets named `inside`, and in none of those named `outside`?"""

    sets: tuple[Named, ...]
    inside: tuple[str, ...]
    outside: tuple[str, ...]

    def pose(self) -> Exercise:
        given, names = dict(self.sets), sorted((*self.inside, *self.outside))
        offered = in_order(given[UNIVERSE])
        found = frozenset(
            one
            for one in offered
            if all((one in given[name]) == (name in self.inside) for name in names)
        )
        conditions = tuple(
            say("membership.x_in" if name in self.inside else "membership.x_out", name=name)
            for name in names
        )

        def reason(element: Value) -> Reason:
            facts = tuple(
                membership(element, Name(name), holds=element in given[name]) for name in names
            )
            key = "membership.fits" if element in found else "membership.does_not_fit"
            return Reason(element, say(key, facts=facts, element=element))

        return Exercise(
            figure=Venn(self.sets),
            ask=say("membership.ask.read", conditions=conditions),
            way=Pick(tuple(offered)),
            solution=found,
            given=self.sets,
            reasons=tuple(map(reason, offered)),
            hints=(say("membership.signs"), say("membership.lines")),
            worked=(say("membership.lines"), say("membership.found", elements=found)),
            worked_figure=Venn(self.sets, marked=found),
        )


def _why(mistake: Mistake) -> Phrase:
    return say(f"membership.why.{mistake}")


def _nested(whole: Set) -> bool:
    return any(isinstance(one, frozenset) for one in whole)


def _elements_told(whole: Set) -> tuple[Phrase, ...]:
    """Worth saying only when some of them are sets."""
    return (say("membership.elements", elements=whole),) if _nested(whole) else ()


def _look_for(subject: Value, whole: Set) -> Phrase:
    return say("membership.nested" if _nested(whole) else "membership.look_for", subject=subject)


def _belonging(subject: Value, whole: Set) -> Phrase:
    fact = membership(subject, A, holds=subject in whole)
    if subject in whole:
        return say("membership.is_element", subject=subject, fact=fact)
    as_a_set = isinstance(subject, frozenset) and not _nested(whole)
    key = "membership.is_a_set" if as_a_set else "membership.is_no_element"
    return say(key, subject=subject, fact=fact)


def _reason(claim: Claim, whole: Set) -> Phrase:
    subject = claim.subject
    if claim.sign is not Sign.INCLUDED:
        return _belonging(subject, whole)
    if not isinstance(subject, frozenset):
        return say("membership.is_no_set", subject=subject)
    if outside := in_order(subject - whole):
        fact = membership(outside[0], A, holds=False)
        return say("membership.not_included", fact=fact, subject=subject)
    return say("membership.included", subject=subject, fact=apply(claim.sign, Literal(subject), A))


def _diagram(subject: Value, whole: Set) -> Venn:
    if isinstance(subject, frozenset) and subject not in whole:
        return Venn((Named("A", whole),), marked=subject & whole)
    if subject in whole:
        return Venn((Named("A", whole),), marked=frozenset({subject}))
    return Venn(
        (Named(UNIVERSE, whole | {subject}), Named("A", whole)), marked=frozenset({subject})
    )


def _set_and_subjects(level: int, random: Random) -> tuple[Set, list[Value], list[Value]]:
    """A set; what is an element of it or a subset; and what is neither."""
    if level == 3:
        a, b, c, d, e = random.sample(range(1, 10), 5)
        single, pair = frozenset({c}), frozenset({d, e})
        inside: list[Value] = [a, b, single, pair, frozenset({a}), frozenset({a, b})]
        return frozenset({a, b, single, pair}), inside, [c, c, d, frozenset({e}), frozenset({a, c})]
    stranger, other, *held = random.sample(pool(level, random), random.randint(5, 6) + level - 1)
    inside = [*held[:2], frozenset(held[-1:]), frozenset(held[-level:])]
    return frozenset(held), inside, [stranger, frozenset([other, *held[: level - 1]])]


def _cards(level: int, random: Random) -> Question | None:
    table, suit = dealt_table(random), random.choice(list(Suit))
    numbers = table.numbers(suit)
    if len(numbers) < 2:
        return None
    among = numbers if random.random() < 0.75 else frozenset(NUMBERS) - numbers
    return SuitSign(table, suit, random.choice(sorted(among)), random.random() < 0.5, lettered=True)


def _in_or_out(level: int, random: Random) -> Question:
    whole, inside, outside = _set_and_subjects(level, random)
    there = random.random() < 0.5
    among = [one for one in (*inside, *outside) if (one in whole) == there]
    if level == 1:
        among = [one for one in among if not isinstance(one, frozenset)]
    return InOrOut(random.choice(among), whole)


def _sign(level: int, random: Random) -> Question:
    whole, inside, outside = _set_and_subjects(level, random)
    return WhichSign(random.choice(inside if random.random() < 0.75 else outside), whole)


def _which(level: int, random: Random) -> Question | None:
    whole, inside, outside = _set_and_subjects(level, random)
    signs = (Sign.BELONGS, Sign.INCLUDED)
    claims = [Claim(one, random.choice(signs)) for one in random.sample(inside, 2)]
    plain = [one for one in (*inside, *outside) if not isinstance(one, frozenset)]
    third = Claim(random.choice(plain), random.choice((Sign.BELONGS, Sign.NOT_BELONGS)))
    claims.insert(random.randrange(3), third)
    if len(set(claims)) < 3 or sum(one.holds(whole) for one in claims) not in (1, 2):
        return None
    return WhichAreRight(tuple(claims), whole)


def _read(level: int, random: Random) -> Question:
    names = ("A", "B", "C") if level == 3 else ("A", "B")
    sets = overlapping(names, pool(level, random), random, universe=True).sets
    asked = random.sample(names, 1 if level == 1 else random.randint(2, len(names)))
    inside = random.randint(0, len(asked))
    return ReadTheDiagram(sets, tuple(asked[:inside]), tuple(asked[inside:]))


def _place(level: int, random: Random) -> Question:
    names = ("A", "B", "C") if level == 3 else ("A", "B")
    return PlaceThem(overlapping(names, pool(level, random), random).sets)


SYLLABUS = Syllabus(
    after=(Topic.DEFINITION,),
    mistakes=_MISTAKES,
    example=WhichSign(3, frozenset({1, 3, 5})),
    kinds=(
        Kind(_cards, levels=(1, 2)),
        Kind(_in_or_out),
        Kind(_sign),
        Kind(_which),
        Kind(_read),
        Kind(_place),
    ),
)
