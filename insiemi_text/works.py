"""An assignment, a test and the whiteboard's question, in a pupil's words."""

from datetime import date

from insiemi_engine.learning import tasks
from insiemi_engine.learning.exercises import ways
from insiemi_engine.learning.tries import MISSES_ALLOWED, Verdict
from insiemi_engine.presenters import intents, places
from insiemi_engine.storage.work_models import Outcome, Progress
from insiemi_text.exercises import answer_text
from insiemi_text.figures import Captioned, verdict_figure
from insiemi_text.marks import (
    credit_text,
    explanation_lines,
    given_text,
    number_text,
    points_text,
    solution_text,
)
from insiemi_text.translator import Translator

# A test's last minutes are shown as a warning.
LAST_MINUTES = 5


def day_in_words(t: Translator, day: str) -> str:
    """«martedì 12/1», of an ISO day."""
    when = date.fromisoformat(day)
    return f"{t('work.weekdays').split()[when.weekday()]} {when.day}/{when.month}"


def listed_note(t: Translator, work: intents.OpenWork) -> str:
    """How it stands, in two or three words."""
    if work.kind.marked:
        return t("work.is.marked" if work.progress is Progress.CLOSED else "work.is.handed_in")
    if work.progress is Progress.DUE:
        return t("work.is.due")
    if work.done == work.questions:
        return t("work.is.done")
    return t("work.is.begun", done=work.done, count=work.questions)


def listed_detail(t: Translator, work: intents.OpenWork) -> str:
    told = f"{t(f'work.kind.{work.kind}')}: {listed_note(t, work)}."
    return f"{told} {_due_text(t, work.due)}" if work.due and work.progress.unfinished else told


def cover_heading(t: Translator, cover: places.WorkCover) -> str:
    """A word or two, for large type."""
    if cover.paper:
        return t("work.word.mark", mark=number_text(t, cover.paper.mark))
    if not cover.kind.marked and cover.done == cover.questions:
        return t("work.word.done")
    if cover.progress is Progress.HANDED_IN:
        return t("work.word.handed_in")
    if cover.kind.marked and cover.progress is Progress.CLOSED:
        return t("work.word.marked")
    return t(f"work.kind.{cover.kind}")


def cover_lines(t: Translator, cover: places.WorkCover) -> list[str]:
    if not cover.kind.marked:
        return _assignment_lines(t, cover)
    if paper := cover.paper:
        lines = [points_text(t, paper.earned, paper.points) + "."]
        lines += [t("work.mark_given")] * (paper.mark != paper.scale_mark)
        return [*lines, t("work.corrected")]
    tally = t("work.answered", done=cover.done, count=cover.questions)
    if cover.progress is Progress.CLOSED:
        return [tally, t("work.marked")]
    if cover.progress is Progress.HANDED_IN:
        out_of_time = [t("work.out_of_time")] * (cover.minutes_left == 0)
        return [*out_of_time, tally, t("work.handed_in")]
    minutes = cover.minutes_left
    if cover.progress is Progress.DUE:
        allowed = t("work.allowed", minutes=minutes) if minutes else t("work.no_limit")
        return [f"{t('work.questions', count=cover.questions)} {allowed}", t("work.test_rules")]
    left = [] if minutes is None else [minutes_text(t, minutes) + "."]
    return [" ".join([tally, *left]), t("work.review" if cover.answered else "work.clock_stopped")]


def question_note(t: Translator, cover: places.WorkCover, number: int) -> str:
    """Beside a question's number, on a test's cover."""
    if cover.paper:
        marked = cover.paper.answers[number - 1]
        return t("work.earned", earned=number_text(t, marked.earned), points=marked.points)
    return t("work.has_answer" if cover.answered[number - 1] else "work.has_none")


def hand_in_question(t: Translator, unanswered: int) -> str:
    missing = [t("work.unanswered", count=unanswered)] * bool(unanswered)
    return " ".join([*missing, t("work.hand_in.ask")])


def minutes_text(t: Translator, minutes: int) -> str:
    return t("work.minutes_left", minutes=minutes)


def setting_note(t: Translator, task: tasks.QuestionTask) -> str:
    """What a question is worth and the time that is left, or else what it belongs to."""
    match task.setting:
        case tasks.InTest(_, points, _, minutes):
            left = [] if minutes is None else [minutes_text(t, minutes)]
            return " · ".join([t("work.worth", points=points), *left])
        case tasks.InAssignment(title):
            return title
    return ""


def hurry(task: tasks.QuestionTask) -> bool:
    left = task.setting.minutes_left if isinstance(task.setting, tasks.InTest) else None
    return left is not None and left <= LAST_MINUTES


def kept_text(t: Translator, way: ways.Way, given: ways.Answer, *, in_words: bool = False) -> str:
    """An answer on a diagram is there to be seen, unless it must be told `in_words`."""
    if isinstance(way, ways.OnDiagram) and not in_words:
        return t("work.kept.on_diagram")
    return t("work.kept", answer=answer_text(t, way, given))


def board_lines(t: Translator, shown: places.AtTheBoard) -> list[str]:
    if shown.given is None:
        return [t("work.board.look")]
    told = kept_text(t, shown.way, shown.given, in_words=True)
    return [told, t("work.board.wait" if shown.open else "work.board.look")]


def correction_lines(t: Translator, corrected: tasks.Corrected) -> list[str]:
    marked = corrected.marked
    right = marked.answer == marked.exercise.solution
    solution = [] if right else [solution_text(t, marked)]
    told = given_text(t, marked), *solution, credit_text(t, marked)
    return [*told, *explanation_lines(t, marked)]


def correction_figure(t: Translator, corrected: tasks.Corrected) -> Captioned | None:
    exercise, answer = corrected.marked.exercise, corrected.marked.answer
    shown = exercise.solution if answer is None else answer
    return verdict_figure(t, Verdict(exercise, shown, MISSES_ALLOWED))


def _assignment_lines(t: Translator, cover: places.WorkCover) -> list[str]:
    if cover.done == cover.questions:
        right = cover.questions - cover.outcomes.count(Outcome.MISSED)
        at_once = cover.outcomes.count(Outcome.AT_ONCE)
        return [t("work.finished", right=right, count=cover.questions, at_once=at_once)]
    tally = t("work.so_far", done=cover.done, count=cover.questions)
    if not cover.progress.unfinished:
        return [tally, t("work.closed")]
    first = tally if cover.done else t("work.questions", count=cover.questions)
    return [" ".join([first, *([_due_text(t, cover.due)] if cover.due else [])]), t("work.rules")]


def _due_text(t: Translator, due: str) -> str:
    return t("work.due", day=day_in_words(t, due))
