"""What can be asked of the whiteboard, besides the steps of a turn and the laboratory's lines."""

from dataclasses import dataclass
from enum import StrEnum

from insiemi_engine.learning.exercises.syllabus import Topic
from insiemi_engine.storage.models import Options


class Chooser(StrEnum):
    """Where the teacher prepares what goes on the board next. The projector never shows it."""

    TOPIC = "topic"
    POSITION = "position"
    TEAMS = "teams"


@dataclass(frozen=True, slots=True)
class Prepare:
    chooser: Chooser


@dataclass(frozen=True, slots=True)
class AnswerBy:
    """A question that is still being asked is put again, in the other way."""

    hands: bool


@dataclass(frozen=True, slots=True)
class AskOnTopic:
    topic: Topic


@dataclass(frozen=True, slots=True)
class TakeCards:
    source: str


@dataclass(frozen=True, slots=True)
class AskOnPosition:
    pass


@dataclass(frozen=True, slots=True)
class AskAnother:
    pass


@dataclass(frozen=True, slots=True)
class CountHands:
    """Start counting at this option, from 0."""

    option: int


@dataclass(frozen=True, slots=True)
class SetHands:
    option: int
    hands: int


@dataclass(frozen=True, slots=True)
class Reveal:
    """One step forwards, or with -1 backwards."""

    step: int


@dataclass(frozen=True, slots=True)
class RevealSolution:
    pass


@dataclass(frozen=True, slots=True)
class ChooseRules:
    options: Options


@dataclass(frozen=True, slots=True)
class StartTeams:
    pass


@dataclass(frozen=True, slots=True)
class ResumeTeams:
    pass


OnQuestion = CountHands | SetHands | Reveal | RevealSolution
