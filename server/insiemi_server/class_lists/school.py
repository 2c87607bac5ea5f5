"""Picking one class out of a list that has several."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from insiemi_engine.classroom.listing import Choice
from insiemi_engine.errors import Refusal
from insiemi_server.class_lists.class_names import class_in, class_key, is_class_label, named_as
from insiemi_server.class_lists.entries import Entry, Why, people
from insiemi_server.class_lists.headings import Kind
from insiemi_server.class_lists.questions import About, ask, sample
from insiemi_server.class_lists.rows import has_no_value, width

_ALL = "all"


@dataclass
class _Class:
    label: str
    members: list[Entry]


@dataclass(frozen=True)
class Selection:
    """With `several` classes told apart, a title between pupils cannot be hiding another."""

    several: bool
    unplaced: list[Entry]


def keep_one_class(entries: list[Entry], class_name: str, answers: Mapping[str, str]) -> Selection:
    """A list of one class is taken whatever that class is called."""
    listed = people(entries)
    for labels in (_by_column(listed), _by_title(entries)):
        classes = _grouped(labels)
        if len(classes) > 1:
            break
    else:
        return Selection(several=False, unplaced=list(filter(_class_is_lost, listed)))
    chosen = _choose([part for one in classes for part in _by_site(one)], class_name, answers)
    if chosen is None:
        return Selection(several=True, unplaced=[])
    for entry in labels.keys() - set(chosen.members):
        entry.leave_out(Why.OTHER_CLASS)
    return Selection(several=True, unplaced=[entry for entry in listed if entry not in labels])


def _choose(classes: list[_Class], class_name: str, answers: Mapping[str, str]) -> _Class | None:
    """None is all of them together."""
    named = named_as(class_name, [one.label for one in classes])
    matching = [one for one in classes if one.label in named]
    # A filter left on in the spreadsheet is a choice already made.
    shown = [one for one in matching or classes if not all(e.row.hidden for e in one.members)]
    for candidates in (matching, shown):
        if len(candidates) == 1:
            return candidates[0]
    by_value = {f"class-{class_key(one.label)}": one for one in classes}
    choices = [
        Choice(value, one.label, sample(entry.name for entry in one.members))
        for value, one in sorted(by_value.items())
    ]
    labels = ", ".join(sorted(one.label for one in matching or classes))
    objection = Refusal("list_many_classes", classes=labels[:200])
    return by_value.get(ask(answers, About.CLASS, [*choices, Choice(_ALL, "")], objection))


def _grouped(labels: dict[Entry, str]) -> list[_Class]:
    classes: dict[str, _Class] = {}
    for entry, label in labels.items():
        classes.setdefault(class_key(label), _Class(label, [])).members.append(entry)
    return list(classes.values())


def _by_column(listed: list[Entry]) -> dict[Entry, str]:
    labels = {entry: _headed_label(entry) for entry in listed}
    if not any(labels.values()):
        for column in range(width([entry.row for entry in listed])):
            cells = {entry: entry.details.get(column, "") for entry in listed}
            if _are_classes(list(cells.values())):
                labels = cells
                break
    # Written once, on its first row, a class is a merged cell that reaches down to the next.
    counts = Counter(filter(None, labels.values()))
    if (
        max(counts.values(), default=0) == 1
        and labels[listed[0]]
        and len(listed) >= 2 * len(counts)
    ):
        label = ""
        labels = {entry: (label := own or label) for entry, own in labels.items()}
    return {entry: label for entry, label in labels.items() if class_key(label)}


def _are_classes(cells: list[str]) -> bool:
    """Under any heading or none: bare labels, or on every row a class among other words."""
    values = set(cells) - {""}
    if len(values) > 1 and all(map(is_class_label, values)):
        return True
    return all(class_in(cell) and "@" not in cell for cell in cells) and (
        len(set(map(class_in, values))) > 1
    )


def _headed_label(entry: Entry) -> str:
    label, section = _cell(entry, Kind.CLASS), _cell(entry, Kind.SECTION)
    if class_in(label) or class_in(section):
        return label if class_in(label) else section
    year = label or (_cell(entry, Kind.YEAR) if section else "")
    return f"{year} {section}".strip()


def _by_title(entries: list[Entry]) -> dict[Entry, str]:
    labels, label, listed = dict[Entry, str](), None, set(people(entries))
    for entry in entries:
        if entry.why in (Why.TITLE, Why.HEADING):
            label = class_in(entry.row.text) or label
        elif label and entry in listed:
            labels[entry] = label
    return labels


def _by_site(one: _Class) -> list[_Class]:
    """The primary and the middle school of one institute each have their 1A."""
    sites = {entry: _cell(entry, Kind.SITE) for entry in one.members}
    if len(set(sites.values()) - {""}) < 2:
        return [one]
    return _grouped({entry: f"{one.label} ({site or '?'})" for entry, site in sites.items()})


def _class_is_lost(entry: Entry) -> bool:
    columns = entry.header.columns(Kind.CLASS, Kind.SECTION)
    return any(has_no_value(entry.details.get(column, "")) for column in columns)


def _cell(entry: Entry, kind: Kind) -> str:
    cells = map(entry.row.cell, entry.header.columns(kind))
    return next((cell for cell in cells if cell and not has_no_value(cell)), "")
