"""What a person is asked to do now, and the feedback that they have yet to read."""

from dataclasses import dataclass

from insiemi_engine.learning.diagnosis import MISSES_ALLOWED, Attempt
from insiemi_engine.learning.draft import Step
from insiemi_engine.learning.hints import Hint
from insiemi_engine.learning.questions import Question
from insiemi_engine.learning.steps import TaskIntent
from insiemi_engine.rules import Card, CardSet, Move, Special, SpecialDeck, Suit
from insiemi_engine.views import GameView


@dataclass(frozen=True, slots=True)
class Verdict:
    """`misses` counts this attempt, if it is one."""

    attempt: Attempt
    misses: int

    @property
    def right(self) -> bool:
        return self.attempt.mistake is None

    @property
    def final(self) -> bool:
        return self.right or self.misses >= MISSES_ALLOWED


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


Feedback = Verdict | HintGiven | TutorialBegun | ChapterDone | PuzzleTried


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
    question: Question | None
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
class QuestionTask:
    """Practice has a `score`. A closing question has its `number` of `count` instead."""

    question: Question
    misses: int
    feedback: Verdict | None
    score: Score | None = None
    number: int = 0
    count: int = 0


Task = TutorialTask | PuzzleTask | QuestionTask
