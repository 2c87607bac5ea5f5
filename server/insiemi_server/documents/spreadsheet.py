"""The report as CSV that Italian Excel opens by double click."""

import csv
import io

from insiemi_engine.learning.skills import Skill

from insiemi_engine.classroom.reports import Report, Tally
from insiemi_text import Translator

_PARTS = ("right", "total", "percent", "mistake")


def report_csv(t: Translator, report: Report, *, with_attendance: bool = False) -> bytes:
    """Right and total have a column each, since `4/5` would turn into a date.

    Scripts rely on the columns that the commands give, so only the console adds the attendance.
    """
    out = io.StringIO()
    writer = csv.writer(out, delimiter=";")
    headings = [
        f"{t(f'skill.{skill}')}: {t(f'report.{part}')}" for skill in Skill for part in _PARTS
    ]
    if with_attendance:
        headings += [t("report.attendance"), t("report.lessons"), t("report.hints")]
    writer.writerow([t("report.pupil"), *headings])
    for pupil in report.pupils:
        cells = [cell for skill in Skill for cell in _cells(t, pupil.skills.get(skill))]
        if with_attendance:
            cells += [pupil.attended, len(report.lessons), pupil.hints]
        writer.writerow([_as_text(pupil.name), *cells])
    return out.getvalue().encode("utf-8-sig")


def _cells(t: Translator, tally: Tally | None) -> list[object]:
    if tally is None:
        return [""] * len(_PARTS)
    percent = f"{tally.percent:.1f}".replace(".", ",")
    mistake = t(f"mistake.{tally.usual_mistake}") if tally.usual_mistake else ""
    return [tally.right, tally.total, percent, mistake]


def _as_text(name: str) -> str:
    """Anything but a letter could start a formula, a number or a date."""
    return name if name[:1].isalpha() else f"'{name}"
