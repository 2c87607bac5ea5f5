"""Which sheet of a workbook has the class."""

from collections.abc import Mapping
from itertools import islice

from insiemi_engine.classroom.first_names import is_first_name
from insiemi_engine.classroom.listing import Choice
from insiemi_engine.errors import Refusal
from insiemi_server.class_lists.class_names import class_in, named_as
from insiemi_server.class_lists.header import heading_row
from insiemi_server.class_lists.questions import About, ask, sample
from insiemi_server.class_lists.rows import Sheet

# A list shows what it is well within these.
_ROWS_LOOKED_AT, _WORDS_LOOKED_AT = 100, 1000


def choose_sheet(sheets: list[Sheet], class_name: str, answers: Mapping[str, str]) -> Sheet:
    if not sheets:
        raise Refusal("list_empty")
    if len(sheets) == 1:
        return sheets[0]
    titled = named_as(class_name, [sheet.title for sheet in sheets])
    lists = list(filter(_looks_like_list, sheets)) or sheets
    if any(class_in(sheet.title) and sheet.title not in titled for sheet in lists):
        # However little it looks like a list, the class's own sheet comes before another class's.
        lists = [sheet for sheet in sheets if sheet in lists or sheet.title in titled]
    for candidates in (lists, [sheet for sheet in lists if sheet.title in titled]):
        if len(candidates) == 1:
            return candidates[0]
    choices = (
        Choice(str(at), sheet.title or str(at + 1), sample(row.text for row in sheet.rows))
        for at, sheet in enumerate(lists)
    )
    objection = Refusal("list_sheets", sheets=", ".join(sheet.title for sheet in lists)[:200])
    return lists[int(ask(answers, About.SHEET, choices, objection))]


def _looks_like_list(sheet: Sheet) -> bool:
    """Tells a sheet of pupils from one of notes."""
    rows = sheet.rows[:_ROWS_LOOKED_AT]
    words = islice((word for row in rows for word in row.text.split()), _WORDS_LOOKED_AT)
    return heading_row(rows) is not None or sum(map(is_first_name, words)) > 1
