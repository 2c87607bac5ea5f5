"""A mark, or some points, as a teacher writes them."""

import re

from insiemi_engine.errors import Refusal
from insiemi_engine.learning.marking import LOWEST_MARK, TOP_MARK
from insiemi_text.reading.words import quoted

_NUMBER = re.compile(r"([0-9]{1,2})(?:[.,]([0-9]{1,2}))?")
# What a register makes of 6+, 6½ and 7−.
_ENDINGS = {"+": 0.25, "½": 0.5, "1/2": 0.5, "-": -0.25, "−": -0.25, "–": -0.25}
_BETWEEN_TWO = 0.75


def read_mark(text: str) -> float | None:
    """7, 7,5, 7.25, 7+, 7½, 7- or 7/8. None if nothing is typed."""
    if not (typed := "".join(text.split())):
        return None
    mark = _decimal(typed)
    if found := re.fullmatch(r"([0-9]{1,2}?)(1/2|[^0-9])", typed):
        mark = int(found[1]) + _ENDINGS[found[2]] if found[2] in _ENDINGS else None
    elif found := re.fullmatch(r"([0-9])/([0-9]{1,2})", typed):
        mark = int(found[1]) + _BETWEEN_TWO if int(found[2]) == int(found[1]) + 1 else None
    # «9/10» may as well mean nine out of ten.
    if mark is None or not LOWEST_MARK <= mark <= TOP_MARK or typed == "9/10":
        raise Refusal("bad_mark", word=quoted(text), low=LOWEST_MARK, high=TOP_MARK)
    return mark


def read_points(text: str) -> float | None:
    """None if nothing is typed."""
    if not text.strip():
        return None
    if (points := _decimal(text.strip())) is None or points * 4 % 1:
        raise Refusal("bad_points", word=quoted(text))
    return points


def _decimal(text: str) -> float | None:
    found = _NUMBER.fullmatch(text)
    return float(f"{found[1]}.{found[2] or 0}") if found else None
