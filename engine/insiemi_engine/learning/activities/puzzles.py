"""Puzzles, each a grade above the last one solved."""

from dataclasses import replace

from insiemi_engine.errors import Refusal
from insiemi_engine.learning import steps
from insiemi_engine.learning.activities import Learner
from insiemi_engine.learning.draft import Draft
from insiemi_engine.learning.hints import hand_after, hint_for
from insiemi_engine.learning.puzzles import GRADES, make_puzzle
from insiemi_engine.learning.tasks import PuzzleTask, PuzzleTried
from insiemi_engine.learning.turn_play import TurnPlay
from insiemi_engine.rules import SpecialDeck, is_winning
from insiemi_engine.views import view_of


class Puzzles:
    """With no `grade`, they go on from where the learner was.

    Their answers are not stored, since the learner chooses the questions.
    """

    over = False
    number = 0

    def __init__(
        self, learner: Learner, grade: int | None = None, deck: SpecialDeck = SpecialDeck.CLASSIC
    ) -> None:
        if grade is not None and grade not in GRADES:
            raise Refusal("bad_grade", high=GRADES[-1])
        self._learner, self._deck = learner, deck
        self._reach(grade or learner.progress.puzzle_grade)
        self._start()

    def task(self) -> PuzzleTask:
        return PuzzleTask(self._grade, self._play.view(), self._play.feedback)

    async def do(self, intent: steps.TaskIntent) -> None:
        play, draft = self._play, self._play.draft
        if isinstance(play.feedback, PuzzleTried):
            if is_winning(play.feedback.hand):
                self._start()
            play.feedback = None
            draft.reset()
        elif isinstance(intent, steps.ConfirmTurn):
            play.feedback = PuzzleTried(hand_after(draft.view, draft.finish()))
            if is_winning(play.feedback.hand):
                self._reach(self._grade + 1)
        elif isinstance(intent, steps.AskHint):
            play.give_hint(hint_for(draft.view))
        elif isinstance(intent, steps.GoOn):
            play.feedback = None
        else:
            await play.do(intent)

    def _reach(self, grade: int) -> None:
        self._learner.progress = replace(
            self._learner.progress, puzzle_grade=min(grade, GRADES[-1])
        )

    def _start(self) -> None:
        learner = self._learner
        self.number += 1
        self._grade: int = learner.progress.puzzle_grade
        view = view_of(make_puzzle(self._grade, learner.random, self._deck).game, 0)
        self._play: TurnPlay = TurnPlay(Draft(view, learn=True))
