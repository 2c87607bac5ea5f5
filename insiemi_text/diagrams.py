"""What goes where on an Euler–Venn diagram, for a move or for an answer."""

from collections.abc import Callable
from enum import Enum
from typing import NamedTuple

from insiemi_engine.learning.diagnosis import Attempt
from insiemi_engine.learning.questions import Ask, Question
from insiemi_engine.learning.tasks import Verdict
from insiemi_engine.rules import DECK, CardSet, Move, Numbers, Special, Suit, cards, result_of
from insiemi_text import Translator
from insiemi_text.speech import in_words


class Mark(Enum):
    """The value is the sign that shows the mark without colour."""

    NONE = None
    RESULT = ""
    GIVEN = "►"
    RIGHT = "✓"
    EXTRA = "✗"
    MISSING = "?"


Labels = tuple[tuple[str, Mark], ...]
_SHADED = {
    Special.UNION: ("left", "both", "right"),
    Special.INTERSECTION: ("both",),
    Special.SUBSET: ("both",),
}


class Diagram(NamedTuple):
    """With `nested`, the left set is drawn inside the right one.

    `shaded` names the regions that make up a result.
    """

    names: tuple[str, str]
    left: Labels
    both: Labels
    right: Labels
    outside: Labels = ()
    nested: bool = False
    shaded: tuple[str, ...] = ()

    @property
    def equal(self) -> bool:
        """Equal sets are drawn with one outline."""
        return not self.left and not self.right


class Captioned(NamedTuple):
    diagram: Diagram
    caption: str = ""


def move_diagram(t: Translator, table: CardSet, move: Move) -> Diagram:
    sets = [table.numbers(suit) for suit in move.sets]
    if move.play is Special.SUBSET:
        return _subset(_name(t, move.sets[0]), move.take.numbers(move.sets[0]), sets[0])
    result = result_of(move.play, table, *move.sets)
    names = _name(t, move.sets[0]), _name(t, move.sets[1])
    drawn = _numbers(names, sets[0], sets[1], lambda n: Mark.RESULT if n in result else Mark.NONE)
    return drawn._replace(shaded=_SHADED[move.play])


def rules_example(t: Translator) -> Diagram:
    """The intersection that `rules.sets` works out."""
    move = Move(Special.INTERSECTION, (Suit.HEARTS, Suit.SPADES))
    return move_diagram(t, cards("2h 7h 10h 4s 7s 10s"), move)


def question_diagram(t: Translator, question: Question) -> Diagram:
    """The worked answer."""
    if question.ask is Ask.SCORE:
        hand, run = question.cards, CardSet(DECK).in_suit(question.suits[0])
        parts = (hand - run, Mark.EXTRA), (hand & run, Mark.RESULT), (run - hand, Mark.NONE)
        left, both, right = (tuple((t.show(card), mark) for card in part) for part, mark in parts)
        return Diagram(("M", "S"), left, both, right)
    if len(question.suits) == 2:
        return move_diagram(t, question.cards, question.move)
    subject, whole = question.sets
    name = _name(t, question.suits[0])
    if question.ask is Ask.ELEMENT_SIGN:  # An element is a point: it gets no outline of its own.
        marked = dict.fromkeys(subject, Mark.RESULT if subject <= whole else Mark.GIVEN)
        return _numbers(
            ("", name), whole, whole, lambda n: marked.get(n, Mark.NONE), subject - whole
        )
    if subject <= whole:
        return _subset(name, subject, whole)
    return _numbers(("", name), subject, whole, lambda n: Mark.GIVEN if n in subject else Mark.NONE)


def attempt_diagram(t: Translator, attempt: Attempt, judged: bool) -> Diagram:
    """The pupil's own numbers; once `judged`, each as right, extra or missing."""
    question, given = attempt.question, attempt.answer
    if not isinstance(given, frozenset):
        return question_diagram(t, question)

    def mark(number: int) -> Mark:
        if not judged:
            return Mark.GIVEN if number in given else Mark.NONE
        if number in question.result:
            return Mark.RIGHT if number in given else Mark.MISSING
        return Mark.EXTRA if number in given else Mark.NONE

    left, right = question.sets
    names = _name(t, question.suits[0]), _name(t, question.suits[1])
    return _numbers(names, left, right, mark, given - left - right)


def verdict_figure(t: Translator, verdict: Verdict) -> Captioned | None:
    attempt, judged = verdict.attempt, verdict.misses > 1
    if verdict.final:
        return Captioned(question_diagram(t, attempt.question))
    if attempt.question.ask is not Ask.RESULT:
        # For a question with choices the diagram is the answer, so it waits for the second miss.
        return Captioned(question_diagram(t, attempt.question)) if judged else None
    legend = t("explain.legend.judged" if judged else "explain.legend.given")
    return Captioned(
        attempt_diagram(t, attempt, judged), legend if judged or attempt.answer else ""
    )


def diagram_text(t: Translator, diagram: Diagram) -> str:
    """All that the diagram shows, for someone who cannot see it."""

    def label(text: str, mark: Mark) -> str:
        return f"{text} ({t(f'diagram.mark.{mark.name.lower()}')})" if mark.value else text

    left, right = (name.split()[-1] if name else t("diagram.other") for name in diagram.names)
    places = (
        (t("diagram.only", name=left), diagram.left),
        (t("diagram.both", first=left, second=right), diagram.both),
        (t("diagram.only", name=right), diagram.right),
        (t("diagram.outside"), diagram.outside),
    )
    told = (f"{place}: {', '.join(label(*one) for one in own)}." for place, own in places if own)
    return in_words(t, " ".join((f"{t('report.diagram')}.", *told)))


def _name(t: Translator, suit: Suit) -> str:
    return f"{t.show(suit)} {t.show(suit, 'name')}"


def _subset(name: str, part: Numbers, whole: Numbers) -> Diagram:
    drawn = _numbers(("", name), part, whole, lambda n: Mark.RESULT if n in part else Mark.NONE)
    return drawn._replace(nested=True, shaded=_SHADED[Special.SUBSET])


def _numbers(
    names: tuple[str, str],
    left: Numbers,
    right: Numbers,
    mark: Callable[[int], Mark],
    outside: Numbers = frozenset(),
) -> Diagram:
    def labels(numbers: Numbers) -> Labels:
        return tuple((str(number), mark(number)) for number in sorted(numbers))

    return Diagram(
        names, labels(left - right), labels(left & right), labels(right - left), labels(outside)
    )
