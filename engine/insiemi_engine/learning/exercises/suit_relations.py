"""A number or a few, against one suit on the table: CONTENUTO's questions, and their kin."""

from enum import StrEnum

from insiemi_engine.learning.exercises import ways
from insiemi_engine.learning.exercises.figures import Cards, Named, Venn
from insiemi_engine.learning.exercises.materials import listed
from insiemi_engine.learning.exercises.model import Exercise, Question, Reason, Trap, stored
from insiemi_engine.learning.exercises.on_cards import suit_sets, suits_told
from insiemi_engine.learning.exercises.phrases import Phrase, membership, say
from insiemi_engine.learning.exercises.ways import Choose, Compared
from insiemi_engine.rules import CardSet, Numbers, Suit
from insiemi_engine.sets.expressions import Literal, Name, Sign, apply
from insiemi_engine.sets.values import Set, in_order


class Mistake(StrEnum):
    # {3} ∈ A, said for {3} ⊆ A.
    BELONGS_FOR_INCLUDED = "belongs_for_included"
    # 3 ⊆ A, as if 3 were {3}.
    ELEMENT_OR_SET = "element_or_set"
    DIRECTION_REVERSED = "direction_reversed"
    OVERLAP_FOR_INCLUSION = "overlap_for_inclusion"
    PROPER_IMPROPER = "proper_improper"


@stored("suit_inclusion")
class SuitInclusion(Question):
    """Is `part` a subset of the suit, and proper? It is never ∅, on which books differ."""

    table: CardSet
    suit: Suit
    part: Numbers
    lettered: bool = False

    def pose(self) -> Exercise:
        (whole,) = suit_sets(self.table, (self.suit,), lettered=self.lettered)
        part, name, numbers = self.part, whole.name, whole.elements
        on_table = say("help.on_the_table", lists=listed([whole]))
        solution = _inclusion(part, numbers)
        reversed_why = say("why.direction_reversed", part=part, whole=name)
        traps = [Trap(Mistake.DIRECTION_REVERSED, _inclusion(numbers, part), reversed_why)]
        if part <= numbers:
            other = ways.PROPER if part == numbers else ways.IMPROPER
            traps.append(Trap(Mistake.PROPER_IMPROPER, other, say("why.proper_improper")))
        elif part & numbers:
            why = say("why.overlap_for_inclusion", part=part, whole=name)
            traps.append(Trap(Mistake.OVERLAP_FOR_INCLUSION, ways.PROPER, why))
        return Exercise(
            data=suits_told((self.suit,)) if self.lettered else (),
            figure=Cards(self.table, (self.suit,)),
            ask=say("ask.inclusion", part=part, whole=name),
            way=Choose((ways.PROPER, ways.IMPROPER, ways.NOT_SUBSET), Compared(part, name)),
            solution=solution,
            given=(whole,),
            traps=tuple(traps),
            hints=(say("help.inclusion", part=part, whole=name), say("help.proper"), on_table),
            worked=(on_table, inclusion_worked(part, whole)),
            worked_figure=Venn((Named("", part), whole), marked=part, true_to_shape=True),
        )


@stored("suit_sign")
class SuitSign(Question):
    """Which sign goes between a number, bare or `braced`, and the suit?"""

    table: CardSet
    suit: Suit
    number: int
    braced: bool
    lettered: bool = False

    def pose(self) -> Exercise:
        (whole,) = suit_sets(self.table, (self.suit,), lettered=self.lettered)
        number, single = self.number, frozenset({self.number})
        subject, there = single if self.braced else number, number in whole.elements
        on_table = say("help.on_the_table", lists=listed([whole]))
        if self.braced:
            sign, worked = ways.INCLUDED, inclusion_worked(single, whole)
            why = say("why.belongs_for_included", part=single)
            trap = Trap(Mistake.BELONGS_FOR_INCLUDED, ways.BELONGS, why)
        else:
            fact = membership(number, Name(whole.name), holds=there)
            sign = ways.BELONGS
            worked = say("worked.belongs" if there else "worked.absent", element=number, fact=fact)
            why = say("why.element_or_set", element=number)
            trap = Trap(Mistake.ELEMENT_OR_SET, ways.INCLUDED, why)
        return Exercise(
            data=suits_told((self.suit,)) if self.lettered else (),
            figure=Cards(self.table, (self.suit,)),
            ask=say("ask.sign", subject=subject, whole=whole.name),
            way=Choose((ways.BELONGS, ways.INCLUDED, ways.NEITHER), Compared(subject, whole.name)),
            solution=sign if there else ways.NEITHER,
            given=(whole,),
            traps=(trap,) if there else (),
            hints=(say("help.braces"), on_table),
            worked=(on_table, worked),
            worked_figure=Venn((whole,), marked=single),
        )


@stored("in_part_taken")
class InPartTaken(Question):
    """Is this number among those that CONTENUTO takes?"""

    table: CardSet
    suit: Suit
    part: Numbers
    number: int

    def pose(self) -> Exercise:
        (whole,) = suit_sets(self.table, (self.suit,), lettered=False)
        number, there = self.number, self.number in self.part
        claim = membership(number, Literal(self.part), holds=True)
        fact = membership(number, Literal(self.part), holds=there)
        return Exercise(
            figure=Cards(self.table, (self.suit,)),
            ask=say("ask.true_or_false", claim=claim),
            way=ways.YES_OR_NO,
            solution=there,
            expression=claim,
            hints=(say("help.belongs", element=number, whole=self.part),),
            worked=(
                say("worked.belongs" if there else "worked.absent", element=number, fact=fact),
            ),
            worked_figure=Venn(
                (Named("", self.part), whole), marked=frozenset({number}), true_to_shape=True
            ),
        )


@stored("in_other_suit")
class InOtherSuit(Question):
    """Are the numbers that CONTENUTO takes included in another suit too?"""

    table: CardSet
    part: Numbers
    other: Suit

    def pose(self) -> Exercise:
        (whole,) = suit_sets(self.table, (self.other,), lettered=False)
        part, name, numbers = self.part, whole.name, whole.elements
        claim = apply(Sign.INCLUDED, Literal(part), Name(name))
        on_table = say("help.on_the_table", lists=listed([whole]))
        traps = [
            Trap(mistake, answer, say(f"why.{mistake}", part=part, whole=name))
            for mistake, answer in (
                (Mistake.DIRECTION_REVERSED, numbers <= part),
                (Mistake.OVERLAP_FOR_INCLUSION, bool(part & numbers)),
            )
        ]
        return Exercise(
            figure=Cards(self.table, (self.other,)),
            ask=say("ask.true_or_false", claim=claim),
            way=ways.YES_OR_NO,
            solution=part <= numbers,
            given=(whole,),
            expression=claim,
            traps=tuple(traps) if part and numbers else (),
            reasons=(Reason(not part <= numbers, on_table),),
            hints=(say("help.inclusion", part=part, whole=name), on_table),
            worked=(on_table, inclusion_worked(part, whole)),
            worked_figure=Venn((Named("", part), whole), marked=part, true_to_shape=True),
        )


def inclusion_worked(part: Set, whole: Named) -> Phrase:
    name = Name(whole.name)
    if outside := in_order(part - whole.elements):
        fact = membership(outside[0], name, holds=False)
        return say("worked.not_subset", fact=fact, part=part, whole=name)
    fact = apply(Sign.INCLUDED, Literal(part), name)
    if not part:
        return say("worked.empty_subset", fact=fact)
    if spare := in_order(whole.elements - part):
        return say("worked.proper", fact=fact, spare=spare[0])
    return say("worked.improper", fact=fact)


def _inclusion(part: Set, whole: Set) -> Phrase:
    return ways.IMPROPER if part == whole else ways.PROPER if part < whole else ways.NOT_SUBSET
