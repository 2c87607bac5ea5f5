"""A turn being built, step by step, for every interface. Nothing is final until `finish`."""

from dataclasses import replace
from enum import IntEnum
from functools import partial
from typing import Protocol

from insiemi_engine.errors import Refusal
from insiemi_engine.learning.attempts import Attempt
from insiemi_engine.learning.declarations import question_on
from insiemi_engine.learning.exercises.ways import Answer
from insiemi_engine.learning.tries import Tries, Verdict
from insiemi_engine.rules import (
    NO_CARDS,
    OPERATIONS,
    Card,
    CardSet,
    DiscardFrom,
    Move,
    Numbers,
    Special,
    Suit,
    collect,
    melds_in,
)
from insiemi_engine.rules.turns import check_discarded, check_special, shed
from insiemi_engine.views import GameView


class Step(IntEnum):
    SPECIAL = 0
    SETS = 1
    COLLECT = 2
    DISCARD = 3
    FINISH = 4


class Umpire(Protocol):
    """A real table, which hears each declaration and says which answers earn a star."""

    def hear(self, move: Move) -> None: ...

    async def record(self, move: Move, attempt: Attempt) -> bool: ...


class Draft:
    """With `learn`, an operation is collected once its result has been stated."""

    def __init__(self, view: GameView, *, learn: bool, umpire: Umpire | None = None) -> None:
        self.view = view
        self._learn = learn
        self._umpire = umpire
        # Kept across undo, so that starting over is no second first attempt.
        self._tries: dict[tuple[Special, tuple[Suit, ...]], Tries] = {}
        self.reset()

    def reset(self) -> None:
        self.special: Special | None = None
        self.suits: tuple[Suit, ...] = ()
        self.move: Move | None = None
        self._collected: CardSet | None = None

    @property
    def step(self) -> Step:
        if self.move is None:
            return Step.SPECIAL if self.special is None else Step.SETS
        if self._collected is None:
            return Step.COLLECT
        return Step.DISCARD if self._collected and not self.move.discard else Step.FINISH

    @property
    def picks(self) -> bool:
        """Whether the card chosen lets the player pick the part to take."""
        return self.special is not None and OPERATIONS[self.special].picked

    @property
    def collected(self) -> CardSet:
        return self._collected or NO_CARDS

    @property
    def hand(self) -> CardSet:
        """The hand as the draft leaves it so far."""
        returned = self.move.returned if self.move else NO_CARDS
        return (self.view.hand | self.collected) - returned

    @property
    def discardable(self) -> CardSet:
        take_only = self.view.discard_from is DiscardFrom.TAKE
        return self.hand & self.collected if take_only else self.hand

    @property
    def melds_offered(self) -> list[CardSet]:
        return melds_in(self.hand)

    @property
    def tries(self) -> Tries | None:
        """At the result that the declaration asks for, at a `learn` table."""
        if not self._learn or self.move is None or self.picks:
            return None
        key = self.move.play, OPERATIONS[self.move.play].normal_order(self.move.sets)
        if key not in self._tries:
            self._tries[key] = Tries(question_on(self.view.table, self.move))
        return self._tries[key]

    def choose(self, special: Special) -> None:
        check_special(self.view.specials, special)
        self.reset()
        self.special = special

    def choose_suit(self, suit: Suit) -> None:
        """The last suit that the special card needs makes the declaration."""
        if self.special is None or self.move:
            raise Refusal("declare_first")
        suits = (*self.suits, suit)
        if len(suits) == OPERATIONS[self.special].suit_count:
            self.declare(self.special, suits)
        else:
            self.suits = suits

    def declare(self, special: Special, sets: tuple[Suit, ...]) -> None:
        move = Move(special, sets)
        collected = collect(self.view.table, move)
        self.choose(special)
        self.move, self.suits = move, sets
        if not self.picks and (not self.tries or self.tries.finished):
            self._collected = collected
        if not self.picks and self._umpire:
            self._umpire.hear(move)

    async def answer(self, numbers: Answer) -> Verdict:
        move = self._declared()
        if self.step is not Step.COLLECT or not self.tries:
            raise Refusal("no_result_asked")
        record = partial(self._umpire.record, move) if self._umpire else None
        verdict = await self.tries.answer(numbers, record)
        if verdict.final:
            self._collected = collect(self.view.table, move)
        return verdict

    def take(self, numbers: Numbers) -> None:
        declared = self._declared()
        move = Move(declared.play, declared.sets, CardSet.of(declared.sets[0], numbers))
        self._collected = collect(self.view.table, move)
        self.move = move
        if self._umpire:
            self._umpire.hear(move)

    def discard(self, card: Card) -> None:
        self._amend(replace(self._after_collecting(), discard=card))

    def meld(self, cards: CardSet) -> None:
        move = self._after_collecting()
        self._amend(replace(move, melds=(*move.melds, cards)))

    def back(self) -> None:
        """Undo the latest step."""
        move = self.move
        if move is None:
            self.special, self.suits = self.special if self.suits else None, ()
        elif move.melds:
            self.move = replace(move, melds=move.melds[:-1])
        elif move.discard:
            self.move = replace(move, discard=None)
        elif self.picks and self._collected is not None:
            self.declare(move.play, move.sets)
        else:
            self.choose(move.play)

    def finish(self) -> Move:
        move = self._after_collecting()
        check_discarded(self.collected, move)
        return move

    def _amend(self, move: Move) -> None:
        shed(self.view.hand, self.collected, move, self.view.discard_from)
        self.move = move

    def _declared(self) -> Move:
        if self.move is None:
            raise Refusal("declare_first")
        return self.move

    def _after_collecting(self) -> Move:
        move = self._declared()
        if self._collected is None:
            raise Refusal("result_first" if self.tries else "pick_first")
        return move
