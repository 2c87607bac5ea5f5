"""Only whoever opened a table starts it with bots, and nobody is stuck for that."""

import pytest

from insiemi_engine.lobby import Options, Phase, joining, limits, recovery
from insiemi_engine.presenters import intents
from insiemi_engine.presenters.pupil import PupilPresenter
from tests.support.games import refusal


@pytest.fixture
async def waiting(lobby):
    """The one who opened a table, and two who came after."""
    opener, *others = people = [lobby.connect(name) for name in ("Ada", "Bruno", "Carla")]
    await joining.open_table(opener, Options(hints=False))
    for one in others:
        await joining.quick_play(one)
    return people


async def test_a_stranger_who_calls_the_bots_gets_a_table_of_their_own(waiting):
    opener, stranger, _ = waiting
    await joining.start_with_bots(stranger)
    assert opener.view().phase is Phase.WAITING
    assert [seat.name for seat in opener.view().seats] == ["Ada", "Carla"]
    own = stranger.view()
    assert (own.phase, own.options) == (Phase.PLAYING, opener.view().options)
    assert [seat.name for seat in own.seats if not seat.bot] == ["Bruno"]


async def test_a_stranger_with_no_table_left_to_open_keeps_their_seat(waiting):
    opener, stranger, _ = waiting
    stranger.spent.tables = limits.TABLES_PER_VISITOR
    assert await refusal(joining.start_with_bots(stranger)) == "too_many_tables_opened"
    assert stranger.table is opener.table


async def test_the_next_to_have_come_may_start_a_table_whose_opener_has_left(waiting):
    opener, second, third = waiting
    await joining.leave(opener)
    await joining.start_with_bots(second)
    assert third.view().phase is Phase.PLAYING


async def test_an_opener_who_drops_has_a_minute_to_come_back(classroom, clock, waiting):
    opener, second, third = waiting
    presenter, code = PupilPresenter(classroom, second), opener.seat_code
    opener.disconnect()
    await clock.advance(59, classroom.lobby)
    assert presenter.snapshot().offer(intents.StartWithBots).elsewhere
    await clock.advance(1, classroom.lobby)
    assert not presenter.snapshot().offer(intents.StartWithBots).elsewhere
    await joining.start_with_bots(second)
    await recovery.resume(back := classroom.lobby.connect("x"), code)
    assert back.table is second.table is third.table
