"""A name, and what is written beside it in the same cell."""

import re
from dataclasses import dataclass
from datetime import date

from insiemi_engine.classroom.spelling import is_name
from insiemi_server.class_lists.rows import has_no_value
from insiemi_server.class_lists.standing import LEFT_WORD

# A more recent date is that of a trip or of a signature.
_YOUNGEST_AGE = 5
_MONTH_NAMES = "gen|jan feb mar apr mag|may giu|jun lug|jul ago|aug set|sep ott|oct nov dic|dec"
_MONTHS = {
    name: number
    for number, names in enumerate(_MONTH_NAMES.split(), 1)
    for name in names.split("|")
}
_DATE = (
    r"(?:\d{4}-\d\d-\d\d"
    rf"|\d\d?(?:[/.-]\d\d?[/.-]|[ -](?:{'|'.join(_MONTHS)})[a-z]{{0,6}}\.?[ -])(?:\d{{4}}|\d\d))"
)
_BIRTH = re.compile(
    r"[ ,–-]{0,3}[(\[]? ?(?:\b(?:nat[ao](?:/a)?(?: a [^\d]{1,40}?)? il|nat[ao]|born) |\bn\. ?)?"
    rf"(?<!\d)(?P<date>{_DATE})(?!\d) ?[)\]]?",
    re.IGNORECASE,
)
_DANGLING = re.compile(r"\b(il|dal|al|del|data|on|since|from|until)$", re.IGNORECASE)
# A tick or a star says something of the pupil, and is no part of the name.
_SYMBOL = re.compile(r"[*\[\]<>{}\u2190-\u2bff\U0001f000-\U0001faff]")
_NOTE = re.compile(
    rf" ?\(| ?{_SYMBOL.pattern}| [-–]| (?={LEFT_WORD.pattern}|(dsa|bes|pdp|pei)\b)", re.IGNORECASE
)


@dataclass(frozen=True)
class NameCell:
    """`text` is without a date of birth. `bare` is also without the `note`."""

    text: str
    bare: str
    note: str
    birth: date | None

    @property
    def is_name(self) -> bool:
        return holds_name(self.text) and not LEFT_WORD.match(self.note)


def read_name_cell(cell: str) -> NameCell:
    text, birth = cell, None
    if (found := _BIRTH.search(cell)) and (day := date_in(found["date"])):
        before, after = cell[: found.start()], cell[found.end() :]
        old_enough = day.year <= date.today().year - _YOUNGEST_AGE
        # With words on both sides of a date, there is no saying which are the name.
        at_an_end = not before or not after or _NOTE.match(after)
        if old_enough and at_an_end and not _DANGLING.search(before):
            text, birth = (before + after).strip(" ,–-") or cell, day
    note = _NOTE.search(text, 1)
    cut = note.start() if note else len(text)
    return NameCell(text, text[:cut], text[cut:].strip(" ()[]*–-"), birth)


def holds_name(text: str) -> bool:
    return is_name(text) and not has_no_value(text) and not _SYMBOL.search(text)


def date_in(text: str) -> date | None:
    """The day comes first, as in Italy. Dates are only compared with others of the same file."""
    found = re.match(_DATE, text, re.IGNORECASE)
    if not found:
        return None
    day, month, year = re.findall(r"\w+", found[0].lower())
    if len(day) == 4:
        day, year = year, day
    try:
        number = int(month) if month.isdigit() else _MONTHS[month[:3]]
        return date(int(year) + (2000 if len(year) == 2 else 0), number, int(day))
    except (ValueError, KeyError):
        return None
