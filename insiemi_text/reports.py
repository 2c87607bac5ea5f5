"""What a report covers, who was there, and who is in trouble, in words."""

import time

from insiemi_engine.classroom.overview import PupilStatus
from insiemi_engine.classroom.reports import ClassTopic, CommonMistake, PupilReport, Report
from insiemi_engine.learning.mastery import Standing
from insiemi_engine.storage.history import EVER, Span
from insiemi_text.expiry import day_text
from insiemi_text.programmes import mastery_text
from insiemi_text.translator import Translator

# The standings that a report tells apart, in the order of its columns.
SIGNS = {
    Standing.MASTERED: "✓",
    Standing.LEARNING: "○",
    Standing.STRUGGLING: "!",
    Standing.NEW: "–",
}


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


def method_text(t: Translator, span: Span) -> str:
    told = f"{mastery_text(t)} {t('report.method')}"
    return told if span == EVER else f"{t('report.method.span')} {told}"


def standing_word(t: Translator, standing: Standing, span: Span) -> str:
    """A pupil with no answer in one lesson may well have begun in another."""
    if standing is Standing.NEW and span != EVER:
        return t("report.unanswered")
    return t(f"report.standing.{standing}")


def usual_mistakes_text(t: Translator, result: ClassTopic) -> str:
    return "; ".join(
        t("report.mistake_count", mistake=t(f"mistake.{mistake}"), count=pupils)
        for mistake, pupils in result.usual_mistakes.most_common()
    )


def own_mistakes(t: Translator, pupil: PupilReport) -> list[str]:
    return [
        f"{t(f'topic.{topic}')}: {t(f'mistake.{mistake}')}"
        for topic, mistake in pupil.usual_mistakes.items()
    ]


def mistake_title(t: Translator, common: CommonMistake) -> str:
    """No other letter changes case, since A and a are different things."""
    name = t(f"mistake.{common.mistake}")
    return name[0].upper() + name[1:]


def mistake_source(t: Translator, common: CommonMistake) -> str:
    return f"{t(f'topic.{common.example.asked.topic}')} · {t('class.size', count=common.pupils)}"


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
    topic = t(f"topic.{trouble.topic}")
    missed = t("live.trouble", topic=topic, count=trouble.misses, total=trouble.answers)
    return f"{t(f'mistake.{trouble.mistake}')} ({missed})" if trouble.mistake else missed
