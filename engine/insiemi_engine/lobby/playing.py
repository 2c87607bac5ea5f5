"""What a seated player can do in a game, and after it."""

from dataclasses import replace

from insiemi_engine.errors import Refusal
from insiemi_engine.learning.draft import Draft
from insiemi_engine.learning.hints import Hint, hint_for
from insiemi_engine.lobby import chores
from insiemi_engine.lobby.answering import TableUmpire
from insiemi_engine.lobby.visitor import Visitor, command
from insiemi_engine.rules import Move
from insiemi_engine.storage.models import Phase
from insiemi_engine.views import view_of


def draft(visitor: Visitor) -> Draft:
    """This turn's half-built move. It outlives anything but the turn itself."""
    table = visitor.own_table()
    seat, game, options = visitor.seat_at(table), table.game_in_play(), table.state.options
    table.check_turn(seat, game.turns)
    key = f"{table.state.id}/{game.turns}"
    if not visitor.draft or visitor.draft[0] != key:
        begun = Draft(
            view_of(game, seat, open_hands=options.open_hands),
            learn=options.learn,
            umpire=TableUmpire(visitor, game.turns),
        )
        visitor.draft = key, begun
    return visitor.draft[1]


@command
async def play(visitor: Visitor, move: Move, turn: int) -> None:
    """`turn` is the number of the turn that the move was made for."""
    table = visitor.own_table()
    async with table.lock:
        await table.play(visitor.seat_at(table), move, turn)
    visitor.lobby.on_move(visitor.person)


@command
async def call_stall(visitor: Visitor) -> None:
    table = visitor.own_table()
    async with table.lock:
        await table.call_stall(visitor.seat_at(table))


@command
async def nudge(visitor: Visitor) -> None:
    """Let a bot make one move for a player who keeps the table waiting."""
    table = visitor.own_table()
    if table.game_in_play().to_move == visitor.seat or table.nudge_in != 0:
        raise Refusal("not_idle")
    await chores.move_for_player(table)


@command
async def ask_rematch(visitor: Visitor) -> None:
    table = visitor.own_table()
    if table.state.phase is not Phase.FINISHED:
        raise Refusal("not_finished")
    if table.in_tournament:
        raise Refusal("no_rematch_in_tournament")
    if table.paused or not table.rematch_allowed:
        raise Refusal("paused" if table.paused else "last_round_called")
    table.rematch_votes.setdefault(visitor.person, visitor.lobby.clock.now())
    if table.rematch_votes.keys() >= table.players.keys():
        await chores.start_rematch(table)
    table.refresh(listed=False)


@command
async def hint(visitor: Visitor) -> Hint:
    table = visitor.own_table()
    async with table.lock:
        view, at = draft(visitor).view, visitor.seat_at(table)
        if not table.state.options.hints:
            raise Refusal("hints_off")
        seat = table.state.seats[at]
        if seat.hinted_turn != view.turns:
            await table.commit(table.state.with_seat(at, replace(seat, hinted_turn=view.turns)))
    return hint_for(view)
