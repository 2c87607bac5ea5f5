"""The report as CSV that Italian Excel opens by double click."""

import csv
import io
from collections.abc import Iterable

from insiemi_engine.classroom.reports import Report, TopicResult
from insiemi_engine.learning.exercises.syllabus import Topic
from insiemi_text import Translator

_PARTS = ("right", "total", "percent", "mistake")
# Scripts rely on these columns, on their order and on their headings.
_ALWAYS = (
    Topic.UNION,
    Topic.INTERSECTION,
    Topic.SUBSET,
    Topic.EMPTY,
    Topic.MEMBERSHIP,
    Topic.COUNTING,
    Topic.DIFFERENCE,
)


def report_csv(t: Translator, report: Report, *, with_attendance: bool = False) -> bytes:
    """Right and total have a column each, since `4/5` would turn into a date.

    Only the console adds the attendance. The other topics come last, once they are answered on.
    """
    answered = {topic for pupil in report.pupils for topic in pupil.topics}
    others = [topic for topic in Topic if topic in answered and topic not in _ALWAYS]
    headings = _headings(t, [t(f"report.column.{topic}") for topic in _ALWAYS])
    if with_attendance:
        headings += [t("report.attendance"), t("report.lessons"), t("report.hints")]
    headings += _headings(t, [t(f"topic.{topic}") for topic in others])
    rows: list[list[object]] = [[t("report.pupil"), *headings]]
    for pupil in report.pupils:
        cells = [cell for topic in _ALWAYS for cell in _cells(t, pupil.topics.get(topic))]
        if with_attendance:
            cells += [pupil.attended, len(report.lessons), pupil.hints]
        cells += [cell for topic in others for cell in _cells(t, pupil.topics.get(topic))]
        rows.append([as_text(pupil.name), *cells])
    return csv_file(rows)


def csv_file(rows: Iterable[Iterable[object]]) -> bytes:
    out = io.StringIO()
    csv.writer(out, delimiter=";").writerows(rows)
    return out.getvalue().encode("utf-8-sig")


def _headings(t: Translator, topics: list[str]) -> list[str]:
    return [f"{topic}: {t(f'report.{part}')}" for topic in topics for part in _PARTS]


def _cells(t: Translator, result: TopicResult | None) -> list[object]:
    """Right answers that all came after help make no percentage."""
    if result is None or not result.tally.total:
        return [""] * len(_PARTS)
    tally = result.tally
    percent = f"{tally.percent:.1f}".replace(".", ",")
    mistake = t(f"mistake.{result.usual_mistake}") if result.usual_mistake else ""
    return [tally.right, tally.total, percent, mistake]


def as_text(name: str) -> str:
    """Anything but a letter could start a formula, a number or a date."""
    return name if name[:1].isalpha() else f"'{name}"
