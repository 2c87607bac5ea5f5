"""What is done at a table for nobody in particular, by its caretaker or on someone's request."""

from collections.abc import Callable
from dataclasses import replace

from insiemi_engine.bots import Level
from insiemi_engine.lobby import seating
from insiemi_engine.lobby.table import Table
from insiemi_engine.lobby.table_questions import HeldMove
from insiemi_engine.rules import StallCall
from insiemi_engine.storage.models import Phase, Seat
from insiemi_engine.views import view_of


async def move_for_player(table: Table, *, patient: bool = False) -> None:
    """A bot thinks without the lock; its move is dropped if the game has gone on meanwhile.

    A `patient` one declares, and holds its move back while people work the declaration out.
    """
    state, game, seat = table.state, table.game_in_play(), table.seat_to_move
    assert seat
    if held := table.questions.held:
        move = held.move
    else:
        view = view_of(game, game.to_move, open_hands=state.options.open_hands)
        seed = table.lobby.random.getrandbits(32)
        move = await table.lobby.bots.move(view, seat.bot or Level.MEDIUM, seed)
    async with table.lock:
        same_turn = table.state.game and table.state.game.turns == game.turns
        if not (table.running and same_turn and table.seat_to_move == seat):
            return
        table.declare(move)
        if patient and not held and table.awaited:
            table.questions.held = HeldMove(move, table.turn_seconds)
            table.refresh(listed=False)
            return
        if held:
            table.questions.given_up_on |= dict.fromkeys(table.awaited, table.lobby.clock.now())
        await table.commit(table.state.after(move))


async def start_rematch(table: Table) -> None:
    async with table.lock:
        if not table.rematch_votes or table.state.phase is not Phase.FINISHED:
            return
        await table.commit(
            seating.rematch(table.state, set(table.rematch_votes), table.lobby.random)
        )
        for player in list(table.players.values()):
            if table.state.seat_of(player.person) is None:
                player.dismiss("rematch_without_you")


async def call_last_round(table: Table) -> None:
    async with table.lock:
        game = table.state.game
        if game and game.to_move is not None and game.stall_caller is None:
            await table.commit(table.state.after(StallCall(game.to_move)))


async def change_host(table: Table) -> None:
    """Those who are at a waiting table move ahead of those who are away."""
    async with table.lobby.seating, table.lock:
        if table.state.phase is Phase.WAITING:
            seats = sorted(table.state.seats, key=lambda seat: seat.person not in table.players)
            await table.commit(replace(table.state, seats=tuple(seats)))


async def keep_seats(table: Table, keep: Callable[[Seat], bool]) -> None:
    """Free the other seats of a waiting table. The caller holds the lobby's `seating`."""
    if table.state.phase is not Phase.WAITING:
        return
    if seats := tuple(filter(keep, table.state.seats)):
        async with table.lock:
            await table.commit(replace(table.state, seats=seats))
    else:
        await table.lobby.exchange([table], [])
