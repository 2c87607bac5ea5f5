"""Getting a seat back: by its code, or by asking the table for an absent player's."""

from insiemi_engine.codes import hash_code, parse_code
from insiemi_engine.errors import Refusal
from insiemi_engine.lobby import limits, seating
from insiemi_engine.lobby.hall import Hall
from insiemi_engine.lobby.joining import watch
from insiemi_engine.lobby.memory import recall
from insiemi_engine.lobby.snapshots import RequestView, table_view
from insiemi_engine.lobby.table import SeatRequest, Table
from insiemi_engine.lobby.visitor import Visitor, command
from insiemi_engine.storage import people
from insiemi_engine.storage.models import Phase, Seat


def checked_code(visitor: Visitor, text: str) -> str:
    if not visitor.may_play:
        raise Refusal("spectators_only")
    if visitor.spent.wrong_codes >= limits.WRONG_CODES:
        raise Refusal("too_many_wrong_codes")
    if code := parse_code(text):
        return code
    raise Refusal("bad_code")


def _seat_with(lobby: Hall, code_hash: str) -> tuple[Table, Seat] | None:
    """An unfinished game's, if there is one."""
    tables = sorted(lobby.tables.values(), key=lambda one: one.state.phase is Phase.FINISHED)
    seats = ((table, seat) for table in tables for seat in table.state.seats)
    return next(((table, seat) for table, seat in seats if seat.code_hash == code_hash), None)


async def person_with(lobby: Hall, code: str) -> str | None:
    """Whom `resume` would make of someone who typed this code. Nothing changes."""
    wanted = hash_code(code, lobby.salt)
    if found := _seat_with(lobby, wanted):
        _, seat = found
        return seat.person
    return await lobby.database.run(people.guest_with_code, wanted)


async def resume(visitor: Visitor, text: str) -> None:
    """Be again whoever had this code, at its seat or else at the table that they left last.

    A seat is taken back even from a connection that still looks alive.
    """
    lobby, code = visitor.lobby, checked_code(visitor, text)
    wanted = hash_code(code, lobby.salt)
    async with lobby.seating:
        if found := _seat_with(lobby, wanted):
            table, seat = found
            assert seat.person  # A bot's seat has no code.
            if visitor.table is not table or visitor.person != seat.person:
                visitor.check_free()
            await be_recognised(visitor, seat.person, code)
            if not visitor.profile.name:
                visitor.offered_name = seat.name
            return visitor.sit_at(table)
        if person := await lobby.database.run(people.guest_with_code, wanted):
            visitor.check_free()
            await be_recognised(visitor, person, code)
            if own := lobby.tables_of(person):
                return visitor.sit_at(own[0])
            return visitor.dismiss("welcome_back")
    visitor.spent.wrong_codes += 1
    await lobby.clock.sleep(limits.WRONG_CODE_DELAY)
    raise Refusal("wrong_code")


async def be_recognised(visitor: Visitor, person: str, code: str) -> None:
    await recall(visitor, person)
    visitor.note_code(code)
    if not visitor.pupil:
        visitor.guest_code = code


def reclaim(visitor: Visitor, table: Table, at: int) -> None:
    """Take a seat back with no code: for local play, where the keyboard is the proof."""
    seat = table.state.seats[at]
    assert seat.person
    visitor.stand_up()
    visitor.person, visitor.offered_name = seat.person, seat.name
    visitor.sit_at(table)


def ask_for_seat(visitor: Visitor, code: str, at: int) -> None:
    """Watch a table, and ask its players for the seat of one who is away."""
    table = visitor.lobby.table(code)
    visitor.check_free()
    if table.state.lesson:
        raise Refusal("lesson_table")
    seats = table.state.seats
    playing = table.state.phase is Phase.PLAYING
    if not playing or not 0 <= at < len(seats) or table.away_seconds(seats[at]) is None:
        raise Refusal("seat_not_free")
    if not table.players:
        raise Refusal("nobody_to_ask")
    if table.seat_request and table.seat_request.asker is not visitor:
        raise Refusal("request_pending")
    watch(visitor, code)
    table.seat_request = SeatRequest(visitor, at)
    table.refresh(listed=False)


@command
async def answer_request(visitor: Visitor, seen: RequestView | None, allow: bool) -> None:
    """`seen` is the request as the view had it. Allowing cancels the seat's old code."""
    table = visitor.own_table()
    async with visitor.lobby.seating, table.lock:
        request = table.seat_request
        if not request or seen != table_view(table, visitor).seat_request:
            raise Refusal("no_request")
        asker, at = request.asker, request.seat
        if not allow:
            asker.notice, table.seat_request = "request_denied", None
            return table.refresh(listed=False)
        if table.state.seat_of(asker.person) not in (None, at):
            raise Refusal("seat_not_free")
        seats = table.state.seats
        seat = seating.distinct(asker.new_seat(with_code=True), (*seats[:at], *seats[at + 1 :]))
        await table.commit(table.state.with_seat(at, seat))
        return asker.sit_at(table)
