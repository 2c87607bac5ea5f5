"""Every way into a lesson honours a removal, and an old code disturbs no table."""

import asyncio

import pytest

from insiemi_engine.classroom.enrolment import ListedName
from insiemi_engine.classroom.teacher import Teacher
from insiemi_engine.lobby import Options, joining, limits
from tests.support.games import refusal, start_lesson


class Before:
    """A pupil who was to move in a game with two guests when the class's lesson began."""

    async def set_up(self, classroom):
        lobby, self.teacher = classroom.lobby, Teacher(classroom)
        (self.pupil,) = (await self.teacher.enrol("1A", [ListedName("Hu Wei")])).listed
        await classroom.enter_code(own := lobby.connect("x"), self.pupil.code)
        await joining.open_table(own, Options(players=3))
        self.table, self.seat_code = own.table, own.seat_code
        for name in ("Ada", "Bruno"):
            await joining.join(guest := lobby.connect(name), self.table.state.code)
        self.lesson = await self.teacher.start_lesson(self.pupil.class_id, Options())
        await lobby.clock.advance(limits.STAND_IN_AFTER / 2, lobby)
        self.changes_seen = []
        guest.changed = lambda: self.changes_seen.append(guest.view())
        return self


@pytest.fixture
async def before(classroom):
    return await Before().set_up(classroom)


async def test_an_old_seat_code_is_refused_and_changes_nothing(classroom, before):
    await before.teacher.remove(before.lesson, before.pupil)
    visitor = classroom.lobby.connect("x")
    person = visitor.person
    assert await refusal(classroom.enter_code(visitor, before.seat_code)) == "removed"
    assert (visitor.person, visitor.table, before.changes_seen) == (person, None, [])


async def test_an_old_seat_code_leads_to_the_lesson_and_not_out_of_it(classroom, before):
    await classroom.enter_code(visitor := classroom.lobby.connect("x"), before.seat_code)
    assert (visitor.in_lesson, visitor.table, before.changes_seen) == (True, None, [])


async def test_a_removal_holds_for_a_code_that_is_being_checked(classroom):
    teacher, lesson, _ = await start_lesson(classroom, 1, present=0)
    (pupil,), visitor = classroom.lobby.pupils.values(), classroom.lobby.connect("x")
    await asyncio.gather(refusal(classroom.sign_in(visitor, pupil)), teacher.remove(lesson, pupil))
    assert (visitor.pupil, visitor.in_lesson) == (None, False)


async def test_a_removed_pupil_does_not_stay_on_as_a_spectator(classroom):
    teacher, lesson, (removed, other) = await start_lesson(classroom, 2)
    await teacher.seat_everyone(lesson)
    await teacher.remove(lesson, removed.pupil)
    assert await refusal(lambda: joining.watch(removed, other.table.state.code)) == "removed"
    await joining.quick_play(guest := classroom.lobby.connect("Ada"))
    joining.watch(removed, guest.table.state.code)
    joining.watch_next(removed, 1)
    assert removed.table is guest.table
