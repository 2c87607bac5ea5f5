"""A class list on its way in: as it was read, with the teacher's answers and corrections."""

import asyncio
from dataclasses import dataclass, field, replace
from itertools import count

from insiemi_engine.classroom.enrolment import MAX_PUPILS, ListedName, checked_full_name, respelled
from insiemi_engine.classroom.listing import Doubt, LeftOut, ListReader
from insiemi_engine.errors import Refusal

# A line keeps its number while others come and go, so a repeated click cannot hit its neighbour.
_line_numbers = count()


@dataclass(slots=True)
class ListDraft:
    """`names` and `left_out` are by line number."""

    source: bytes | str = ""
    is_read: bool = False
    answers: dict[str, str] = field(default_factory=dict)
    doubt: Doubt | None = None
    names: dict[int, ListedName] = field(default_factory=dict)
    left_out: dict[int, LeftOut] = field(default_factory=dict)

    async def read(self, reader: ListReader, class_name: str) -> Refusal | None:
        """Returns what stands against saving it with nobody looking."""
        reading = await asyncio.to_thread(reader, self.source, class_name, dict(self.answers))
        self.is_read, self.doubt = True, reading.doubt
        self.names = {next(_line_numbers): name for name in reading.names}
        self.left_out = {next(_line_numbers): row for row in reading.left_out}
        return reading.objection

    def start_over(self, source: bytes | str) -> None:
        self.source, self.is_read, self.answers = source, False, {}

    def correct(self, line: int, text: str) -> None:
        if line not in self.names:
            raise Refusal("too_late")
        self.names[line] = respelled(text, self.names[line].first_name)

    def add(self, text: str) -> None:
        self._keep(next(_line_numbers), ListedName(checked_full_name(text)))

    def drop(self, line: int) -> None:
        if name := self.names.pop(line, None):
            self.left_out[line] = LeftOut(0, name.name, "dropped", name)

    def put_back(self, line: int, text: str) -> None:
        """`text` is the name, which the teacher may have had to write for a row that had none."""
        if row := self.left_out.get(line):
            name = ListedName(checked_full_name(text))
            self._keep(line, row.name if row.name and row.name.name == name.name else name)
            del self.left_out[line]

    def dismiss(self, line: int) -> None:
        """The teacher has looked at a doubtful row, and it is no pupil."""
        if row := self.left_out.get(line):
            self.left_out[line] = replace(row, doubtful=False)

    def _keep(self, line: int, name: ListedName) -> None:
        if len(self.names) >= MAX_PUPILS:
            raise Refusal("too_many_pupils", limit=MAX_PUPILS)
        self.names = dict(sorted([*self.names.items(), (line, name)], key=lambda item: item[0]))
