"""A turn taken step by step, in a game, the tutorial or a puzzle."""

from collections.abc import Callable

from insiemi_engine.errors import Refusal
from insiemi_engine.learning import steps
from insiemi_engine.learning.draft import Draft, Step
from insiemi_engine.learning.exercises.ways import Answer
from insiemi_engine.learning.hints import Hint
from insiemi_engine.learning.tasks import Feedback, HintGiven, TurnView
from insiemi_engine.rules import NUMBERS, CardSet, Move, best_suit, collect


class TurnPlay:
    """`check` may take back and refuse a step once it is made."""

    def __init__(self, draft: Draft, check: Callable[[Draft], None] = lambda _: None) -> None:
        self.draft = draft
        self.feedback: Feedback | None = None
        self._check = check
        self._hinted = False

    def view(self) -> TurnView:
        draft, tries = self.draft, self.draft.tries
        hand = draft.hand
        run = hand.in_suit(best_suit(hand))
        melds = draft.melds_offered if draft.step is Step.FINISH else []
        discardable = draft.discardable
        return TurnView(
            game=draft.view,
            step=draft.step,
            special=draft.special,
            suits=draft.suits,
            move=draft.move,
            collected=draft.collected,
            hand=hand,
            question=tries.asked.exercise if tries and not tries.finished else None,
            verdict=tries.verdict if tries else None,
            discardable=discardable,
            spare=next(iter(discardable - run or discardable), None),
            melds=tuple(sorted(melds, key=lambda meld: bool(meld & run))),
            safe_melds=sum(not meld & run for meld in melds),
        )

    def give_hint(self, hint: Hint) -> None:
        self.feedback, self._hinted = HintGiven(hint, whole=self._hinted), True

    async def do(self, step: steps.TaskIntent) -> None:
        draft, self.feedback = self.draft, None
        match step:
            case steps.ChooseSpecial(special):
                draft.choose(special)
            case steps.ChooseSuit(suit):
                draft.choose_suit(suit)
            case steps.Declare():
                self._declare(step)
            case steps.GiveAnswer(answer):
                await self._answer(answer)
            case steps.Discard(card):
                draft.discard(card)
            case steps.Shed(cards):
                draft.meld(cards)
            case steps.UndoStep():
                draft.back()
            case steps.RestartTurn():
                draft.reset()
            case _:
                raise Refusal("not_here")
        self._check(draft)

    def _declare(self, step: steps.Declare) -> None:
        draft = self.draft
        if step.take and step.sets:  # Refused before anything changes.
            taken = CardSet.of(step.sets[0], step.take)
            collect(draft.view.table, Move(step.special, step.sets, taken))
        draft.declare(step.special, step.sets)
        self._check(draft)
        if step.take is not None:
            draft.take(step.take)

    async def _answer(self, answer: Answer) -> None:
        draft = self.draft
        if not isinstance(answer, frozenset) or not answer <= set(NUMBERS):
            raise Refusal("numbers_needed")
        if draft.picks and draft.step is Step.COLLECT:
            draft.take(frozenset(one for one in NUMBERS if one in answer))
        elif not (verdict := await draft.answer(answer)).right:
            self.feedback = verdict
