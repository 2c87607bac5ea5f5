"""The steps of reading a class list, in their order."""

import threading
from collections.abc import Mapping

from insiemi_engine.classroom.listing import Reading
from insiemi_engine.errors import Refusal
from insiemi_server.class_lists import faults, titles
from insiemi_server.class_lists.columns import NO_COLUMN
from insiemi_server.class_lists.entries import Entry, Why, people
from insiemi_server.class_lists.formats import sheets_in
from insiemi_server.class_lists.header import Header
from insiemi_server.class_lists.membership import mark_non_members
from insiemi_server.class_lists.outcome import reading_of
from insiemi_server.class_lists.questions import About, Unanswered
from insiemi_server.class_lists.repeats import mark_repeats
from insiemi_server.class_lists.rows import MAX_ROWS, Row
from insiemi_server.class_lists.school import keep_one_class
from insiemi_server.class_lists.sheets import choose_sheet
from insiemi_server.class_lists.tables import lay_out
from insiemi_server.config import MIB

MAX_FILE_BYTES = 2 * MIB
# The limits bound the memory of one reading, and consoles read in threads.
_ONE_AT_A_TIME = threading.Lock()


def read_list(source: bytes | str, class_name: str, answers: Mapping[str, str]) -> Reading:
    """The `ListReader` of the command line and of the consoles."""
    size = len(source if isinstance(source, bytes) else source.encode(errors="replace"))
    if size > MAX_FILE_BYTES:
        raise Refusal("file_too_large", limit=MAX_FILE_BYTES // 1024)
    try:
        with _ONE_AT_A_TIME:
            rows = choose_sheet(sheets_in(source), class_name, answers).rows
        if len(rows) > MAX_ROWS:
            raise Refusal("list_too_long", limit=MAX_ROWS)
        return reading_of(_judged(rows, class_name, answers))
    except Unanswered as question:
        return Reading(doubt=question.doubt, objection=question.objection)


def _judged(rows: list[Row], class_name: str, answers: Mapping[str, str]) -> list[Entry]:
    """A row keeps its first reason, so a fault in another class or a hidden row stops nothing."""
    entries = lay_out([row for row in rows if not row.is_rule], answers)
    titles.mark_titles(entries)
    selection = keep_one_class(entries, class_name, answers)
    titles.mark_sections(entries)
    listed = people(entries)
    mark_non_members(listed)
    for entry in listed:
        if entry.row.hidden and entry.why in (None, Why.UNCLEAR_STATUS):
            entry.why = Why.HIDDEN
    faults.mark_bad_names(listed)
    for entry in selection.unplaced:
        entry.leave_out(Why.NO_CLASS, entry.name)
    faults.mark_unknown_headings(listed)
    if answers.get(About.FIRST_NAME) != NO_COLUMN:
        faults.mark_split_names(listed)
    faults.mark_odd_lines(listed)
    mark_repeats(people(entries))
    titles.mark_interruptions(entries, selection.several)
    entries += [Entry(row, Header(), (0,), Why.NO_NAME) for row in rows if row.is_rule]
    return sorted(entries, key=lambda entry: entry.row.number)
