"""The printable pages. Each is one file that needs nothing else."""

import base64
import hashlib

from insiemi_engine.classroom.directions import Directions
from insiemi_engine.classroom.reports import PupilReport, Report
from insiemi_engine.storage.models import SchoolClass
from insiemi_server.templating import render
from insiemi_text import Translator


def report_page(
    t: Translator,
    report: Report,
    date: float,
    pupil: PupilReport | None = None,
    *,
    printing: bool = False,
) -> bytes:
    """With `printing` it is for the console, and asks the browser to print it."""
    return _page("report.html", t=t, report=report, date=date, pupil=pupil, printing=printing)


def slips_page(
    t: Translator,
    school_class: SchoolClass,
    directions: Directions | None,
    *,
    with_rules: bool = True,
    printing: bool = False,
) -> bytes:
    """With no `directions`, as before a server has ever run, slips have a line to fill in."""
    return _page(
        "slips.html",
        t=t,
        school_class=school_class,
        directions=directions,
        with_rules=with_rules,
        printing=printing,
    )


def style_hash(page: bytes) -> str:
    """How a content policy names the page's one stylesheet."""
    style = page.partition(b"<style>")[2].partition(b"</style>")[0]
    return f"sha256-{base64.b64encode(hashlib.sha256(style).digest()).decode()}"


def _page(template: str, **values: object) -> bytes:
    # In ASCII, so that it survives a shell that re-encodes what is redirected to a file.
    return render(template, **values).encode("ascii", "xmlcharrefreplace")
