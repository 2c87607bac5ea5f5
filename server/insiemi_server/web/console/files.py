"""What the console prints, downloads and takes back: slips, the report, and backups."""

import asyncio
from contextlib import suppress
from dataclasses import replace

from aiohttp import web

from insiemi_engine.classroom.reports import Report
from insiemi_engine.classroom.teacher import Teacher
from insiemi_engine.errors import Refusal
from insiemi_engine.storage.models import SchoolClass
from insiemi_server import backups
from insiemi_server.config import MIB
from insiemi_server.documents.pages import report_page, slips_page, style_hash
from insiemi_server.documents.spreadsheet import report_csv
from insiemi_server.web.console.downloads import download, file_name, today
from insiemi_server.web.console.office import OFFICE
from insiemi_server.web.console.paths import span_in
from insiemi_server.web.guards import POLICY, STRICT_POLICY, connection_of


async def slips(request: web.Request) -> web.Response:
    """With `alunno`, the slip of that pupil alone."""
    office = request.config_dict[OFFICE]
    teacher, directions = Teacher(office.school.classroom), office.school.directions
    school_class, wanted = (
        teacher.school_class(request.match_info["id"]),
        request.query.get("alunno"),
    )
    if wanted:
        pupils = tuple(pupil for pupil in school_class.pupils if pupil.id == wanted)
        if not pupils:
            raise Refusal("no_such_pupil")
        school_class = replace(school_class, pupils=pupils)
    else:
        with suppress(Refusal):  # They can be printed on a full disk too.
            await teacher.note_slips(school_class.id, directions.on_slips)
        office.tell_everyone()
    page = slips_page(
        office.t, school_class, directions, with_rules=not wanted, printing=_printing(request)
    )
    return _document(request, page, file_name(office, "slips", school_class.name, "html"))


async def report(request: web.Request) -> web.Response:
    """With `alunno`, the report of that pupil alone."""
    office = request.config_dict[OFFICE]
    school_class, found = await _report(request)
    pupil = found.of_pupil(wanted) if (wanted := request.query.get("alunno")) else None
    date = office.school.gate.clock.date()
    printing = _printing(request)
    page = await asyncio.to_thread(report_page, office.t, found, date, pupil, printing=printing)
    return _document(request, page, file_name(office, "report", school_class.name, "html"))


async def spreadsheet(request: web.Request) -> web.Response:
    office = request.config_dict[OFFICE]
    school_class, found = await _report(request)
    data = report_csv(office.t, found, with_attendance=True)
    return download(data, "text/csv", file_name(office, "report", school_class.name, "csv"))


async def save_backup(request: web.Request) -> web.Response:
    office = request.config_dict[OFFICE]
    data = await backups.save(office.school)
    office.tell_everyone()
    name = f"{office.t('file.backup')}-{today(office)}.db"
    return download(data, "application/vnd.sqlite3", name)


async def restore_backup(request: web.Request) -> web.Response:
    office = request.config_dict[OFFICE]
    connection_of(request).trust()
    try:
        data = await request.clone(client_max_size=backups.MAX_BACKUP_BYTES).read()
    except web.HTTPRequestEntityTooLarge:
        raise Refusal("backup_too_large", limit=backups.MAX_BACKUP_BYTES // MIB) from None
    await backups.restore(office.school, data)
    return web.Response(text=office.t("data.restored"))


async def _report(request: web.Request) -> tuple[SchoolClass, Report]:
    teacher = Teacher(request.config_dict[OFFICE].school.classroom)
    school_class = teacher.school_class(request.match_info["id"])
    return school_class, await teacher.report(school_class.id, span_in(request.query))


def _printing(request: web.Request) -> bool:
    return "scarica" not in request.query


def _document(request: web.Request, page: bytes, name: str) -> web.Response:
    if not _printing(request):
        return download(page, "text/html", name)
    policy = STRICT_POLICY.replace("style-src 'self'", f"style-src '{style_hash(page)}'")
    return web.Response(body=page, content_type="text/html", headers={POLICY: policy})
