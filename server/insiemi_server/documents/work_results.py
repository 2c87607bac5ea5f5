"""An assignment's or a test's results: as CSV for the register, and as what paper is made from."""

from collections.abc import Iterator

from insiemi_engine.classroom.work_setting import paper_versions
from insiemi_engine.classroom.works.results import PupilResult, Results
from insiemi_engine.learning.papers import Posed
from insiemi_engine.storage.models import SchoolClass
from insiemi_engine.storage.work_models import Outcome, Progress, Work
from insiemi_paper.corrected import Corrected
from insiemi_paper.sheets import Sheet
from insiemi_server.documents.spreadsheet import as_text, csv_file
from insiemi_text import Translator
from insiemi_text.expiry import day_text
from insiemi_text.work_reports import progress_text, version_letter

_COUNTED = Outcome.AT_ONCE, Outcome.WITH_HELP, Outcome.MISSED


def results_csv(t: Translator, results: Results) -> bytes:
    return csv_file(_marks(t, results) if results.work.terms.kind.marked else _done(t, results))


def draft_sheets(work: Work, school_class: SchoolClass) -> list[Sheet]:
    terms = work.terms
    return [
        Sheet(terms.title, one, version_letter(at), "", school_class.name, terms.minutes)
        for at, one in enumerate(paper_versions(work))
    ]


def own_sheet(result: PupilResult, school_class: SchoolClass) -> Sheet:
    sitting, on_paper = result.sitting, result.sitting.progress is Progress.ON_PAPER
    return Sheet(
        result.work.terms.title,
        tuple(Posed(one.position, one.asked, one.points) for one in result.items),
        version_letter(sitting.version) if on_paper else "",
        result.pupil.name,
        school_class.name,
        sitting.minutes,
        result.pupil.adjustments,
    )


def corrected(result: PupilResult, school_class: SchoolClass) -> Corrected:
    work, pupil = result.work, result.pupil
    date = result.sitting.finished_at or work.made_at
    return Corrected(
        work.terms.title, pupil.name, school_class.name, date, result.paper, pupil.adjustments
    )


def _marks(t: Translator, results: Results) -> Iterator[list[object]]:
    """A question that a pupil was spared has an empty cell, as has all of an absent pupil's row."""
    positions = range(len(results.work.slots))
    columns = (t(f"works.column.{one}") for one in ("mark", "points", "out_of", "state"))
    yield [
        t("report.pupil"),
        *columns,
        *(t("works.column.question", number=n + 1) for n in positions),
    ]
    for one in results.pupils:
        earned = {item.position: item.marked.earned for item in one.items if one.has_points}
        yield [
            as_text(one.pupil.name),
            _number(one.mark),
            _number(one.paper.earned if one.has_points else None),
            one.paper.points if one.has_points else "",
            progress_text(t, one),
            *(_number(earned.get(position)) for position in positions),
        ]


def _done(t: Translator, results: Results) -> Iterator[list[object]]:
    columns = ("state", "done", "out_of", *_COUNTED, "finished_on")
    yield [t("report.pupil"), *(t(f"works.column.{one}") for one in columns)]
    for one in results.pupils:
        sitting = one.sitting
        yield [
            as_text(one.pupil.name),
            progress_text(t, one),
            sitting.done,
            sitting.questions,
            *(one.outcomes[outcome] for outcome in _COUNTED),
            day_text(sitting.finished_at) if sitting.finished_at else "",
        ]


def _number(number: float | None) -> str:
    """With a comma in every language, as the report has: the file is for an Italian spreadsheet."""
    return "" if number is None else f"{number:g}".replace(".", ",")
