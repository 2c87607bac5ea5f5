"""The printable pages. Each is one file that needs nothing else."""

import time
from functools import partial

from insiemi_engine.classroom.directions import Directions
from insiemi_engine.classroom.reports import Report
from insiemi_engine.learning.skills import Skill
from insiemi_engine.storage.models import SchoolClass
from insiemi_text import RULE_PAGES, Translator
from insiemi_text.diagrams import attempt_diagram
from insiemi_text.explanations import mistake_story


def report_page(t: Translator, report: Report, date: float) -> bytes:
    return _render(
        "report.html",
        t=t,
        report=report,
        skills=list(Skill),
        date=time.strftime("%d/%m/%Y", time.localtime(date)),
        diagram=partial(attempt_diagram, t, judged=True),
        story=partial(mistake_story, t),
    )


def slips_page(t: Translator, school_class: SchoolClass, directions: Directions | None) -> bytes:
    """With no `directions`, as before a server has ever run, slips have a line to fill in."""
    return _render(
        "slips.html", t=t, school_class=school_class, directions=directions, pages=RULE_PAGES
    )


def _render(name: str, **values: object) -> bytes:
    # Imported here: most runs of the server print nothing.
    from jinja2 import Environment, PackageLoader, StrictUndefined

    templates = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    # In ASCII, so that it survives a shell that re-encodes what is redirected to a file.
    return templates.get_template(name).render(values).encode("ascii", "xmlcharrefreplace")
