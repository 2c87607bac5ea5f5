"""Whether a description makes a set."""

from collections.abc import Iterator
from enum import Enum, StrEnum, auto
from random import Random

from insiemi_engine.learning.exercises.figures import Cards, Figure, Named, Venn
from insiemi_engine.learning.exercises.materials import dealt_table
from insiemi_engine.learning.exercises.model import Exercise, Question, Reason, Trap, stored
from insiemi_engine.learning.exercises.phrases import Phrase, say
from insiemi_engine.learning.exercises.syllabus import Kind, Syllabus
from insiemi_engine.learning.exercises.ways import YES_OR_NO, Answer, Choose, Pick
from insiemi_engine.rules import NUMBERS, Card, CardSet, Suit
from insiemi_engine.sets.values import Set


class Mistake(StrEnum):
    OPINION_FOR_RULE = "opinion_for_rule"
    TOO_FEW = "too_few"


class Sort(Enum):
    """A matter of opinion, or a set with so many elements."""

    OPINION = auto()
    SEVERAL = auto()
    SINGLE = auto()
    NONE = auto()


# The descriptions of each subject, in the order of `Sort`. Their names, as `months_30`, are stored.
_BANK = {
    "months": ("cold best long_name", "30 with_g", "short", "32"),
    "days": ("tiring fun best", "week with_m", "friday", "with_z"),
    "animals": ("cute big scary", "feathers six_legs", "", "winged_cats"),
    "letters": ("elegant hard best", "zebra before_e", "first", "vowels_of_tv"),
    "words": ("long hard funny", "five with_q", "", ""),
    "numbers": ("big lucky small", "odd two_digits", "between_4_6", "between_7_8"),
    "sports": ("fun tiring best", "olympic with_t", "", ""),
    "cities": ("beautiful near big", "with_b sicily", "capital", "moon"),
    "planets": ("interesting far small", "all below_jupiter", "ours", "bigger_than_sun"),
    "shapes": ("big simple many_sides", "four_sides right_angle", "", "impossible"),
    "divisors": ("handy small important", "of_12 of_million", "odd_of_8", "above_20"),
    "primes": ("huge famous near_100", "below_10 hundred_digits", "even", "24_to_28"),
    "fractions": ("tiny simple near_1", "below_1 sevenths", "", "both_ways"),
    "squares": ("easy large near_50", "below_30 odd", "40_to_50", "negative"),
}
_EVERYDAY = ("months", "days", "animals", "letters", "words", "numbers", "sports")
_SUBJECTS = {
    1: _EVERYDAY,
    2: (*_EVERYDAY, "cities", "planets", "shapes"),
    3: ("numbers", "planets", "shapes", "divisors", "primes", "fractions", "squares"),
}
_SORTS = {
    f"{subject}_{name}": sort
    for subject, row in _BANK.items()
    for sort, names in zip(Sort, row, strict=True)
    for name in names.split()
}
# The sets that a diagram can show.
_ELEMENTS: dict[str, Set] = {
    "letters_zebra": frozenset("zebra"),
    "letters_before_e": frozenset("abcd"),
    "letters_first": frozenset("a"),
    "numbers_odd": frozenset({1, 3, 5, 7, 9}),
    "numbers_between_4_6": frozenset({5}),
    "divisors_of_12": frozenset({1, 2, 3, 4, 6, 12}),
    "divisors_odd_of_8": frozenset({1}),
    "primes_below_10": frozenset({2, 3, 5, 7}),
    "primes_even": frozenset({2}),
    "squares_40_to_50": frozenset({49}),
}
_CARD_RULES, _CARD_OPINIONS = ("suit", "number", "above"), ("lucky", "pretty", "high", "near")
_FEW = (Sort.SINGLE, Sort.NONE)
_HINTS = (say("definition.idea"), say("definition.method"))
_ALL_ARE_SETS = say("definition.all_are_sets")
_OPINION_WHY, _FEW_WHY = say("definition.why.opinion"), say("definition.why.too_few")


@stored("definition.cards")
class CardsDescribed(Question):
    """Do some cards on the table make a set? The description may use `suit` or `number`."""

    table: CardSet
    description: str
    suit: Suit
    number: int

    def pose(self) -> Exercise:
        group = say(f"definition.cards.{self.description}", suit=self.suit, number=self.number)
        table = Cards(self.table, tuple(Suit))
        if self.description in _CARD_OPINIONS:
            note = say(f"definition.cards_note.{self.description}")
            return _is_it(group, Sort.OPINION, note, figure=table)
        found = CardSet(filter(self._fits, self.table))
        sort = {0: Sort.NONE, 1: Sort.SINGLE}.get(len(found), Sort.SEVERAL)
        note = say("definition.cards_found", cards=found) if found else say("definition.no_cards")
        return _is_it(group, sort, note, figure=table)

    def _fits(self, card: Card) -> bool:
        if self.description == "suit":
            return card.suit is self.suit
        if self.description == "above":
            return card.number > self.number
        return card.number == self.number


@stored("definition.is_it")
class IsItASet(Question):
    description: str

    def pose(self) -> Exercise:
        one = self.description
        return _is_it(_group(one), _SORTS[one], _note(one), worked_figure=_diagram(one))


@stored("definition.sort")
class WhatSort(Question):
    """Is it a set, and with how many elements?"""

    description: str

    def pose(self) -> Exercise:
        one, sort = self.description, _SORTS[self.description]
        options = {each: say(f"definition.option.{each.name.lower()}") for each in Sort}
        return Exercise(
            data=(say("definition.think_of", group=_group(one)),),
            ask=say("definition.ask.sort"),
            way=Choose(tuple(options.values())),
            solution=options[sort],
            traps=tuple(_traps(sort, options[Sort.SEVERAL], options[Sort.OPINION])),
            hints=(*_HINTS, say("definition.then_count")),
            worked=(_note(one), _conclusion(sort)),
            worked_figure=_diagram(one),
        )


@stored("definition.which")
class WhichAreSets(Question):
    descriptions: tuple[str, ...]

    def pose(self) -> Exercise:
        lettered = dict(zip("abcd", self.descriptions, strict=False))

        def those(*sorts: Sort) -> Set:
            return frozenset(letter for letter, one in lettered.items() if _SORTS[one] in sorts)

        sets, opinions = those(Sort.SEVERAL, *_FEW), those(Sort.OPINION)
        return Exercise(
            data=tuple(_item(letter, _group(one)) for letter, one in lettered.items()),
            ask=say("definition.ask.which"),
            way=Pick(tuple(lettered)),
            solution=sets,
            traps=(
                Trap(Mistake.OPINION_FOR_RULE, sets | opinions, _OPINION_WHY),
                Trap(Mistake.TOO_FEW, those(Sort.SEVERAL), _FEW_WHY),
            ),
            reasons=tuple(Reason(key, _item(key, _note(one))) for key, one in lettered.items()),
            hints=_HINTS,
            worked=(
                say("definition.opinions_are", letters=opinions),
                say("definition.sets_are", letters=sets),
            ),
        )


@stored("definition.odd_one")
class OddOneOut(Question):
    """Exactly one of the descriptions is an opinion or has few elements."""

    descriptions: tuple[str, ...]

    def pose(self) -> Exercise:
        odd = next(one for one in self.descriptions if _SORTS[one] is not Sort.SEVERAL)
        sort, sets = _SORTS[odd], [one for one in self.descriptions if one != odd]
        worked = say("definition.about", group=_group(odd), note=_note(odd)), _conclusion(sort)
        return Exercise(
            ask=say("definition.ask.odd_one"),
            way=Choose((*map(_group, self.descriptions), _ALL_ARE_SETS)),
            solution=_group(odd) if sort is Sort.OPINION else _ALL_ARE_SETS,
            traps=tuple(_traps(sort, _ALL_ARE_SETS, _group(odd))),
            reasons=tuple(
                Reason(_group(one), say("definition.is_one", note=_note(one))) for one in sets
            ),
            hints=_HINTS,
            worked=worked if sort is Sort.OPINION else (*worked, say("definition.others_too")),
        )


@stored("definition.mend")
class MendIt(Question):
    """One of the `options` is a rule, and can take the place of the `vague` description."""

    vague: str
    options: tuple[str, ...]

    def pose(self) -> Exercise:
        wrong = [one for one in self.options if _SORTS[one] is Sort.OPINION]
        (rule,) = (one for one in self.options if one not in wrong)
        return Exercise(
            data=(say("definition.not_a_set", group=_group(self.vague)),),
            ask=say("definition.ask.mend"),
            way=Choose(tuple(map(_group, self.options))),
            solution=_group(rule),
            traps=tuple(Trap(Mistake.OPINION_FOR_RULE, _group(one), _OPINION_WHY) for one in wrong),
            reasons=tuple(Reason(_group(one), _note(one)) for one in wrong),
            hints=_HINTS,
            worked=(
                say("definition.about", group=_group(rule), note=_note(rule)),
                _conclusion(_SORTS[rule]),
            ),
            worked_figure=_diagram(rule),
        )


def _is_it(
    group: Phrase,
    sort: Sort,
    note: Phrase,
    *,
    figure: Figure | None = None,
    worked_figure: Figure | None = None,
) -> Exercise:
    return Exercise(
        data=(say("definition.think_of", group=group),),
        figure=figure,
        ask=say("definition.ask.is_it"),
        way=YES_OR_NO,
        solution=sort is not Sort.OPINION,
        traps=tuple(_traps(sort, accepted=True, refused=False)),
        hints=_HINTS,
        worked=(note, _conclusion(sort)),
        worked_figure=worked_figure,
    )


def _traps(sort: Sort, accepted: Answer, refused: Answer) -> Iterator[Trap]:
    if sort is Sort.OPINION:
        yield Trap(Mistake.OPINION_FOR_RULE, accepted, _OPINION_WHY)
    elif sort in _FEW:
        yield Trap(Mistake.TOO_FEW, refused, _FEW_WHY)


def _group(description: str) -> Phrase:
    return say(f"definition.group.{description}")


def _note(description: str) -> Phrase:
    """What its elements are, or what people would disagree on."""
    return say(f"definition.note.{description}")


def _conclusion(sort: Sort) -> Phrase:
    return say(f"definition.so.{sort.name.lower()}")


def _item(letter: str, text: Phrase) -> Phrase:
    return say("definition.item", letter=letter, text=text)


def _diagram(description: str) -> Venn | None:
    return Venn((Named("", _ELEMENTS[description]),)) if description in _ELEMENTS else None


def _among(subjects: tuple[str, ...], *sorts: Sort) -> list[str]:
    return [one for one, sort in _SORTS.items() if sort in sorts and one.startswith(subjects)]


def _cards(level: int, random: Random) -> Question:
    description = random.choice(random.choice((_CARD_RULES, _CARD_OPINIONS)))
    number = random.randint(6, 9) if description == "above" else random.choice(NUMBERS[1:])
    return CardsDescribed(dealt_table(random), description, random.choice(list(Suit)), number)


def _is_it_a_set(level: int, random: Random) -> Question:
    (sort,) = random.choices(list(Sort), weights=(6, 2, 2, 2))
    return IsItASet(random.choice(_among(_SUBJECTS[level], sort)))


def _what_sort(level: int, random: Random) -> Question:
    return WhatSort(random.choice(_among(_SUBJECTS[level], random.choice(list(Sort)))))


def _which(level: int, random: Random) -> Question | None:
    subjects = _SUBJECTS[level]
    drawn = [random.choice(_among(subjects, *sorts)) for sorts in ((Sort.OPINION,), _FEW)]
    drawn += random.sample(_among(subjects, Sort.OPINION, Sort.SEVERAL), min(level, 2))
    random.shuffle(drawn)
    return WhichAreSets(tuple(drawn)) if len(set(drawn)) == len(drawn) else None


def _odd_one(level: int, random: Random) -> Question:
    (sort,) = random.choices((Sort.OPINION, *_FEW), weights=(4, 1, 1))
    drawn = random.sample(_among(_SUBJECTS[level], Sort.SEVERAL), 2)
    drawn.insert(random.randrange(3), random.choice(_among(_SUBJECTS[level], sort)))
    return OddOneOut(tuple(drawn))


def _mend(level: int, random: Random) -> Question:
    subject = (random.choice(_SUBJECTS[level]),)
    vague, *options = random.sample(_among(subject, Sort.OPINION), 3)
    options.insert(random.randrange(3), random.choice(_among(subject, Sort.SEVERAL)))
    return MendIt(vague, tuple(options))


SYLLABUS = Syllabus(
    mistakes=tuple(Mistake),
    example=IsItASet("numbers_odd"),
    kinds=(
        Kind(_cards, levels=(1, 2)),
        Kind(_is_it_a_set),
        Kind(_which),
        Kind(_odd_one),
        Kind(_mend),
        Kind(_what_sort, levels=(2, 3)),
    ),
)
