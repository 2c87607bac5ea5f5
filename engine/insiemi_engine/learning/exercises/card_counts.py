"""Counting on cards, where a number and a card are not the same thing."""

from enum import StrEnum

from insiemi_engine.learning.exercises.figures import Cards, Venn
from insiemi_engine.learning.exercises.materials import listed
from insiemi_engine.learning.exercises.model import Exercise, Question, Trap, stored
from insiemi_engine.learning.exercises.on_cards import suit_sets, suits_told
from insiemi_engine.learning.exercises.phrases import equals, say
from insiemi_engine.learning.exercises.ways import Count
from insiemi_engine.rules import CardSet, Suit
from insiemi_engine.sets.evaluation import set_from
from insiemi_engine.sets.expressions import A, B, Sign, apply
from insiemi_engine.sets.regions import shading


class Mistake(StrEnum):
    CARDS_OR_ELEMENTS = "cards_or_elements"
    EXTRAS_IGNORED = "extras_ignored"
    EXTRAS_ADDED = "extras_added"


@stored("card_count")
class CardCount(Question):
    """How many elements has the union or the intersection of two suits; or how many `of_cards`?"""

    sign: Sign
    table: CardSet
    suits: tuple[Suit, ...]
    of_cards: bool

    def pose(self) -> Exercise:
        sets, operation = suit_sets(self.table, self.suits, lettered=True), apply(self.sign, A, B)
        result = set_from(operation, dict(sets))
        elements, cards = len(result), sum(len(result & one.elements) for one in sets)
        counted = "cards" if self.of_cards else "elements"
        on_table = say("help.on_the_table", lists=listed(sets))
        other, why = elements if self.of_cards else cards, say(f"why.count.{counted}")
        return Exercise(
            data=suits_told(self.suits),
            figure=Cards(self.table, self.suits),
            ask=say(f"ask.count.{counted}", expression=operation),
            way=Count(),
            solution=cards if self.of_cards else elements,
            given=sets,
            expression=None if self.of_cards else apply(Sign.SIZE, operation),
            traps=(Trap(Mistake.CARDS_OR_ELEMENTS, other, why),),
            hints=(say("help.count", expression=operation), on_table),
            worked=(
                on_table,
                say("worked.count", result=equals(operation, result), count=elements, cards=cards),
            ),
            worked_figure=Venn(sets, shading(operation, ("A", "B")), result),
        )


@stored("stall_score")
class StallScore(Question):
    """No longer asked, since it is no example of a difference. Stored answers to it still open."""

    hand: CardSet
    suit: Suit

    shows_mastery = False

    def pose(self) -> Exercise:
        useful = len(self.hand.in_suit(self.suit))
        extra = len(self.hand) - useful
        rule = say("help.stall_score", suit=self.suit)
        return Exercise(
            figure=Cards(self.hand, (self.suit,)),
            ask=say("ask.stall_score"),
            way=Count(),
            solution=useful - extra,
            traps=(
                Trap(Mistake.EXTRAS_IGNORED, useful, rule),
                Trap(Mistake.EXTRAS_ADDED, useful + extra, rule),
            ),
            hints=(rule,),
            worked=(rule, equals(f"{useful} − {extra}", useful - extra)),
        )
