"""Deleting reaches every file, and says so when it cannot yet."""

import sqlite3
from contextlib import closing, contextmanager

import pytest

from insiemi_engine.storage import daily_copies
from insiemi_server.cli import main
from insiemi_server.commands import classes as class_commands
from tests.support.games import RIGHT, answer
from tests.support.works import Class

DOOMED, OTHER = "Zampetti Quirino", "Yvoni Ottavia"


@pytest.fixture
async def own(server, classroom, clock):
    """A class with answers and a test, which two daily copies hold too."""
    made = await Class.of(classroom, 2, names=[DOOMED, OTHER])
    made.work = await made.give(title="Verifica di ottobre")
    for day in range(2):
        clock.days_wrong = day
        await answer(await made.visitor(), RIGHT)
        await server.school.copier.copy_if_changed()
    return made


@pytest.fixture
def files_holding(server):
    def find(text):
        files = server.school.settings.data_dir.glob("server.db*")
        return {file.name for file in files if text.encode() in file.read_bytes()}

    return find


@contextmanager
def another_reader(path):
    with closing(sqlite3.connect(path)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM pupils").fetchall()
        yield


@pytest.mark.parametrize("action", ["delete-pupil", "delete-class", "delete-work"])
async def test_deleting_reaches_the_daily_copies_and_leaves_the_rest_in_them(
    own, classroom, teacher, files_holding, action
):
    path, gone, kept = {
        "delete-pupil": (f"/alunni/{own.pupils[0].id}", (DOOMED, own.pupils[0].code), OTHER),
        "delete-class": ("", (DOOMED, OTHER, "ottobre"), "code_salt"),
        "delete-work": (f"/lavoro?n={own.work.id}", ("ottobre",), DOOMED),
    }[action]
    copies = {"server.db.daily-1", "server.db.daily-2"}
    assert files_holding(gone[0]) > copies
    assert await (await teacher.open(f"/docente/classe/{own.id}{path}")).do(action) is None
    assert [files_holding(text) for text in gone] == [set()] * len(gone)
    assert files_holding(kept) > copies
    assert len(daily_copies.listed(classroom.lobby.database.path)) == 2


@pytest.mark.parametrize("file", ["server.db", "server.db.daily-1"])
async def test_a_file_in_use_is_erased_later_and_the_teacher_is_told_meanwhile(
    own, classroom, teacher, files_holding, clock, file
):
    page = await teacher.open(f"/docente/classe/{own.id}/alunni/{own.pupils[0].id}")
    with another_reader(classroom.lobby.database.path.with_name(file)):
        await page.do("delete-pupil")
        assert "non ancora dal disco" in page.notices[-1]
        await page.shows("è ancora sul disco")
        await answer(await own.visitor(), RIGHT)
    assert files_holding(DOOMED)
    await clock.advance(5, classroom.lobby)
    assert files_holding(DOOMED) == set()
    assert "ancora sul disco" not in (await teacher.open()).text


async def test_the_command_fails_while_a_pupil_is_still_on_disk_and_the_server_finishes(
    own, classroom, files_holding, clock, monkeypatch, capsys
):
    monkeypatch.setattr(class_commands, "_PAUSES_FOR_A_READER", [0])
    path = classroom.lobby.database.path
    with another_reader(path):
        flags = "--pupil", DOOMED, "--yes", "--data-dir", str(path.parent)
        assert main(["class", "delete", "1A", *flags]) == 1
    said = capsys.readouterr()
    assert (said.out, "non ancora dal disco" in said.err) == ("", True)
    await clock.advance(10, classroom.lobby)
    assert files_holding(DOOMED) == set()


async def test_a_copy_that_cannot_be_cleaned_or_was_cut_short_is_removed(
    own, classroom, teacher, files_holding
):
    path = classroom.lobby.database.path
    for name in ("server.db.daily-1", "server.db.daily-partial"):
        path.with_name(name).write_bytes(b"\xff" * 200 + DOOMED.encode())
    await (await teacher.open(f"/docente/classe/{own.id}")).do("delete-class")
    assert files_holding(DOOMED) == set()
    assert list(daily_copies.files(path)) == [2]
