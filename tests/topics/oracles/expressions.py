from insiemi_engine.learning.exercises.phrases import say
from insiemi_engine.learning.topics.expressions import InWords, ThreeSuits
from insiemi_engine.sets.expressions import notation
from tests.topics.oracles import oracle, shared
from tests.topics.plain_sets import region_sets

# Whether someone is described, by whether they do each thing.
DESCRIBED = {
    "neither": lambda a, b: a + b == 0,
    "not_both": lambda a, b: a + b < 2,
    "just_one": lambda a, b: a + b == 1,
    "first_alone": lambda a, b, c: a and not b and not c,
    "first_and_another": lambda a, b, c: a and b + c > 0,
    "first_or_both_others": lambda a, b, c: a or b + c == 2,
    "two_but_not_third": lambda a, b, c: a and b and not c,
    "either_but_not_third": lambda a, b, c: a + b > 0 and not c,
}


@oracle(ThreeSuits)
def three_suits(question, belief):
    numbers = (shared.numbers_of(question.table, suit) for suit in question.suits)
    sets = dict(zip("ABC", numbers, strict=True))
    return shared.worked_out(notation(question.expression), sets, belief)


@oracle(InWords)
def in_words(question, belief):
    names = "ABC"[: len(question.pastimes)]
    sets, fits = region_sets(names), DESCRIBED[question.description]
    who = frozenset(one for one in sets["U"] if fits(*(name in one for name in names)))
    fitting = [
        say("formula.alone", formula=one)
        for one in question.options
        if who in shared.believed(notation(one), sets, belief)
    ]
    return fitting or (in_words(question, None) if belief else [])
