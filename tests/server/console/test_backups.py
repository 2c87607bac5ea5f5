import sqlite3
from contextlib import closing
from functools import partial
from io import BytesIO

import pytest

from insiemi_engine.classroom.teacher import Teacher
from insiemi_engine.storage import Database
from insiemi_server import credentials
from insiemi_server.ssh.host_key import KEY_NAME
from tests.support.games import (
    DATA,
    RIGHT,
    answer,
    damage_every_table,
    start_lesson,
)
from tests.support.process import PASSWORD


@pytest.fixture
async def backup(classroom, teacher):
    """Of a server with a password, and a class of two that has had a lesson."""
    own, lesson, (ada, _) = await start_lesson(classroom, 2)
    await answer(ada, RIGHT)
    await own.end_lesson(lesson)
    await (await teacher.open()).do("password", password=PASSWORD, again=PASSWORD)
    return (await teacher.request("GET", "/docente/copia")).body


@pytest.fixture
def other_computer(tmp_path, run_in):
    return partial(run_in, tmp_path / "other")


def restore(client, data):
    return client.request("POST", "/docente/copia", data=BytesIO(data))


def pupils(client):
    return client.server.school.classroom.lobby.pupils


async def enrol(client, size):
    teacher, lesson, _ = await start_lesson(client.server.school.classroom, size)
    await teacher.end_lesson(lesson)


async def test_a_backup_brings_classes_results_and_the_host_key_but_no_password(
    server, teacher, backup, other_computer
):
    assert b"scrypt$" not in backup
    async with other_computer() as client:
        assert client.server.fingerprint != server.fingerprint
        assert (await restore(client, backup)).status == 200
        assert client.server.school.restarting
    async with other_computer() as client:
        classroom = client.server.school.classroom
        assert (pupils(client), client.server.fingerprint) == (pupils(teacher), server.fingerprint)
        report = await Teacher(classroom).report(*classroom.classes)
        assert sum(one.trend[0].right for one in report.pupils if one.topics) == 1
        assert report.lessons[0].present == 2
        assert not await classroom.lobby.database.run(credentials.any_set)
        assert "I dati messi da parte" not in (await client.open("/docente/dati")).text
    assert b"PRIVATE KEY" not in classroom.lobby.database.path.read_bytes()


async def test_a_key_that_is_replaced_is_kept_and_a_broken_one_is_not_taken(backup, other_computer):
    async with other_computer() as client:
        own = client.server.school.settings.keys_dir / KEY_NAME
        before = own.read_bytes()
        await restore(client, backup.replace(b"BEGIN OPENSSH", b"BEGIN NOTHING"))
    async with other_computer() as client:
        assert (len(pupils(client)), own.read_bytes()) == (2, before)
        classroom = client.server.school.classroom
        await Teacher(classroom).delete(*classroom.classes.values())
        await restore(client, backup)
    (kept,) = own.parent.glob(f"{KEY_NAME}.replaced-*")
    assert kept.read_bytes() == before != own.read_bytes()


async def test_a_computer_in_use_keeps_its_key_and_password_and_can_go_back(backup, other_computer):
    async with other_computer() as client:
        await enrol(client, 5)
        own, fingerprint = pupils(client), client.server.fingerprint
        await restore(client, backup)
    async with other_computer() as client:
        assert (len(pupils(client)), client.server.fingerprint) == (2, fingerprint)
        page = await client.open("/docente/dati")
        await page.do("password", password="quella di qui", again="quella di qui")
        assert "Classi: 1A" in page.text
        assert await page.do("put-data-back", number="1") is None
    async with other_computer() as client:
        assert pupils(client) == own
        assert await client.server.school.credentials.accepts_password("quella di qui", "")


async def test_data_set_aside_outlasts_more_restores_and_deletions(backup, other_computer):
    async with other_computer() as client:
        await enrol(client, 5)
        own = pupils(client)
        await restore(client, backup)
    async with other_computer() as client:
        await restore(client, backup)
    async with other_computer() as client:
        classroom = client.server.school.classroom
        await Teacher(classroom).delete(*classroom.classes.values())
        await (await client.open("/docente/dati")).do("put-data-back", number="1")
    async with other_computer() as client:
        assert pupils(client) == own


async def test_the_teacher_is_told_of_data_set_aside_and_can_delete_it(
    backup, other_computer, tmp_path
):
    async with other_computer() as client:
        await enrol(client, 5)
        await restore(client, backup)
    async with other_computer() as client:
        doomed = next(iter(pupils(client).values()))
        page = await client.open(f"/docente/classe/{doomed.class_id}/alunni/{doomed.id}")
        assert "dati messi da parte" in page.text
        await page.do("delete-pupil")
        page = await client.open("/docente/dati")
        await page.do("delete-set-aside", number="1")
        assert "I dati messi da parte" not in page.text
        assert await page.do("put-data-back", number="1")
    files = [file for file in (tmp_path / "other").rglob("*") if file.is_file()]
    assert [file for file in files if doomed.name.encode() in file.read_bytes()] == []


async def test_a_database_of_the_first_release_is_a_backup_too(other_computer):
    async with other_computer() as client:
        await restore(client, (DATA / "format-1" / "server.db").read_bytes())
    async with other_computer() as client:
        assert "FJQA-RB2D" in [pupil.code for pupil in pupils(client).values()]


async def test_a_backup_may_be_larger_than_anything_that_a_pupil_may_send(
    classroom, teacher, other_computer
):
    padding = "INSERT INTO settings VALUES ('padding', hex(randomblob(3000000)))"
    await classroom.lobby.database.run(lambda db: db.execute(padding).rowcount)
    large = (await teacher.request("GET", "/docente/copia")).body
    async with other_computer() as client:
        assert (len(large) > 6_000_000, (await restore(client, large)).status) == (True, 200)


async def test_a_file_that_is_no_sound_backup_is_refused_and_changes_nothing(
    server, teacher, backup
):
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("CREATE TABLE other (x)")
        foreign = db.serialize()
    middle = len(backup) // 8192 * 4096
    before = set(server.school.settings.data_dir.iterdir())
    for data, cause in (
        (b"", "non è una copia"),
        (b"Cognome;Nome", "non è una copia"),
        (foreign, "non è una copia"),
        (backup[:middle], "danneggiata"),
        (backup[:middle] + b"\xff" * 4096 + backup[middle + 4096 :], "danneggiata"),
        (backup[:60] + (99).to_bytes(4) + backup[64:], "più recente"),
    ):
        response = await restore(teacher, data)
        assert (response.status, cause in response.body.decode()) == (400, True), cause
    assert set(server.school.settings.data_dir.iterdir()) == before
    assert not server.school.closing.is_set()


async def test_nothing_is_restored_in_a_lesson_or_wiped_while_sound(classroom, teacher, backup):
    await start_lesson(classroom, 1)
    assert "prima terminala" in (await restore(teacher, backup)).body.decode()
    assert await (await teacher.open("/docente/dati")).do("start-afresh")


async def test_a_crash_half_way_through_the_swap_loses_neither_file(backup, other_computer):
    async with other_computer() as client:
        await enrol(client, 5)
        await restore(client, backup)
    folder = client.server.school.settings.data_dir
    (folder / "server.db").rename(folder / "server.db.replaced-1")
    Database(folder / "server.db").close()  # As any command would, before the next start.
    async with other_computer() as client:
        assert len(pupils(client)) == 2
        await (await client.open("/docente/dati")).do("put-data-back", number="1")
    async with other_computer() as client:
        assert len(pupils(client)) == 5


async def test_damage_met_while_running_is_shown_and_the_password_still_lets_the_teacher_in(
    classroom, teacher, backup, new_browser, clock
):
    page = await teacher.open("/docente/dati")
    await damage_every_table(classroom.lobby.database)
    await clock.advance(1, classroom.lobby)
    assert "Ripristina una copia" in await page.shows("dei dati è danneggiata")
    client = new_browser()
    await client.sign_in(password=PASSWORD)
    assert (await client.request("GET", "/docente/copia")).status == 400
    assert (await restore(client, backup)).status == 200
