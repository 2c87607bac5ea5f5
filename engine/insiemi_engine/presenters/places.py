"""Where a pupil or a spectator can be. An activity's tasks, in `learning.tasks`, are places too."""

from dataclasses import dataclass, field

from insiemi_engine.classroom.lesson import LessonView
from insiemi_engine.errors import Refusal
from insiemi_engine.learning.exercises.model import Exercise
from insiemi_engine.learning.exercises.syllabus import Topic
from insiemi_engine.learning.exercises.ways import Answer, Way
from insiemi_engine.learning.laboratory import Bench
from insiemi_engine.learning.marking import MarkedPaper
from insiemi_engine.learning.mastery import Standing
from insiemi_engine.learning.review import Replay
from insiemi_engine.learning.tasks import Feedback, TurnView
from insiemi_engine.learning.tries import Verdict
from insiemi_engine.lobby import TableSummary, TableView
from insiemi_engine.lobby.archive import ListedGame
from insiemi_engine.rules import Move
from insiemi_engine.storage.work_models import Outcome, Progress, WorkKind


@dataclass(frozen=True, slots=True)
class Welcome:
    """`table` is one whose number was typed, to be joined once there is a name."""

    table: str | None = None


@dataclass(frozen=True, slots=True)
class Home:
    """`tables` are the first few of `table_count`; None in local play."""

    tables: tuple[TableSummary, ...] | None
    table_count: int


@dataclass(frozen=True, slots=True)
class LessonHall:
    lesson: LessonView


@dataclass(frozen=True, slots=True)
class TableList:
    tables: tuple[TableSummary, ...]
    joining: bool


@dataclass(frozen=True, slots=True)
class FullTable:
    """A table that was chosen too late: the offers say what can still be done there."""

    code: str


@dataclass(frozen=True, slots=True)
class Archive:
    games: tuple[ListedGame, ...]


@dataclass(frozen=True, slots=True)
class Review:
    """One replay, or one for each player at a shared keyboard."""

    replays: tuple[Replay, ...]


@dataclass(frozen=True, slots=True)
class TopicOnMap:
    """`marks` say which of the last five answers, oldest first, count towards mastery."""

    topic: Topic
    standing: Standing
    marks: tuple[bool, ...]


@dataclass(frozen=True, slots=True)
class TopicMap:
    """`suggested` is the topic that practice would take next."""

    topics: tuple[TopicOnMap, ...]
    suggested: Topic
    level: int


@dataclass(frozen=True, slots=True)
class WorkList:
    """A pupil's assignments and tests, which are its offers."""


@dataclass(frozen=True, slots=True)
class WorkCover:
    """An assignment or a test, before, between and after its questions.

    An assignment has the `outcomes` of its questions. A test tells which are `answered` while its
    clock runs, and has its marked `paper` once it is closed.
    """

    title: str
    kind: WorkKind
    progress: Progress
    questions: int
    done: int
    due: str
    outcomes: tuple[Outcome, ...] = ()
    answered: tuple[bool, ...] = ()
    minutes_left: int | None = None
    paper: MarkedPaper | None = None
    feedback: Feedback | None = None


@dataclass(frozen=True, slots=True)
class AtTheBoard:
    """The whiteboard's question has been answered, or is no longer `open`."""

    way: Way
    given: "Answer | None"
    open: bool


@dataclass(frozen=True, slots=True)
class RefusedLine:
    line: str
    refusal: Refusal


@dataclass(frozen=True, slots=True)
class Laboratory:
    """`expression` is the last one worked out, as it was typed, and `panel` counts its steps from
    0. `tries` grows with each request, met or `refused`.
    """

    bench: Bench = field(default_factory=Bench)
    expression: str = ""
    panel: int = 0
    refused: RefusedLine | None = None
    tries: int = 0

    @property
    def line(self) -> str:
        """What there is to go on from."""
        return self.refused.line if self.refused else self.expression


@dataclass(frozen=True, slots=True)
class TableQuestion:
    """On the `move` that `seat` has declared. `verdict` is on the latest try."""

    seat: int
    move: Move
    exercise: Exercise
    verdict: Verdict | None


@dataclass(frozen=True, slots=True)
class Waiting:
    table: TableView


@dataclass(frozen=True, slots=True)
class Playing:
    """There is a `turn` while the viewer is to move. At a `shared` keyboard, special cards are
    hidden between turns, and while it is `handing_over`.

    While a `question` is open, the table's game is the position that it is about. The mover's
    own, on CONTENUTO, comes with their `turn`, and any step of that skips it.
    """

    table: TableView
    turn: TurnView | None = None
    feedback: Feedback | None = None
    shared: bool = False
    handing_over: bool = False
    question: TableQuestion | None = None


@dataclass(frozen=True, slots=True)
class Finished:
    table: TableView
    shared: bool = False
