"""What a pupil is learning, what can go wrong, and a first attempt as it is stored.

The values of both enums are stored in databases: add to them, never rename.
"""

from dataclasses import dataclass
from enum import StrEnum

from insiemi_engine.rules import Numbers


class Skill(StrEnum):
    UNION = "union"
    INTERSECTION = "intersection"
    SUBSET = "subset"
    EMPTY = "empty"
    MEMBERSHIP = "membership"
    COUNTING = "counting"
    DIFFERENCE = "difference"


class Mistake(StrEnum):
    SWAPPED = "swapped"
    SHARED_LEFT_OUT = "shared_left_out"
    ONE_SET_ONLY = "one_set_only"
    THIRD_SUIT = "third_suit"
    SOME_MISSED = "some_missed"
    EMPTY_MISSED = "empty_missed"
    EMPTY_CLAIMED = "empty_claimed"
    NOT_INCLUDED = "not_included"
    INCLUSION_DENIED = "inclusion_denied"
    PROPER_IMPROPER = "proper_improper"
    ELEMENT_OR_SET = "element_or_set"
    CARDS_OR_ELEMENTS = "cards_or_elements"
    EXTRAS_IGNORED = "extras_ignored"
    DIFFERENCE_REVERSED = "difference_reversed"
    OTHER = "other"


@dataclass(frozen=True, slots=True)
class Attempt:
    """`mistake` is None when right. `left` and `right` are the two sets asked about."""

    skill: Skill
    mistake: Mistake | None
    left: Numbers
    right: Numbers
    answer: Numbers = frozenset()
    hinted: bool = False
