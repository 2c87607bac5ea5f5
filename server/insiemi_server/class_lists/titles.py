"""The rows that are nobody, and the sections that some of them open."""

import re

from insiemi_server.class_lists import standing
from insiemi_server.class_lists.captions import (
    has_first_name,
    is_caption_row,
    is_column_label,
    is_page_break,
)
from insiemi_server.class_lists.class_names import class_in
from insiemi_server.class_lists.entries import Entry, Why
from insiemi_server.class_lists.headings import OF_PARENTS, Kind, kind_of, name_columns
from insiemi_server.class_lists.rows import has_no_value


def mark_titles(entries: list[Entry]) -> None:
    started = False
    for entry in entries:
        if entry.why is None and (why := _why_nobody(entry, started)):
            entry.leave_out(why)
        started |= entry.why is None
    # The title of a further table could pass for a name. A report of a call always has some.
    for before, entry, after in zip(entries, entries[1:], entries[2:], strict=False):
        if after.why is Why.HEADING and _may_open_table(before, entry):
            if entry.header.columns(Kind.EVENT):
                entry.leave_out(Why.TITLE)
            elif len(entry.columns) == 1:
                entry.leave_out(Why.TITLE_OR_PUPIL, entry.name)


def mark_sections(entries: list[Entry]) -> None:
    """Whoever is listed under «Ritirati» or «Docenti» is not a pupil."""
    section: Why | None = None
    has_people = False
    for entry in entries:
        if entry.why not in (Why.TITLE, Why.HEADING):
            has_people = True
            if section:
                entry.leave_out(section)
        elif entry.why is Why.TITLE and (opened := _section_opened(entry)):
            section, has_people = opened, False
        elif (has_people or entry.why is Why.TITLE) and _opens_pupils(entry):
            section = None


def mark_interruptions(entries: list[Entry], classes_known: bool) -> None:
    """A title among the pupils may be where another class begins."""
    pupils = [entry.row.number for entry in entries if entry.why is None]
    if not pupils:
        return
    opening = {entry.row.text for entry in entries if entry.row.number < pupils[0]}
    for entry in entries:
        text = entry.row.text
        if entry.why is Why.TITLE and pupils[0] < entry.row.number < pupils[-1]:
            harmless = is_page_break(text) or text in opening or entry.row.hidden
            if not (harmless or classes_known or entry.header.columns(Kind.EVENT)):
                entry.why = Why.INTERRUPTED


def _why_nobody(entry: Entry, started: bool) -> Why | None:
    row = entry.row
    if any(has_no_value(part.text) for part in entry.parts):
        return None
    if _section_opened(entry):
        return Why.TITLE
    if is_column_label(entry.name) and len(row.filled) > 1 and not (started and entry.is_name):
        return Why.HEADING
    if entry.is_name and name_columns(tuple(kind_of(part.text) for part in entry.parts)):
        return Why.HEADING
    if entry.is_name or _is_name_with_note(entry, started):
        return None
    if is_caption_row(row) and not (row.numbered and has_first_name(row.text)):
        return Why.TITLE
    own = " ".join([entry.name, *entry.details.values()])
    numbered = row.numbered and len(row.filled) == len(entry.details) + bool(entry.name)
    someone = re.search(r"[^\W\d_]{2}", entry.name) or has_first_name(own) or numbered
    return None if someone else Why.NO_NAME


def _is_name_with_note(entry: Entry, started: bool) -> bool:
    """«Rossi Luca (rappresentante di classe)» has a title's word, but only in its note."""
    if not entry.has_name:
        return False
    by_staff = any(standing.says_staff(note.split()[0]) for note in entry.notes)
    bracketed = started and "(" in entry.name and has_first_name(entry.bare_name) and not by_staff
    return bracketed or any(map(standing.may_say_left, entry.notes))


def _may_open_table(before: Entry, entry: Entry) -> bool:
    """It has no first name, and stands after an empty row or has fewer cells than the last."""
    apart = entry.row.number - before.row.number > 1
    lone = len(entry.row.filled) == 1 < len(before.row.filled)
    return (apart or lone) and not has_first_name(entry.name)


def _section_opened(entry: Entry) -> Why | None:
    if standing.heads_those_who_left(entry.row.text):
        return Why.WITHDRAWN
    parents = all(kind_of(part.text) in OF_PARENTS for part in entry.parts)
    parents = parents and bool(re.search("nom|name", entry.name, re.IGNORECASE))
    return Why.NOT_PUPIL if parents or standing.heads_adults(entry.row.text) else None


def _opens_pupils(entry: Entry) -> bool:
    text = entry.row.text
    return bool(class_in(text) or re.search(r"\b(alunn|student|alliev|pupil)", text, re.IGNORECASE))
