"""An answer in, a diagnosis out. A cause is named only when it accounts for the whole answer."""

from dataclasses import dataclass

from insiemi_engine.learning.questions import Answer, Ask, Question, Relation
from insiemi_engine.learning.skills import Mistake
from insiemi_engine.rules import Numbers, Special, Suit, collect

# A nudge, then the reason, then the worked answer.
MISSES_ALLOWED = 3


@dataclass(frozen=True, slots=True)
class Attempt:
    """`mistake` is None when the answer is right. `turn` is set for an answer in a game."""

    question: Question
    answer: Answer
    mistake: Mistake | None
    hinted: bool = False
    turn: int | None = None


def diagnose(question: Question, answer: Answer) -> Mistake | None:
    if answer == question.solution:
        return None
    if isinstance(answer, frozenset):
        return _wrong_result(question, answer)
    if isinstance(answer, Relation):
        return _wrong_relation(question.solution, answer)
    if question.ask is Ask.SCORE:
        useful, extra = question.useful_and_extra
        causes = {useful: Mistake.EXTRAS_IGNORED, useful + extra: Mistake.EXTRAS_ADDED}
        return causes.get(answer, Mistake.OTHER)
    counts = len(question.result), len(collect(question.cards, question.move))
    return Mistake.CARDS_OR_ELEMENTS if answer in counts else Mistake.OTHER


def third_suit(question: Question, answer: Numbers) -> Suit | None:
    """The suit outside the declaration that explains every extra number, if there is one."""
    left, right = question.sets
    extra = answer - question.result
    for suit in Suit:
        other = question.cards.numbers(suit)
        if suit in question.suits or not extra or not extra <= other:
            continue
        if question.play is Special.UNION:
            mixed_up = answer in (left | other, other | right)
        else:
            mixed_up = answer in (left & other, other & right)
        if mixed_up or frozenset() < question.result < answer:
            return suit
    return None


def _wrong_result(question: Question, answer: Numbers) -> Mistake:
    if question.play not in (Special.UNION, Special.INTERSECTION):
        return Mistake.OTHER
    left, right = question.sets
    union = question.play is Special.UNION
    if not answer:
        return Mistake.EMPTY_CLAIMED
    if left and right and answer == (left & right if union else left | right):
        return Mistake.SWAPPED
    if union and answer == left ^ right:
        return Mistake.SHARED_LEFT_OUT
    if left and right and answer in (left, right):
        return Mistake.ONE_SET_ONLY
    if third_suit(question, answer) is not None:
        return Mistake.THIRD_SUIT
    if not question.result:
        return Mistake.EMPTY_MISSED
    return Mistake.SOME_MISSED if answer < question.result else Mistake.OTHER


def _wrong_relation(solution: Answer, answer: Relation) -> Mistake:
    both = {solution, answer}
    if both == {Relation.PROPER, Relation.IMPROPER}:
        return Mistake.PROPER_IMPROPER
    if both == {Relation.BELONGS, Relation.INCLUDED}:
        return Mistake.ELEMENT_OR_SET
    if Relation.BELONGS in both:
        return Mistake.OTHER
    if solution in (Relation.NOT_SUBSET, Relation.NEITHER):
        return Mistake.NOT_INCLUDED
    return Mistake.INCLUSION_DENIED
