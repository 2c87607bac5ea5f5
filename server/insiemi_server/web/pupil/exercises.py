"""An exercise on the page: its words, its figure, and the controls of its way to answer."""

from typing import NamedTuple

from insiemi_engine.learning import steps
from insiemi_engine.learning.exercises import figures, ways
from insiemi_engine.learning.exercises.model import Exercise
from insiemi_engine.learning.exercises.phrases import zone
from insiemi_engine.learning.exercises.ways import Answer
from insiemi_engine.learning.tasks import InTest, QuestionTask
from insiemi_engine.presenters.snapshot import Snapshot
from insiemi_engine.rules import NUMBERS
from insiemi_engine.sets.regions import regions
from insiemi_engine.sets.values import EMPTY, in_order
from insiemi_server.web.pupil.boards import Picker
from insiemi_server.web.pupil.drawing import Button, Place, draw, offer_button
from insiemi_server.web.pupil.workings import Workings
from insiemi_text import Translator, prompts, works
from insiemi_text.diagrams import Diagram
from insiemi_text.exercises import asked_lines, statement, way_lines
from insiemi_text.figures import answer_diagram, asked_figure


class Chip(NamedTuple):
    """An option or an element, by its `number` in the way. A placed element has a `home`."""

    number: int
    label: str
    pressed: bool = False
    home: str = ""


def on_a_question(t: Translator, now: Snapshot, task: QuestionTask, work: Workings) -> Place:
    exercise, way = work.exercise, prompts.way_name(work.exercise.way)
    *data, asked = asked_lines(t, exercise)
    figure, on_diagram = asked_figure(t, exercise), isinstance(exercise.way, ways.OnDiagram)
    if task.score:
        progress = draw(t, "exercise.standing", task.marks, prompts.score_note(t, task))
    elif isinstance(test := task.setting, InTest):
        note = works.setting_note(t, task)
        progress = draw(t, "exercise.answered", test.answered, task.number, note, works.hurry(task))
    elif task.count:
        note = works.setting_note(t, task) or prompts.score_note(t, task)
        progress = draw(t, "exercise.position", task.number, task.count, note)
    else:
        progress = ""
    helps = tuple(_tool(t, one) for one in now.offers if isinstance(one, steps.TaskIntent))
    given = task.given
    kept = "" if given is None else draw(t, "answers.kept", works.kept_text(t, exercise.way, given))
    on_cards = _on_cards(exercise) and given is None
    parts = {
        "progress": progress,
        "helps": draw(t, "dock.tools", helps) if helps else "",
        "told": draw(t, "exercise.told", tuple(data), asked),
        "figure": draw(t, "figures.drawing", figure, on_cards) if figure else "",
        "canvas": _canvas(t, work, given) if on_diagram else "",
        "answer": kept + _controls(t, work, given),
    }
    frame = draw(t, "exercise.frame", work.key, way, bool(figure) or on_diagram)
    return Place(prompts.task_title(t, task), frame, parts, said=_said(t, work), help=way)


def options(t: Translator, way: ways.Choose, work: Workings, given: "Answer | None" = None) -> str:
    """Those that have been tried are struck out."""
    missed = () if work.finished else work.tried
    chips = (Chip(n, t.show(one), one in missed) for n, one in enumerate(way.options, 1))
    return draw(
        t, "answers.options", tuple(chips), 0 if given is None else 1 + way.options.index(given)
    )


def _tool(t: Translator, offer: object) -> Button:
    button = offer_button(t, offer)
    return button._replace(label=t("hint.help")) if isinstance(offer, steps.AskHint) else button


def _controls(t: Translator, work: Workings, given: "Answer | None") -> str:
    exercise = work.exercise
    match way := exercise.way:
        case ways.Choose():
            return options(t, way, work, given)
        case ways.Pick() if given is None and _on_cards(exercise):
            assert isinstance(exercise.figure, figures.Cards)
            return draw(t, "answers.numbers", Picker(exercise.figure.cards, ""))
        case ways.Pick() if work.typing:
            return draw(t, "answers.typing", *way_lines(t, way))
        case ways.Pick(offered):
            chips = tuple(
                Chip(offered.index(one) + 1, t.show(one), one in work.chosen)
                for one in in_order(offered, t.name)
            )
            return draw(t, "answers.picking", chips, t.show(work.chosen) if work.chosen else "")
        case ways.Count():
            return draw(t, "answers.counting", "" if given is None else str(given))
        case ways.Shade():
            return draw(t, "answers.shading", bool(work.chosen))
        case ways.Place(names, elements):
            homes = {one: t.show(zone(home, names)) for one, home in work.homes.items()}
            chips = tuple(
                Chip(n, t.show(one), one == work.in_hand, homes.get(one, ""))
                for n, one in enumerate(elements, 1)
            )
            return draw(t, "answers.placing", chips, _what_to_place(t, work))
        case ways.Fill():
            return draw(t, "answers.filling")


def _canvas(t: Translator, work: Workings, given: "Answer | None") -> str:
    """The diagram that is answered on. Its regions are tapped, so they need no numbers."""
    way = work.exercise.way
    made = EMPTY if isinstance(way, ways.Fill) else work.made
    drawn: Diagram = answer_diagram(t, work.exercise, made)._replace(numbered=False)
    if isinstance(way, ways.Fill):
        counts = ways.as_mapping(given or EMPTY)
        typed = tuple(str(counts.get(one, "")) for one in regions(way.names))
        return draw(t, "answers.fields", drawn, typed)
    shading = isinstance(way, ways.Shade)
    return draw(t, "answers.zones", drawn, shading, shading or work.in_hand is not None)


def _on_cards(exercise: Exercise) -> bool:
    """As at the table, where a card's number can be picked by tapping the card."""
    return isinstance(exercise.figure, figures.Cards) and exercise.way == ways.Pick(tuple(NUMBERS))


def _what_to_place(t: Translator, work: Workings) -> str:
    if work.in_hand is None:
        return t("play.place.done")
    return t("play.place.where", element=work.in_hand)


def _said(t: Translator, work: Workings) -> str:
    way, placed = work.exercise.way, work.last_placed
    told = " ".join(statement(t, work.exercise))
    if not isinstance(way, ways.Place):
        return told
    if placed is not None:
        told = t("play.place.put", element=placed, zone=zone(work.homes[placed], way.names))
    return f"{told} {_what_to_place(t, work)}"
