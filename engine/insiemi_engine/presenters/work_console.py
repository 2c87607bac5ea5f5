"""The console's places for assignments and tests, and what the teacher can ask for in them."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

from insiemi_engine.classroom.works.results import PupilResult, Results
from insiemi_engine.learning.adjustments import Adjustments
from insiemi_engine.learning.exercises.syllabus import Asked
from insiemi_engine.storage.models import Pupil, SchoolClass
from insiemi_engine.storage.work_models import Progress, Terms, Work


@dataclass(frozen=True, slots=True)
class ListedWork:
    """`progress` counts its pupils, and is empty for a draft."""

    work: Work
    progress: Counter[Progress]
    finished: int

    @property
    def open(self) -> bool:
        return any(one.open for one in self.progress)


@dataclass(frozen=True, slots=True)
class WorksPage:
    """`today` and `usual_due` are days."""

    school_class: SchoolClass
    works: tuple[ListedWork, ...]
    today: str
    usual_due: str


@dataclass(frozen=True, slots=True)
class WorkDraftPage:
    """`present` are the ids of the pupils who are connected."""

    school_class: SchoolClass
    work: Work
    present: frozenset[str]

    @property
    def points(self) -> int:
        return sum(one.points for one in self.work.slots)


@dataclass(frozen=True, slots=True)
class WorkResultsPage:
    """`others` have not been given it. `minutes_left` are by pupil id, for a test being sat."""

    school_class: SchoolClass
    results: Results
    others: tuple[Pupil, ...]
    present: frozenset[str]
    minutes_left: dict[str, int]

    @property
    def work(self) -> Work:
        return self.results.work

    @property
    def open(self) -> bool:
        return any(one.sitting.progress.open for one in self.results.pupils)


@dataclass(frozen=True, slots=True)
class WorkPupilPage:
    school_class: SchoolClass
    result: PupilResult
    following: Pupil | None


@dataclass(frozen=True, slots=True)
class DraftWork:
    terms: Terms


@dataclass(frozen=True, slots=True)
class CatchUp:
    title: str


@dataclass(frozen=True, slots=True)
class OpenOneWork:
    work_id: str


@dataclass(frozen=True, slots=True)
class ReviseTerms:
    change: Callable[[Terms], Terms]


@dataclass(frozen=True, slots=True)
class AddQuestion:
    asked: Asked


@dataclass(frozen=True, slots=True)
class DropQuestion:
    position: int


@dataclass(frozen=True, slots=True)
class RedrawQuestion:
    position: int


@dataclass(frozen=True, slots=True)
class SetPoints:
    position: int
    points: int


@dataclass(frozen=True, slots=True)
class GiveWork:
    pupil_ids: frozenset[str]


@dataclass(frozen=True, slots=True)
class CloseWork:
    pass


@dataclass(frozen=True, slots=True)
class DeleteWork:
    pass


@dataclass(frozen=True, slots=True)
class Admit:
    pupil_id: str


@dataclass(frozen=True, slots=True)
class MarkAbsent:
    pupil_id: str


@dataclass(frozen=True, slots=True)
class AddMinutes:
    pupil_id: str


@dataclass(frozen=True, slots=True)
class Withdraw:
    pupil_id: str


@dataclass(frozen=True, slots=True)
class SetMark:
    """None goes back to the scale's."""

    pupil_id: str
    mark: float | None


@dataclass(frozen=True, slots=True)
class Award:
    """None goes back to the points that were worked out."""

    pupil_id: str
    position: int
    points: float | None


@dataclass(frozen=True, slots=True)
class Adjust:
    adjustments: Adjustments


ForDraft = AddQuestion | DropQuestion | RedrawQuestion | SetPoints
ForSitting = Admit | MarkAbsent | AddMinutes | Withdraw | SetMark | Award
