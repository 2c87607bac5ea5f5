"""One connected person, and every command that they can give."""

from __future__ import annotations

import asyncio
from collections import deque
from collections.abc import Callable, Coroutine
from dataclasses import replace
from functools import wraps
from typing import TYPE_CHECKING, Any, Concatenate, NoReturn, ParamSpec, Protocol, TypeVar

from insiemi_engine.codes import hash_code, looks_like_code, new_code, new_id, parse_code
from insiemi_engine.errors import Refusal
from insiemi_engine.learning.diagnosis import Attempt
from insiemi_engine.learning.draft import Draft
from insiemi_engine.learning.hints import Hint, hint_for
from insiemi_engine.lobby import limits, seating
from insiemi_engine.lobby.snapshots import TableSummary, TableView, table_summary, table_view
from insiemi_engine.names import checked_name
from insiemi_engine.rules import Move
from insiemi_engine.storage import attempts
from insiemi_engine.storage.models import Options, Phase, Pupil, Seat, TableState
from insiemi_engine.views import view_of

if TYPE_CHECKING:
    from insiemi_engine.lobby.lobby import Lobby
    from insiemi_engine.lobby.table import Table

_P = ParamSpec("_P")
_T = TypeVar("_T")
_REMEMBERED_ATTEMPTS = 60


class _InLobby(Protocol):
    lobby: Lobby


_S = TypeVar("_S", bound=_InLobby)


def command(
    method: Callable[Concatenate[_S, _P], Coroutine[Any, Any, _T]],
) -> Callable[Concatenate[_S, _P], Coroutine[Any, Any, _T]]:
    """A command runs to its end even if its connection dies, or a stored move could go unseen."""

    @wraps(method)
    async def uninterrupted(self: _S, /, *args: _P.args, **kwargs: _P.kwargs) -> _T:
        if self.lobby.stopping:
            raise Refusal("server_stopping")
        return await asyncio.shield(self.lobby.spawn(method(self, *args, **kwargs)))

    return uninterrupted


class Visitor:
    """`changed` is called when what they see may differ; they then read the newest `view`."""

    def __init__(self, lobby: Lobby, name: str, *, may_play: bool) -> None:
        self.lobby = lobby
        self.may_play = may_play
        self.person = new_id()
        self.table: Table | None = None
        self.seat_code: str | None = None
        self.notice: str | None = None
        self.changed: Callable[[], None] = lambda: None
        self.browsing = False
        self.lesson_id: str | None = None
        self.removed_as: str | None = None
        self.choosing_name = False
        self.is_teacher = False
        self.active_at = lobby.clock.now()
        self.history: deque[Attempt] = deque(maxlen=_REMEMBERED_ATTEMPTS)
        self._name = name
        self._known_codes: dict[str | None, str] = {}
        self._draft: tuple[str, Draft] | None = None
        self._tables_opened = self._wrong_codes = self._attempts_made = 0

    @property
    def pupil(self) -> Pupil | None:
        return self.lobby.pupils.get(self.person)

    @property
    def in_lesson(self) -> bool:
        return self.lesson_id is not None

    @property
    def name(self) -> str:
        return pupil.short_name if (pupil := self.pupil) else self._name

    @property
    def seat(self) -> int | None:
        if self.table and self.table.players.get(self.person) is self:
            return self.table.state.seat_of(self.person)
        return None

    @property
    def my_turn(self) -> bool:
        game = self.table.state.game if self.table else None
        return game is not None and self.seat is not None and game.to_move == self.seat

    @property
    def asking(self) -> bool:
        """Waiting for a table's answer to `ask_for_seat`."""
        return bool(self.table and self.table.seat_request and self.table.seat_request[0] is self)

    def name_of(self, seat: Seat) -> str:
        """A pupil's name reaches the teacher and classmates; anyone else gets the alias."""
        pupil, me = self.lobby.pupils.get(seat.person or ""), self.pupil
        if pupil and (self.is_teacher or (me and me.class_id == pupil.class_id)):
            return pupil.short_name
        return seat.name

    def view(self) -> TableView | None:
        return table_view(self.table, self) if self.table else None

    def tables(self, limit: int = limits.TABLES_LISTED) -> list[TableSummary]:
        return [table_summary(table, self) for table in self.lobby.listing()[:limit]]

    def table_summary(self, code: str) -> TableSummary:
        return table_summary(self.lobby.table(code), self)

    def draft(self) -> Draft:
        """This turn's half-built move. It outlives anything but the turn itself."""
        table, seat = self._seated()
        game = table.game_in_play()
        table.check_turn(seat, game.turns)
        key = f"{table.state.id}/{game.turns}"
        if not self._draft or self._draft[0] != key:
            options = table.state.options
            view = view_of(game, seat, open_hands=options.open_hands)
            self._draft = (
                key,
                Draft(
                    view,
                    learn=options.learn,
                    record=lambda attempt: self.record(replace(attempt, turn=game.turns)),
                ),
            )
        return self._draft[1]

    def touch(self) -> None:
        self.active_at = self.lobby.clock.now()

    def rename(self, text: str) -> None:
        if self.seat is not None or self.pupil:
            raise Refusal("name_fixed")
        if looks_like_code(text):
            raise Refusal("name_is_code")
        self._name = checked_name(text)

    def watch(self, code: str) -> None:
        table = self.lobby.table(code)
        if self.seat is not None and self.table and self.table.state.phase is not Phase.FINISHED:
            raise Refusal("already_seated")
        self.stand_up()
        self.table = table
        table.spectators.add(self)
        table.refresh(listed=False)

    def watch_next(self, step: int) -> None:
        codes = sorted({table.state.code for table in (*self.lobby.listing(), self.table) if table})
        if self.table:
            self.watch(codes[(codes.index(self.table.state.code) + step) % len(codes)])

    def stand_up(self) -> None:
        """Leave the table. A seat stays theirs, and its code takes it back."""
        if self.table:
            if self.table.state.phase is Phase.FINISHED and self.seat is not None:
                self.seat_code = None
            self.table.depart(self)
            self.changed()

    def dismiss(self, notice: str | None) -> None:
        """Sent away from a table by someone else's doing."""
        if self.seat is not None or (self.table and self not in self.table.spectators):
            self.seat_code = None
        self.notice = notice
        self.stand_up()
        self.changed()

    def disconnect(self) -> None:
        self.changed = lambda: None
        self.lobby.visitors.discard(self)
        self.stand_up()

    @command
    async def leave(self) -> None:
        async with self.lobby.seating:
            await self.give_up_seat()

    async def give_up_seat(self) -> None:
        """Like `stand_up`, but a seat at a waiting table is freed. The caller holds `seating`."""
        table, seated = self.table, self.seat is not None
        self.stand_up()
        if table and seated and table.state.phase is Phase.WAITING:
            await table.caretaker.keep_seats(lambda seat: seat.person != self.person)
            self.seat_code = None

    @command
    async def quick_play(self) -> None:
        async with self.lobby.seating:
            for table in self.lobby.listing():
                if table.state.phase is Phase.WAITING:
                    return await self._join(table)
            return await self._open(Options())

    @command
    async def open_table(self, options: Options) -> None:
        async with self.lobby.seating:
            await self._open(options)

    @command
    async def join(self, code: str) -> None:
        async with self.lobby.seating:
            await self._join(self.lobby.table(code))

    @command
    async def start_with_bots(self) -> None:
        async with self.lobby.seating:
            table, _ = self._seated()
            async with table.lock:
                if table.state.phase is not Phase.WAITING:
                    raise Refusal("already_started")
                await table.commit(seating.started(table.state, self.lobby.random))

    async def resume(self, text: str) -> None:
        """Take a seat back by its code, also from a connection that still looks alive."""
        code = self.checked_code(text)
        wanted = hash_code(code, self.lobby.salt)
        async with self.lobby.seating:
            for table in self.lobby.tables.values():
                for seat in table.state.seats:
                    if seat.code_hash == wanted and seat.person:
                        if self.table is not table or self.person != seat.person:
                            self._check_free()
                            self.stand_up()
                        self.person, self._name = seat.person, seat.name
                        self._known_codes[wanted] = code
                        return self.sit_at(table)
        await self._refuse_code()
        return None

    def checked_code(self, text: str) -> str:
        if not self.may_play:
            raise Refusal("spectators_only")
        if self._wrong_codes >= limits.WRONG_CODES:
            raise Refusal("too_many_wrong_codes")
        if code := parse_code(text):
            return code
        raise Refusal("bad_code")

    def sit_at(self, table: Table) -> None:
        """Occupy the seat that the table's state holds for this person."""
        earlier = table.players.get(self.person)
        if self.table is not table or self in table.spectators:
            self.stand_up()
        held = (seat.code_hash for seat in table.state.seats if seat.person == self.person)
        self.seat_code, self.notice = self._known_codes.get(next(held, None)), None
        self.touch()
        if self in self.lobby.visitors:
            table.arrive(self)
            if earlier and earlier is not self:
                earlier.dismiss("seat_taken_back")
                earlier.person = new_id()

    def reclaim(self, table: Table, at: int) -> None:
        """Take a seat back with no code: for local play, where the keyboard is the proof."""
        seat = table.state.seats[at]
        assert seat.person
        self.stand_up()
        self.person, self._name = seat.person, seat.name
        self.sit_at(table)

    def new_seat(self, *, with_code: bool = False) -> Seat:
        """A lesson's seats need no code: the pupil's own leads to them."""
        seat = Seat(pupil.alias if (pupil := self.pupil) else self._name, self.person)
        if with_code:
            code = new_code()
            seat = replace(seat, code_hash=hash_code(code, self.lobby.salt))
            self._known_codes[seat.code_hash] = code
        return seat

    def ask_for_seat(self, code: str, at: int) -> None:
        """Watch a table, and ask its players for the seat of one who is away."""
        table = self.lobby.table(code)
        self._check_free()
        if table.state.lesson:
            raise Refusal("lesson_table")
        seats = table.state.seats
        playing = table.state.phase is Phase.PLAYING
        if not playing or not 0 <= at < len(seats) or table.away_seconds(seats[at]) is None:
            raise Refusal("seat_not_free")
        if not table.players:
            raise Refusal("nobody_to_ask")
        if table.seat_request and table.seat_request[0] is not self:
            raise Refusal("request_pending")
        self.watch(code)
        table.seat_request = self, at
        table.refresh(listed=False)

    @command
    async def answer_request(self, seen: tuple[str, int] | None, allow: bool) -> None:
        """`seen` is the request as the view had it. Allowing cancels the seat's old code."""
        table, _ = self._seated()
        async with self.lobby.seating, table.lock:
            request = table.seat_request
            if not request or seen != table_view(table, self).seat_request:
                raise Refusal("no_request")
            asker, at = request
            if not allow:
                asker.notice, table.seat_request = "request_denied", None
                return table.refresh(listed=False)
            if not asker.pupil:
                asker.person = new_id()
            elif table.state.seat_of(asker.person) not in (None, at):
                raise Refusal("seat_not_free")
            seats = table.state.seats
            seat = seating.distinct(asker.new_seat(with_code=True), (*seats[:at], *seats[at + 1 :]))
            await table.commit(table.state.with_seat(at, seat))
            return asker.sit_at(table)

    @command
    async def play(self, move: Move, turn: int) -> None:
        """`turn` is the number of the turn that the move was made for."""
        table, _ = self._seated()
        async with table.lock:
            await table.play(self._seat_at(table), move, turn)

    @command
    async def call_stall(self) -> None:
        table, _ = self._seated()
        async with table.lock:
            await table.call_stall(self._seat_at(table))

    @command
    async def nudge(self) -> None:
        """Let a bot make one move for a player who keeps the table waiting."""
        table, seat = self._seated()
        if table.game_in_play().to_move == seat or table.nudge_in != 0:
            raise Refusal("not_idle")
        await table.caretaker.move_for_player()

    @command
    async def ask_rematch(self) -> None:
        table, _ = self._seated()
        if table.state.phase is not Phase.FINISHED:
            raise Refusal("not_finished")
        if table.paused or not table.rematch_allowed:
            raise Refusal("paused" if table.paused else "last_round_called")
        table.rematch_votes.setdefault(self.person, self.lobby.clock.now())
        if table.rematch_votes.keys() >= table.players.keys():
            await table.caretaker.start_rematch()
        table.refresh(listed=False)

    @command
    async def hint(self) -> Hint:
        table, _ = self._seated()
        async with table.lock:
            view, at = self.draft().view, self._seat_at(table)
            if not table.state.options.hints:
                raise Refusal("hints_off")
            seat = table.state.seats[at]
            if seat.hinted_turn != view.turns:
                await table.commit(table.state.with_seat(at, replace(seat, hinted_turn=view.turns)))
        return hint_for(view)

    @command
    async def record(self, attempt: Attempt) -> None:
        """Store a first attempt as this person's, whoever holds the seat later."""
        if self._attempts_made >= limits.ATTEMPTS_PER_VISITOR:
            raise Refusal("too_many_attempts")
        game, pupil = None, self.pupil
        if attempt.turn is not None:
            table, at = self._seated()
            game = table.state.id
            attempt = replace(attempt, hinted=table.state.seats[at].hinted_turn == attempt.turn)
        self._attempts_made += 1
        origin = attempts.Origin(self.person, pupil.id if pupil else None, self.lesson_id, game)
        if await self.lobby.database.run(attempts.add, attempt, origin, self.lobby.clock.date()):
            self.history.append(attempt)
            if pupil:
                self.lobby.on_attempt(pupil, attempt)

    async def _open(self, options: Options) -> None:
        self._check_free()
        if self._tables_opened >= limits.TABLES_PER_VISITOR:
            raise Refusal("too_many_tables_opened", limit=limits.TABLES_PER_VISITOR)
        (table_code,) = self.lobby.free_codes(1)
        state = TableState(new_id(), table_code, options, (self.new_seat(with_code=True),))
        (table,) = await self.lobby.exchange([], [state])
        self._tables_opened += 1
        self.sit_at(table)

    async def _join(self, table: Table) -> None:
        self._check_free()
        if table.state.seat_of(self.person) is not None:
            return self.sit_at(table)
        if table.state.lesson:
            raise Refusal("lesson_table")
        async with table.lock:
            state = seating.with_player(
                table.state, self.new_seat(with_code=True), self.lobby.random
            )
            await table.commit(state)
        return self.sit_at(table)

    def _check_free(self) -> None:
        if not self.may_play:
            raise Refusal("spectators_only")
        if self.in_lesson:
            raise Refusal("in_lesson")
        if self.seat is not None and self.table and self.table.state.phase is not Phase.FINISHED:
            raise Refusal("already_seated")

    def _seated(self) -> tuple[Table, int]:
        if self.table is None or self.seat is None:
            raise Refusal("spectators_only" if self.table else "not_seated")
        return self.table, self.seat

    def _seat_at(self, table: Table) -> int:
        """Asked again once the lock is held: the seat may have changed hands in the wait."""
        now_at, seat = self._seated()
        if now_at is not table:
            raise Refusal("not_seated")
        return seat

    async def _refuse_code(self) -> NoReturn:
        self._wrong_codes += 1
        await self.lobby.clock.sleep(limits.WRONG_CODE_DELAY)
        raise Refusal("wrong_code")
