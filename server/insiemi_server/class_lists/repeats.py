"""One pupil on several rows is one. Two pupils with one name are two."""

from collections import Counter, defaultdict
from enum import Enum, auto

from insiemi_engine.classroom.enrolment import MAX_PUPILS
from insiemi_server.class_lists.entries import Entry, Why
from insiemi_server.class_lists.headings import Kind
from insiemi_server.class_lists.identity import Clue, clues_of, guardian_of, name_of

_MOST_GUARDIANS = 2


class _Match(Enum):
    SAME = auto()
    UNSURE = auto()
    OTHER = auto()


def mark_repeats(listed: list[Entry]) -> None:
    rows = [entry for entry in listed if entry.has_name and entry.why is not Why.OTHER_CLASS]
    judge = _Judge(rows)
    known: defaultdict[tuple[str, ...], list[list[Entry]]] = defaultdict(list)
    for entry in rows:
        namesakes = known[name_of(entry)]
        if len(namesakes) > MAX_PUPILS:  # Too many for a class, and too many to compare.
            continue
        matches = [judge.match(entry, person) for person in namesakes]
        if _Match.SAME in matches:
            namesakes[matches.index(_Match.SAME)].append(entry)
            continue
        if _Match.UNSURE in matches:
            entry.leave_out(Why.MAYBE_REPEAT, entry.name)
        namesakes.append([entry])
    for namesakes in known.values():
        for person in namesakes:
            _keep_one_row(person)


def _keep_one_row(person: list[Entry]) -> None:
    """What one row says of someone holds for the others, which may have no such column."""
    reasons = {entry.why for entry in person}
    for at, entry in enumerate(entry for entry in person if entry.why is None):
        if Why.NOT_PUPIL in reasons:
            entry.leave_out(Why.NOT_PUPIL)
        elif at:
            entry.leave_out(Why.REPEAT)
        elif reasons & {Why.WITHDRAWN, Why.UNCLEAR_STATUS}:
            entry.leave_out(Why.UNCLEAR_STATUS, entry.name)


class _Judge:
    """Knows what the list as a whole says about its repeats."""

    def __init__(self, rows: list[Entry]) -> None:
        counts = Counter(map(name_of, rows))
        repeated = sum(count > 1 for count in counts.values())
        self._clues = {entry: clues_of(entry) for entry in rows}
        self._guardians = {entry: guardian_of(entry) for entry in rows}
        self._is_log = any(entry.header.columns(Kind.EVENT) for entry in rows)
        self._mostly_repeats = repeated > 1 and 2 * repeated > len(counts)
        self._row_per_parent = any(self._guardians.values()) and repeated >= min(2, len(counts) / 2)
        self._telling = [clue for clue in Clue if len(counts) == 1 or self._varies(clue)]
        if self._row_per_parent and Clue.EMAIL in self._telling:
            self._telling.remove(Clue.EMAIL)  # It may be the parent's.

    def match(self, entry: Entry, person: list[Entry]) -> _Match:
        own = self._clues[entry]
        for clue in self._telling:
            theirs = (self._clues[row][clue] for row in person if clue in self._clues[row])
            if clue in own and (value := next(theirs, None)):
                return _Match.SAME if value == own[clue] else _Match.OTHER
        if self._guardians[entry] and not self._is_log:
            return self._by_guardian(entry, person)
        return _Match.SAME if self._is_log or self._mostly_repeats else _Match.OTHER

    def _varies(self, clue: Clue) -> bool:
        """What everybody has, such as a date filled in by default, is no evidence."""
        values = [clues[clue] for clues in self._clues.values() if clue in clues]
        return len(set(values)) > 1 or len(values) < len(self._clues)

    def _by_guardian(self, entry: Entry, person: list[Entry]) -> _Match:
        own, theirs = self._guardians[entry], {self._guardians[row] for row in person}
        relations = {guardian.relation for guardian in theirs if guardian}
        if own is None or own in theirs:
            return _Match.SAME
        if own.relation and own.relation in relations:  # A second father, or a second mother.
            return _Match.OTHER
        if self._row_per_parent:
            return _Match.SAME if len(theirs) < _MOST_GUARDIANS else _Match.UNSURE
        return _Match.UNSURE if own.relation else _Match.OTHER
