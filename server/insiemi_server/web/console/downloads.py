"""A file as the console hands it to the browser."""

from io import BytesIO
from urllib.parse import quote

from aiohttp import web

from insiemi_engine.storage.work_models import day_of
from insiemi_server.web.console.office import Office


def download(data: bytes, kind: str, name: str, *, shown: bool = False) -> web.Response:
    """One that is `shown` opens in the browser, and has that name if it is saved from there."""
    how = "inline" if shown else "attachment"
    saved_as = {"Content-Disposition": f"{how}; filename*=UTF-8''{quote(name, safe='')}"}
    # As a file, it is sent a piece at a time, and a large backup holds nobody up.
    return web.Response(body=BytesIO(data), content_type=kind, headers=saved_as)


def file_name(office: Office, kind: str, subject: str, suffix: str) -> str:
    name = "".join(c if c.isalnum() else "-" for c in subject)
    return f"{office.t(f'file.{kind}')}-{name}-{today(office)}.{suffix}"


def today(office: Office) -> str:
    return day_of(office.school.gate.clock.date())
