"""What a pupil or a spectator can ask for. The steps of a turn are in `learning.steps`."""

from dataclasses import dataclass, field

from insiemi_engine.classroom.returning import Whereabouts
from insiemi_engine.errors import Refusal
from insiemi_engine.learning.exercises.syllabus import Topic
from insiemi_engine.learning.laboratory import Forget, Request, Restart
from insiemi_engine.lobby.snapshots import RequestView
from insiemi_engine.rules import SpecialDeck
from insiemi_engine.storage.models import Options, Preferences
from insiemi_engine.storage.work_models import Progress, WorkKind


@dataclass(frozen=True, slots=True)
class Prefer:
    chosen: Preferences = field(default_factory=Preferences)


@dataclass(frozen=True, slots=True)
class ReadNotice:
    """The oldest notice has been read."""


@dataclass(frozen=True, slots=True)
class Quit:
    """With `keep_seat`, a seat at a waiting table is held for a few minutes, as after a drop."""

    keep_seat: bool = False


@dataclass(frozen=True, slots=True)
class ComeBack:
    """A device remembers a person and a table. To `insist` takes them from any other connection."""

    code: str | None
    to: Whereabouts
    insist: bool = False


@dataclass(frozen=True, slots=True)
class Back:
    """Out of a list, a review or an activity; or, with none open, away from the table."""


@dataclass(frozen=True, slots=True)
class Introduce:
    """What was typed at the first question: a name, a secret code or a table's number."""

    text: str = ""


@dataclass(frozen=True, slots=True)
class Rename:
    name: str = ""


@dataclass(frozen=True, slots=True)
class EnterCode:
    """A personal code, a seat's code or a table's number."""

    text: str = ""


@dataclass(frozen=True, slots=True)
class JoinLesson:
    pass


@dataclass(frozen=True, slots=True)
class TakePlace:
    """Go to one's table in the lesson."""


@dataclass(frozen=True, slots=True)
class QuickPlay:
    """With no `deck`, any table will do."""

    deck: SpecialDeck | None = None


@dataclass(frozen=True, slots=True)
class OpenTable:
    options: Options = field(default_factory=Options)


@dataclass(frozen=True, slots=True)
class JoinTable:
    code: str


@dataclass(frozen=True, slots=True)
class ReturnToTable:
    code: str


@dataclass(frozen=True, slots=True)
class ContinueGame:
    """Local play: the game that was interrupted."""


@dataclass(frozen=True, slots=True)
class AddPlayer:
    """Local play: another person at this keyboard."""

    name: str = ""


@dataclass(frozen=True, slots=True)
class TakeKeyboard:
    """Local play: the next player is ready to see their special cards."""


@dataclass(frozen=True, slots=True)
class StartWithBots:
    """`elsewhere` is for its offer's words: the table is not theirs, so they would get another."""

    elsewhere: bool = field(default=False, repr=False)


@dataclass(frozen=True, slots=True)
class Watch:
    code: str


@dataclass(frozen=True, slots=True)
class WatchNext:
    step: int = 1


@dataclass(frozen=True, slots=True)
class AskForSeat:
    """`name` is the absent player's, and may be left out when only one is away."""

    code: str
    name: str = ""


@dataclass(frozen=True, slots=True)
class AnswerRequest:
    request: RequestView | None
    allow: bool = False


@dataclass(frozen=True, slots=True)
class CallStall:
    pass


@dataclass(frozen=True, slots=True)
class Nudge:
    pass


@dataclass(frozen=True, slots=True)
class AskRematch:
    pass


@dataclass(frozen=True, slots=True)
class ListTables:
    joining: bool = False


@dataclass(frozen=True, slots=True)
class ListGames:
    pass


@dataclass(frozen=True, slots=True)
class OpenReview:
    """With no `game_id`, the game at one's table."""

    game_id: str | None = None


@dataclass(frozen=True, slots=True)
class StartTutorial:
    deck: SpecialDeck = SpecialDeck.CLASSIC


@dataclass(frozen=True, slots=True)
class OpenTopics:
    pass


@dataclass(frozen=True, slots=True)
class ChooseLevel:
    """For someone with no class."""

    level: int


@dataclass(frozen=True, slots=True)
class StartPractice:
    """With no `topic`, each question is on the one that is due."""

    topic: Topic | None = None


@dataclass(frozen=True, slots=True)
class StartPuzzles:
    grade: int | None = None
    deck: SpecialDeck = SpecialDeck.CLASSIC


@dataclass(frozen=True, slots=True)
class SwitchPuzzles:
    """Go on at the same grade, with this deck."""

    deck: SpecialDeck


@dataclass(frozen=True, slots=True)
class StartQuiz:
    pass


@dataclass(frozen=True, slots=True)
class ListWork:
    pass


@dataclass(frozen=True, slots=True)
class OpenWork:
    """The id alone names it: the rest is for its offer's words."""

    work_id: str
    title: str = field(default="", repr=False)
    kind: WorkKind = field(default=WorkKind.ASSIGNMENT, repr=False)
    progress: Progress = field(default=Progress.DUE, repr=False)
    done: int = field(default=0, repr=False)
    questions: int = field(default=0, repr=False)
    due: str = field(default="", repr=False)


@dataclass(frozen=True, slots=True)
class OpenLaboratory:
    pass


@dataclass(frozen=True, slots=True)
class TryLine:
    """A line for the laboratory, with what it asks for, or else why it could not be read."""

    line: str
    reading: Request | Refusal


@dataclass(frozen=True, slots=True)
class TurnPanel:
    number: int


# These are met in a pause too, and never come too late.
AnyTime = Prefer | ReadNotice | Quit | ComeBack
Arriving = Introduce | Rename | EnterCode | JoinLesson
Seating = (
    TakePlace
    | QuickPlay
    | OpenTable
    | JoinTable
    | ReturnToTable
    | ContinueGame
    | AddPlayer
    | StartWithBots
    | AskForSeat
)
AtTable = TakeKeyboard | AnswerRequest | CallStall | Nudge | AskRematch
Looking = (
    Watch | WatchNext | ListTables | ListGames | OpenReview | OpenTopics | ChooseLevel | ListWork
)
Starting = StartTutorial | StartPractice | StartPuzzles | SwitchPuzzles | StartQuiz | OpenWork
# These would help in a test, and are shut during one.
Helping = OpenTopics | StartPractice | OpenLaboratory | ListWork | OpenWork
AtBench = TryLine | TurnPanel | Forget | Restart
InAPause = Back | EnterCode | JoinLesson | ListTables | ListGames | OpenReview
