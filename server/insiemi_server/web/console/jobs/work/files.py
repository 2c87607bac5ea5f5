"""What an assignment or a test prints and exports. With `alunno`, for that pupil alone."""

import asyncio
from dataclasses import replace
from functools import partial

from aiohttp import web

from insiemi_engine.classroom.teacher import Teacher
from insiemi_engine.classroom.works.results import Results, results
from insiemi_engine.errors import Refusal
from insiemi_engine.storage.models import SchoolClass
from insiemi_engine.storage.work_models import Work
from insiemi_paper.corrected import corrected_pdf
from insiemi_paper.sheets import key_pdf, sheets_pdf
from insiemi_server.documents.work_results import corrected, draft_sheets, own_sheet, results_csv
from insiemi_server.web.console.downloads import download, file_name
from insiemi_server.web.console.office import OFFICE
from insiemi_server.web.console.printing import pdf_response


def work_in(request: web.Request) -> Work:
    register = request.config_dict[OFFICE].school.classroom.works
    work = register.work(request.query.get("n", ""))
    if work.class_id != request.match_info["id"]:
        raise Refusal("work_gone")
    return work


async def spreadsheet(request: web.Request) -> web.Response:
    school_class, found = await _results(request)
    name = _name(request, "work_results", school_class, found.work, "csv")
    return download(results_csv(request.config_dict[OFFICE].t, found), "text/csv", name)


async def sheets(request: web.Request, *, key: bool) -> web.Response:
    """Each pupil's own; or, for a draft, its versions with no names."""
    school_class, found = await _results(request)
    if found.pupils:
        printed = [own_sheet(one, school_class) for one in found.pupils]
    elif found.work.slots:
        printed = await asyncio.to_thread(draft_sheets, found.work, school_class)
    else:
        raise Refusal("work_no_questions")
    name = _name(request, "work_key" if key else "work_sheets", school_class, found.work, "pdf")
    t = request.config_dict[OFFICE].t
    return await pdf_response(name, partial(key_pdf if key else sheets_pdf, t, printed))


async def corrected_papers(request: web.Request) -> web.Response:
    school_class, found = await _results(request)
    marked = [one for one in found.pupils if one.has_points and found.work.terms.kind.marked]
    if not marked:
        raise Refusal("nothing_marked")
    papers = [corrected(one, school_class) for one in marked]
    name = _name(request, "work_corrected", school_class, found.work, "pdf")
    return await pdf_response(name, partial(corrected_pdf, request.config_dict[OFFICE].t, papers))


async def _results(request: web.Request) -> tuple[SchoolClass, Results]:
    classroom, work = request.config_dict[OFFICE].school.classroom, work_in(request)
    school_class = Teacher(classroom).school_class(work.class_id)
    found = await results(classroom.works, school_class, work.id)
    if wanted := request.query.get("alunno"):
        found = replace(found, pupils=tuple(one for one in found.pupils if one.pupil.id == wanted))
        if not found.pupils:
            raise Refusal("no_such_pupil")
    return school_class, found


def _name(
    request: web.Request, kind: str, school_class: SchoolClass, work: Work, suffix: str
) -> str:
    subject = f"{school_class.name} {work.terms.title}"
    return file_name(request.config_dict[OFFICE], kind, subject, suffix)
