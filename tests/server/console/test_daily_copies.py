"""The copies that the server makes by itself, damage, and the way back."""

import asyncio
import shutil
import sqlite3
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

from insiemi_engine.storage import Database, classes, daily_copies, database
from insiemi_server import credentials, set_aside
from insiemi_server.cli import main
from insiemi_server.daily_copier import FIRST_AFTER
from tests.support.games import RIGHT, answer, full_table, make_move
from tests.support.process import PASSWORD
from tests.support.works import Class


@pytest.fixture
def path(tmp_path):
    return tmp_path / "school" / "data" / "server.db"


@pytest.fixture
def run(tmp_path, run_in):
    return partial(run_in, tmp_path / "school")


@pytest.fixture
async def copied(run, clock):
    """The id of a class with 40 answers, in a school with a password and one daily copy."""
    async with run() as client:
        own = await Class.of(client.classroom, 2)
        await answer(await own.visitor(), *[RIGHT] * 40)
        await client.classroom.lobby.database.run(credentials.set_password, PASSWORD)
        await clock.advance(FIRST_AFTER, client.classroom.lobby)
    return own.id


def classes_in_copies(path):
    return [one.classes for one in daily_copies.listed(path)]


def damage_a_page_of_answers(path):
    data = bytearray(path.read_bytes())
    page = data.index(b"intersection") // 4096 * 4096
    data[page : page + 4096] = b"\xff" * 4096
    path.write_bytes(data)


async def test_each_of_the_last_five_days_has_one_copy_whatever_the_clock_says(run, path, clock):
    async with run() as client:
        await client.copy()
        assert classes_in_copies(path) == []
        for name, day in zip("ABCDEFG", (0, 0, 1, 800, -5000, 2, 3), strict=True):
            clock.days_wrong = day
            await Class.of(client.classroom, 1, name)
            await client.copy()
    assert [names[-1] for names in classes_in_copies(path)] == list("GFEDC")
    assert {file.stat().st_mode & 0o777 for file in daily_copies.files(path).values()} == {0o600}


async def test_no_copy_is_made_again_while_nothing_is_written(run, copied, path, clock):
    async with run() as client:
        for clock.days_wrong in range(8):
            await client.copy()
    assert list(daily_copies.files(path)) == [1]


async def test_a_copy_never_fills_the_disk_and_its_lack_is_shown(run, copied, path, monkeypatch):
    usage = shutil.disk_usage(path.parent)._replace(free=100 * 1024**2 + 1)
    async with run() as client:
        await Class.of(client.classroom, 1, "2B")
        monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
        await client.copy()
        assert "copia automatica non è riuscita" in (await client.open()).text
    assert classes_in_copies(path) == [("1A",)]


async def test_damage_in_one_class_stops_no_game_and_the_teacher_goes_back_to_the_copy(
    run, copied, path, monkeypatch
):
    damage_a_page_of_answers(path)
    monkeypatch.setattr(database, "FULL_CHECK_BYTES", 0)  # As in a larger school.
    async with run() as client:
        report = await client.request("GET", f"/docente/classe/{copied}/riepilogo.csv")
        assert "è danneggiato" in report.body.decode()
        first, *_ = await full_table(client.classroom.lobby)
        await make_move(first)
        assert first.view().game.turns == 1
        other = await Class.of(client.classroom, 1, "2B")
        page = await client.open(f"/docente/classe/{other.id}")
        assert "Una parte dei dati è danneggiata" in page.text
        await client.copy()
        assert classes_in_copies(path) == [("1A",)]
        assert (
            await (await client.open("/docente/dati")).do("back-to-daily-copy", number="1") is None
        )
    async with run() as client:
        assert "danneggiat" not in (await client.open()).text
        report = await client.request("GET", f"/docente/classe/{copied}/riepilogo.csv")
        assert b";40;" in report.body
    assert path.with_name("server.db.damaged-1").exists()


async def test_damage_that_nobody_has_met_is_found_by_the_copy(run, copied, path, monkeypatch):
    damage_a_page_of_answers(path)
    monkeypatch.setattr(database, "FULL_CHECK_BYTES", 0)
    async with run() as client:
        await client.copy()
        assert "Una parte dei dati è danneggiata" in (await client.open()).text


async def test_a_database_that_will_not_open_gives_way_to_a_copy_with_its_password(
    run, copied, path
):
    path.write_bytes(b"no database" * 1000)
    async with run(rescue=True) as client:
        page = await client.open()
        assert "Torna a questa copia" in page.text
        assert "numero 7 non c'è" in await page.do("back-to-daily-copy", number="7")
        await page.do("back-to-daily-copy", number="1")
    async with run() as client:
        assert list(client.classroom.classes) == [copied]
        assert await client.server.school.credentials.accepts_password(PASSWORD, "")


async def test_what_takes_a_database_s_place_does_not_overwrite_its_copy_of_that_day(
    run, copied, path
):
    path.write_bytes(b"no database" * 1000)
    async with run(rescue=True) as client:
        await (await client.open()).do("start-afresh")
    async with run() as client:
        await Class.of(client.classroom, 1, "2B")
        await client.copy()
    assert classes_in_copies(path) == [("2B",), ("1A",)]


async def test_the_command_lists_the_copies_and_restores_one_once_the_server_has_stopped(
    run, copied, path, capsys
):
    def restore(*flags):
        status = main(["restore", "--data-dir", str(path.parent), *flags])
        return status, "".join(capsys.readouterr())

    async with run() as client:
        await Class.of(client.classroom, 1, "2B")
        assert restore("--copy", "1")[0] == 1
    damage_a_page_of_answers(path)
    assert "1A\nPer tornare alla più recente" in restore()[1]
    assert restore("--copy", "2") == (1, "La copia numero 2 non c'è. Non è cambiato nulla.\n")
    assert restore("--copy", "1")[0] == 0
    with closing(Database(path)) as restored:
        assert [one.name for one in restored.call(classes.load_all)] == ["1A"]
        assert restored.call(credentials.has_password)
    with closing(sqlite3.connect(path.with_name("server.db.damaged-1"))) as aside:
        assert aside.execute("SELECT count(*) FROM classes").fetchone() == (2,)


async def test_an_old_copy_that_cannot_be_removed_costs_no_other_day(run, path, clock, monkeypatch):
    unlink = Path.unlink

    def unless_the_first(file, **settings):
        if file.name.endswith("daily-1"):
            raise PermissionError
        unlink(file, **settings)

    monkeypatch.setattr(Path, "unlink", unless_the_first)
    async with run() as client:
        for name, clock.days_wrong in zip("ABCDEFG", (0, 1, 2, 3, 4, 5, 5), strict=True):
            await Class.of(client.classroom, 1, name)
            await asyncio.gather(client.copy(), client.copy())
    assert [names[-1] for names in classes_in_copies(path)] == list("GEDCBA")


async def test_going_back_to_a_copy_does_not_undo_a_deletion_that_had_yet_to_reach_it(
    run, copied, path
):
    with closing(Database(path)) as opened:
        opened.call(classes.delete, opened.call(classes.load_all)[0].pupils[0])
    async with run() as client:
        await (await client.open("/docente/dati")).do("back-to-daily-copy", number="1")
    async with run() as client:
        assert len(client.classroom.lobby.pupils) == 1


def as_a_crash_leaves_it(source, target, *statements):
    """The database's files, taken while a connection is in the middle of its work."""
    with closing(sqlite3.connect(source, isolation_level=None)) as db:
        for statement in ("PRAGMA cache_size=1", *statements):
            db.execute(statement)
        shutil.copytree(source.parent, target)


async def test_what_a_crash_left_behind_does_not_spoil_a_restore(copied, path, tmp_path):
    fill = "INSERT INTO settings VALUES ('x', randomblob(200000))"
    halfway, crashed = tmp_path / "halfway", tmp_path / "crashed"
    as_a_crash_leaves_it(path, halfway, "DELETE FROM classes", fill)
    as_a_crash_leaves_it(
        halfway / "server.db.daily-1", crashed, "BEGIN", "DELETE FROM classes", fill
    )
    (crashed / "server.db").unlink()  # Moved away by hand, without its log.
    shutil.copytree(halfway, crashed / "checking-abc")
    assert {"server.db-wal", "server.db.daily-1-journal"} < {one.name for one in crashed.iterdir()}
    assert main(["restore", "--copy", "1", "--data-dir", str(crashed)]) == 0
    with closing(Database(crashed / "server.db")) as restored:
        assert [one.name for one in restored.call(classes.load_all)] == ["1A"]
    assert not (crashed / "checking-abc").exists()


async def test_a_restore_waits_for_another_program_and_takes_nothing_for_damaged(
    run, copied, path, capsys
):
    with closing(sqlite3.connect(path)) as reader:
        reader.execute("SELECT * FROM classes").fetchall()
        assert main(["restore", "--copy", "1", "--data-dir", str(path.parent)]) == 1
    assert "Un altro programma" in capsys.readouterr().err
    async with run():
        assert [one.name for one in set_aside.files(path.parent).values()] == [
            "server.db.replaced-1"
        ]
