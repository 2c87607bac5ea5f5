"""The questions that a teacher writes: an expression over sets, or a multiple choice."""

from collections.abc import Sequence

from insiemi_engine.errors import Refusal
from insiemi_engine.learning.exercises.figures import Named
from insiemi_engine.learning.exercises.materials import listed
from insiemi_engine.learning.exercises.model import Exercise, Question, stored
from insiemi_engine.learning.exercises.operations import working_out
from insiemi_engine.learning.exercises.phrases import Phrase, equals, say, sentence
from insiemi_engine.learning.exercises.syllabus import IN_PLAY, Asked, Topic
from insiemi_engine.learning.exercises.ways import YES_OR_NO, Choose, Count, Pick, Way
from insiemi_engine.names import clean_text
from insiemi_engine.sets.evaluation import Limits, evaluate, steps
from insiemi_engine.sets.expressions import (
    UNIVERSE,
    Apply,
    Expression,
    Literal,
    Sign,
    parts,
    signs_in,
)
from insiemi_engine.sets.values import EMPTY, Pair, Set, Value, in_order, written

# What fits a terminal of 80 by 24 beside the controls.
MAX_TEXT = 300
MAX_OPTION = 70
OPTIONS = range(2, 5)
MAX_SETS = 4
MAX_OFFERED = 20
MAX_SET_LETTERS = 150
MAX_OPERATIONS = 6

_LIMITS = Limits(elements=1024, weight=10_000, work=50_000)
_ON_REGIONS = {Sign.UNION, Sign.INTERSECTION, Sign.DIFFERENCE, Sign.COMPLEMENT}


@stored("own.expression")
class OwnExpression(Question):
    """Its value is a set to list, a number, or true or false."""

    expression: Apply
    sets: tuple[Named, ...]

    def pose(self) -> Exercise:
        if self._is_on_a_diagram():
            return working_out(self.expression, self.sets, EMPTY)
        done = steps(self.expression, dict(self.sets), _LIMITS)
        *inner, solution = (step.value for step in done)
        shown = [step for step in done[:-1] if len(written(step.value)) <= MAX_SET_LETTERS]
        so_far = tuple(equals(step.expression, step.value) for step in shown)
        way: Way
        if isinstance(solution, frozenset):
            ask, way = "ask.elements_of", Pick(self._offered(solution, inner))
        elif isinstance(solution, bool):
            ask, way = "own.ask.holds", YES_OR_NO
        else:
            ask, way = "own.ask.number", Count()
        last = equals(self.expression, solution)
        if isinstance(solution, bool):
            last = say("own.is", expression=self.expression, value=solution)
        return Exercise(
            data=listed(self.sets),
            ask=say(ask, expression=self.expression),
            way=way,
            solution=solution,
            given=self.sets,
            expression=self.expression,
            hints=(say("own.help.read"), *([say("help.so_far", steps=so_far)] if so_far else [])),
            worked=tuple(map(sentence, (*so_far, last))),
        )

    def _is_on_a_diagram(self) -> bool:
        """Then it has the help, the traps and the picture of the unit's own questions."""
        drawn = [one for one in self.sets if one.name != UNIVERSE]
        universe = dict(self.sets).get(UNIVERSE)
        return (
            signs_in(self.expression) <= _ON_REGIONS
            and not any(isinstance(one, Literal) for one in parts(self.expression))
            and 1 <= len(drawn) <= 3
            and all(len(one.name) == 1 for one in drawn)
            and (universe is None or all(one.elements <= universe for one in drawn))
        )

    def _offered(self, solution: Set, inner: Sequence[Value]) -> tuple[Value, ...]:
        """The solution, among as many likely slips as there is room for."""
        turned = [Pair(one.second, one.first) for one in solution if isinstance(one, Pair)]
        literals = [one.value for one in parts(self.expression) if isinstance(one, Literal)]
        met = [*inner, *literals, *(one.elements for one in self.sets)]
        others = (one for some in met if isinstance(some, frozenset) for one in in_order(some))
        slips = [one for one in dict.fromkeys([*in_order(turned), *others]) if one not in solution]
        return tuple(in_order([*solution, *slips[: max(0, MAX_OFFERED - len(solution))]]))


@stored("own.choice")
class OwnChoice(Question):
    """`right` counts the options from 0. `why` may be empty."""

    text: str
    options: tuple[str, ...]
    right: int
    why: str

    def pose(self) -> Exercise:
        options = tuple(map(_as_typed, self.options))
        worked = _as_typed(self.why) if self.why else say("own.right", answer=options[self.right])
        return Exercise(
            ask=_as_typed(self.text),
            way=Choose(options),
            solution=options[self.right],
            hints=(say("own.help.choice"),),
            worked=(worked,),
        )


def is_own(asked: Asked) -> bool:
    """Its topic and level then mean nothing, and it shows no mastery."""
    return isinstance(asked.question, OwnExpression | OwnChoice)


def own_expression(expression: Expression, sets: Sequence[Named]) -> Asked:
    if not isinstance(expression, Apply):
        raise Refusal("own_no_operation")
    if len(sets) > MAX_SETS:
        raise Refusal("own_too_many_sets", limit=MAX_SETS)
    if sum(isinstance(one, Apply) for one in parts(expression)) > MAX_OPERATIONS:
        raise Refusal("own_too_many_operations", limit=MAX_OPERATIONS)
    literals = [one.value for one in parts(expression) if isinstance(one, Literal)]
    value = evaluate(expression, dict(sets), _LIMITS)
    shown = (value, *literals, *(one.elements for one in sets))
    if any(len(written(one)) > MAX_SET_LETTERS for one in shown):
        raise Refusal("own_set_too_long", limit=MAX_SET_LETTERS)
    question = OwnExpression(expression, tuple(sets))
    if isinstance(way := question.exercise.way, Pick):
        if len(way.offered) > MAX_OFFERED:
            raise Refusal("own_too_many_elements", limit=MAX_OFFERED)
        if not way.offered:
            raise Refusal("own_no_elements")
    return Asked(Topic.EXPRESSIONS, IN_PLAY, question)


def own_choice(text: str, options: Sequence[str], right: int, why: str) -> Asked:
    """Options that are left empty are dropped, and `right` counts them too."""
    text, why, options = clean_text(text), clean_text(why), [clean_text(one) for one in options]
    filled = tuple(filter(None, options))
    if not text or max(len(text), len(why)) > MAX_TEXT:
        raise Refusal("own_bad_text", limit=MAX_TEXT)
    if len(filled) not in OPTIONS or max(map(len, filled)) > MAX_OPTION:
        raise Refusal("own_bad_options", low=OPTIONS[0], high=OPTIONS[-1], limit=MAX_OPTION)
    if len(set(filled)) < len(filled):
        raise Refusal("own_same_options")
    if right >= len(options) or not options[right]:
        raise Refusal("own_right_is_empty")
    question = OwnChoice(text, filled, filled.index(options[right]), why)
    return Asked(Topic.EXPRESSIONS, IN_PLAY, question)


def _as_typed(text: str) -> Phrase:
    return say("own.text", text=text)
