"""The laboratory in words and diagrams, as panels that a front end lists or turns like pages."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple, assert_never

from insiemi_engine.learning.laboratory import (
    Bench,
    Comparison,
    CounterExample,
    Defined,
    Drawing,
    Forgotten,
    Generality,
    NamedSet,
    WorkedStep,
    Working,
)
from insiemi_engine.presenters.places import Laboratory
from insiemi_engine.sets.expressions import UNIVERSE, Apply, Expression, Sign
from insiemi_engine.sets.values import Set, Value, in_order
from insiemi_text import Translator
from insiemi_text.diagrams import Mark, sets_diagram
from insiemi_text.figures import Captioned
from insiemi_text.reading.laboratory import placed
from insiemi_text.reading.places import Excerpt, PlacedRefusal, excerpt


class Panel(NamedTuple):
    """At most two figures, to stand side by side.

    Of the `lines`, the `stressed` matter most, and the `sides` are one for each of two figures.
    """

    title: str
    lines: tuple[str, ...]
    figures: tuple[Captioned, ...] = ()
    stressed: tuple[str, ...] = ()
    sides: tuple[str, ...] = ()


class Leaf(NamedTuple):
    """The panel that is on show: its `number` runs from 0 to `last`."""

    panel: Panel
    number: int
    last: int


class Fault(NamedTuple):
    """Why a line was refused, and where in it, if one part is to blame."""

    reason: str
    where: Excerpt | None


def leaf(t: Translator, place: Laboratory) -> Leaf:
    """Beside a refused line, the last result would be taken for its own."""
    every = panels(t, Bench(place.bench.named) if place.refused else place.bench)
    number = min(place.panel, len(every) - 1)
    return Leaf(every[number], number, len(every) - 1)


def fault(t: Translator, place: Laboratory) -> Fault | None:
    if not place.refused:
        return None
    refusal = placed(place.refused.refusal, place.line, place.bench.sets)
    if refusal.code == "nothing_written" and not place.line.strip():
        return Fault(t("lab.write_first"), None)
    where = excerpt(refusal) if isinstance(refusal, PlacedRefusal) else None
    return Fault(_with_semicolons(t).error(refusal), where)


def set_lines(t: Translator, bench: Bench) -> tuple[str, ...]:
    """`A = {1; 2}` for each set. Each line can be typed back."""
    return _definitions(_with_semicolons(t), bench.named)


def headline(t: Translator, bench: Bench) -> str:
    """What came of the latest request, in a line."""
    t = _with_semicolons(t)
    match outcome := bench.outcome:
        case None:
            return t("lab.welcome")
        case Defined(name):
            return t("lab.defined", name=name, elements=bench.sets[name])
        case Forgotten(name):
            return t("lab.forgotten", name=name)
        case Working():
            return _formula(t, outcome.result)
        case Comparison():
            return _verdict(t, outcome)
        case _:
            assert_never(outcome)


@lru_cache(maxsize=64)
def panels(t: Translator, bench: Bench) -> tuple[Panel, ...]:
    """At least one. They say all that the headline says."""
    t = _with_semicolons(t)
    match outcome := bench.outcome:
        case Working():
            return tuple(_step_panels(t, outcome))
        case Comparison():
            return tuple(_comparison_panels(t, outcome))
    lines = headline(t, bench), *_advice(t, bench)
    return (Panel(t("lab.title.sets"), lines, _figures(t, bench.overview()), lines[:1]),)


def help_lines(t: Translator) -> tuple[str, ...]:
    """What can be typed, for someone who has no keypad."""
    topics = "work_out", "signs", "compare", "define", "forget"
    return tuple(t(f"lab.help.{topic}") for topic in topics)


def _with_semicolons(t: Translator) -> Translator:
    return replace(t, separator="; ")


def _definitions(t: Translator, sets: tuple[NamedSet, ...]) -> tuple[str, ...]:
    return tuple(f"{name} = {t.show(elements)}" for name, elements in sets)


def _advice(t: Translator, bench: Bench) -> Iterator[str]:
    """A set that leaves the universe is pointed out once, when it does."""
    if not bench.named:
        yield t("lab.no_sets")
    if isinstance(bench.outcome, Defined):
        changed = bench.sets if bench.outcome.name == UNIVERSE else [bench.outcome.name]
        if name := next(filter(bench.strays, changed), None):
            yield t("lab.strays", name=name, element=_first(t, bench.strays(name)))


def _first(t: Translator, elements: Set) -> Value:
    return in_order(elements, t.name)[0]


def _figures(
    t: Translator, drawing: Drawing | None, caption: str = "", marked: Set = frozenset()
) -> tuple[Captioned, ...]:
    if drawing is None:
        return ()
    universe = {} if drawing.universe is None else {UNIVERSE: drawing.universe}
    diagram = sets_diagram(
        t,
        tuple(one.name for one in drawing.sets),
        dict(drawing.sets) | universe,
        shaded=drawing.shaded,
        mark=lambda element: Mark.RESULT if element in marked else Mark.NONE,
        true_to_shape=drawing.shaded is None,
    )
    return (Captioned(diagram, caption),)


# Steps.


def _step_panels(t: Translator, working: Working, side: str = "") -> Iterator[Panel]:
    for number, step in enumerate(working.steps, 1):
        heading = side or t("lab.title.result")
        if len(working.steps) > 1:
            key = "lab.title.side_step" if side else "lab.title.step"
            heading = t(key, side=side, number=number, count=len(working.steps))
        lines = *_reasons(t, step), _formula(t, step)
        yield Panel(heading, lines, _step_figures(t, step), lines[-1:])


def _step_figures(t: Translator, step: WorkedStep) -> tuple[Captioned, ...]:
    if step.drawing is None or step.drawing.shaded is None:
        return _figures(t, step.drawing)
    shown, value = step.expression, step.value
    # A size, or a question of belonging, is drawn as the set that it is about.
    if isinstance(shown, Apply) and not isinstance(value, frozenset):
        shown, value = shown.operands[-1], step.operands[-1]
    assert isinstance(value, frozenset)
    caption = "lab.shaded" if step.drawing.shaded else "lab.nothing_shaded"
    return _figures(t, step.drawing, t(caption, expression=shown), value)


def _formula(t: Translator, step: WorkedStep) -> str:
    expression, value = t.show(step.expression), t.show(step.value)
    if isinstance(step.value, bool):
        return t("lab.statement", statement=expression, truth=value)
    return value if value == expression else f"{expression} = {value}"


def _reasons(t: Translator, step: WorkedStep) -> Iterator[str]:
    if not isinstance(step.expression, Apply):
        return
    sign, written = step.expression.sign, step.expression.operands
    left, right = _Side(written[0], step.operands[0]), _Side(written[-1], step.operands[-1])
    if isinstance(step.value, bool):
        yield from _reasons_for_a_relation(t, sign, left, right)
        return
    yield t(f"lab.rule.{sign.name.lower()}", left=left.expression, right=right.expression)
    if sign is Sign.PRODUCT:
        sizes = {"left": len(left.elements), "right": len(right.elements)}
        yield t("lab.count.pairs", count=sizes["left"] * sizes["right"], **sizes)
    elif sign is Sign.POWERSET:
        yield t("lab.count.subsets", count=2 ** len(left.elements))
    elif not step.value and sign is not Sign.SIZE:
        yield t("lab.count.none")


class _Side(NamedTuple):
    expression: Expression
    value: Value

    @property
    def elements(self) -> Set:
        assert isinstance(self.value, frozenset)
        return self.value


def _reasons_for_a_relation(t: Translator, sign: Sign, left: _Side, right: _Side) -> Iterator[str]:
    both = {"left": left.expression, "right": right.expression}
    if sign in (Sign.BELONGS, Sign.NOT_BELONGS):
        found = left.value in right.elements
        yield t("lab.why.among" if found else "lab.why.not_among", **both)
        if not found and isinstance(left.value, frozenset) and left.value <= right.elements:
            yield t("lab.why.subset_instead", **both)
    elif sign in (Sign.EQUAL, Sign.NOT_EQUAL):
        yield _why_equal_or_not(t, left, right)
    elif left.elements - right.elements:
        yield _only_in(t, left, right)
    else:
        yield t("lab.why.within" if left.elements else "lab.why.empty_within", **both)
        if sign in (Sign.STRICTLY_INCLUDED, Sign.NOT_STRICTLY_INCLUDED):
            yield _why_equal_or_not(t, left, right)
            yield t("lab.why.strict")


def _why_equal_or_not(t: Translator, left: _Side, right: _Side) -> str:
    if not (isinstance(left.value, frozenset) and isinstance(right.value, frozenset)):
        key = "lab.why.same_value" if left.value == right.value else "lab.why.other_value"
        return t(key, left=left.value, right=right.value)
    if left.value == right.value:
        key = "lab.why.same_elements" if left.value else "lab.why.both_empty"
        return t(key, left=left.expression, right=right.expression)
    return _only_in(t, left, right) if left.value - right.value else _only_in(t, right, left)


def _only_in(t: Translator, holder: _Side, other: _Side) -> str:
    element = _first(t, holder.elements - other.elements)
    return t("lab.why.only_in", element=element, holder=holder.expression, other=other.expression)


# Comparisons.


def _verdict(t: Translator, comparison: Comparison) -> str:
    if not comparison.equal_here:
        return t("lab.verdict.different")
    return t(f"lab.verdict.{comparison.generality.value}")


def _comparison_panels(t: Translator, comparison: Comparison) -> Iterator[Panel]:
    for working, key in (comparison.left, "lab.title.left"), (comparison.right, "lab.title.right"):
        if isinstance(working.result.expression, Apply):
            yield from _step_panels(t, working, t(key))
    left, right = comparison.left.result, comparison.right.result
    verdict = _verdict(t, comparison)
    both = _side_by_side(t, t("lab.title.comparison"), left, right)
    lines = *both.lines, verdict, *_why_in_general(t, comparison)
    yield both._replace(lines=lines, stressed=(verdict,))
    if comparison.counter_example:
        yield _counter_example_panel(t, comparison.counter_example, comparison.equal_here)


def _why_in_general(t: Translator, comparison: Comparison) -> Iterator[str]:
    left, right = comparison.left.result.drawing, comparison.right.result.drawing
    if not (left and right and left.sets == right.sets) or None in (left.shaded, right.shaded):
        return
    if comparison.generality is Generality.ALWAYS:
        yield t("lab.same_regions")
    elif comparison.equal_here and isinstance(comparison.left.result.value, frozenset):
        yield t("lab.other_regions")


def _counter_example_panel(t: Translator, example: CounterExample, equal_here: bool) -> Panel:
    key = "lab.counter_example.needed" if equal_here else "lab.counter_example.small"
    opening = t(key, sets=t.listing(_definitions(t, example.sets)))
    both = _side_by_side(t, t("lab.title.counter_example"), example.left, example.right)
    return both._replace(lines=(opening, *both.lines), stressed=(opening,))


def _side_by_side(t: Translator, title: str, left: WorkedStep, right: WorkedStep) -> Panel:
    lines = formulas = tuple(_formula(t, one) for one in (left, right))
    if left.value != right.value and isinstance(left.value, frozenset):
        sides = (_Side(one.expression, one.value) for one in (left, right))
        lines += (_why_equal_or_not(t, *sides),)
    figures = _step_figures(t, left) + _step_figures(t, right)
    return Panel(title, lines, figures, sides=formulas if len(figures) == 2 else ())
