"""What a person is asked to do now, and the feedback that they have yet to read."""

from dataclasses import dataclass

from insiemi_engine.learning.draft import Step
from insiemi_engine.learning.exercises.model import Exercise
from insiemi_engine.learning.exercises.phrases import Phrase
from insiemi_engine.learning.exercises.syllabus import Asked, Topic
from insiemi_engine.learning.exercises.ways import Answer
from insiemi_engine.learning.hints import Hint
from insiemi_engine.learning.marking import MarkedAnswer
from insiemi_engine.learning.steps import TaskIntent
from insiemi_engine.learning.tries import Verdict
from insiemi_engine.rules import Card, CardSet, Move, Special, SpecialDeck, Suit
from insiemi_engine.views import GameView


@dataclass(frozen=True, slots=True)
class HelpGiven:
    """The steps so far, and whether there are `more`."""

    steps: tuple[Phrase, ...]
    more: bool

    @classmethod
    def on(cls, exercise: Exercise, times_asked: int) -> "HelpGiven":
        return cls(exercise.hints[:times_asked], times_asked < len(exercise.hints))


@dataclass(frozen=True, slots=True)
class TopicExplained:
    topic: Topic
    example: Exercise


@dataclass(frozen=True, slots=True)
class TopicMastered:
    topic: Topic


@dataclass(frozen=True, slots=True)
class DefinitionsShown:
    topic: Topic


@dataclass(frozen=True, slots=True)
class Corrected:
    """One question of a test that has been closed."""

    number: int
    marked: MarkedAnswer


@dataclass(frozen=True, slots=True)
class HintGiven:
    hint: Hint
    whole: bool


@dataclass(frozen=True, slots=True)
class TutorialBegun:
    deck: SpecialDeck


@dataclass(frozen=True, slots=True)
class ChapterDone:
    name: str
    last: bool


@dataclass(frozen=True, slots=True)
class PuzzleTried:
    """`hand` is what the move left."""

    hand: CardSet


Feedback = (
    Verdict
    | HintGiven
    | TutorialBegun
    | ChapterDone
    | PuzzleTried
    | HelpGiven
    | TopicExplained
    | TopicMastered
    | DefinitionsShown
    | Corrected
)


@dataclass(frozen=True, slots=True)
class TurnView:
    """A turn as far as it has been built.

    `suits` are those chosen so far. `question` waits for an answer, and `verdict` is on the
    latest one. `spare` is the card to offer as the discard, and `melds` has first those that
    leave the best suit whole, which are `safe_melds` in number.
    """

    game: GameView
    step: Step
    special: Special | None
    suits: tuple[Suit, ...]
    move: Move | None
    collected: CardSet
    hand: CardSet
    question: Exercise | None
    verdict: Verdict | None
    discardable: CardSet
    spare: Card | None
    melds: tuple[CardSet, ...]
    safe_melds: int


@dataclass(frozen=True, slots=True)
class TutorialTask:
    """`advice` is the step asked for; None when that is to state a result."""

    chapter: str
    number: int
    count: int
    turn: TurnView
    advice: TaskIntent | None
    feedback: Feedback | None

    @property
    def deck(self) -> SpecialDeck:
        return self.turn.game.special_deck


@dataclass(frozen=True, slots=True)
class PuzzleTask:
    grade: int
    turn: TurnView
    feedback: Feedback | None


@dataclass(frozen=True, slots=True)
class Score:
    right: int
    total: int


@dataclass(frozen=True, slots=True)
class InAssignment:
    title: str


@dataclass(frozen=True, slots=True)
class InTest:
    """`points` are this question's, and `answered` tells of each."""

    title: str
    points: int
    answered: tuple[bool, ...]
    minutes_left: int | None


@dataclass(frozen=True, slots=True)
class OnBoard:
    """The teacher has put it to the whole class."""


@dataclass(frozen=True, slots=True)
class QuestionTask:
    """`verdict` is on the latest try. Practice has a `score`, and the topic's last five `marks`.

    A closing question has its `number` of `count` instead, and any other has a `setting` too.
    Where there are no verdicts, the answer that was `given` can be changed.
    """

    asked: Asked
    verdict: Verdict | None
    feedback: Feedback | None
    score: Score | None = None
    marks: tuple[bool, ...] = ()
    number: int = 0
    count: int = 0
    setting: InAssignment | InTest | OnBoard | None = None
    given: "Answer | None" = None


Task = TutorialTask | PuzzleTask | QuestionTask
