"""What to draw for an exercise, for an answer being made, and beside a verdict."""

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from insiemi_engine.learning.attempts import Attempt
from insiemi_engine.learning.exercises import figures, ways
from insiemi_engine.learning.exercises.model import Exercise
from insiemi_engine.learning.exercises.ways import Answer, OnDiagram, as_mapping
from insiemi_engine.learning.tries import Verdict
from insiemi_engine.sets.expressions import UNIVERSE
from insiemi_engine.sets.regions import Region, outlined, regions
from insiemi_engine.sets.values import EMPTY, Set, Value
from insiemi_text.diagrams import (
    Diagram,
    Label,
    Mark,
    in_suits_look,
    labels_of,
    partition_diagram,
    regions_diagram,
    sets_diagram,
)
from insiemi_text.translator import Translator
from insiemi_text.verdicts import wrong_parts

Drawing = Diagram | figures.PairTable | figures.Cards


class Captioned(NamedTuple):
    drawing: Drawing
    caption: str = ""


def drawing_of(t: Translator, figure: figures.Figure) -> Drawing:
    match figure:
        case figures.Venn():
            return _venn(t, figure, dict.fromkeys(figure.marked, Mark.RESULT))
        case figures.Tallies(names, counts, shaded):
            labels = zip(regions(names), ([Label(str(one))] for one in counts), strict=True)
            return regions_diagram(names, dict(labels), universe=True, shaded=shaded or None)
        case figures.Parts(name, parts):
            return partition_diagram(t, name, parts)
    return figure


def asked_figure(t: Translator, exercise: Exercise) -> Drawing | None:
    """None for a diagram that is to be shaded, which `answer_diagram` draws with its elements."""
    shown = exercise.figure
    return None if shown is None or _to_be_shaded(exercise) else drawing_of(t, shown)


def worked_figure(t: Translator, exercise: Exercise) -> Drawing | None:
    if isinstance(exercise.way, OnDiagram) and not exercise.worked_figure:
        return answer_diagram(t, exercise, exercise.solution)._replace(numbered=False)
    shown = exercise.worked_figure or exercise.figure
    return drawing_of(t, shown) if shown else None


def answer_diagram(
    t: Translator, exercise: Exercise, answer: Answer, marks: Mapping[Value, Mark] | None = None
) -> Diagram:
    """A shading, a placing or a filling, as far as it has got. `marks` are for its parts."""
    way, mapping, marks = exercise.way, as_mapping(answer), marks or {}
    assert isinstance(way, OnDiagram) and isinstance(answer, frozenset)
    zones = regions(way.names)
    labels: dict[Region, Iterable[Label]] = {}
    if isinstance(way, ways.Place):
        for zone in zones:
            held = frozenset(element for element, home in mapping.items() if home == zone)
            labels[zone] = labels_of(t, held, _marking(marks))
    elif isinstance(way, ways.Fill):
        labels = {
            zone: [Label(str(mapping.get(zone, "?")), marks.get(zone, Mark.NONE))] for zone in zones
        }
    elif venn := _to_be_shaded(exercise):
        labels = {area.region: area.labels for area in _venn(t, venn, {}).areas}
    shading = isinstance(way, ways.Shade)
    return regions_diagram(
        way.names,
        labels,
        universe=True,
        shaded=[zone for zone in zones if zone in answer] if shading else None,
        judged={zone: marks[zone] for zone in zones if zone in marks} if shading else None,
        # Beside a count, a region's own number would be taken for one.
        numbered=not isinstance(way, ways.Fill),
    )


def verdict_figure(t: Translator, verdict: Verdict) -> Captioned | None:
    """Until the last try it shows the pupil's own answer, and never what that lacks."""
    exercise, answer = verdict.exercise, verdict.answer
    if verdict.final:
        judged = None if verdict.right else _judged_pick(t, exercise, answer)
        return judged or _plain(worked_figure(t, exercise))
    if isinstance(exercise.way, OnDiagram):
        wrong = wrong_parts(exercise, answer).extra if verdict.misses > 1 else EMPTY
        drawn = answer_diagram(t, exercise, answer, dict.fromkeys(wrong, Mark.EXTRA))
        legend = t("explain.legend.checked" if wrong else "explain.legend.yours")
        return Captioned(drawn._replace(numbered=False), legend)
    if (venn := _operands(exercise)) and isinstance(answer, frozenset):
        drawn = _venn(t, figures.Venn(venn.sets), dict.fromkeys(answer, Mark.GIVEN))
        if verdict.misses > 1:
            return Captioned(drawn, t("explain.legend.given") if answer else "")
        if answer:
            return Captioned(_marked_alone(drawn), t("explain.legend.given_alone"))
    return _plain(asked_figure(t, exercise))


def attempt_figure(t: Translator, attempt: Attempt) -> Captioned | None:
    """A wrong answer against the right one, for the whole class to see."""
    exercise = attempt.asked.exercise
    if isinstance(exercise.figure, figures.PairTable):  # The question speaks of its marked cell.
        return _plain(asked_figure(t, exercise))
    return _judged_pick(t, exercise, attempt.answer) or _plain(worked_figure(t, exercise))


def _judged_pick(t: Translator, exercise: Exercise, answer: Answer) -> Captioned | None:
    if not (venn := _operands(exercise)) or not isinstance(answer, frozenset):
        return None
    extra, missing = wrong_parts(exercise, answer)
    marks = dict.fromkeys(answer, Mark.RIGHT) | dict.fromkeys(extra, Mark.EXTRA)
    marks |= dict.fromkeys(missing, Mark.MISSING)
    return Captioned(_venn(t, venn, marks), t("explain.legend.judged"))


def _operands(exercise: Exercise) -> figures.Venn | None:
    """The diagram of the sets that an operation is to be done on, if that is the task."""
    venn, solution = exercise.worked_figure, exercise.solution
    if not (isinstance(venn, figures.Venn) and isinstance(exercise.way, ways.Pick)):
        return None
    on_them = exercise.expression and len(venn.sets) > 1 and venn.marked == solution
    return venn if on_them else None


def _to_be_shaded(exercise: Exercise) -> figures.Venn | None:
    venn = exercise.figure
    return venn if isinstance(venn, figures.Venn) and isinstance(exercise.way, ways.Shade) else None


def _venn(t: Translator, venn: figures.Venn, marks: Mapping[Value, Mark]) -> Diagram:
    """A marked element that is in no set stands outside them, but never inside a given universe."""
    sets: dict[str, Set] = dict(venn.sets)
    names = outlined(sets)
    drawn = sets_diagram(
        t,
        names,
        {UNIVERSE: frozenset(marks)} | sets,
        shaded=venn.shaded or None,
        mark=_marking(marks),
        true_to_shape=venn.true_to_shape,
    )
    drawn = in_suits_look(t, drawn)
    if UNIVERSE in sets:
        return drawn
    areas = tuple(area for area in drawn.areas if area.region or area.labels)
    return drawn._replace(universe="", areas=areas)


def _marked_alone(drawn: Diagram) -> Diagram:
    """With every element in its region, a diagram would hand over the solution."""
    areas = (
        area._replace(labels=tuple(one for one in area.labels if one.mark is not Mark.NONE))
        for area in drawn.areas
    )
    return drawn._replace(areas=tuple(areas))


def _marking(marks: Mapping[Value, Mark]) -> Callable[[Value], Mark]:
    return lambda part: marks.get(part, Mark.NONE)


def _plain(drawing: Drawing | None) -> Captioned | None:
    return Captioned(drawing) if drawing else None
