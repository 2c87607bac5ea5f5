"""A pupil's corrected paper: each answer with its points and its explanation, and the mark."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil

from insiemi_engine.learning.adjustments import NO_ADJUSTMENTS, Adjustments
from insiemi_engine.learning.exercises import ways
from insiemi_engine.learning.exercises.model import Exercise
from insiemi_engine.learning.marking import MarkedAnswer, MarkedPaper
from insiemi_engine.sets.values import in_order
from insiemi_paper.answer_spaces import offers_sets
from insiemi_paper.blocks import Block, Placed, gap, joined, paragraph, paragraphs, rule
from insiemi_paper.figures import Picture, captioned, picture_of, solution_drawing
from insiemi_paper.headings import dotted, heading
from insiemi_paper.lettering import PALE, width_of
from insiemi_paper.looks import COMPACT, LARGE, Look, translator_for
from insiemi_paper.pages import WIDTH, Booklet, pdf_of
from insiemi_paper.pen import Pen, Stroke
from insiemi_paper.questions import ask_text, numbered, room_for, with_picture
from insiemi_paper.venn.shapes import Box
from insiemi_text import Translator
from insiemi_text.diagrams import Mark
from insiemi_text.expiry import day_text
from insiemi_text.figures import answer_diagram, asked_figure
from insiemi_text.marks import (
    credit_text,
    explanation_lines,
    given_text,
    number_text,
    points_text,
    solution_text,
)
from insiemi_text.verdicts import wrong_parts

# The scale at which a pupil's diagram and the right one fit side by side, in either look.
_TWO_IN_A_ROW = 1.15


@dataclass(frozen=True, slots=True)
class Corrected:
    """`date` is in seconds. An answer that has only points `awarded` was given on paper."""

    title: str
    pupil: str
    class_name: str
    date: float
    paper: MarkedPaper
    adjustments: Adjustments = NO_ADJUSTMENTS


def corrected_pdf(t: Translator, papers: Sequence[Corrected]) -> bytes:
    """Of one paper or more. Printed on both sides, no leaf has the papers of two pupils."""
    booklets = [_booklet(translator_for(t, one.adjustments), one) for one in papers]
    return pdf_of(papers[0].title, booklets, both_sides=True)


def _booklet(t: Translator, corrected: Corrected) -> Booklet:
    look, paper = LARGE if corrected.adjustments.large_type else COMPACT, corrected.paper
    about = dotted(t("paper.corrected"), corrected.class_name, day_text(corrected.date))
    top = [
        *heading(corrected.title, about, look, t("paper.mark"), number_text(t, paper.mark)),
        *paragraph(corrected.pupil, WIDTH, look.text.strong.times(1.2)),
        *paragraph(points_text(t, paper.earned, paper.points), WIDTH, look.text),
    ]
    answers = (
        numbered(number, f"{number_text(t, one.earned)}/{one.points}", _answer(t, one, look), look)
        for number, one in enumerate(paper.answers, 1)
    )
    footer = dotted(corrected.pupil, corrected.title)
    return Booklet(t, footer, [top, *answers, _scale(t, paper, look)])


def _answer(t: Translator, marked: MarkedAnswer, look: Look) -> list[Block]:
    exercise = marked.exercise

    def told(width: float) -> list[Block]:
        return paragraphs(map(t.show, exercise.data), width, look.text)

    def judged(width: float) -> list[Block]:
        return [
            *paragraph(ask_text(t, exercise), width, look.text.strong),
            *paragraphs(_offered(t, exercise), width, look.note),
            gap(look.air),
            *paragraphs(_answers(t, marked), width, look.text),
            *paragraph(_credit(t, marked), width, look.text.strong),
            gap(look.air / 2),
            *paragraphs(explanation_lines(t, marked), width, look.text),
        ]

    pictures = _pictures(t, marked, look)
    # Two answers on diagrams are best compared side by side.
    shown = bool(asked_figure(t, exercise))
    first = pictures.pop(0) if shown or len(pictures) == 1 else None
    body = with_picture(told, first, judged, look, between=shown)
    return [*body, *_side_by_side(pictures, look)]


def _offered(t: Translator, exercise: Exercise) -> list[str]:
    """What «these» are, in a question that speaks of them."""
    match way := exercise.way:
        case ways.Choose(offered) if way != ways.YES_OR_NO:
            labels = map(t.show, offered)
        case ways.Pick(elements) if offers_sets(exercise):
            labels = map(t.show, in_order(elements, t.name))
        case _:
            return []
    return [t("paper.options", options=" · ".join(labels))]


def _answers(t: Translator, marked: MarkedAnswer) -> list[str]:
    """The pupil's and the solution, but for those that are drawn."""
    drawn = isinstance(marked.exercise.way, ways.OnDiagram)
    if marked.answer is None:
        given = [t("paper.answered_on_paper") if _on_paper(marked) else given_text(t, marked)]
    else:
        given = [] if drawn else [given_text(t, marked)]
    if drawn or marked.answer == marked.exercise.solution:
        return given
    return [*given, solution_text(t, marked)]


def _credit(t: Translator, marked: MarkedAnswer) -> str:
    sign = "✓" if marked.earned == marked.points else "◐" if marked.earned else "✗"
    if _on_paper(marked):
        return f"{sign} {points_text(t, marked.earned, marked.points)}."
    return f"{sign} {credit_text(t, marked)}"


def _on_paper(marked: MarkedAnswer) -> bool:
    return marked.answer is None and marked.awarded is not None


def _pictures(t: Translator, marked: MarkedAnswer, look: Look) -> list[Picture]:
    """What was shown, the pupil's own diagram if it was wrong, and the solution's if it helps."""
    exercise, answer = marked.exercise, marked.answer
    asked, worked = asked_figure(t, exercise), solution_drawing(t, exercise)
    on_diagram = isinstance(exercise.way, ways.OnDiagram)
    larger = _TWO_IN_A_ROW / look.figures if on_diagram else 1
    pictures = [picture_of(t, asked, look)] if asked else []
    if on_diagram and answer is not None and answer != exercise.solution:
        extra, missing = wrong_parts(exercise, answer)
        marks = dict.fromkeys(extra, Mark.EXTRA) | dict.fromkeys(missing, Mark.MISSING)
        own = picture_of(t, answer_diagram(t, exercise, answer, marks), look, larger)
        legend = t("paper.yours.lacking" if missing else "paper.yours")
        pictures.append(captioned(own, legend, look))
    if worked and (on_diagram or (not asked and marked.earned < marked.points)):
        legend = t("paper.yours.right" if answer == exercise.solution else "paper.solution")
        pictures.append(captioned(picture_of(t, worked, look, larger), legend, look))
    return pictures


def _side_by_side(pictures: Sequence[Picture], look: Look) -> list[Block]:
    if len(pictures) == 2 and sum(one.width for one in pictures) + 14 <= room_for(look):
        left, right = pictures
        return [gap(look.air), joined(Placed(left.block), Placed(right.block, left.width + 14))]
    return [block for one in pictures for block in (gap(look.air), one.block)]


def _scale(t: Translator, paper: MarkedPaper, look: Look) -> list[Block]:
    told = [
        t(
            "paper.scale.reached",
            points=points_text(t, paper.earned, paper.points),
            mark=number_text(t, paper.scale_mark),
        )
    ]
    if paper.given_mark is not None:
        told.append(t("paper.scale.overridden", mark=number_text(t, paper.given_mark)))
    return [
        rule(WIDTH, look.air * 4, Stroke(1.2)),
        *paragraph(t("paper.scale"), WIDTH, look.text.strong.times(1.2)),
        *paragraphs(told, WIDTH, look.text),
        *_scale_rows(t, paper, look),
        gap(look.air),
        *paragraph(t("paper.key.partial_credit"), WIDTH, look.note),
    ]


def _scale_rows(t: Translator, paper: MarkedPaper, look: Look) -> list[Block]:
    """Each mark above the fewest points that earn it, with the pupil's own ringed."""
    steps, style = (
        list(paper.scale.thresholds(paper.points).items()),
        look.note._replace(colour=look.text.colour),
    )
    labels = t("paper.mark"), t("paper.scale.from")
    start = max(width_of(one, style) for one in labels) + 8
    cell = max(width_of(number_text(t, one), style.strong) for step in steps for one in step) + 6
    each = ceil(len(steps) / ceil(len(steps) / ((WIDTH - start) // cell)))
    cell, height = min(cell * 1.6, (WIDTH - start) / each), style.leading * 1.4

    def row(some: Sequence[tuple[float, float]]) -> Block:
        def draw(pen: Pen) -> None:
            for down, label in enumerate(labels):
                pen.text(0, (down + 0.5) * height + style.size * 0.36, label, style)
            for at, (mark, least) in enumerate(some):
                left = start + at * cell
                above, below = (Box(left, y, left + cell, y + height) for y in (0, height))
                pen.box(above, Stroke(0.5), PALE)
                pen.box(below, Stroke(0.5))
                pen.centred(above, number_text(t, mark), style.strong)
                pen.centred(below, number_text(t, least), style)
            if paper.scale_mark in (marks := [mark for mark, _ in some]):
                left = start + marks.index(paper.scale_mark) * cell
                pen.box(Box(left, 0, left + cell, 2 * height), Stroke(2), radius=2)

        return Block(2 * height, draw)

    rows = (row(steps[at : at + each]) for at in range(0, len(steps), each))
    return [block for one in rows for block in (gap(look.air), one)]
