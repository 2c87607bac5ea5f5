"""What a person can do in a turn or with a question."""

from dataclasses import dataclass

from insiemi_engine.learning.exercises.ways import Answer
from insiemi_engine.rules import Card, CardSet, Numbers, Special, Suit


@dataclass(frozen=True, slots=True)
class ChooseSpecial:
    special: Special


@dataclass(frozen=True, slots=True)
class ChooseSuit:
    suit: Suit


@dataclass(frozen=True, slots=True)
class Declare:
    """A special card and its suits at once, and for CONTENUTO perhaps the numbers taken."""

    special: Special
    sets: tuple[Suit, ...]
    take: Numbers | None = None


@dataclass(frozen=True, slots=True)
class GiveAnswer:
    """The answer to a question, or the numbers taken with CONTENUTO."""

    answer: Answer


@dataclass(frozen=True, slots=True)
class Discard:
    card: Card


@dataclass(frozen=True, slots=True)
class Shed:
    cards: CardSet


@dataclass(frozen=True, slots=True)
class UndoStep:
    pass


@dataclass(frozen=True, slots=True)
class RestartTurn:
    pass


@dataclass(frozen=True, slots=True)
class ConfirmTurn:
    pass


@dataclass(frozen=True, slots=True)
class AskHint:
    """Help in steps. In a turn, the first gives the idea, and the next the move."""


@dataclass(frozen=True, slots=True)
class ExplainTopic:
    pass


@dataclass(frozen=True, slots=True)
class SkipQuestion:
    """One that a declaration at the table has raised."""


@dataclass(frozen=True, slots=True)
class ShowDefinitions:
    """For a pupil who is granted a card of them."""


@dataclass(frozen=True, slots=True)
class BeginWork:
    """An assignment or a test; `again` after a stop."""

    again: bool = False


@dataclass(frozen=True, slots=True)
class GoToQuestion:
    """Of a test, from 1."""

    number: int


@dataclass(frozen=True, slots=True)
class TurnQuestion:
    """Back or on by one. It is `skipping` when this one has no answer."""

    step: int
    skipping: bool = False


@dataclass(frozen=True, slots=True)
class HandIn:
    unanswered: int = 0


@dataclass(frozen=True, slots=True)
class SeeMark:
    """It never comes up unasked, on a screen that a neighbour can see."""


@dataclass(frozen=True, slots=True)
class ChangeAnswer:
    """To the whiteboard's question."""


@dataclass(frozen=True, slots=True)
class GoOn:
    """The feedback has been read."""


TurnStep = (
    ChooseSpecial | ChooseSuit | Declare | GiveAnswer | Discard | Shed | UndoStep | RestartTurn
)
WorkStep = (
    ShowDefinitions | BeginWork | GoToQuestion | TurnQuestion | HandIn | SeeMark | ChangeAnswer
)
TaskIntent = TurnStep | ConfirmTurn | AskHint | GoOn | ExplainTopic | SkipQuestion | WorkStep
