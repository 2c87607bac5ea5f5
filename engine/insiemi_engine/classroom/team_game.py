"""One game that three or four teams play on one screen. It needs no table, lesson or pupil."""

from collections.abc import Awaitable, Callable
from dataclasses import replace
from random import Random

from insiemi_engine.errors import Refusal
from insiemi_engine.learning import steps
from insiemi_engine.learning.attempts import Attempt
from insiemi_engine.learning.draft import Draft
from insiemi_engine.learning.hints import hint_for
from insiemi_engine.learning.turn_play import TurnPlay
from insiemi_engine.records import Record, positions
from insiemi_engine.rules import Action, Move, StallCall, play, shuffled
from insiemi_engine.storage.models import Options
from insiemi_engine.storage.team_games import TeamGameState
from insiemi_engine.views import view_of

# Each language names them in its own way, so nobody has to type a name.
TEAMS = ("fox", "wolf", "owl", "bear")


def dealt(options: Options, random: Random) -> TeamGameState:
    """Who moves first is drawn."""
    first, teams = random.randrange(options.players), TEAMS[: options.players]
    record = Record((*teams[first:], *teams[:first]), shuffled(random, options.specials))
    return TeamGameState(record, options.learn, (0,) * len(teams))


def rematch(state: TeamGameState, random: Random) -> TeamGameState:
    first, *others = state.record.players
    record = Record((*others, first), shuffled(random, state.record.deal.special_deck))
    return TeamGameState(record, state.learn, (0,) * len(state.stars))


class TeamGame:
    """`store` has each new state before anyone sees it. `turn` is None once the game is over."""

    def __init__(
        self, state: TeamGameState, store: Callable[[TeamGameState], Awaitable[None]]
    ) -> None:
        self.state, self._store = state, store
        self.game = positions(state.record)[-1]
        self.turn = self._new_turn()

    async def do(self, step: steps.TaskIntent) -> None:
        if not (turn := self.turn):
            raise Refusal("game_over")
        match step:
            case steps.ConfirmTurn():
                await self._play(turn.draft.finish())
                self.turn = self._new_turn()
            case steps.AskHint():
                await self._commit(replace(self.state, spent_turn=self.game.turns))
                turn.give_hint(hint_for(turn.draft.view))
            case steps.GoOn():
                turn.feedback = None
            case _:
                await turn.do(step)

    async def call_stall(self) -> None:
        """A turn that is half built goes on, unless the call ends the game at once."""
        await self._play(StallCall(self.game.to_move or 0))
        if self.game.to_move is None:
            self.turn = None

    def hear(self, move: Move) -> None:
        """The other teams would see the first answer, so a declaration asks them nothing."""

    async def record(self, move: Move, attempt: Attempt) -> bool:
        """Only a turn's first answer can earn a star, and not after a hint."""
        game, stars = self.game, list(self.state.stars)
        earned = attempt.right and self.state.spent_turn != game.turns
        stars[game.to_move or 0] += earned
        await self._commit(replace(self.state, stars=tuple(stars), spent_turn=game.turns))
        return earned

    async def _play(self, action: Action) -> None:
        after, record = play(self.game, action), self.state.record
        longer = replace(record, moves=(*record.moves, action))
        await self._commit(replace(self.state, record=longer))
        self.game = after

    async def _commit(self, state: TeamGameState) -> None:
        await self._store(state)
        self.state = state

    def _new_turn(self) -> TurnPlay | None:
        if (seat := self.game.to_move) is None:
            return None
        return TurnPlay(Draft(view_of(self.game, seat), learn=self.state.learn, umpire=self))
