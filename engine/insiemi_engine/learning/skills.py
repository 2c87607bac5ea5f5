"""What a pupil is learning, and what can go wrong.

The values of both enums are stored in databases: add to them, never rename.
"""

from enum import StrEnum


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
    EXTRAS_ADDED = "extras_added"
    OTHER = "other"
