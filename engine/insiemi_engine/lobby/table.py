"""A live table: its stored state, who is connected to it, and its clocks."""

from __future__ import annotations

import asyncio
import math
from collections import Counter
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Protocol

from insiemi_engine.bots.pool import BotPool
from insiemi_engine.clock import Clock
from insiemi_engine.errors import Refusal
from insiemi_engine.lobby import limits
from insiemi_engine.lobby.stopwatch import Stopwatch
from insiemi_engine.lobby.table_questions import TableQuestions
from insiemi_engine.rules import OPERATIONS, Game, Move, StallCall
from insiemi_engine.storage import Database, games
from insiemi_engine.storage.models import Phase, Seat, TableState


class House(Protocol):
    """What a table needs of the hall that it stands in."""

    database: Database
    clock: Clock
    random: Random
    bots: BotPool
    bot_pace: float
    claim: Callable[[str], object]
    seating: asyncio.Lock
    stopping: bool

    def spawn(self, work: Coroutine[Any, Any, None]) -> object: ...

    def listing_changed(self) -> None: ...

    async def exchange(
        self, closed: Sequence[Table], opened: Sequence[TableState]
    ) -> list[Table]: ...


class Occupant(Protocol):
    """What a table needs of whoever sits at it or watches it."""

    person: str
    active_at: float
    notice: str | None
    shares_keyboard: bool
    changed: Callable[[], None]

    def new_seat(self, *, with_code: bool = False) -> Seat: ...

    def sit_at(self, table: Table) -> None: ...

    def dismiss(self, notice: str | None) -> None: ...

    def become_nobody(self) -> None: ...


@dataclass(frozen=True, slots=True)
class SeatRequest:
    asker: Occupant
    seat: int


class Table:
    """Whoever changes `state` holds `lock`, and goes through `commit`."""

    def __init__(
        self,
        lobby: House,
        state: TableState,
        played_seconds: float = 0,
        stars: Counter[str] | None = None,
    ) -> None:
        self.lobby = lobby
        self.state = state
        self.lock = asyncio.Lock()
        self.players: dict[str, Occupant] = {}
        self.spectators: set[Occupant] = set()
        self.questions = TableQuestions(stars)
        self.rematch_votes: dict[str, float] = {}
        self.seat_request: SeatRequest | None = None
        self.paused = False
        self.rematch_allowed = True
        self.in_tournament = False
        # The pupils who have been removed from its lesson.
        self.barred: tuple[str, ...] = ()
        self.closed = False
        self.trouble: Refusal | None = None
        # Its caretaker's, called after every change.
        self.plan: Callable[[], None] = lambda: None
        self._now = lobby.clock.now
        self._played = Stopwatch(self._now, played_seconds)
        self._turn_started = played_seconds
        # All the mover's absences in this turn, so that looking in does not start them again.
        self._mover_away = Stopwatch(self._now)
        self._left_at: dict[str, float] = {}
        self._active_before_leaving: dict[str, float] = {}
        self.deserted_since = self._attended_since = self._now()

    @property
    def running(self) -> bool:
        """With nobody there, or in a pause, the game and its clock stand still."""
        return self.state.phase is Phase.PLAYING and bool(self.players) and not self.paused

    @property
    def played_seconds(self) -> float:
        return self._played.seconds

    @property
    def turn_seconds(self) -> float:
        return self.played_seconds - self._turn_started

    @property
    def stall_in(self) -> float:
        if self.state.game and self.state.game.stuck:
            return 0
        return max(0, self.state.options.stall_minutes * 60 - self.played_seconds)

    @property
    def seat_to_move(self) -> Seat | None:
        game = self.state.game
        return self.state.seats[game.to_move] if game and game.to_move is not None else None

    @property
    def nudge_in(self) -> float | None:
        """Seconds until the others may let a bot move for the player whose turn it is."""
        seat = self.seat_to_move
        if not (seat and seat.person and self.running) or seat.bot:
            return None
        idle = min(self.turn_seconds, self._now() - self._active_at(seat.person))
        return max(0, min(limits.IDLE_TURN - idle, limits.LONGEST_TURN - self.turn_seconds))

    def _active_at(self, person: str) -> float:
        if player := self.players.get(person):
            return player.active_at
        return self._active_before_leaving.get(person, -math.inf)

    @property
    def awaited(self) -> list[str]:
        """Those with a question open. A bot that has waited in vain wants a sign of life first."""
        questions = self.questions
        return [
            person
            for person in self._answering()
            if questions.open_for(person)
            and self.players[person].active_at > questions.given_up_on.get(person, -math.inf)
        ]

    @property
    def answers_due_in(self) -> float:
        """Seconds for which a bot will still hold back the move that it has declared."""
        if not (self.questions.held and self.awaited):
            return 0
        return max(0, self.questions.held.since + limits.BOT_WAITS_FOR_ANSWERS - self.turn_seconds)

    def declare(self, move: Move) -> None:
        """At a `learn` table, a turn's first declaration is a question for everyone there.

        The mover states an operation's result in the turn itself. At a shared keyboard nobody else
        is asked, since all would see the first one's answer.
        """
        game, mover = self.state.game, self.seat_to_move
        if not (game and mover and self.state.options.learn) or self.questions.first:
            return
        asked = [
            person
            for person in self._answering()
            if (
                OPERATIONS[move.play].picked
                if person == mover.person
                else not self.players[person].shares_keyboard
            )
        ]
        self.questions.ask(game, Move(move.play, move.sets, move.take), asked)
        self.refresh(listed=False)

    def _answering(self) -> list[str]:
        playing = (seat.person for seat in self.state.seats if not seat.bot)
        return [person for person in playing if person and person in self.players]

    def away_seconds(self, seat: Seat) -> float | None:
        """Counted from when there was somebody to keep waiting. None for a bot or one present."""
        if seat.person is None or seat.person in self.players:
            return None
        return self._now() - max(self.left_at(seat.person), self._attended_since)

    def stand_in_in(self, seat: Seat) -> float | None:
        """Seconds until a bot plays for someone who is away. None for a bot or one present."""
        if (away := self.away_seconds(seat)) is None:
            return None
        in_this_turn = self._mover_away.seconds if seat == self.seat_to_move else 0
        return max(0, limits.STAND_IN_AFTER - max(away, in_this_turn))

    def left_at(self, person: str) -> float:
        return self._left_at.get(person, 0)

    def arrive(self, visitor: Occupant) -> None:
        if not self.players:
            self._attended_since = self._now()
        self.players[visitor.person] = visitor
        self.refresh()

    def depart(self, visitor: Occupant) -> None:
        self.spectators.discard(visitor)
        if self.players.get(visitor.person) is visitor:
            del self.players[visitor.person]
            self.rematch_votes.pop(visitor.person, None)
            self._active_before_leaving[visitor.person] = visitor.active_at
            self._left_at[visitor.person] = self.deserted_since = self._now()
        self.refresh()

    async def commit(self, state: TableState) -> None:
        """Store, then swap, then publish: nobody sees what a crash could take back."""
        if self.closed:
            raise Refusal("no_such_table", table=self.state.code)
        lobby, old = self.lobby, self.state
        if state.id == old.id:
            await lobby.database.run(games.save, state, self.played_seconds, lobby.clock.date())
        else:
            lobby.claim(state.id)
            await lobby.database.run(games.exchange, [old.id], [state], lobby.clock.date())
            self._played.reset()
            self.rematch_votes.clear()
            self.questions = TableQuestions()
        moved = self.seat_to_move
        self.state, self.trouble = state, None
        if not (old.game and state.game and old.game.turns == state.game.turns):
            self._turn_started = self.played_seconds
            self._mover_away.reset()
            self.questions.begin_turn(seat.person for seat in (moved, self.seat_to_move) if seat)
        self.refresh(listed=(old.phase, old.seats) != (state.phase, state.seats))

    def refresh(self, *, listed: bool = True) -> None:
        """Bring the clocks in line with the state, and tell everyone."""
        mover = self.seat_to_move
        mover_is_away = mover is not None and self.away_seconds(mover) is not None
        self._played.run_if(self.running)
        self._mover_away.run_if(self.running and mover_is_away)
        if self.seat_request:
            asker, at = self.seat_request.asker, self.seat_request.seat
            wanted = self.away_seconds(self.state.seats[at]) is not None
            if asker not in self.spectators or not wanted or self.state.phase is not Phase.PLAYING:
                self.seat_request = None
        self.plan()
        for visitor in (*self.players.values(), *self.spectators):
            visitor.changed()
        if listed:
            self.lobby.listing_changed()

    def game_in_play(self) -> Game:
        if self.state.game is None:
            raise Refusal("not_started")
        if self.state.phase is Phase.FINISHED:
            raise Refusal("game_over")
        if self.paused:
            raise Refusal("paused")
        return self.state.game

    def check_turn(self, seat: int, turn: int) -> None:
        game = self.game_in_play()
        if turn != game.turns:
            raise Refusal("stale_move")
        if seat != game.to_move:
            raise Refusal("not_your_turn")
        if self.state.seats[seat].bot:
            raise Refusal("benched")

    async def play(self, seat: int, move: Move, turn: int) -> None:
        """A repeat of a move that was made does nothing."""
        made = self.state.game.last_round if self.state.game else ()
        if not any((done.number, done.seat, done.move) == (turn, seat, move) for done in made):
            self.check_turn(seat, turn)
            await self.commit(self.state.after(move))

    async def call_stall(self, seat: int) -> None:
        if self.game_in_play().stall_caller is None and self.stall_in:
            raise Refusal("stall_too_early", minutes=int(-(-self.stall_in // 60)))
        await self.commit(self.state.after(StallCall(seat)))
