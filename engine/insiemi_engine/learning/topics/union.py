"""Union."""

from random import Random

from insiemi_engine.learning.exercises.figures import Named, Venn
from insiemi_engine.learning.exercises.materials import overlapping, pool
from insiemi_engine.learning.exercises.misreadings import Mistake
from insiemi_engine.learning.exercises.model import Exercise, Question, Reason, stored
from insiemi_engine.learning.exercises.on_cards import on_cards
from insiemi_engine.learning.exercises.operations import WorkOut, WorkOutDescribed
from insiemi_engine.learning.exercises.pastimes import who_does
from insiemi_engine.learning.exercises.phrases import equals, say, sentence
from insiemi_engine.learning.exercises.properties import overlapping_properties
from insiemi_engine.learning.exercises.shadings import ShadeIt
from insiemi_engine.learning.exercises.syllabus import Kind, Syllabus, Topic
from insiemi_engine.learning.exercises.ways import Pick
from insiemi_engine.sets.expressions import A, B, C, Sign
from insiemi_engine.sets.values import Set, in_order


@stored("union.smallest")
class SmallestPartner(Question):
    """The smallest B that makes up a given union with A."""

    first: Set
    second: Set

    def pose(self) -> Exercise:
        first, second, whole = self.first, self.second, self.first | self.second
        reasons = (
            Reason(one, say("union.spare" if one in first else "union.needed", element=one))
            for one in in_order(whole)
        )
        return Exercise(
            data=(equals(A, first), equals(A | B, whole)),
            ask=say("union.smallest"),
            way=Pick(tuple(in_order(whole))),
            solution=second,
            given=(Named("A", first),),
            reasons=tuple(reasons),
            hints=(say("union.smallest.idea"), say("union.smallest.method")),
            worked=(say("union.smallest.idea"), sentence(equals(B, second))),
            worked_figure=Venn((Named("A", first), Named("B", second)), marked=second),
        )


def _cards(level: int, random: Random) -> Question | None:
    return on_cards(Sign.UNION, random)


def _lists(level: int, random: Random) -> Question:
    names = ("A", "B", "C") if level == 3 and random.random() < 0.5 else ("A", "B")
    drawn = overlapping(names, pool(level, random), random)
    return WorkOut(A | B | C if len(names) == 3 else A | B, drawn.sets, drawn.strangers)


def _diagram(level: int, random: Random) -> Question:
    names = ("A", "B") if level == 1 else ("A", "B", "C")
    drawn = overlapping(names, pool(level, random), random)
    expression = A | B if level == 1 else random.choice((A | B, A | C, B | C))
    return WorkOut(expression, drawn.sets, on_diagram=True)


def _shade(level: int, random: Random) -> Question:
    if level == 1:
        return ShadeIt(random.choice((A | B, B | A)), ("A", "B"))
    return ShadeIt(random.choice((A | B, A | C, B | C, C | A, A | B | C)), ("A", "B", "C"))


def _story(level: int, random: Random) -> Question:
    return who_does(A | B, random)


def _described(level: int, random: Random) -> Question | None:
    if not (properties := overlapping_properties(level, random)):
        return None
    return WorkOutDescribed(A | B, ("A", "B"), properties)


def _smallest(level: int, random: Random) -> Question:
    first, second = overlapping(("A", "B"), pool(level, random), random).sets
    return SmallestPartner(first.elements, second.elements - first.elements)


SYLLABUS = Syllabus(
    after=(Topic.MEMBERSHIP,),
    mistakes=(Mistake.SWAPPED, Mistake.SHARED_LEFT_OUT, Mistake.ONE_SET_ONLY),
    example=WorkOut(A | B, (Named("A", frozenset({1, 2, 3})), Named("B", frozenset({3, 4})))),
    kinds=(
        Kind(_cards, levels=(1, 2)),
        Kind(_lists),
        Kind(_diagram),
        Kind(_shade),
        Kind(_story, levels=(1, 2)),
        Kind(_described, levels=(2, 3), needs=(Topic.REPRESENTATION,)),
        Kind(_smallest, levels=(3,)),
    ),
)
