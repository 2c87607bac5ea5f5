"""What the whiteboard can show, besides `places.Laboratory`. None has a field for a pupil."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from insiemi_engine.classroom.tally import Share, Tally
from insiemi_engine.learning.exercises.model import Exercise
from insiemi_engine.learning.exercises.phrases import Phrase
from insiemi_engine.learning.exercises.syllabus import Topic
from insiemi_engine.learning.tasks import TurnView
from insiemi_engine.rules import OPERATIONS, CardSet, Special, Suit
from insiemi_engine.storage.models import Options
from insiemi_engine.views import GameView


class ListedClass(NamedTuple):
    """The `id` is empty for no class at all."""

    id: str
    name: str


@dataclass(frozen=True, slots=True)
class Menu:
    classes: tuple[ListedClass, ...]
    class_id: str
    unfinished_game: bool


class Answering(NamedTuple):
    """How the next question will be answered. Devices can be used only `in_lesson`."""

    by_hands: bool
    in_lesson: bool


@dataclass(frozen=True, slots=True)
class TopicChoice:
    topics: tuple[Topic, ...]
    level: int
    answering: Answering


@dataclass(frozen=True, slots=True)
class Position:
    """`source` is a live table's code, `TEAMS_TABLE` or `NEW_DEAL`."""

    source: str
    cards: CardSet
    special: Special = Special.UNION
    suits: tuple[Suit, ...] = ()

    @property
    def complete(self) -> bool:
        return len(self.suits) == OPERATIONS[self.special].suit_count


NEW_DEAL, TEAMS_TABLE = "deal", "teams"


@dataclass(frozen=True, slots=True)
class PositionChoice:
    position: Position
    sources: tuple[str, ...]
    answering: Answering


@dataclass(frozen=True, slots=True)
class TeamsChoice:
    options: Options
    unfinished_game: bool


class Stage(StrEnum):
    ASKING = "asking"
    ANSWERS = "answers"
    HINT = "hint"
    WORKING = "working"
    SOLUTION = "solution"
    MISTAKE = "mistake"


class Mistake(NamedTuple):
    share: Share
    why: Phrase


@dataclass(frozen=True, slots=True)
class QuestionShown:
    """Until it is `solved`, the `exercise` has only what has been revealed, and no solution.

    `answered` of those `present` have used their devices. `counting` is the option whose hands
    are being counted. `right` counts the right answers.
    """

    topic: Topic
    exercise: Exercise
    stage: Stage
    next_stage: Stage | None
    by_hands: bool
    tally: Tally
    answered: int = 0
    present: int = 0
    counting: int | None = None
    right: int | None = None
    mistake: Mistake | None = None

    @property
    def solved(self) -> bool:
        return self.stage in (Stage.SOLUTION, Stage.MISTAKE)


@dataclass(frozen=True, slots=True)
class TeamsPlaying:
    """`teams` and `stars` are by seat. There is no `turn` once the game is over."""

    teams: tuple[str, ...]
    stars: tuple[int, ...]
    game: GameView
    turn: TurnView | None
