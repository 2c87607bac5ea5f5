"""Who sits where, as pure changes to a table's state."""

from dataclasses import replace
from random import Random

from insiemi_engine.codes import new_id
from insiemi_engine.errors import Refusal
from insiemi_engine.lobby.reserved_names import BOT_NAMES
from insiemi_engine.names import MAX_NAME_COLUMNS, columns
from insiemi_engine.rules import new_game, shuffled
from insiemi_engine.storage.models import Phase, Seat, TableState


def with_player(state: TableState, seat: Seat, random: Random) -> TableState:
    """A full table starts by itself."""
    if state.phase is not Phase.WAITING:
        raise Refusal("table_full", table=state.code)
    state = replace(state, seats=(*state.seats, distinct(seat, state.seats)))
    return started(state, random) if len(state.seats) == state.options.players else state


def started(state: TableState, random: Random) -> TableState:
    """Fill the empty seats with bots, draw the seats and deal."""
    seats = _with_bots(state)
    return _dealt(state, tuple(random.sample(seats, len(seats))), random)


def started_in_order(state: TableState, random: Random) -> TableState:
    """The people keep their seats, and any bots move last."""
    return _dealt(state, _with_bots(state), random)


def rematch(state: TableState, staying: set[str], random: Random) -> TableState:
    """The first seat moves on by one, and bots replace those who are not staying."""
    for at, seat in enumerate(state.seats):
        if seat.person in staying:
            state = state.with_seat(at, replace(seat, hinted_turn=None))
        elif seat.person:
            state = state.with_seat(at, bot_for(state))
    return _dealt(replace(state, id=new_id()), (*state.seats[1:], state.seats[0]), random)


def bot_for(state: TableState) -> Seat:
    taken = {seat.name for seat in state.seats}
    name = next(name for name in BOT_NAMES if name not in taken)
    return Seat(name, bot=state.options.bot_level)


def distinct(seat: Seat, others: tuple[Seat, ...]) -> Seat:
    """A second Luca at a table is «Luca 2»."""
    taken = {other.name.casefold() for other in others}
    name, stem, number = seat.name, seat.name, 1
    while columns(stem) > MAX_NAME_COLUMNS - 2:
        stem = stem[:-1]
    while name.casefold() in taken:
        number += 1
        name = f"{stem} {number}"
    return replace(seat, name=name)


def _with_bots(state: TableState) -> tuple[Seat, ...]:
    while len(state.seats) < state.options.players:
        state = replace(state, seats=(*state.seats, bot_for(state)))
    return state.seats


def _dealt(state: TableState, seats: tuple[Seat, ...], random: Random) -> TableState:
    deal = shuffled(random, state.options.specials)
    game = new_game(deal, len(seats), state.options.discard_from)
    return replace(state, seats=seats, deal=deal, moves=(), game=game)
