"""Rows that may be a pupil, but cannot be taken as they are written."""

from itertools import takewhile

from insiemi_server.class_lists.captions import has_first_name, may_be_caption
from insiemi_server.class_lists.columns import may_be_part_of_name
from insiemi_server.class_lists.entries import Entry, Why
from insiemi_server.class_lists.rows import is_error, is_formula


def mark_bad_names(listed: list[Entry]) -> None:
    for entry in (entry for entry in listed if not entry.is_name):
        texts = [part.text for part in entry.parts]
        if any(map(is_formula, texts)):
            entry.leave_out(Why.UNSAVED_FORMULA, entry.name)
        elif any(map(is_error, texts)):
            entry.leave_out(Why.ERROR_CELL, entry.name)
        else:
            entry.leave_out(Why.NOT_A_NAME if all(texts) else Why.NAME_MISSING, entry.name)


def mark_split_names(listed: list[Entry]) -> None:
    """Words in the next cell, under no heading, may be the rest of a whole name."""
    for entry in (entry for entry in listed if len(entry.columns) == 1):
        beside = entry.columns[0] + 1
        if not entry.header.label(beside) and may_be_part_of_name(entry.row.cell(beside)):
            entry.leave_out(Why.BESIDE_NAME, entry.row.cell(beside))


def mark_odd_lines(listed: list[Entry]) -> None:
    """With one column, a title or a note looks much like a name. Numbers tell them apart."""
    lines = [entry for entry in listed if entry.has_name and len(entry.columns) == 1]
    headed = any(entry.header.rows for entry in lines)
    if not headed and len(lines) > 2 and all(entry.row.numbered for entry in lines[-2:]):
        for title in list(takewhile(_is_unnumbered_title, lines)):
            title.leave_out(Why.TITLE)
            lines.remove(title)
    numbered = 2 * sum(entry.row.numbered for entry in lines) > len(lines)
    for at, entry in enumerate(lines):
        others = lines[1:] if at == 0 and not headed else []
        others = lines[-2::-1] if at == len(lines) - 1 else others
        odd = (numbered and not entry.row.numbered) or may_be_caption(entry.name)
        if (odd or _stands_apart(entry, others)) and not has_first_name(entry.name):
            entry.leave_out(Why.TITLE_OR_PUPIL, entry.name)


def mark_unknown_headings(listed: list[Entry]) -> None:
    """A first row with words where all the others have numbers or addresses may be headings."""
    if len(listed) < 3 or listed[0].header.rows or has_first_name(listed[0].name):
        return
    first, *others = listed
    for column, cell in first.details.items():
        if _is_words(cell) and not any(
            _is_words(other.row.cell(column) or "x") for other in others
        ):
            first.leave_out(Why.TITLE_OR_PUPIL, first.name)


def _is_words(cell: str) -> bool:
    return not any(character.isdigit() or character == "@" for character in cell)


def _is_unnumbered_title(entry: Entry) -> bool:
    return not entry.row.numbered and not has_first_name(entry.row.text)


def _stands_apart(entry: Entry, others: list[Entry]) -> bool:
    """`others` are the rest of the list, nearest first."""
    if len(others) < 2:
        return False
    nearest, next_nearest = (other.row.number for other in others[:2])
    after_gap = abs(entry.row.number - nearest) > 1 and abs(nearest - next_nearest) == 1
    shared = set.intersection(*map(_traits, others))
    return after_gap or not shared <= _traits(entry)


def _traits(entry: Entry) -> set[str]:
    traits = {
        "several words": " " in entry.name,
        "several cells": len(entry.row.filled) > 1,
        "date of birth": entry.birth is not None,
    }
    return {trait for trait, present in traits.items() if present}
