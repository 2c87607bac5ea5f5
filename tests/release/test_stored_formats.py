"""What earlier versions stored opens whole, and agrees with what they reported of it."""

import json
from dataclasses import asdict
from io import BytesIO
from shutil import copy, copytree

import pytest

from insiemi_engine.classroom.classroom import Classroom
from insiemi_engine.records import read_record
from insiemi_engine.records.writing import dump_record
from insiemi_engine.rules.cards import card_code
from insiemi_engine.storage.schema import MIGRATIONS
from insiemi_server.cli import main
from insiemi_server.server import running_server
from insiemi_server.ssh.host_key import host_key
from tests.support.clients import connect
from tests.support.games import DATA, open_lobby, server_settings
from tests.support.page_client import PageClient
from tests.support.typing_in import typed

RELEASE = DATA / "release"
FINGERPRINT = "SHA256:TmAMSIFXXH4UQQ7QrY21I36pg3sT1s+FzC0DxbFR63Q"
# The date of the last thing that was stored, by the hand clock.
STORED_AT = 60


class Stored:
    """A copy of one schema's files, as the data folder."""

    def __init__(self, schema, tmp_path):
        self.folder = copytree(DATA / f"format-{schema}", tmp_path / "data")
        self.reported = json.loads((self.folder / "reported.json").read_text())

    def command(self, *arguments):
        assert main([*map(str, arguments), "--data-dir", str(self.folder)]) == 0


def records_in(folder):
    return {file.name: json.loads(file.read_text()) for file in folder.iterdir()}


def counts_in(spreadsheet):
    """Every fourth column names a mistake, which since schema 4 takes firmer evidence."""
    rows = (row.split(b";") for row in spreadsheet.splitlines())
    return [[cell for at, cell in enumerate(row) if at % 4 or not at] for row in rows]


@pytest.fixture
def clock(clock):
    clock.seconds = STORED_AT
    return clock


def test_every_schema_has_a_database():
    """Add one, made by the last commit with the present schema, before adding a migration."""
    kept = {int(file.parent.name.removeprefix("format-")) for file in DATA.glob("*/server.db")}
    assert kept >= set(range(1, len(MIGRATIONS)))


@pytest.mark.parametrize("schema", [1, 2, 4, 5])
def test_pupils_answers_and_games(schema, tmp_path, capsys):
    stored = Stored(schema, tmp_path)
    stored.command("class", "list", "1A", "--json")
    assert json.loads(capsys.readouterr().out)["pupils"] == stored.reported["pupils"]
    stored.command("class", "export", "1A", "--format", "csv", "-o", tmp_path / "report.csv")
    then, now = ((folder / "report.csv").read_bytes() for folder in (stored.folder, tmp_path))
    assert counts_in(now) == counts_in(then)
    if schema >= 4:
        assert now == then
    stored.command("export-games", tmp_path / "games")
    assert records_in(tmp_path / "games") == records_in(stored.folder / "games")


@pytest.mark.parametrize("schema", [2, 4, 5])
async def test_codes_seats_and_the_password(schema, tmp_path, serve):
    reported, server = Stored(schema, tmp_path).reported, await serve()
    classroom = server.school.classroom

    async def holder_of(code):
        await classroom.enter_code(visitor := classroom.lobby.connect("x"), code)
        return visitor

    for code, seat in reported["seats"].items():
        visitor = await holder_of(code)
        view = visitor.view()
        assert seat == {
            "name": visitor.name,
            "table": view.code,
            "turns": view.game.turns,
            "hand": [card_code(card) for card in view.game.hand],
            "paused": view.paused,
        }
    for code, name in reported["guests"].items():
        assert (await holder_of(code)).name == name
    (await connect(server.port, "teacher", password="più insiemi")).close()


async def assert_works_and_tournament_agree(stored, teacher):
    for name, path in stored.reported["downloads"].items():
        assert (await teacher.request("GET", path)).body == (stored.folder / name).read_bytes()
    pupils = {one.name: one for one in teacher.server.school.classroom.lobby.pupils.values()}
    for name, granted in stored.reported["adjustments"].items():
        assert asdict(pupils[name].adjustments).items() >= granted.items()


async def test_a_signed_in_browser_finds_the_works_and_the_tournament(tmp_path, serve, browser_of):
    stored = Stored(5, tmp_path)
    server = await serve("it", web_port=0)
    # The cookie's name follows from the data folder's path.
    (name,) = (await browser_of(server).follow_link()).cookies
    teacher = browser_of(server)
    teacher.http.cookie_jar.update_cookies({name: stored.reported["cookie"]})
    await assert_works_and_tournament_agree(stored, teacher)


async def test_a_pages_ticket_brings_its_person_back(tmp_path, serve, browser_of):
    ticket = Stored(5, tmp_path).reported["ticket"]
    browser = browser_of(await serve(web_port=0))
    page = await PageClient.open(browser.http, browser.site, tab=ticket)
    assert "Elena" in await page.text()
    await page.close()


async def test_a_backup_is_restored_with_its_host_key(tmp_path, clock, browser_of):
    stored, settings = Stored(5, tmp_path), server_settings(tmp_path / "other", "it", 0)
    async with running_server(settings, clock) as server:
        await (teacher := browser_of(server)).follow_link()
        backup = BytesIO((stored.folder / "backup.db").read_bytes())
        await teacher.request("POST", "/docente/copia", data=backup)
    async with running_server(settings, clock) as server:
        await (teacher := browser_of(server)).follow_link()
        await assert_works_and_tournament_agree(stored, teacher)
        assert server.fingerprint == FINGERPRINT


def test_the_releases_host_key(tmp_path):
    assert host_key(copytree(RELEASE / "keys", tmp_path / "keys")).get_fingerprint() == FINGERPRINT


def test_records_of_both_versions_are_written_back_as_they_were():
    files = [RELEASE / "records" / "won.json", *DATA.glob("format-*/games/*.json")]
    written = [json.loads(file.read_text()) for file in files]
    assert [json.loads(dump_record(read_record(file))) for file in files] == written
    assert {record["version"] for record in written} == {1, 2}


async def test_the_releases_interrupted_local_game(tmp_path, clock):
    copy(RELEASE / "local.db", tmp_path / "server.db")
    async with open_lobby(tmp_path, clock) as lobby:
        (classroom := Classroom(lobby)).start()
        printed = await typed(classroom, lobby.connect("x"), "continua|mano", local=True)
    assert "cuori: 6, 8, 10; quadri: asso, 9; fiori: 4, 7; picche: 4, 5" in printed
    assert "CONTENUTO, CONTENUTO, UNIONE, UNIONE, UNIONE" in printed
