"""One connected person: who they are and where they sit. Their commands are in other modules."""

import asyncio
from collections.abc import Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import wraps
from typing import Any, Concatenate, ParamSpec, Protocol, TypeVar

from insiemi_engine.codes import hash_code, looks_like_code, new_code, new_id
from insiemi_engine.errors import Refusal
from insiemi_engine.learning.adjustments import NO_ADJUSTMENTS, Adjustments
from insiemi_engine.learning.draft import Draft
from insiemi_engine.learning.mastery import nothing_known
from insiemi_engine.lobby import limits
from insiemi_engine.lobby.hall import Hall
from insiemi_engine.lobby.reserved_names import passes_for_teacher_or_bot
from insiemi_engine.lobby.snapshots import TableSummary, TableView, table_summary, table_view
from insiemi_engine.lobby.table import Table
from insiemi_engine.names import checked_name
from insiemi_engine.storage.models import Phase, Preferences, Profile, Pupil, Seat

_P = ParamSpec("_P")
_T = TypeVar("_T")


class _InLobby(Protocol):
    @property
    def lobby(self) -> Hall: ...


_S = TypeVar("_S", bound=_InLobby)


def command(
    action: Callable[Concatenate[_S, _P], Coroutine[Any, Any, _T]],
) -> Callable[Concatenate[_S, _P], Coroutine[Any, Any, _T]]:
    """A command runs to its end even if its connection dies, or a stored move could go unseen."""

    @wraps(action)
    async def uninterrupted(actor: _S, /, *args: _P.args, **kwargs: _P.kwargs) -> _T:
        if actor.lobby.stopping:
            raise Refusal("server_stopping")
        running = actor.lobby.spawn(action(actor, *args, **kwargs))
        try:
            return await asyncio.shield(running)
        except asyncio.CancelledError:
            running.add_done_callback(_end_unheard)
            raise

    return uninterrupted


def _end_unheard(running: asyncio.Task[Any]) -> None:
    """Nobody is left to be told of a refusal. Any other failure still reaches the log."""
    with suppress(Refusal, asyncio.CancelledError):
        running.result()


def own_name(text: str) -> str:
    """A name that someone chooses for themselves, for all to see: never their secret code."""
    if looks_like_code(text):
        raise Refusal("name_is_code")
    name = checked_name(text)
    if passes_for_teacher_or_bot(name):
        raise Refusal("name_reserved")
    return name


@dataclass(slots=True)
class Spent:
    """What one visit has used of its limits."""

    tables: int = 0
    wrong_codes: int = 0
    attempts: int = 0


class Visitor:
    """`changed` is called when what they see may differ; they then read the newest `view`."""

    def __init__(
        self, lobby: Hall, name: str, *, may_play: bool, gone: Callable[["Visitor"], None]
    ) -> None:
        self.lobby = lobby
        self.may_play = may_play
        self.person = new_id()
        self.offered_name = name
        self.profile = Profile()
        # What was chosen on this connection, which outweighs what a code then brings back.
        self.chosen = Preferences()
        self.guest_code: str | None = None
        self.table: Table | None = None
        self.seat_code: str | None = None
        # The codes that this connection has been told or has typed, by their hashes.
        self.known_codes: dict[str, str] = {}
        self.notice: str | None = None
        self.changed: Callable[[], None] = lambda: None
        self.lesson_id: str | None = None
        self.removed_as: str | None = None
        self.choosing_name = False
        self.is_teacher = False
        self.active_at = lobby.clock.now()
        # A page is heard from even while its person does nothing.
        self.heard_at = self.active_at
        self.connections = 1
        self.knowledge = nothing_known()
        self.shares_keyboard = False
        self.draft: tuple[str, Draft] | None = None
        self.spent = Spent()
        self._gone = gone
        self._connected = True

    @property
    def pupil(self) -> Pupil | None:
        return self.lobby.pupils.get(self.person)

    @property
    def adjustments(self) -> Adjustments:
        return pupil.adjustments if (pupil := self.pupil) else NO_ADJUSTMENTS

    @property
    def preferences(self) -> Preferences:
        """The language that the teacher has set for them holds until they choose one here."""
        kept, language = self.profile.preferences, self.adjustments.language
        return replace(kept, language=self.chosen.language or language) if language else kept

    @property
    def in_lesson(self) -> bool:
        return self.lesson_id is not None

    @property
    def name(self) -> str:
        return pupil.short_name if (pupil := self.pupil) else self.profile.name or self.offered_name

    @property
    def seat(self) -> int | None:
        if self.table and self.table.players.get(self.person) is self:
            return self.table.state.seat_of(self.person)
        return None

    @property
    def engaged(self) -> bool:
        """Seated at a table whose game has not finished."""
        table = self.table
        return bool(table and self.seat is not None and table.state.phase is not Phase.FINISHED)

    @property
    def my_turn(self) -> bool:
        game = self.table.state.game if self.table else None
        return game is not None and self.seat is not None and game.to_move == self.seat

    @property
    def asking(self) -> bool:
        """Waiting for a table's answer to a request for a seat."""
        request = self.table.seat_request if self.table else None
        return request is not None and request.asker is self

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

    def browse(self, browsing: bool) -> None:
        """Whether to be told when the list of tables changes."""
        if browsing and self._connected:
            self.lobby.browsers.add(self)
        else:
            self.lobby.browsers.discard(self)

    def touch(self) -> None:
        self.active_at = self.heard_at = self.lobby.clock.now()

    def rename(self, text: str) -> None:
        if self.seat is not None or self.pupil:
            raise Refusal("name_fixed")
        self.profile = replace(self.profile, name=own_name(text))

    def prefer(self, chosen: Preferences) -> None:
        self.chosen = self.chosen.updated(chosen)
        self.profile = replace(self.profile, preferences=self.profile.preferences.updated(chosen))

    def become_nobody(self) -> None:
        """Who they were is now someone else's, or nobody's: the name too, which may be deleted."""
        self.person, self.lesson_id, self.guest_code = new_id(), None, None
        self.profile = Profile(preferences=self.profile.preferences)
        self.known_codes.clear()
        self.knowledge = nothing_known()

    def new_seat(self, *, with_code: bool = False) -> Seat:
        """A lesson's seats need no code: the pupil's own leads to them."""
        seat = Seat(pupil.alias if (pupil := self.pupil) else self.name, self.person)
        if not with_code:
            return seat
        # A guest keeps one code, unless it already leads to a seat of theirs.
        tables = self.lobby.tables_of(self.person)
        in_use = {
            self.known_codes.get(one.code_hash or "") for t in tables for one in t.state.seats
        }
        code = self.guest_code if self.guest_code and self.guest_code not in in_use else new_code()
        return replace(seat, code_hash=self.note_code(code))

    def note_code(self, code: str) -> str:
        """Returns its hash."""
        code_hash = hash_code(code, self.lobby.salt)
        self.known_codes[code_hash] = code
        return code_hash

    def sit_at(self, table: Table) -> None:
        """Occupy the seat that the table's state holds for this person."""
        earlier = table.players.get(self.person)
        if self.table is not table or self in table.spectators:
            self.stand_up()
        held = (seat.code_hash for seat in table.state.seats if seat.person == self.person)
        self.seat_code, self.notice = self.known_codes.get(next(held, None) or ""), None
        self.touch()
        if self._connected:
            self.table = table
            table.arrive(self)
            if earlier and earlier is not self:
                earlier.dismiss("seat_taken_back")
                earlier.become_nobody()

    def stand_up(self) -> None:
        """Leave the table. A seat stays theirs, and its code takes it back."""
        if table := self.table:
            if table.state.phase is Phase.FINISHED and self.seat is not None:
                self.seat_code = None
            self.table = None
            table.depart(self)
            self.changed()

    def dismiss(self, notice: str | None) -> None:
        """Sent away from a table by someone else's doing."""
        if self.seat is not None or (self.table and self not in self.table.spectators):
            self.seat_code = None
        self.notice = notice
        self.stand_up()
        self.changed()

    def disconnect(self) -> None:
        self.changed, self._connected = lambda: None, False
        self.browse(False)
        self._gone(self)
        self.stand_up()

    def reconnect(self) -> None:
        """The limits are for one connection, so they start again."""
        self._connected, self.spent = True, Spent()
        self.connections += 1
        self.touch()

    def check_free(self) -> None:
        """Refused unless they may take a seat of their own choosing."""
        if not self.may_play:
            raise Refusal("spectators_only")
        if self.in_lesson:
            raise Refusal("in_lesson")
        if self.engaged:
            raise Refusal("already_seated")

    def own_table(self) -> Table:
        if self.table is None or self.seat is None:
            raise Refusal("spectators_only" if self.table else "not_seated")
        return self.table

    def seat_at(self, table: Table) -> int:
        """Ask once the table's lock is held: the seat may have changed hands in the wait."""
        if self.own_table() is not table or self.seat is None:
            raise Refusal("not_seated")
        return self.seat
