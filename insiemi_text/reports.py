"""What a report covers, who was there, and who is in trouble, in words."""

import time

from insiemi_engine.classroom.overview import PupilStatus
from insiemi_engine.classroom.reports import PupilReport, Report
from insiemi_text.expiry import day_text
from insiemi_text.translator import Translator


def hour_text(date: float) -> str:
    return time.strftime("%H:%M", time.localtime(date))


def lesson_text(t: Translator, started_at: float) -> str:
    return t("report.span.lesson", day=day_text(started_at), hour=hour_text(started_at))


def span_text(t: Translator, report: Report) -> str:
    span, parts = report.span, []
    if span.lesson and report.lessons:
        return lesson_text(t, report.lessons[0].started_at)
    if span.since is not None:
        parts.append(t("report.span.since", day=day_text(span.since)))
    if span.until is not None:
        parts.append(t("report.span.until", day=day_text(span.until - 1)))
    return " ".join(parts) or t("report.all_lessons")


def presence_text(t: Translator, pupil: PupilReport, lessons: int) -> str:
    if lessons == 1:
        return t("report.present" if pupil.attended else "report.absent")
    return t("report.attended", count=pupil.attended, total=lessons)


def attendance_text(t: Translator, pupil: PupilReport, lessons: int) -> str:
    parts = [presence_text(t, pupil, lessons)] if lessons else []
    if pupil.hints:
        parts.append(t("report.hinted", count=pupil.hints))
    return " ".join(f"{part}." for part in parts)


def trouble_text(t: Translator, status: PupilStatus | None) -> str:
    if not (status and (trouble := status.trouble)):
        return ""
    missed = t("live.trouble", topic=t(f"topic.{trouble.topic}"), count=trouble.misses)
    return f"{missed}: {t(f'mistake.{trouble.mistake}')}" if trouble.mistake else missed
