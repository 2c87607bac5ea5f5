"""Assignments and tests in the console. `n` in an address is the work's id."""

from functools import partial

from insiemi_engine.presenters import console, work_console
from insiemi_engine.presenters.pages.works import OpenWorks
from insiemi_server.web.console.job import Job, Parts
from insiemi_server.web.console.jobs.work import files, forms, preview


def _to_list(parts: Parts) -> list[object]:
    return [console.OpenClass(parts["id"]), OpenWorks()]


def _to_work(parts: Parts) -> list[object]:
    return [*_to_list(parts), work_console.OpenOneWork(parts.get("n", ""))]


def _path_of(place: object) -> str | None:
    match place:
        case work_console.WorksPage():
            return f"/classe/{place.school_class.id}/lavori"
        case work_console.WorkDraftPage() | work_console.WorkResultsPage():
            return f"/classe/{place.school_class.id}/lavoro?n={place.work.id}"
    return None


JOB = Job(
    trails={
        "/classe/{id}/lavori": _to_list,
        "/classe/{id}/lavoro": _to_work,
        "/classe/{id}/lavoro/alunni/{pupil}": lambda parts: [
            *_to_work(parts),
            console.OpenPupil(parts["pupil"]),
        ],
    },
    path_of=_path_of,
    intents=forms.INTENTS,
    handlers={
        "/classe/{id}/lavoro/prova": preview.serve,
        "/classe/{id}/lavoro/risultati.csv": files.spreadsheet,
        "/classe/{id}/lavoro/fogli.pdf": partial(files.sheets, key=False),
        "/classe/{id}/lavoro/soluzioni.pdf": partial(files.sheets, key=True),
        "/classe/{id}/lavoro/corrette.pdf": files.corrected_papers,
    },
)
