"""No clock destroys data: a jump is questioned, and what is old has a period of grace."""

import sqlite3
from contextlib import closing
from shutil import copy

import pytest

from insiemi_engine.classroom.classroom import LESSON_HOURS, Classroom
from insiemi_engine.storage import calendar, expiry
from insiemi_engine.storage.calendar import GRACE_DAYS
from tests.support.games import DATA, RIGHT, answer, finish_game, open_lobby, start_lesson
from tests.support.process import run

WHOLE = {"classes": 1, "pupils": 3, "attempts": 1, "games": 1}


class School:
    """A data folder, and a server that is started on it for a moment at a time."""

    def __init__(self, folder, clock):
        self.folder, self.clock = folder, clock

    async def hold_a_lesson(self):
        async with open_lobby(self.folder, self.clock) as lobby:
            (classroom := Classroom(lobby)).start()
            teacher, lesson, pupils = await start_lesson(classroom, 3)
            await teacher.seat_everyone(lesson)
            await finish_game(pupils)
            await answer(pupils[0], RIGHT)
            await teacher.end_lesson(lesson)

    async def start(self, *, days_later=0, query=None):
        self.clock.days_wrong += days_later
        async with open_lobby(self.folder, self.clock) as lobby:
            if query:
                await lobby.database.run(query, self.clock.date())
            await self.clock.advance(10, lobby)
            return await lobby.database.run(expiry.outlook, self.clock.date())

    async def use_daily(self, days):
        for _ in range(days):
            await self.start(days_later=1)

    @property
    def stored(self):
        with closing(sqlite3.connect(self.folder / "server.db")) as db:
            return {name: len(db.execute(f"SELECT * FROM {name}").fetchall()) for name in WHOLE}


@pytest.fixture
async def school(tmp_path, clock):
    used = School(tmp_path, clock)
    await used.use_daily(GRACE_DAYS + 1)
    await used.hold_a_lesson()
    assert used.stored == WHOLE
    return used


async def test_a_date_two_years_ahead_is_questioned_and_deletes_nothing(school, caplog):
    assert (await school.start(days_later=730)).jumped_from
    await school.use_daily(2 * GRACE_DAYS)
    assert school.stored == WHOLE
    assert "event=date_jumped" in caplog.text
    assert not (await school.start(days_later=-730)).needs_teacher


async def test_a_released_database_is_safe_from_its_first_start(tmp_path, clock):
    copy(DATA / "format-1" / "server.db", tmp_path)
    school = School(tmp_path, clock)
    before = school.stored
    await school.start(days_later=730)
    await school.use_daily(2 * GRACE_DAYS)
    assert school.stored == before


async def test_what_is_old_is_shown_for_the_whole_grace_and_then_deleted(school, caplog):
    due = await school.start(days_later=730, query=calendar.confirm)
    assert (due.classes, due.answers, due.games) == (("1A",), 1, 1)
    await school.use_daily(GRACE_DAYS - 1)
    assert school.stored == WHOLE
    await school.use_daily(1)
    assert set(school.stored.values()) == {0}
    assert "event=expiring classes=1 answers=1" in caplog.text


async def test_a_class_that_expires_leaves_the_running_classroom_too(school, clock):
    await school.start(days_later=401, query=calendar.confirm)
    async with open_lobby(school.folder, clock) as lobby:
        (classroom := Classroom(lobby)).start()
        assert classroom.classes
        for _ in range(GRACE_DAYS + 1):
            clock.days_wrong += 1
            await clock.advance(3600, lobby)
        await classroom.sync()
        assert (school.stored["classes"], classroom.classes, lobby.pupils) == (0, {}, {})


async def test_many_starts_in_one_day_use_up_no_grace(school):
    await school.start(days_later=40)
    for _ in range(2 * GRACE_DAYS):
        await school.start()
    assert school.stored == WHOLE


async def test_games_go_after_a_month_and_the_class_stays(school):
    await school.use_daily(expiry.GAME_DAYS + GRACE_DAYS - 1)
    assert school.stored == WHOLE
    await school.use_daily(2)
    assert school.stored == WHOLE | {"games": 0}


async def test_the_teacher_can_keep_the_classes(school):
    await school.start(days_later=730, query=calendar.confirm)
    assert not (await school.start(query=expiry.keep_classes)).needs_teacher
    await school.use_daily(2 * GRACE_DAYS)
    assert school.stored == WHOLE | {"games": 0}


async def test_what_was_stored_while_the_clock_was_years_behind_is_not_old(tmp_path, clock):
    school = School(tmp_path, clock)
    await school.use_daily(GRACE_DAYS + 1)
    clock.days_wrong -= 5000
    await school.hold_a_lesson()
    await school.start(days_later=5000)
    await school.use_daily(GRACE_DAYS + 1)
    assert school.stored == WHOLE


@pytest.mark.parametrize("days", [730, -730])
async def test_a_jump_neither_ends_a_lesson_nor_keeps_it_going(classroom, clock, days):
    await start_lesson(classroom, 1)
    clock.days_wrong = days
    await clock.advance(10, classroom.lobby)
    assert classroom.lessons
    clock.seconds += LESSON_HOURS * 3600
    await clock.advance(10, classroom.lobby)
    assert not classroom.lessons


async def test_the_command_asks_confirms_and_keeps(tmp_path, clock):
    clock.days_wrong = -5000
    await School(tmp_path, clock).hold_a_lesson()
    said = [
        run("insiemi-server", "expiry", "--lang", "en", "--data-dir", tmp_path, *flags).stdout
        for flags in ([], ["--confirm-date"], ["--keep"])
    ]
    assert "Until it is confirmed, nothing is deleted" in said[0]
    assert "the class 1A, 1 answer by pupils and 1 game" in said[1]
    assert said[2].endswith("days of use: 1 game.\n")
