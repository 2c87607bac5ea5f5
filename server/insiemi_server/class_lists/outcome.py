"""From rows that have been judged to what the reader hands back."""

from itertools import takewhile

from insiemi_engine.classroom.enrolment import MAX_PUPILS, ListedName
from insiemi_engine.classroom.first_names import is_first_name
from insiemi_engine.classroom.listing import LeftOut, Reading
from insiemi_engine.classroom.spelling import tidied
from insiemi_engine.errors import Refusal
from insiemi_server.class_lists.entries import DOUBTFUL, NOBODY, Entry, Why, people
from insiemi_server.class_lists.headings import Kind
from insiemi_server.class_lists.name_cells import holds_name

_SHOWN_LENGTH, _QUOTED_LENGTH = 120, 60


def reading_of(entries: list[Entry]) -> Reading:
    first_leads = _first_names_lead(people(entries))
    names = tuple(_listed(entry, first_leads) for entry in entries if entry.why is None)
    if len(names) > MAX_PUPILS:
        raise Refusal("too_many_pupils", limit=MAX_PUPILS)
    left_out = tuple(_left_out(entry, entry.why, first_leads) for entry in entries if entry.why)
    objection = next((_objection(entry) for entry in entries if entry.why in DOUBTFUL), None)
    if not names and not objection:
        if not any(row.name for row in left_out):
            raise Refusal("list_empty")
        objection = Refusal("list_all_left_out")
    return Reading(names, left_out, objection=objection)


def _left_out(entry: Entry, why: Why, first_leads: bool) -> LeftOut:
    half = why is Why.NAME_MISSING and holds_name(entry.bare_name)
    someone = (entry.has_name or half) and why not in {*NOBODY, Why.INTERRUPTED}
    name = _listed(entry, first_leads) if someone else None
    return LeftOut(
        entry.row.number, entry.row.text[:_SHOWN_LENGTH], why.value, name, why in DOUBTFUL
    )


def _objection(entry: Entry) -> Refusal:
    text = (entry.quoted or entry.row.text)[:_QUOTED_LENGTH]
    return Refusal(f"list_{entry.why}", row=entry.row.number, text=text)


def _first_names_lead(listed: list[Entry]) -> bool:
    """Which way round whole names are is judged once, for the whole list."""
    whole = [entry for entry in listed if entry.is_name and len(entry.columns) == 1]
    names = [tidied(entry.name).split() for entry in whole]
    leading, trailing = (sum(is_first_name(words[at]) for words in names) for at in (0, -1))
    return leading > trailing


def _listed(entry: Entry, first_leads: bool) -> ListedName:
    parts = [tidied(part.text if entry.is_name else part.bare) for part in entry.parts]
    name = " ".join(filter(None, parts))
    if len(parts) == 2:
        return ListedName(name, parts[1] if all(parts) else None)
    if not first_leads and entry.header.kind(entry.columns[0]) is not Kind.FIRST_THEN_SURNAME:
        return ListedName(name)
    first, *rest = name.split()
    return ListedName(name, " ".join([first, *takewhile(is_first_name, rest[:-1])]))
