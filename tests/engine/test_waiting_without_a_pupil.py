"""A pupil is deleted while they wait at a table."""

import pytest

from insiemi_engine.classroom.teacher import Teacher
from insiemi_engine.lobby import Options, joining, limits
from tests.support.works import Class


@pytest.fixture
async def host(classroom):
    host = await (await Class.of(classroom, 1)).visitor()
    await joining.open_table(host, Options())
    return host


async def test_a_table_at_which_they_were_alone_is_closed(classroom, clock, host):
    await Teacher(classroom).delete(host.pupil)
    await clock.advance(1, classroom.lobby)
    assert classroom.lobby.tables == {}


async def test_a_shared_table_is_closed_when_the_last_person_has_gone(classroom, clock, host):
    guest = classroom.lobby.connect("Ugo")
    await joining.join(guest, host.table.state.code)
    await Teacher(classroom).delete(host.pupil)
    await clock.advance(1, classroom.lobby)
    assert list(classroom.lobby.tables.values()) == [guest.table]
    guest.disconnect()
    await clock.advance(limits.WAITING_SEAT_KEPT + 1, classroom.lobby)
    assert classroom.lobby.tables == {}
