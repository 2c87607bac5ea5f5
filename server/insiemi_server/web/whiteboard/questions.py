"""A question on the whiteboard: which of its figure, its steps and its answers are in sight."""

from typing import NamedTuple

from insiemi_engine.learning.exercises import ways
from insiemi_engine.learning.exercises.ways import Answer
from insiemi_engine.learning.tries import MISSES_ALLOWED, Verdict
from insiemi_engine.presenters.whiteboard.places import QuestionShown, Stage
from insiemi_engine.presenters.whiteboard.question import MAX_HANDS
from insiemi_engine.sets.values import EMPTY
from insiemi_server.templating import cached
from insiemi_server.web.pupil.drawing import Place
from insiemi_text import Translator
from insiemi_text.diagrams import Diagram
from insiemi_text.exercises import asked_lines, way_lines
from insiemi_text.figures import (
    Captioned,
    answer_diagram,
    asked_figure,
    verdict_figure,
    worked_figure,
)
from insiemi_text.whiteboard import LETTERS, answers_note


class Option(NamedTuple):
    """One answer, in words or as a diagram. `pupils` is None where there is nothing to count."""

    shown: str | Diagram
    pupils: int | None = None
    letter: str = ""
    right: bool = False


class Steps(NamedTuple):
    """`about` is the wrong answer that they explain."""

    heading: str
    lines: tuple[str, ...]
    about: str = ""


class Slide(NamedTuple):
    """`solution` names the right answer when no option in sight is marked as that."""

    told: tuple[str, ...]
    figure: Captioned | None
    steps: Steps | None
    options: tuple[Option, ...]
    others: int
    solution: str
    note: str


def on_show(t: Translator, shown: QuestionShown, *, teacher: bool) -> Place:
    slide = _slide(t, shown)
    countable = teacher and shown.by_hands and shown.stage is Stage.ASKING
    html = cached(t, "whiteboard/question.question", shown, slide, countable, MAX_HANDS)
    said = slide.steps.lines[-1:] if slide.steps else (*slide.told, slide.solution)
    return Place(t(f"topic.{shown.topic}"), html, {}, said=" ".join(said))


def _slide(t: Translator, shown: QuestionShown) -> Slide:
    exercise, way = shown.exercise, shown.exercise.way
    *data, asked = asked_lines(t, exercise)
    if isinstance(way, ways.Place):
        data += list(way_lines(t, way))[-1:]
    steps, options = _steps(t, shown), _options(t, shown)
    solution = _solution(t, shown, options) if shown.stage is Stage.SOLUTION else ""
    # Diagrams can be read only if they have the whole width.
    if isinstance(way, ways.OnDiagram) and (steps or shown.solved):
        options = ()
    figure = _figure(t, shown, blank=not options)
    # Under a figure and steps there is room only for a row of options to choose from.
    if figure and steps and not (isinstance(way, ways.Choose) or shown.by_hands):
        options = ()
    note = "" if steps else answers_note(t, shown)
    others = 0 if steps or (shown.solved and not options) else shown.tally.others
    return Slide((*data, asked), figure, steps, options, others, solution, note)


def _solution(t: Translator, shown: QuestionShown, options: tuple[Option, ...]) -> str:
    right = next((one for one in options if one.right), None)
    if isinstance(shown.exercise.way, ways.OnDiagram):
        return right.letter if right else ""
    return "" if right else t.show(shown.exercise.solution)


def _figure(t: Translator, shown: QuestionShown, *, blank: bool) -> Captioned | None:
    """With `blank`, a question that has no figure gets the diagram on which it is answered."""
    exercise, on_diagram = shown.exercise, isinstance(shown.exercise.way, ways.OnDiagram)
    if shown.mistake:
        # A pupil's last try is given the worked diagram, and the one before it their own, marked.
        misses = MISSES_ALLOWED - 1 if on_diagram else MISSES_ALLOWED
        return verdict_figure(t, Verdict(exercise, shown.mistake.share.answer, misses))
    drawing = worked_figure(t, exercise) if shown.solved else asked_figure(t, exercise)
    if not drawing and on_diagram and blank:
        drawing = answer_diagram(t, exercise, EMPTY)._replace(numbered=False)
    return Captioned(drawing) if drawing else None


def _steps(t: Translator, shown: QuestionShown) -> Steps | None:
    if shown.mistake:
        share, why = shown.mistake
        about = "" if isinstance(shown.exercise.way, ways.OnDiagram) else t.show(share.answer)
        return Steps(t("whiteboard.mistake", count=share.pupils), (t.show(why),), about)
    if shown.stage is Stage.HINT:
        return Steps(t("whiteboard.hints"), tuple(map(t.show, shown.exercise.hints)))
    if shown.stage is Stage.WORKING:
        return Steps(t("whiteboard.working"), tuple(map(t.show, shown.exercise.worked)))
    return None


def _options(t: Translator, shown: QuestionShown) -> tuple[Option, ...]:
    exercise, way = shown.exercise, shown.exercise.way

    def option(answer: Answer, pupils: int | None, letter: str = "") -> Option:
        right = shown.solved and answer == exercise.solution
        if isinstance(way, ways.OnDiagram):
            drawn = answer_diagram(t, exercise, answer)._replace(numbered=False)
            return Option(drawn, pupils, letter, right)
        return Option(t.show(answer), pupils, letter, right)

    if shown.mistake:
        return ()
    if not shown.tally.shares and isinstance(way, ways.Choose):
        return tuple(option(one, None) for one in way.options)
    return tuple(
        option(one.answer, one.pupils if shown.answered else None, letter * shown.by_hands)
        for one, letter in zip(shown.tally.shares, LETTERS, strict=False)
    )
