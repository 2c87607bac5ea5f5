"""A question about real cards, and its right answer."""

from dataclasses import dataclass
from enum import StrEnum

from insiemi_engine.learning.skills import Skill
from insiemi_engine.rules import CardSet, Move, Numbers, Special, Suit, collect, result_of, universe


class Ask(StrEnum):
    RESULT = "result"  # Which numbers are in ♥ ∩ ♠?
    INCLUSION = "inclusion"  # Is {2, 7} a subset of ♥, and a proper one?
    ELEMENT_SIGN = "element_sign"  # 7 … ♥
    SET_SIGN = "set_sign"  # {7} … ♥
    ELEMENTS = "elements"  # How many elements has ♥ ∪ ♠?
    CARDS = "cards"  # How many cards does ♥ ∪ ♠ collect?
    SCORE = "score"  # What does this hand score at a stall?


class Relation(StrEnum):
    PROPER = "proper"
    IMPROPER = "improper"
    NOT_SUBSET = "not_subset"
    BELONGS = "belongs"
    INCLUDED = "included"
    NEITHER = "neither"


Answer = Numbers | Relation | int


@dataclass(frozen=True, slots=True)
class Question:
    """`cards` is a table, or a hand for Ask.SCORE. `subject` is compared with a single suit."""

    skill: Skill
    ask: Ask
    cards: CardSet
    suits: tuple[Suit, ...]
    play: Special = Special.SUBSET
    subject: Numbers = frozenset()

    @classmethod
    def about(cls, table: CardSet, move: Move) -> "Question":
        """What a `learn` table asks of whoever declares an operation."""
        # A complement is the difference from the universe.
        skill = Skill.DIFFERENCE if move.play is Special.COMPLEMENT else Skill(move.play.value)
        return cls(skill, Ask.RESULT, table, move.sets, move.play)

    @property
    def move(self) -> Move:
        return Move(self.play, self.suits)

    @property
    def sets(self) -> tuple[Numbers, Numbers]:
        """The two suits' numbers, or the subject or the universe and then the suit's."""
        if self.play is Special.COMPLEMENT:
            return universe(self.cards), self.cards.numbers(self.suits[0])
        *first, last = (self.cards.numbers(suit) for suit in self.suits)
        return first[0] if first else self.subject, last

    @property
    def result(self) -> Numbers:
        return result_of(self.play, self.cards, *self.suits)

    @property
    def useful_and_extra(self) -> tuple[int, int]:
        useful = len(self.cards.in_suit(self.suits[0]))
        return useful, len(self.cards) - useful

    @property
    def solution(self) -> Answer:
        left, right = self.sets
        match self.ask:
            case Ask.RESULT:
                return self.result
            case Ask.INCLUSION:
                if left == right:
                    return Relation.IMPROPER
                return Relation.PROPER if left < right else Relation.NOT_SUBSET
            case Ask.ELEMENT_SIGN:
                return Relation.BELONGS if left <= right else Relation.NEITHER
            case Ask.SET_SIGN:
                return Relation.INCLUDED if left <= right else Relation.NEITHER
            case Ask.ELEMENTS:
                return len(self.result)
            case Ask.CARDS:
                return len(collect(self.cards, self.move))
            case Ask.SCORE:
                useful, extra = self.useful_and_extra
                return useful - extra

    @property
    def choices(self) -> tuple[Answer, ...]:
        """The answers on offer; none when the answer is a set of numbers."""
        match self.ask:
            case Ask.RESULT:
                return ()
            case Ask.INCLUSION:
                return Relation.PROPER, Relation.IMPROPER, Relation.NOT_SUBSET
            case Ask.ELEMENT_SIGN | Ask.SET_SIGN:
                return Relation.BELONGS, Relation.INCLUDED, Relation.NEITHER
            case Ask.ELEMENTS | Ask.CARDS:
                return tuple(range(10))
            case Ask.SCORE:
                return tuple(range(1, 11))

    def admits(self, answer: Answer) -> bool:
        """Whether the answer is of the kind asked for. A count may be any whole number."""
        if isinstance(self.solution, Relation):
            return answer in self.choices
        return isinstance(answer, type(self.solution))
