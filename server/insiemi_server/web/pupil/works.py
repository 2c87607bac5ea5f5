"""A pupil's assignments and tests on the page: the list, a cover, and the whiteboard's wait."""

from typing import NamedTuple

from insiemi_engine.learning import steps
from insiemi_engine.presenters import places
from insiemi_engine.presenters.snapshot import Snapshot
from insiemi_server.templating import macro
from insiemi_server.web.pupil.drawing import Button, Place, draw, offer_button, offer_buttons
from insiemi_text import Translator, works


class QuestionTile(NamedTuple):
    """`state` is `full`, `part` or `none`: of the answer given, or of the points earned."""

    button: Button
    note: str
    state: str


def in_the_list(t: Translator, now: Snapshot) -> Place:
    return Place(t("offer.list_work"), draw(t, "works.listing", offer_buttons(t, now.offers)), {})


def on_the_cover(t: Translator, now: Snapshot, cover: places.WorkCover) -> Place:
    """It may hold a mark, so it is drawn afresh."""
    questions = [one for one in now.offers if isinstance(one, steps.GoToQuestion)]
    tiles = [
        QuestionTile(
            offer_button(t, one), works.question_note(t, cover, one.number), _state(cover, one)
        )
        for one in questions
    ]
    heading, lines = works.cover_heading(t, cover), works.cover_lines(t, cover)
    buttons = offer_buttons(t, tuple(one for one in now.offers if one not in questions))
    html = macro(t, "pupil/works.cover")(cover, heading, lines, tiles, buttons)
    return Place(cover.title, str(html), {}, said=" ".join([f"{heading}.", *lines]), help="work")


def at_the_board(t: Translator, now: Snapshot, shown: places.AtTheBoard) -> Place:
    lines = tuple(works.board_lines(t, shown))
    html = draw(t, "works.board", lines, offer_buttons(t, now.offers))
    return Place(t("work.board.title"), html, {}, said=" ".join(lines))


def _state(cover: places.WorkCover, question: steps.GoToQuestion) -> str:
    if not cover.paper:
        return "full" if cover.answered[question.number - 1] else "none"
    marked = cover.paper.answers[question.number - 1]
    return "full" if marked.earned == marked.points else "part" if marked.earned else "none"
