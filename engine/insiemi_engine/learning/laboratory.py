"""The laboratory: sets of the pupil's own, and expressions worked out and compared over them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from typing import NamedTuple, TypeAlias, assert_never

from insiemi_engine.errors import Refusal
from insiemi_engine.sets.counter_examples import counter_example
from insiemi_engine.sets.evaluation import Limits, Unworkable, evaluate, steps
from insiemi_engine.sets.expressions import UNIVERSE, Apply, Expression, Name, Sign
from insiemi_engine.sets.laws import proved_equal
from insiemi_engine.sets.regions import Region, can_be_shaded, drawn_names, shading, uses_universe
from insiemi_engine.sets.values import Set, Value, in_order, weight

# Besides the universe.
MAX_SETS = 6
MAX_NAME = 12
MAX_SET_SIZE = 30
MAX_SET_WEIGHT = 100
MAX_DRAWN = 3
# A whole class shares the process, and no screen shows more than the power set of eight elements.
LIMITS = Limits(elements=256, weight=1500, work=4000)


class NamedSet(NamedTuple):
    name: str
    elements: Set


# Each region of their diagram has an element, so every shading shows something.
STARTING_SETS = (
    NamedSet("A", frozenset({1, 2, 3, 4})),
    NamedSet("B", frozenset({3, 4, 5, 6})),
    NamedSet("C", frozenset({2, 4, 6, 7})),
    NamedSet(UNIVERSE, frozenset(range(1, 10))),
)


@dataclass(frozen=True)
class Define:
    """The set gets the value that the expression has now, and does not follow later changes."""

    name: str
    expression: Expression


@dataclass(frozen=True)
class Forget:
    name: str


@dataclass(frozen=True)
class Restart:
    pass


@dataclass(frozen=True)
class WorkOut:
    expression: Expression


@dataclass(frozen=True)
class Compare:
    left: Expression
    right: Expression


Request: TypeAlias = Define | Forget | Restart | WorkOut | Compare


class Drawing(NamedTuple):
    """One to three sets, and the universe if they lie within one."""

    sets: tuple[NamedSet, ...]
    universe: Set | None
    shaded: frozenset[Region] | None = None


class WorkedStep(NamedTuple):
    """`operands` are the values that its sign was given; a name or a value alone has none."""

    expression: Expression
    value: Value
    operands: tuple[Value, ...]
    drawing: Drawing | None


@dataclass(frozen=True)
class Working:
    """There is always a step, and the last is the whole expression."""

    steps: tuple[WorkedStep, ...]

    @property
    def result(self) -> WorkedStep:
        return self.steps[-1]


class Generality(Enum):
    """Whether two expressions are equal for all sets. `UNKNOWN` has no proof and no disproof."""

    ALWAYS = "always"
    NOT_ALWAYS = "not_always"
    UNKNOWN = "unknown"


class CounterExample(NamedTuple):
    sets: tuple[NamedSet, ...]
    left: WorkedStep
    right: WorkedStep


@dataclass(frozen=True)
class Comparison:
    """With `NOT_ALWAYS` and no `counter_example`, only the pupil's own sets show the difference."""

    left: Working
    right: Working
    generality: Generality
    counter_example: CounterExample | None = None

    @property
    def equal_here(self) -> bool:
        return self.left.result.value == self.right.result.value


@dataclass(frozen=True)
class Defined:
    name: str


@dataclass(frozen=True)
class Forgotten:
    name: str


Outcome: TypeAlias = Defined | Forgotten | Working | Comparison


@dataclass(frozen=True)
class Bench:
    """The sets, the universe last, and what came of the latest request."""

    named: tuple[NamedSet, ...] = STARTING_SETS
    outcome: Outcome | None = None

    @property
    def sets(self) -> dict[str, Set]:
        return dict(self.named)

    def after(self, request: Request) -> Bench:
        match request:
            case Define(name, expression):
                return Bench(self._with(name, expression), Defined(name))
            case Forget(name):
                if name not in self.sets:
                    raise Unworkable(Name(name), "no_set_to_forget", name=name)
                return Bench(tuple(one for one in self.named if one.name != name), Forgotten(name))
            case Restart():
                return Bench()
            case WorkOut(expression):
                return Bench(self.named, self.work_out(expression))
            case Compare(left, right):
                return Bench(self.named, self.compare(left, right))
            case _:
                assert_never(request)

    def work_out(self, expression: Expression) -> Working:
        return _working(expression, self.sets, drawn_names(expression))

    def compare(self, left: Expression, right: Expression) -> Comparison:
        names = drawn_names(left, right)
        first, second = (_working(side, self.sets, names) for side in (left, right))
        # The laws of the complement hold only within the universe.
        if uses_universe(left, right):
            for name in names:
                if strays := self.strays(name):
                    value = in_order(strays)[0]
                    raise Unworkable(Name(name), "set_outside_universe", name=name, value=value)
        equal_here = first.result.value == second.result.value
        if equal_here and (not (names or uses_universe(left, right)) or proved_equal(left, right)):
            return Comparison(first, second, Generality.ALWAYS)
        if small := counter_example(left, right):
            results = (_working(side, small, names).result for side in (left, right))
            example = CounterExample(_in_turn(small), *results)
            return Comparison(first, second, Generality.NOT_ALWAYS, example)
        generality = Generality.UNKNOWN if equal_here else Generality.NOT_ALWAYS
        return Comparison(first, second, generality)

    def strays(self, name: str) -> Set:
        """The elements of a set that the universe lacks, if there is a universe."""
        sets = self.sets
        return sets[name] - sets.get(UNIVERSE, sets[name])

    def overview(self) -> Drawing | None:
        """The first three sets, with the one just defined among them."""
        names = [one.name for one in self.named if one.name != UNIVERSE]
        if isinstance(self.outcome, Defined) and self.outcome.name in names[MAX_DRAWN:]:
            names[MAX_DRAWN - 1] = self.outcome.name
        return _drawing(tuple(names[:MAX_DRAWN]), self.sets)

    def _with(self, name: str, expression: Expression) -> tuple[NamedSet, ...]:
        if len(name) > MAX_NAME:
            raise Refusal("set_name_too_long", limit=MAX_NAME)
        if len({*self.sets, name} - {UNIVERSE}) > MAX_SETS:
            raise Refusal("too_many_sets", limit=MAX_SETS, name=self.named[MAX_SETS - 1].name)
        elements = evaluate(expression, self.sets, LIMITS)
        if not isinstance(elements, frozenset):
            raise Unworkable(expression, "set_needed", expression=expression)
        if len(elements) > MAX_SET_SIZE or weight(elements) > MAX_SET_WEIGHT:
            raise Unworkable(expression, "set_too_large", limit=MAX_SET_SIZE)
        return _in_turn(self.sets | {name: elements})


def _in_turn(sets: Mapping[str, Set]) -> tuple[NamedSet, ...]:
    names = sorted(sets, key=lambda name: (name == UNIVERSE, name))
    return tuple(NamedSet(name, sets[name]) for name in names)


def _working(expression: Expression, sets: Mapping[str, Set], names: tuple[str, ...]) -> Working:
    """Unless `names` are too many, every step draws them all, and only the shading changes."""
    values: dict[Expression, Value] = dict(steps(expression, sets, LIMITS))

    def value_of(part: Expression) -> Value:
        return values[part] if isinstance(part, Apply) else evaluate(part, sets)

    def step(part: Expression) -> WorkedStep:
        operands = tuple(map(value_of, part.operands)) if isinstance(part, Apply) else ()
        drawn = names if len(names) <= MAX_DRAWN else drawn_names(part)
        return WorkedStep(part, value_of(part), operands, _step_drawing(part, drawn, sets))

    return Working(tuple(map(step, values or [expression])))


def _step_drawing(
    part: Expression, names: tuple[str, ...], sets: Mapping[str, Set]
) -> Drawing | None:
    drawing = _drawing(names, sets)
    if drawing is None or (uses_universe(part) and drawing.universe is None):
        return None
    match part:
        # The set that is counted, or in which an element is looked for.
        case Apply(Sign.SIZE | Sign.BELONGS | Sign.NOT_BELONGS, (*_, subject)):
            part = subject
    if can_be_shaded(part):
        return drawing._replace(shaded=shading(part, names))
    match part:
        case Apply(sign, operands) if sign not in (Sign.PRODUCT, Sign.POWERSET):
            return drawing if all(map(can_be_shaded, operands)) else None
    return None


def _drawing(names: tuple[str, ...], sets: Mapping[str, Set]) -> Drawing | None:
    if not 1 <= len(names) <= MAX_DRAWN:
        return None
    universe = sets.get(UNIVERSE)
    holds_them = universe is not None and all(sets[name] <= universe for name in names)
    named = tuple(NamedSet(name, sets[name]) for name in names)
    return Drawing(named, universe if holds_them else None)
