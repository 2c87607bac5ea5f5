"""Whether what is said to a pupil is true."""

from insiemi_engine.learning.exercises.phrases import Phrase
from insiemi_engine.sets.expressions import Apply, Name, names_in
from tests.topics.plain_sets import value_of

RELATIONS = "∈∉⊆⊈=≠"
# A relation under this name is put as a question, or quoted from an answer, and may be false.
NOT_ASSERTED = "claim"


def assertions(said):
    """Each relation and equation in a phrase, at any depth, with the value that it must have."""
    match said:
        case Phrase("formula.equals", ((_, Apply() | Name() as left), (_, right))):
            if isinstance(right, int | frozenset):
                yield left, right
        case Phrase(_, facts):
            for name, fact in facts:
                if name != NOT_ASSERTED:
                    yield from assertions(fact)
        case tuple():
            for one in said:
                yield from assertions(one)
        case Apply(sign) if sign in RELATIONS:
            yield said, True


def falsehoods(phrases, exercise):
    """Of those that are about the exercise's own sets."""
    sets = dict(exercise.given)
    return [
        (expression, value)
        for expression, value in assertions(tuple(phrases))
        if sets.keys() >= set(names_in(expression)) and value_of(expression, sets) != value
    ]
