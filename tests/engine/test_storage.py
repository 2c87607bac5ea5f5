import asyncio
import sqlite3
import threading
from contextlib import closing
from dataclasses import replace
from shutil import copy

import pytest

from insiemi_engine.classroom.classroom import Classroom
from insiemi_engine.classroom.reports import Tally
from insiemi_engine.classroom.teacher import Teacher
from insiemi_engine.errors import Refusal
from insiemi_engine.learning.attempts import Attempt
from insiemi_engine.lobby import Options, memory, playing, recovery
from insiemi_engine.lobby.archive import finished_games
from insiemi_engine.rules import SpecialDeck, Status
from insiemi_engine.storage import Database, games, history
from insiemi_engine.storage.history import Span
from insiemi_server.credentials import Credentials
from insiemi_server.documents.spreadsheet import report_csv
from insiemi_text import Translator
from tests.support.games import (
    DATA,
    WRONG,
    answer,
    finish_game,
    full_table,
    make_move,
    open_lobby,
    refusal,
    stand_still,
    start_lesson,
)
from tests.support.process import PASSWORD


def edit(path, statement, *values):
    with closing(sqlite3.connect(path)) as db, db:
        return db.execute(statement, values).fetchall()


async def test_a_game_comes_back_as_it_was_and_its_clock_stood_still(tmp_path, clock):
    async with open_lobby(tmp_path, clock) as lobby:
        first, second, _ = await full_table(lobby)
        await make_move(first)
        await clock.advance(100, lobby)
        seen, code = second.view(), second.seat_code
    clock.seconds += 3600
    async with open_lobby(tmp_path, clock) as lobby:
        await clock.advance(600, lobby)
        await recovery.resume((back := lobby.connect("x")), code)
        assert (back.view().game, back.view().stall_in) == (seen.game, 800)
    stored = b"".join(file.read_bytes() for file in tmp_path.iterdir())
    assert code.encode() not in stored
    assert code.replace("-", "").encode() not in stored


async def test_an_advanced_game_that_is_stuck_comes_back_with_its_stall_on_offer(tmp_path, clock):
    async with open_lobby(tmp_path, clock) as lobby:
        people = await full_table(lobby, specials=SpecialDeck.ADVANCED)
        assert await refusal(playing.call_stall(people[0])) == "stall_too_early"
        while not people[0].view().game.stuck or not people[0].my_turn:
            await stand_still(next(one for one in people if one.my_turn))
        seen, code = people[0].view(), people[0].seat_code
    async with open_lobby(tmp_path, clock) as lobby:
        await recovery.resume((back := lobby.connect("x")), code)
        assert (back.view().game, back.view().stall_in) == (seen.game, 0)
        assert back.view().options.specials is seen.game.special_deck is SpecialDeck.ADVANCED
        await playing.call_stall(back)
        assert back.view().game.status is Status.STALLED


async def test_a_move_is_in_the_file_before_anyone_hears_of_it(tmp_path, lobby):
    first, second, _ = await full_table(lobby)
    found = []
    second.changed = lambda: found.extend(
        edit(tmp_path / "server.db", "SELECT count(*) FROM moves")
    )
    await make_move(first)
    assert found == [(1,)]


async def test_a_failed_write_refuses_the_move_and_keeps_the_game_whole(lobby, clock):
    first, *others = await full_table(lobby, learn=False)
    before = first.view().game
    await lobby.database.run(lambda db: db.execute("PRAGMA query_only=1").close())
    assert await refusal(make_move(first)) == "storage_failed"
    first.disconnect()
    await clock.advance(70, lobby)
    assert (others[0].view().game.turns, others[0].view().trouble.code) == (0, "storage_failed")
    assert others[0].view().game.table == before.table
    await lobby.database.run(lambda db: db.execute("PRAGMA query_only=0").close())
    await clock.advance(6, lobby)
    assert (others[0].view().game.turns, others[0].view().trouble) == (1, None)


async def test_a_full_disk_is_named(lobby):
    await lobby.database.run(lambda db: db.execute("PRAGMA max_page_count=1").close())
    refused = [await refusal(full_table(lobby)) for _ in range(10)]
    assert refused[-1] == "disk_full"
    assert len(await lobby.database.run(games.live_ids)) == len(lobby.tables)


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda path: path.write_bytes(b"not a database" * 100), "database_damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "database_damaged"),
        (lambda path: path.write_bytes(b"x"), "database_damaged"),
        (lambda path: edit(path, "PRAGMA user_version=99"), "database_newer"),
        (lambda path: edit(path, "PRAGMA application_id=7"), "database_foreign"),
    ],
)
def test_a_bad_database_is_named_and_left_untouched(tmp_path, spoil, code):
    path = tmp_path / "server.db"
    Database(path).close()
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(Refusal, match=code) as refused:
        Database(path)
    assert (refused.value.details["path"], path.read_bytes()) == (path, before)


@pytest.mark.parametrize("column", ["deal", "seats", "options"])
async def test_one_unreadable_game_does_not_stop_the_others(tmp_path, clock, column):
    async with open_lobby(tmp_path, clock) as lobby:
        spoilt, whole = [(await full_table(lobby))[0].table.state.id for _ in range(2)]
    edit(tmp_path / "server.db", f"UPDATE games SET {column} = '[1' WHERE id = ?", spoilt)
    async with open_lobby(tmp_path, clock) as lobby:
        assert [table.state.id for table in lobby.tables.values()] == [whole]
    assert len(edit(tmp_path / "server.db", "SELECT id FROM games")) == 2


async def test_start_up_reads_no_old_game(tmp_path, lobby):
    people = await full_table(lobby)
    await finish_game(people)
    await lobby.exchange([people[0].table], [])
    query = "EXPLAIN QUERY PLAN SELECT id FROM games WHERE live = 1 ORDER BY updated_at"
    assert "games_by_age (live=?)" in edit(tmp_path / "server.db", query)[0][-1]
    assert await lobby.database.run(games.live_ids) == []


async def test_a_database_of_the_first_format_opens_whole(tmp_path, clock):
    copy(DATA / "format-1" / "server.db", tmp_path)
    async with open_lobby(tmp_path, clock) as lobby:
        (classroom := Classroom(lobby)).start()
        player, pupil = lobby.connect("x"), lobby.connect("y")
        await classroom.enter_code(player, "MFRG-R65W")
        assert (player.name, player.view().game.turns, player.view().stall_in) == ("Ada", 2, 840)
        assert [game.names for game in await finished_games(player)] == [
            ("Ada", "Bruno", "Dario", "Carla")
        ]
        await classroom.enter_code(pupil, "FJQA-RB2D")
        assert (pupil.name, pupil.view().paused, pupil.view().in_lesson) == (
            "Giulia B.",
            True,
            True,
        )
        report = await Teacher(classroom).report(pupil.pupil.class_id)
        assert report.pupils[0].topics["union"].tally == Tally(0, 1, 0)
        (lesson,) = classroom.lessons.values()
        of_lesson = await Teacher(classroom).report(pupil.pupil.class_id, Span(lesson.state.id))
        assert (of_lesson.pupils, report.pupils[0].attended) == (report.pupils, 1)
        assert await Credentials(lobby.database).accepts_password(PASSWORD, "")


async def test_answers_from_before_the_topics_keep_their_counts_and_columns(tmp_path, clock):
    copy(DATA / "format-3" / "server.db", tmp_path)
    async with open_lobby(tmp_path, clock) as lobby:
        (classroom := Classroom(lobby)).start()
        report = await Teacher(classroom).report(*classroom.classes)
    then = (DATA / "format-3" / "report.csv").read_bytes().splitlines()
    now = report_csv(Translator("it"), report).splitlines()
    assert now[0] == then[0]
    assert list(map(counts_in, now)) == list(map(counts_in, then))


def counts_in(row):
    """Every fourth column names a mistake, which is now named only on firmer evidence."""
    return [cell for at, cell in enumerate(row.split(b";")) if at % 4]


async def test_answers_stay_with_their_lesson_when_the_clock_is_set_back(tmp_path, clock):
    async with open_lobby(tmp_path, clock) as lobby:
        (classroom := Classroom(lobby)).start()
        teacher, earlier, (pupil,) = await start_lesson(classroom, 1)
        await answer(pupil, WRONG)
        await teacher.end_lesson(earlier)
        lesson = await teacher.start_lesson(earlier.state.class_id, Options())
        await teacher.start_quiz(lesson)
        clock.days_wrong = -1 / 24
        question = classroom.quiz_left(pupil)[0]
        attempt = Attempt.of(question, question.exercise.solution)
        await memory.record(pupil, replace(attempt, quiz=lesson.state.quiz_seed))
        report = await teacher.report(lesson.state.class_id, Span(lesson.state.id))
        assert [one.tally for one in report.pupils[0].topics.values()] == [Tally(1, 1, 0)]
    async with open_lobby(tmp_path, clock) as lobby:
        (classroom := Classroom(lobby)).start()
        assert len(classroom.lessons[lesson.state.class_id].quiz_left(pupil.pupil)) == 4


async def test_a_move_does_not_wait_for_a_report(classroom, monkeypatch):
    teacher, lesson, _ = await start_lesson(classroom, 1)
    first, *_ = await full_table(classroom.lobby)
    moved, read_lessons = threading.Event(), history.of_class
    monkeypatch.setattr(history, "of_class", lambda *sent: moved.wait(10) and read_lessons(*sent))
    report = asyncio.ensure_future(teacher.report(lesson.state.class_id))
    await asyncio.sleep(0)
    await make_move(first)
    moved.set()
    assert len((await report).lessons) == 1
