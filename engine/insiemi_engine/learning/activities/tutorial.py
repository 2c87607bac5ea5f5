"""The tutorial, from the chapter at which it was left."""

from dataclasses import replace

from insiemi_engine.learning import steps
from insiemi_engine.learning.activities import Learner
from insiemi_engine.learning.draft import Draft, Step
from insiemi_engine.learning.tasks import ChapterDone, TutorialBegun, TutorialTask
from insiemi_engine.learning.turn_play import TurnPlay
from insiemi_engine.learning.tutorial import CHAPTERS_OF
from insiemi_engine.rules import SpecialDeck
from insiemi_engine.views import view_of


class Tutorial:
    """A variant deck's is too short to need a bookmark, and leaves the stored one alone."""

    over = False
    _play: TurnPlay

    def __init__(self, learner: Learner, deck: SpecialDeck = SpecialDeck.CLASSIC) -> None:
        self._learner, self._deck = learner, deck
        self._bookmarked = deck is SpecialDeck.CLASSIC
        self._chapters = CHAPTERS_OF[deck]
        self._start(learner.progress.chapter % len(self._chapters) if self._bookmarked else 0)
        self._just_resumed = self.number > 0

    def task(self) -> TutorialTask:
        chapter, play = self._chapters[self.number], self._play
        turn = replace(play.view(), spare=chapter.move.discard)
        return TutorialTask(
            chapter.name, self.number + 1, len(self._chapters), turn, self._advice(), play.feedback
        )

    async def do(self, intent: steps.TaskIntent) -> None:
        if self._just_resumed and self._starts_over(intent):
            self._start(0)
        chapter, play = self._chapters[self.number], self._play
        if isinstance(play.feedback, ChapterDone):
            self.over = play.feedback.last
            if not self.over:
                self._start(self.number + 1)
        elif isinstance(intent, steps.ConfirmTurn):
            chapter.check_finished(play.draft)
            play.feedback = ChapterDone(chapter.name, last=chapter is self._chapters[-1])
            if self._bookmarked:
                self._learner.progress = replace(self._learner.progress, chapter=self.number + 1)
        elif isinstance(intent, steps.GoOn | steps.AskHint):  # The advice is always in sight.
            play.feedback = None
        else:
            await play.do(intent)
            self._just_resumed = False

    def _starts_over(self, intent: steps.TaskIntent) -> bool:
        """A script cannot know where the tutorial was left, and types it from the first turn."""
        first, due = self._chapters[0], self._chapters[self.number]
        return first.is_declared_by(intent) and not due.is_declared_by(intent)

    def _start(self, at: int) -> None:
        self.number, chapter = at, self._chapters[at]
        self._play = TurnPlay(Draft(view_of(chapter.game, 0), learn=True), chapter.check)
        self._play.feedback = TutorialBegun(self._deck) if at == 0 else None

    def _advice(self) -> steps.TaskIntent | None:
        move, draft = self._chapters[self.number].move, self._play.draft
        if draft.step is Step.SPECIAL:
            return steps.Declare(move.play, move.sets)
        if draft.step is Step.SETS:
            return steps.ChooseSuit(next(suit for suit in move.sets if suit not in draft.suits))
        if draft.step is Step.COLLECT:
            return steps.GiveAnswer(move.take.numbers(move.sets[0])) if move.take else None
        if draft.step is Step.DISCARD and move.discard:
            return steps.Discard(move.discard)
        left = [meld for meld in move.melds if meld <= draft.hand]
        return steps.Shed(left[0]) if left else steps.ConfirmTurn()
