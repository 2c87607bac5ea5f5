"""What the buttons and forms of assignments, tests and adjustments ask for."""

from collections.abc import Callable
from dataclasses import replace
from datetime import date

from insiemi_engine.errors import Refusal
from insiemi_engine.learning.adjustments import Adjustments
from insiemi_engine.learning.exercises.syllabus import Topic
from insiemi_engine.learning.marking import Scale
from insiemi_engine.learning.own_questions import OPTIONS, own_choice
from insiemi_engine.presenters import work_console as work
from insiemi_engine.storage.work_models import Terms, WorkKind
from insiemi_server.web.fields import Fields
from insiemi_text.reading.marks import read_mark, read_points
from insiemi_text.reading.own_questions import typed_question

_MADE_BY_HAND = {one.value: one for one in WorkKind if one is not WorkKind.CATCH_UP}


def _named(sent: Fields, terms: Terms) -> Terms:
    """What can be changed even once it is given."""
    terms = replace(terms, title=sent.text("title"))
    if terms.kind.marked:
        return terms
    return replace(terms, opens=_day(sent.text("opens")), due=_day(sent.text("due")))


def _terms(sent: Fields, terms: Terms) -> Terms:
    """The form is `terms` in console/work_pieces.html."""
    return replace(
        _named(sent, terms),
        topics=tuple(one for one in Topic if sent.flag(f"topic-{one}")),
        level=sent.number("level"),
        count=sent.number("count"),
        minutes=sent.number("minutes") if terms.kind.marked and sent.text("minutes") else None,
        versions=sent.number("versions") if terms.kind is WorkKind.PAPER_TEST else terms.versions,
    )


def _day(text: str) -> str:
    try:
        return text and date.fromisoformat(text).isoformat()
    except ValueError:
        raise Refusal("bad_day") from None


def _scaled(sent: Fields, terms: Terms) -> Terms:
    scale = Scale(sent.number("floor"), sent.number("pass_percent"), sent.number("steps"))
    return replace(terms, scale=scale)


def _choice(sent: Fields) -> work.AddQuestion:
    options = [sent.text(f"option-{at}") for at in range(OPTIONS[-1])]
    text, why = sent.text("text"), sent.text("why")
    return work.AddQuestion(own_choice(text, options, sent.number("right"), why))


def _adjustments(sent: Fields) -> Adjustments:
    return Adjustments(
        extra_time=sent.number("extra_time"),
        fewer_questions=sent.flag("fewer_questions"),
        definitions=sent.flag("definitions"),
        large_type=sent.flag("large_type"),
        read_aloud=sent.flag("read_aloud"),
        language=sent.language("language") if sent.text("language") else None,
    )


INTENTS: dict[str, Callable[[Fields], object]] = {
    "draft-work": lambda sent: work.DraftWork(
        _terms(sent, Terms(sent.one_of("kind", _MADE_BY_HAND), ""))
    ),
    "catch-up": lambda sent: work.CatchUp(sent.text("title")),
    "revise-work": lambda sent: work.ReviseTerms(lambda terms: _terms(sent, terms)),
    "rename-work": lambda sent: work.ReviseTerms(lambda terms: _named(sent, terms)),
    "set-scale": lambda sent: work.ReviseTerms(lambda terms: _scaled(sent, terms)),
    "add-expression": lambda sent: work.AddQuestion(
        typed_question(sent.text("sets"), sent.text("expression"))
    ),
    "add-choice": _choice,
    "drop-question": lambda sent: work.DropQuestion(sent.number("position")),
    "redraw-question": lambda sent: work.RedrawQuestion(sent.number("position")),
    "set-points": lambda sent: work.SetPoints(sent.number("position"), sent.number("points")),
    "give-work": lambda sent: work.GiveWork(frozenset(sent.ticked("pupil-"))),
    "close-work": lambda _: work.CloseWork(),
    "delete-work": lambda _: work.DeleteWork(),
    "admit": lambda sent: work.Admit(sent.text("pupil")),
    "mark-absent": lambda sent: work.MarkAbsent(sent.text("pupil")),
    "add-minutes": lambda sent: work.AddMinutes(sent.text("pupil")),
    "withdraw-work": lambda sent: work.Withdraw(sent.text("pupil")),
    "set-mark": lambda sent: work.SetMark(sent.text("pupil"), read_mark(sent.text("mark"))),
    "award": lambda sent: work.Award(
        sent.text("pupil"), sent.number("position"), read_points(sent.text("points"))
    ),
    "adjust": lambda sent: work.Adjust(_adjustments(sent)),
}
