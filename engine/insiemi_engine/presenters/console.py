"""The places of the teacher's console, and what the teacher can ask for in them."""

from dataclasses import dataclass, field

from insiemi_engine.classroom.directions import Directions
from insiemi_engine.classroom.listing import Doubt, LeftOut
from insiemi_engine.classroom.overview import PupilStatus, TableStatus, troubled
from insiemi_engine.classroom.reports import CommonMistake, PupilReport, Report
from insiemi_engine.classroom.table_plans import Grouping
from insiemi_engine.classroom.tournaments.views import Scoreboard
from insiemi_engine.learning.exercises.syllabus import Topic
from insiemi_engine.storage.expiry import Outlook
from insiemi_engine.storage.history import EVER, HeldLesson, Span
from insiemi_engine.storage.models import Options, Pupil, SchoolClass, Stage
from insiemi_engine.storage.tournaments import Terms


@dataclass(frozen=True, slots=True)
class ConsoleHome:
    """`first_time` holds until a lesson has been started."""

    outlook: Outlook | None
    classes: tuple[SchoolClass, ...]
    first_time: bool


@dataclass(frozen=True, slots=True)
class ClassPage:
    school_class: SchoolClass
    held: tuple[HeldLesson, ...]
    directions: Directions


@dataclass(frozen=True, slots=True)
class ProgrammePage:
    school_class: SchoolClass


@dataclass(frozen=True, slots=True)
class NamesPage:
    """`text` is what has been typed or pasted so far."""

    class_name: str
    text: str


@dataclass(frozen=True, slots=True)
class NamesQuestion:
    class_name: str
    doubt: Doubt


@dataclass(frozen=True, slots=True)
class PreviewedName:
    """`shown` is what classmates will see. A `known` pupil is in the class already."""

    line: int
    name: str
    shown: str
    known: bool


@dataclass(frozen=True, slots=True)
class NamesPreview:
    """`left_out` is by line. `unlisted` are in the class and not in the list, and will stay."""

    class_name: str
    names: tuple[PreviewedName, ...]
    left_out: dict[int, LeftOut]
    unlisted: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class PupilsPage:
    """`statuses` are by pupil id, and there are none outside a lesson."""

    school_class: SchoolClass
    statuses: dict[str, PupilStatus]


@dataclass(frozen=True, slots=True)
class PupilPage:
    school_class: SchoolClass
    pupil: Pupil
    status: PupilStatus | None


@dataclass(frozen=True, slots=True)
class LessonPage:
    """`under_way` is set while games or questions would be cut short by new ones."""

    school_class: SchoolClass
    lesson_id: str
    stage: Stage
    paused: bool
    cards_in_sight: bool
    under_way: bool
    pupils: tuple[PupilStatus, ...]
    tables: tuple[TableStatus, ...]
    directions: Directions
    tournament: Scoreboard | None
    with_stars: bool
    door_closed: bool

    @property
    def troubled(self) -> list[PupilStatus]:
        return troubled(self.pupils)


@dataclass(frozen=True, slots=True)
class SeatingPage:
    school_class: SchoolClass
    tables: tuple[tuple[PupilStatus, ...], ...]
    picked: str | None
    under_way: bool


@dataclass(frozen=True, slots=True)
class ReportPage:
    school_class: SchoolClass
    report: Report
    held: tuple[HeldLesson, ...]


@dataclass(frozen=True, slots=True)
class PupilReportPage:
    school_class: SchoolClass
    report: Report
    pupil: PupilReport


@dataclass(frozen=True, slots=True)
class ProjectorPage:
    """For the whole room: no code, and no name beside a mistake. With no lesson, no `stage`."""

    directions: Directions
    stage: Stage | None = None
    paused: bool = False
    cards_in_sight: bool = False
    pause_note: str = ""
    walk_in: bool = False
    present: int = 0
    enrolled: int = 0
    tables: tuple[TableStatus, ...] = ()
    mistakes: tuple[CommonMistake, ...] = ()
    tournament: Scoreboard | None = None
    door_closed: bool = False

    @property
    def opens_on_standings(self) -> bool:
        """After a round of this lesson. A pause hides them only if it has something to say."""
        board, waiting = self.tournament, self.stage is Stage.GATHERING and not self.pause_note
        return bool(waiting and board and board.today and board.closed)


@dataclass(frozen=True, slots=True)
class OpenLesson:
    class_id: str
    name: str = ""


@dataclass(frozen=True, slots=True)
class OpenClass:
    class_id: str
    name: str = ""
    size: int = 0
    walk_in: bool = False


@dataclass(frozen=True, slots=True)
class StartLesson:
    """With no class, it is for whoever is in the lobby."""

    class_id: str | None = None
    options: Options = field(default_factory=Options)


@dataclass(frozen=True, slots=True)
class AddPupils:
    """To a class that exists, or to a new one with this name."""

    class_name: str = ""


@dataclass(frozen=True, slots=True)
class ReadNames:
    """From typed text, or a file's bytes. Unless the console `may_ask`, a doubt is a refusal."""

    source: str | bytes = ""
    may_ask: bool = False


@dataclass(frozen=True, slots=True)
class AnswerDoubt:
    about: str
    value: str


@dataclass(frozen=True, slots=True)
class CorrectName:
    line: int
    text: str


@dataclass(frozen=True, slots=True)
class AddName:
    text: str


@dataclass(frozen=True, slots=True)
class DropName:
    line: int


@dataclass(frozen=True, slots=True)
class PutNameBack:
    line: int
    text: str


@dataclass(frozen=True, slots=True)
class DismissRow:
    line: int


@dataclass(frozen=True, slots=True)
class SaveNames:
    pass


@dataclass(frozen=True, slots=True)
class OpenProgramme:
    pass


@dataclass(frozen=True, slots=True)
class TickTopic:
    topic: Topic
    taught: bool


@dataclass(frozen=True, slots=True)
class SetLevel:
    level: int


@dataclass(frozen=True, slots=True)
class OpenPupils:
    pass


@dataclass(frozen=True, slots=True)
class OpenPupil:
    pupil_id: str


@dataclass(frozen=True, slots=True)
class OpenReport:
    span: Span = EVER


@dataclass(frozen=True, slots=True)
class OpenProjector:
    pass


@dataclass(frozen=True, slots=True)
class DeleteClass:
    pass


@dataclass(frozen=True, slots=True)
class ConfirmDate:
    pass


@dataclass(frozen=True, slots=True)
class KeepClasses:
    pass


@dataclass(frozen=True, slots=True)
class SeatEveryone:
    grouping: Grouping = Grouping.RANDOM


@dataclass(frozen=True, slots=True)
class ArrangeTables:
    pass


@dataclass(frozen=True, slots=True)
class DrawUpTables:
    grouping: Grouping


@dataclass(frozen=True, slots=True)
class PickPupil:
    """The second one picked changes places with the first."""

    pupil_id: str


@dataclass(frozen=True, slots=True)
class PutAtTable:
    """The pupil who is picked. The table after the last is a new one."""

    table: int


@dataclass(frozen=True, slots=True)
class SeatAsPlanned:
    pass


@dataclass(frozen=True, slots=True)
class Pause:
    paused: bool
    cards_in_sight: bool = False


@dataclass(frozen=True, slots=True)
class SetDoor:
    """Of a lesson with no list."""

    closed: bool


@dataclass(frozen=True, slots=True)
class Say:
    text: str = ""


@dataclass(frozen=True, slots=True)
class CallLastRound:
    pass


@dataclass(frozen=True, slots=True)
class AskQuestions:
    pass


@dataclass(frozen=True, slots=True)
class EndLesson:
    pass


@dataclass(frozen=True, slots=True)
class SetUpTournament:
    terms: Terms


@dataclass(frozen=True, slots=True)
class DealRound:
    tournament: str
    number: int


@dataclass(frozen=True, slots=True)
class CloseRound:
    tournament: str
    number: int


@dataclass(frozen=True, slots=True)
class AnnulRound:
    tournament: str
    number: int


@dataclass(frozen=True, slots=True)
class ChangeRounds:
    tournament: str
    count: int


@dataclass(frozen=True, slots=True)
class DeleteTournament:
    tournament: str


@dataclass(frozen=True, slots=True)
class RenamePupil:
    name: str = ""


@dataclass(frozen=True, slots=True)
class CorrectPupil:
    full_name: str


@dataclass(frozen=True, slots=True)
class PutInBot:
    pass


@dataclass(frozen=True, slots=True)
class GiveSeatBack:
    pass


@dataclass(frozen=True, slots=True)
class RemovePupil:
    pass


@dataclass(frozen=True, slots=True)
class ResetCode:
    pass


@dataclass(frozen=True, slots=True)
class DeletePupil:
    pass


ForLesson = SeatEveryone | Pause | SetDoor | Say | CallLastRound | AskQuestions | EndLesson
ForTournament = (
    SetUpTournament | DealRound | CloseRound | AnnulRound | ChangeRounds | DeleteTournament
)
ForPupil = (
    RenamePupil | CorrectPupil | PutInBot | GiveSeatBack | RemovePupil | ResetCode | DeletePupil
)
