"""The console's addresses. Each is a trail of intents from the first page, so that a reload, the
Back button and a bookmark all lead where they did.
"""

from collections.abc import Callable
from datetime import date, datetime, timedelta
from urllib.parse import quote, urlencode

from insiemi_engine.errors import Refusal
from insiemi_engine.presenters import console, intents, places
from insiemi_engine.storage.history import Span
from insiemi_engine.storage.work_models import day_of
from insiemi_server.sign_in_links import CONSOLE
from insiemi_server.web.console.job import Parts
from insiemi_server.web.console.jobs import JOBS

DATA = f"{CONSOLE}/dati"

TRAILS: dict[str, Callable[[Parts], list[object]]] = {
    "": lambda _: [],
    "/elenco": lambda parts: [console.AddPupils(parts.get("classe", ""))],
    "/classe/{id}": lambda parts: [console.OpenClass(parts["id"])],
    "/classe/{id}/elenco": lambda parts: [console.OpenClass(parts["id"]), console.AddPupils()],
    "/classe/{id}/argomenti": lambda parts: [
        console.OpenClass(parts["id"]),
        console.OpenProgramme(),
    ],
    "/classe/{id}/alunni": lambda parts: [console.OpenClass(parts["id"]), console.OpenPupils()],
    "/classe/{id}/alunni/{pupil}": lambda parts: [
        console.OpenClass(parts["id"]),
        console.OpenPupils(),
        console.OpenPupil(parts["pupil"]),
    ],
    "/classe/{id}/riepilogo": lambda parts: [
        console.OpenClass(parts["id"]),
        console.OpenReport(span_in(parts)),
    ],
    "/classe/{id}/riepilogo/{pupil}": lambda parts: [
        console.OpenClass(parts["id"]),
        console.OpenReport(span_in(parts)),
        console.OpenPupil(parts["pupil"]),
    ],
    "/lezione/{id}": lambda parts: [console.OpenLesson(parts["id"])],
    "/lezione/{id}/tavoli": lambda parts: [
        console.OpenLesson(parts["id"]),
        console.ArrangeTables(),
    ],
    "/lezione/{id}/alunni/{pupil}": lambda parts: [
        console.OpenLesson(parts["id"]),
        console.OpenPupil(parts["pupil"]),
    ],
    "/partite": lambda _: [intents.ListTables()],
    "/partite/{code}": lambda parts: [intents.ListTables(), intents.Watch(parts["code"])],
    "/partite/{code}/turni": lambda parts: [
        intents.ListTables(),
        intents.Watch(parts["code"]),
        intents.OpenReview(),
    ],
    **{path: trail for job in JOBS for path, trail in job.trails.items()},
}


def path_of(place: object) -> str:
    """Of a place that an intent, or an event, can lead to."""
    match place:
        case console.ClassPage():
            return f"{CONSOLE}/classe/{place.school_class.id}"
        case console.ReportPage():
            return f"{CONSOLE}/classe/{place.school_class.id}/riepilogo{_query(place.report.span)}"
        case console.PupilsPage():
            return f"{CONSOLE}/classe/{place.school_class.id}/alunni"
        case console.LessonPage():
            return f"{CONSOLE}/lezione/{place.school_class.id}"
        case console.NamesPage() | console.NamesQuestion() | console.NamesPreview():
            return f"{CONSOLE}/elenco?classe={quote(place.class_name, safe='')}"
        case places.TableList():
            return f"{CONSOLE}/partite"
        case places.Waiting() | places.Playing() | places.Finished():
            return f"{CONSOLE}/partite/{place.table.code}"
    return CONSOLE + next(filter(None, (job.path_of(place) for job in JOBS)), "")


def span_in(parts: Parts) -> Span:
    """`lezione`; or `dal` and `al`, which are days in either order and are both included."""
    if lesson := parts.get("lezione"):
        return Span(lesson)
    first, last = parts.get("dal"), parts.get("al")
    if first and last and first > last:
        first, last = last, first
    return Span(None, _midnight(first, 0), _midnight(last, 1))


def _query(span: Span) -> str:
    """What `span_in` reads back."""
    parts = {
        "lezione": span.lesson,
        "dal": span.since is not None and day_of(span.since),
        "al": span.until is not None and day_of(span.until - 1),
    }
    query = urlencode({name: value for name, value in parts.items() if value})
    return query and f"?{query}"


def _midnight(day: str | None, days_later: int) -> float | None:
    if not day:
        return None
    try:
        start = datetime.combine(date.fromisoformat(day), datetime.min.time())
        return (start + timedelta(days_later)).timestamp()
    except (ValueError, OverflowError, OSError):
        raise Refusal("bad_span") from None
