"""The values that are kept. Field names and enum values are the stored format."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum

from insiemi_engine.bots import Level
from insiemi_engine.errors import Refusal
from insiemi_engine.learning.adjustments import NO_ADJUSTMENTS, Adjustments
from insiemi_engine.learning.programme import Programme
from insiemi_engine.learning.progress import Progress
from insiemi_engine.records import Record
from insiemi_engine.rules import (
    PLAYER_COUNTS,
    Action,
    Deal,
    DiscardFrom,
    Game,
    SpecialDeck,
    Status,
    play,
)

STALL_MINUTES = range(1, 61)
# At a waiting table: whoever opened it, or once they have gone, the next to have come.
HOST_SEAT = 0


@dataclass(frozen=True, slots=True)
class Options:
    players: int = 4
    learn: bool = True
    open_hands: bool = True
    hints: bool = True
    discard_from: DiscardFrom = DiscardFrom.HAND
    stall_minutes: int = 15
    bot_level: Level = Level.EASY
    specials: SpecialDeck = SpecialDeck.CLASSIC

    def __post_init__(self) -> None:
        if self.players not in PLAYER_COUNTS:
            raise Refusal("bad_player_count", count=self.players)
        if self.stall_minutes not in STALL_MINUTES:
            raise Refusal("bad_stall_minutes")


@dataclass(frozen=True, slots=True)
class Seat:
    """A bot has no `person`. A person with a `bot` has been benched by the teacher.

    For a pupil, `person` is the pupil's id and `name` an alias: games never hold a real name.
    """

    name: str
    person: str | None = None
    bot: Level | None = None
    code_hash: str | None = None
    hinted_turn: int | None = None


class Phase(StrEnum):
    WAITING = "waiting"
    PLAYING = "playing"
    FINISHED = "finished"


@dataclass(frozen=True, slots=True)
class TableState:
    """One game at a table; a rematch is a new one under the same code."""

    id: str
    code: str
    options: Options
    seats: tuple[Seat, ...]
    lesson: str | None = None
    deal: Deal | None = None
    moves: tuple[Action, ...] = ()
    game: Game | None = None

    @property
    def phase(self) -> Phase:
        if self.game is None:
            return Phase.WAITING
        return Phase.PLAYING if self.game.status is Status.PLAYING else Phase.FINISHED

    @property
    def record(self) -> Record:
        assert self.deal
        names = tuple(seat.name for seat in self.seats)
        return Record(names, self.deal, self.moves, self.options.discard_from)

    def seat_of(self, person: str) -> int | None:
        return next((at for at, seat in enumerate(self.seats) if seat.person == person), None)

    def with_seat(self, at: int, seat: Seat) -> "TableState":
        return replace(self, seats=(*self.seats[:at], seat, *self.seats[at + 1 :]))

    def after(self, action: Action) -> "TableState":
        assert self.game
        return replace(self, moves=(*self.moves, action), game=play(self.game, action))


@dataclass(frozen=True, slots=True)
class FinishedGame:
    id: str
    code: str
    seats: tuple[Seat, ...]
    winners: tuple[int, ...]
    ended_at: float


@dataclass(frozen=True, slots=True)
class Preferences:
    """What a person has chosen. None leaves it to their device, or to the server.

    `calm` stops the page's animations.
    """

    language: str | None = None
    theme: str | None = None
    colours: str | None = None
    ascii: bool | None = None
    calm: bool | None = None

    def updated(self, chosen: "Preferences") -> "Preferences":
        return replace(self, **{key: new for key, new in asdict(chosen).items() if new is not None})


@dataclass(frozen=True, slots=True)
class Profile:
    """`name` is a guest's own choice; a pupil's is in their class."""

    name: str = ""
    preferences: Preferences = field(default_factory=Preferences)
    progress: Progress = field(default_factory=Progress)


@dataclass(frozen=True, slots=True)
class Pupil:
    """Classmates see `short_name`; everyone else but the teacher sees `alias`."""

    id: str
    class_id: str
    name: str
    short_name: str
    alias: str
    code: str
    adjustments: Adjustments = NO_ADJUSTMENTS


@dataclass(frozen=True, slots=True)
class SchoolClass:
    """A `walk_in` class has no list: it is whoever was in the lobby for one lesson.

    `slips_for` is the address on the slips that were last printed from the console.
    """

    id: str
    name: str
    walk_in: bool
    pupils: tuple[Pupil, ...] = ()
    slips_for: str = ""
    programme: Programme = field(default_factory=Programme)


class Stage(StrEnum):
    GATHERING = "gathering"
    PLAYING = "playing"
    LAST_ROUND = "last_round"
    QUIZ = "quiz"
    ENDED = "ended"


@dataclass(frozen=True, slots=True)
class SteppedOut:
    """Someone who left a lesson with no list before doing anything, and their name in it."""

    person: str
    name: str


@dataclass(frozen=True, slots=True)
class LessonState:
    """`cards_in_sight` is about the pause: without it, pupils' screens are covered.

    `quiz_programme` is the class's as it was when the closing questions began. The last three
    fields are for a lesson with no list: `classroom/walk_ins.py` explains them.
    """

    id: str
    class_id: str
    options: Options
    started_at: float
    stage: Stage = Stage.GATHERING
    paused: bool = False
    quiz_seed: int = 0
    removed: tuple[str, ...] = ()
    cards_in_sight: bool = False
    quiz_programme: Programme = field(default_factory=Programme)
    door_closed: bool = False
    newcomers: tuple[str, ...] = ()
    stepped_out: tuple[SteppedOut, ...] = ()

    def no_longer_new(self, pupils: Iterable[str]) -> "LessonState":
        known = set(pupils)
        return replace(self, newcomers=tuple(one for one in self.newcomers if one not in known))

    def dealt_to(self, pupils: Iterable[str]) -> "LessonState":
        return replace(self.no_longer_new(pupils), stage=Stage.PLAYING, paused=False)
