"""Assignments and tests in the teacher's words."""

from dataclasses import replace
from typing import NamedTuple

from insiemi_engine.classroom.works.results import PupilResult
from insiemi_engine.learning.adjustments import EXTRA_TIMES
from insiemi_engine.learning.closing import latest_topics
from insiemi_engine.learning.exercises.syllabus import LEVELS, Asked
from insiemi_engine.learning.marking import FLOORS, PASS_PERCENTS, STEPS
from insiemi_engine.learning.own_questions import is_own
from insiemi_engine.learning.papers import USUAL_COUNT, usual_count
from insiemi_engine.presenters.work_console import ListedWork, WorksPage
from insiemi_engine.storage.work_models import Outcome, Progress, Sitting, Terms, Work, WorkKind
from insiemi_text.catalogue import LANGUAGES
from insiemi_text.translator import Translator
from insiemi_text.works import day_in_words

_USUAL_MINUTES = 35


class Option(NamedTuple):
    value: int | str
    label: str


def terms_text(t: Translator, work: Work) -> str:
    terms = work.terms
    parts = [t(f"work.kind.{terms.kind}")]
    if terms.kind is not WorkKind.CATCH_UP:
        parts.append(t("works.questions", count=len(work.slots)))
    if terms.minutes:
        parts.append(t("works.minutes", minutes=terms.minutes))
    if terms.opens:
        parts.append(t("works.from", day=day_in_words(t, terms.opens)))
    if terms.due:
        parts.append(t("works.until", day=day_in_words(t, terms.due)))
    return " · ".join(parts)


def standing_text(t: Translator, listed: ListedWork) -> str:
    total = listed.progress.total()
    if not total:
        return t("works.standing.draft")
    if listed.work.terms.kind is WorkKind.PAPER_TEST:
        return t("works.standing.on_paper", total=total)
    state = "open" if listed.open else "closed"
    return t(f"works.standing.{state}", finished=listed.finished, total=total)


def progress_text(t: Translator, result: PupilResult) -> str:
    sitting, marked = result.sitting, result.work.terms.kind.marked
    if sitting.progress is Progress.ON_PAPER:
        return t("works.version", letter=version_letter(sitting.version))
    if sitting.progress is Progress.ABSENT:
        return t("works.pupil.absent" if marked else "works.pupil.not_done")
    if sitting.progress is Progress.DUE:
        return t("works.pupil.due")
    if sitting.finished_at is None:
        return t("works.pupil.started" if sitting.progress.open else "works.pupil.unfinished")
    if marked:
        return t("works.pupil.handed_in")
    return t("works.pupil.late" if result.late else "works.pupil.finished")


def version_letter(version: int) -> str:
    return chr(ord("A") + version)


def subject_text(t: Translator, asked: Asked) -> str:
    return t("works.own") if is_own(asked) else t(f"topic.{asked.topic}")


def outcomes_text(t: Translator, result: PupilResult) -> str:
    counted = result.outcomes
    return ", ".join(f"{t(f'works.column.{one}')}: {counted[one]}" for one in Outcome)


def time_text(t: Translator, sitting: Sitting, minutes_left: int | None) -> str:
    """Left or used, and how often the connection went."""
    if sitting.started_at is None:
        return ""
    if minutes_left:
        told = [t("works.left", minutes=minutes_left)]
    elif sitting.finished_at is None:
        told = []
    else:
        told = [t("works.minutes", minutes=max(1, round(sitting.seconds_used / 60)))]
    return " · ".join(told + [t("works.breaks", count=sitting.breaks)] * (sitting.breaks > 0))


def usual_terms(t: Translator, kind: str, shown: WorksPage) -> Terms:
    """What a new one's form starts from: a test is on all that was taught, and homework on the
    latest of it.
    """
    programme, title = shown.school_class.programme, t(f"works.usual_title.{kind}")
    terms = Terms(WorkKind(kind), title, programme.taught, programme.level, USUAL_COUNT)
    if terms.kind.marked:
        return replace(terms, count=usual_count(terms.topics), minutes=_USUAL_MINUTES)
    return replace(terms, topics=latest_topics(programme), opens=shown.today, due=shown.usual_due)


def level_options(t: Translator) -> list[Option]:
    return [Option(level, t(f"level.{level}")) for level in LEVELS]


def floor_options() -> list[Option]:
    return [Option(mark, str(mark)) for mark in FLOORS]


def pass_options() -> list[Option]:
    return [Option(percent, f"{percent}%") for percent in PASS_PERCENTS]


def step_options(t: Translator) -> list[Option]:
    return [Option(steps, t(f"works.steps.{steps}")) for steps in STEPS]


def time_options(t: Translator) -> list[Option]:
    return [Option(more, f"+{more}%" if more else t("adjust.no_more")) for more in EXTRA_TIMES]


def language_options(t: Translator) -> list[Option]:
    named = (Option(code, Translator(code)("language.name")) for code in LANGUAGES)
    return [Option("", t("adjust.usual_language")), *named]
