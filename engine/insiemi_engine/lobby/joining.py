"""Getting to a table, and leaving it."""

from insiemi_engine.codes import new_id
from insiemi_engine.errors import Refusal
from insiemi_engine.lobby import chores, limits, seating
from insiemi_engine.lobby.table import Table
from insiemi_engine.lobby.visitor import Visitor, command
from insiemi_engine.rules import SpecialDeck
from insiemi_engine.storage.models import HOST_SEAT, Options, Phase, TableState


@command
async def quick_play(visitor: Visitor, deck: SpecialDeck | None = None) -> None:
    async with visitor.lobby.seating:
        for table in visitor.lobby.listing():
            if table.state.phase is Phase.WAITING and deck in (None, table.state.options.specials):
                await _join(visitor, table)
                return
        await _open(visitor, Options(specials=deck) if deck else Options())


@command
async def open_table(visitor: Visitor, options: Options) -> None:
    async with visitor.lobby.seating:
        await _open(visitor, options)


@command
async def join(visitor: Visitor, code: str) -> None:
    """Take a free seat, or one's own again."""
    async with visitor.lobby.seating:
        await _join(visitor, visitor.lobby.table(code))


@command
async def start_with_bots(visitor: Visitor) -> None:
    """Only a table's host starts it. Anyone else moves to a new one, with the same rules."""
    async with visitor.lobby.seating:
        table = visitor.own_table()
        if table.state.phase is not Phase.WAITING:
            raise Refusal("already_started")
        if visitor.seat != HOST_SEAT:
            _check_may_open(visitor)
            await give_up_seat(visitor)
            table = await _open(visitor, table.state.options)
        async with table.lock:
            await table.commit(seating.started(table.state, visitor.lobby.random))


def watch(visitor: Visitor, code: str) -> None:
    table = visitor.lobby.table(code)
    if visitor.engaged:
        raise Refusal("already_seated")
    if visitor.removed_as in table.barred:
        raise Refusal("removed")
    visitor.stand_up()
    visitor.table = table
    table.spectators.add(visitor)
    table.refresh(listed=False)


def watch_next(visitor: Visitor, step: int) -> None:
    if here := visitor.table:
        others = (one for one in visitor.lobby.listing() if visitor.removed_as not in one.barred)
        codes = sorted({table.state.code for table in (*others, here)})
        watch(visitor, codes[(codes.index(here.state.code) + step) % len(codes)])


@command
async def leave(visitor: Visitor) -> None:
    async with visitor.lobby.seating:
        await give_up_seat(visitor)


async def give_up_seat(visitor: Visitor) -> None:
    """Like `stand_up`, but a seat at a waiting table is freed. The caller holds `seating`."""
    table, seated = visitor.table, visitor.seat is not None
    visitor.stand_up()
    if table and seated and table.state.phase is Phase.WAITING:
        await chores.keep_seats(table, lambda seat: seat.person != visitor.person)
        visitor.seat_code = None


def _check_may_open(visitor: Visitor) -> None:
    if visitor.spent.tables >= limits.TABLES_PER_VISITOR:
        raise Refusal("too_many_tables_opened", limit=limits.TABLES_PER_VISITOR)


async def _open(visitor: Visitor, options: Options) -> Table:
    visitor.check_free()
    _check_may_open(visitor)
    (code,) = visitor.lobby.free_codes(1)
    state = TableState(new_id(), code, options, (visitor.new_seat(with_code=True),))
    (table,) = await visitor.lobby.exchange([], [state])
    visitor.spent.tables += 1
    visitor.sit_at(table)
    return table


async def _join(visitor: Visitor, table: Table) -> None:
    visitor.check_free()
    if table.state.seat_of(visitor.person) is None:
        if table.state.lesson:
            raise Refusal("lesson_table")
        async with table.lock:
            seat = visitor.new_seat(with_code=True)
            await table.commit(seating.with_player(table.state, seat, visitor.lobby.random))
    visitor.sit_at(table)
