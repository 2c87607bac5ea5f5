"""What a teacher takes away: the report, as a page or a spreadsheet, and the slips."""

from enum import StrEnum
from sqlite3 import Connection

from insiemi_engine.classroom.directions import Directions
from insiemi_engine.classroom.reports import class_report
from insiemi_engine.storage import classes
from insiemi_server.documents.pages import report_page, slips_page
from insiemi_server.documents.spreadsheet import report_csv
from insiemi_text import Translator


class Document(StrEnum):
    HTML = "html"
    CSV = "csv"
    SLIPS = "slips"


def class_document(
    db: Connection,
    t: Translator,
    class_name: str,
    kind: Document,
    directions: Directions | None,
    date: float,
) -> bytes:
    school_class = classes.named(db, class_name)
    if kind is Document.SLIPS:
        return slips_page(t, school_class, directions)
    report = class_report(db, school_class)
    return report_csv(t, report) if kind is Document.CSV else report_page(t, report, date)
