"""Questions on a table of cards: those that a game raises, and the way into several topics."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from insiemi_engine.learning.exercises.figures import Cards, Named
from insiemi_engine.learning.exercises.materials import dealt_table, listed
from insiemi_engine.learning.exercises.misreadings import Mistake
from insiemi_engine.learning.exercises.model import Exercise, Question, Trap, stored
from insiemi_engine.learning.exercises.operations import working_out
from insiemi_engine.learning.exercises.phrases import Phrase, say
from insiemi_engine.learning.exercises.ways import Pick
from insiemi_engine.rules import NUMBERS, CardSet, Suit
from insiemi_engine.sets.expressions import UNIVERSE, Apply, Name, Sign
from insiemi_engine.sets.values import Set

SUIT_NAMES = "♥♦♣♠"


@stored("on_cards")
class OnCards(Question):
    """An operation on one suit or two. Away from a game the suits are `lettered` A and B."""

    sign: Sign
    table: CardSet
    suits: tuple[Suit, ...]
    lettered: bool = False

    def pose(self) -> Exercise:
        table, sets = self.table, suit_sets(self.table, self.suits, lettered=self.lettered)
        expression = Apply(self.sign, tuple(Name(one.name) for one in sets))
        data = suits_told(self.suits) if self.lettered else ()
        if self.sign is Sign.COMPLEMENT:
            sets = Named(UNIVERSE, frozenset(card.number for card in table)), *sets
            data = *data, say("data.universe_of_cards")
        posed = working_out(expression, sets, frozenset(NUMBERS))
        lists = say("help.on_the_table", lists=listed(sets))
        on_offer = (one for one in posed.traps if one.mistake != Mistake.NUMBERS_SUBTRACTED)
        return replace(
            posed,
            data=data,
            figure=Cards(table, self.suits),
            ask=say("ask.numbers_of", expression=expression),
            way=Pick(tuple(NUMBERS)),
            traps=(*on_offer, *self._wrong_rows(sets[0].elements, sets[-1].elements)),
            hints=(posed.hints[0], lists),
            worked=(lists, *posed.worked),
        )

    def _wrong_rows(self, first: Set, second: Set) -> Iterator[Trap]:
        """A third suit is blamed only for numbers that the two named ones cannot account for."""
        if self.sign is not Sign.UNION:
            return
        for suit in (one for one in Suit if one not in self.suits):
            other = self.table.numbers(suit)
            if other - first - second:
                for found in (first | other, second | other, first | second | other):
                    yield Trap(Mistake.THIRD_SUIT, found, say("why.third_suit", suits=self.suits))


def suit_sets(table: CardSet, suits: tuple[Suit, ...], *, lettered: bool) -> tuple[Named, ...]:
    names = "ABC" if lettered else [SUIT_NAMES[suit] for suit in suits]
    return tuple(Named(name, table.numbers(suit)) for name, suit in zip(names, suits, strict=False))


def suits_told(suits: tuple[Suit, ...]) -> tuple[Phrase, ...]:
    told = zip("ABC", suits, strict=False)
    return tuple(say("data.suit", name=name, suit=suit) for name, suit in told)


def on_cards(sign: Sign, random: Random) -> OnCards | None:
    """On a real deal, in which the suits share a number and neither has all those of the other."""
    table, suits = dealt_table(random), tuple(random.sample(list(Suit), 2))
    first, second = map(table.numbers, suits)
    if len(first) < 2 or first <= second or second <= first or first.isdisjoint(second):
        return None
    return OnCards(sign, table, suits[:1] if sign is Sign.COMPLEMENT else suits, lettered=True)
