"""Worksheets and tests to write on, and their key."""

from collections.abc import Sequence
from dataclasses import dataclass

from insiemi_engine.learning.adjustments import NO_ADJUSTMENTS, Adjustments
from insiemi_engine.learning.exercises.model import Exercise
from insiemi_engine.learning.exercises.syllabus import Topic
from insiemi_engine.learning.own_questions import is_own
from insiemi_engine.learning.papers import Version
from insiemi_paper.answer_spaces import answer_space, blank_diagram
from insiemi_paper.blocks import (
    Block,
    Placed,
    gap,
    joined,
    paragraph,
    paragraphs,
    rule,
    stacked,
    text_line,
    writing_line,
)
from insiemi_paper.figures import picture_of, solution_drawing
from insiemi_paper.headings import dotted, heading
from insiemi_paper.lettering import grey, shortened, width_of
from insiemi_paper.looks import COMPACT, LARGE, SNUG, USUAL, Look, translator_for
from insiemi_paper.pages import HEIGHT, WIDTH, Booklet, paginated, pdf_of
from insiemi_paper.pen import MM, Pen, Stroke
from insiemi_paper.questions import ask_text, numbered, with_picture
from insiemi_text import Translator
from insiemi_text.definitions import definitions
from insiemi_text.exercises import answer_text
from insiemi_text.figures import asked_figure
from insiemi_text.programmes import topics_text

_SQUARE = 5 * MM


@dataclass(frozen=True, slots=True)
class Sheet:
    """One copy. Its `questions` and `minutes` are already adjusted, and are numbered from 1.

    `label` is the version's letter, `topics` are those of the card of definitions, and
    `reference` is for the foot of each page.
    """

    title: str
    questions: Version
    label: str = ""
    pupil: str = ""
    class_name: str = ""
    minutes: int | None = None
    adjustments: Adjustments = NO_ADJUSTMENTS
    topics: tuple[Topic, ...] = ()
    reference: str = ""

    @property
    def points(self) -> int:
        return sum(one.points for one in self.questions)

    @property
    def topics_asked(self) -> tuple[Topic, ...]:
        """A teacher's own question has none."""
        asked = (one.asked for one in self.questions)
        return tuple(dict.fromkeys(one.topic for one in asked if not is_own(one)))


def sheets_pdf(t: Translator, sheets: Sequence[Sheet], *, both_sides: bool = True) -> bytes:
    """Of one sheet or more. With `both_sides`, a page of squares fills out a sheet's last leaf."""
    booklets = [_booklet(translator_for(t, one.adjustments), one) for one in sheets]
    return pdf_of(sheets[0].title, booklets, both_sides=both_sides)


def key_pdf(t: Translator, sheets: Sequence[Sheet]) -> bytes:
    """Sheets with the same questions share a key, which names their pupils."""
    alike: dict[tuple[str, str, Version], list[Sheet]] = {}
    for sheet in sheets:
        alike.setdefault((sheet.title, sheet.label, sheet.questions), []).append(sheet)
    booklets = [_key(t, copies) for copies in alike.values()]
    return pdf_of(t("paper.key.title", title=sheets[0].title), booklets)


def _booklet(t: Translator, sheet: Sheet) -> Booklet:
    """In the usual look, unless a snugger one saves a page."""
    looks = [LARGE] if sheet.adjustments.large_type else [USUAL, SNUG]
    booklets = (_laid_out(t, sheet, look) for look in looks)
    return min(booklets, key=lambda one: len(paginated(one.sections)))


def _laid_out(t: Translator, sheet: Sheet, look: Look) -> Booklet:
    sections = [_top(t, sheet, look)]
    for number, posed in enumerate(sheet.questions, 1):
        body = _question(t, posed.asked.exercise, look)
        sections.append(numbered(number, f"…… /{posed.points}", body, look))
    if sheet.adjustments.definitions and (topics := sheet.topics or sheet.topics_asked):
        sections.append(_definitions(t, topics, look))
    return Booklet(t, _footer(t, sheet, sheet.pupil), sections, _squares(t, look))


def _footer(t: Translator, sheet: Sheet, whose: str) -> str:
    version = sheet.label and t("paper.version.named", label=sheet.label)
    return dotted(whose, version, sheet.reference, sheet.title)


def _top(t: Translator, sheet: Sheet, look: Look) -> list[Block]:
    time = t("paper.minutes", count=sheet.minutes) if sheet.minutes else ""
    about = dotted(t("paper.questions", count=len(sheet.questions)), time)
    name = _field(t("paper.name"), sheet.pupil, WIDTH, look)
    fields = [
        _field(t("paper.class"), sheet.class_name, WIDTH * 0.33, look),
        _field(t("paper.date"), "", WIDTH * 0.3, look),
        _field(t("paper.points"), "", WIDTH * 0.31 - width_of("/300", look.text), look),
    ]
    total = text_line(f"/{sheet.points}", look.text, WIDTH - width_of("/300", look.text) + 2)
    places = (Placed(one, WIDTH * x) for one, x in zip(fields, (0, 0.36, 0.69), strict=True))
    row = joined(*places, Placed(total, 0, look.row - 4 - look.text.baseline))
    top = heading(sheet.title, about, look, t("paper.version"), sheet.label)
    return [*top, name, row, gap(look.air)]


def _field(label: str, filled: str, width: float, look: Look) -> Block:
    line, style = writing_line(label, width, look.row, look.text), look.text.strong
    start = width_of(label, look.text) + 8
    # A long name is set smaller, and is cut only when that is not enough.
    text = shortened(filled, (width - start) / 0.6, style)

    def fill(pen: Pen) -> None:
        pen.text(start, look.row - 6, text, style, within=width - start)

    return joined(Placed(line), Placed(Block(look.row, fill)))


def _question(t: Translator, exercise: Exercise, look: Look) -> list[Block]:
    figure, blank = asked_figure(t, exercise), blank_diagram(t, exercise, look)

    def told(width: float) -> list[Block]:
        return paragraphs(map(t.show, exercise.data), width, look.text)

    def asked(width: float) -> list[Block]:
        ask = paragraph(ask_text(t, exercise), width, look.text.strong)
        return [*ask, *answer_space(t, exercise, width, look)]

    if figure and blank:
        given = with_picture(told, picture_of(t, figure, look), lambda _: [], look)
        return [*given, gap(look.air), *with_picture(asked, blank, lambda _: [], look)]
    if figure:
        return with_picture(told, picture_of(t, figure, look), asked, look)
    return with_picture(told, blank, asked, look, between=False)


def _definitions(t: Translator, topics: Sequence[Topic], look: Look) -> list[Block]:
    blocks = [
        rule(WIDTH, look.air * 4, Stroke(1.2)),
        text_line(t("definitions.title"), look.text.strong.times(1.2)),
    ]
    for term, text in definitions(t, topics):
        lines = [text_line(term, look.text.strong), *paragraph(text, WIDTH, look.text)]
        blocks.append(stacked([gap(look.air), *lines]))
    return blocks


def _squares(t: Translator, look: Look) -> Block:
    top = look.note.leading + 4
    columns, rows = int(WIDTH // _SQUARE), int((HEIGHT - top) // _SQUARE)
    across = (f"M0 {top + row * _SQUARE:.2f}h{columns * _SQUARE:.2f}" for row in range(rows + 1))
    down = (f"M{one * _SQUARE:.2f} {top:.2f}v{rows * _SQUARE:.2f}" for one in range(columns + 1))
    grid = "".join((*across, *down))

    def draw(pen: Pen) -> None:
        pen.text(0, look.note.baseline, t("paper.rough_work"), look.note)
        pen.path(grid, Stroke(0.3, grey(0.75)))

    return Block(HEIGHT, draw)


def _key(t: Translator, copies: Sequence[Sheet]) -> Booklet:
    sheet, look = copies[0], COMPACT
    about = dotted(
        sheet.class_name,
        t("paper.questions", count=len(sheet.questions)),
        t("paper.points.count", count=sheet.points),
    )
    top = heading(
        t("paper.key.title", title=sheet.title), about, look, t("paper.version"), sheet.label
    )
    if topics := sheet.topics_asked:
        top += paragraph(t("paper.key.topics", topics=topics_text(t, topics)), WIDTH, look.text)
    if pupils := tuple(one.pupil for one in copies if one.pupil):
        top += paragraph(t("paper.key.for", pupils=pupils), WIDTH, look.text)
    top += [gap(look.air), *paragraph(t("paper.key.partial_credit"), WIDTH, look.note)]
    answers = (
        numbered(
            number, t("paper.points.count", count=one.points), _worked(t, one.asked.exercise), look
        )
        for number, one in enumerate(sheet.questions, 1)
    )
    return Booklet(t, _footer(t, sheet, t("paper.key")), [top, *answers])


def _worked(t: Translator, exercise: Exercise) -> list[Block]:
    look, figure = COMPACT, solution_drawing(t, exercise)
    solution = t("marks.solution", answer=answer_text(t, exercise.way, exercise.solution))

    def text(width: float) -> list[Block]:
        return [
            *paragraphs([*map(t.show, exercise.data), ask_text(t, exercise)], width, look.note),
            gap(look.air / 2),
            *paragraph(solution, width, look.text.strong),
            *paragraphs(map(t.show, exercise.worked), width, look.text),
        ]

    return with_picture(text, picture_of(t, figure, look) if figure else None, lambda _: [], look)
