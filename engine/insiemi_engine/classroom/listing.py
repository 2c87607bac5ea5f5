"""What a reader of class lists hands back. The reader itself is passed in."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Protocol

from insiemi_engine.classroom.enrolment import ListedName
from insiemi_engine.errors import Refusal


@dataclass(frozen=True, slots=True)
class LeftOut:
    """A row that gave no pupil. `why` is a code, and `name` is what could be put back.

    A `doubtful` row may well be a pupil: someone has to look at it.
    """

    row: int
    text: str
    why: str
    name: ListedName | None = None
    doubtful: bool = False


@dataclass(frozen=True, slots=True)
class Choice:
    """`label` and `sample` are the file's own words: a heading, and the first cells under it."""

    value: str
    label: str
    sample: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Doubt:
    """A question that only the teacher can answer. `about` is a code."""

    about: str
    choices: tuple[Choice, ...]


@dataclass(frozen=True, slots=True)
class Reading:
    """With a `doubt` there are no names yet.

    `objection` is set with a doubt or a doubtful row: it is what to say where nobody can be asked.
    """

    names: tuple[ListedName, ...] = ()
    left_out: tuple[LeftOut, ...] = ()
    doubt: Doubt | None = None
    objection: Refusal | None = None


class ListReader(Protocol):
    def __call__(self, source: bytes | str, class_name: str, answers: Mapping[str, str]) -> Reading:
        """`source` is a file or pasted text; `answers` map a doubt's `about` to a choice's value.

        Raises Refusal for what no answer could mend.
        """
