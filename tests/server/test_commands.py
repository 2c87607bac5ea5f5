import io
import json
import logging
import re
import stat

import asyncssh
import pytest
from ifaddr import IP, Adapter

from insiemi_engine.errors import Refusal
from insiemi_engine.records import read_record
from insiemi_server.addresses import reachable_addresses
from insiemi_server.cli import main
from insiemi_server.log import log_line
from insiemi_server.ssh.host_key import KEY_NAME, host_key
from tests.support.games import DATA, full_table, make_move

ROSTER = DATA / "rosters" / "register.csv"


@pytest.fixture
def cli(tmp_path, capsys, monkeypatch):
    def call(*arguments, stdin=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(stdin))
        status = main([*map(str, arguments), "--data-dir", str(tmp_path / "data"), "--lang", "en"])
        out, err = capsys.readouterr()
        return status, out + err

    return call


def test_a_class_is_imported_listed_exported_and_deleted(cli, tmp_path):
    pupils = json.loads(cli("class", "import", "1A", ROSTER, "--json")[1])["pupils"]
    assert [one["name"] for one in pupils][:2] == ["Bianchi Giulia", "D'Angelo Niccolò"]
    stored = (tmp_path / "data" / "server.db").read_bytes()
    assert (b"Bianchi" in stored, b"2013" in stored, b"X001X" in stored) == (True, False, False)
    assert cli("class", "list") == (0, "1A: 6 pupils\n")
    assert pupils[5]["code"] in cli("class", "export", "1A", "--format", "slips")[1]
    assert "Several pupils" in cli("class", "delete", "1A", "--pupil", "luca rossi")[1]
    assert cli("class", "delete", "1A", "--pupil", pupils[5]["code"], stdin="sì\n")[0] == 0
    assert json.loads(cli("class", "list", "1A", "--json")[1])["pupils"] == pupils[:5]
    assert "Nothing was deleted" in cli("class", "delete", "1A")[1]
    assert cli("class", "delete", "1A", "--yes")[0] == 0
    assert cli("class", "list") == (0, "There is no class yet.\n")


def test_an_ambiguous_list_imports_nothing(cli, tmp_path):
    (tmp_path / "list.csv").write_text("Cognome;Nome\nHu;Wei\nRossi;\n")
    status, said = cli("class", "import", "1A", tmp_path / "list.csv")
    assert (status, "list.csv: Row 3" in said, (tmp_path / "data").exists()) == (1, True, False)


def test_an_import_names_on_stderr_those_it_left_out(tmp_path, capsys):
    rows = ["Elenco", "Alunno;Classe;Stato", "Hu Wei;1A;", "Ferri Sara;1A;Ritirata"]
    (tmp_path / "list.csv").write_text("\n".join([*rows, "Li Na;2B;", "Wu Lei;3C;"]))
    options = ["--json", "--data-dir", str(tmp_path / "data"), "--lang", "en"]
    assert main(["class", "import", "1A", str(tmp_path / "list.csv"), *options]) == 0
    out, err = capsys.readouterr()
    assert [one["name"] for one in json.loads(out)["pupils"]] == ["Hu Wei"]
    assert err.splitlines() == [
        "Row 4 left out, Ferri Sara: Has withdrawn or moved",
        "Left out 2 rows of other classes.",
    ]


def test_the_teachers_credentials_are_set_and_cleared(cli, tmp_path):
    key = asyncssh.generate_private_key("ssh-ed25519")
    key.write_private_key(tmp_path / "key")
    (tmp_path / "key.pub").write_text(key.export_public_key().decode(), "utf-16", newline="\r\n")
    assert "from 8 to 200" in cli("teacher", "password", stdin="short\n")[1]
    assert "not an SSH public key" in cli("teacher", "add-key", tmp_path / "key")[1]
    cli("teacher", "password", stdin="long enough\n")
    cli("teacher", "add-key", tmp_path / "key.pub")
    shown = f"The password is set.\nAuthorised key: {key.get_fingerprint()}\n"
    assert cli("teacher", "list") == (0, shown)
    cli("teacher", "clear")
    assert cli("teacher") == (0, "No password.\n")


async def test_running_games_are_exported_while_the_server_runs(cli, tmp_path, serve):
    assert "holds no Insiemi server's data" in cli("export-games", tmp_path / "out")[1]
    first, *_ = await full_table((await serve()).school.classroom.lobby)
    await make_move(first)
    assert cli("export-games", tmp_path / "out")[0] == 0
    (file,) = (tmp_path / "out").iterdir()
    assert read_record(file) == first.table.state.record


async def test_a_running_server_sees_an_import_and_a_deletion(cli, server, clock):
    classroom = server.school.classroom
    pupils = json.loads(cli("class", "import", "1A", ROSTER, "--json")[1])["pupils"]
    await classroom.enter_code(visitor := classroom.lobby.connect("x"), pupils[0]["code"])
    assert visitor.name == "Giulia B."
    cli("class", "delete", "1A", "--yes")
    await clock.advance(5, classroom.lobby)
    assert (visitor.pupil, classroom.classes) == (None, {})


def test_the_host_key_is_private_kept_and_never_replaced(tmp_path):
    first, path = host_key(tmp_path / "keys"), tmp_path / "keys" / KEY_NAME
    assert (first.get_algorithm(), stat.S_IMODE(path.stat().st_mode)) == ("ssh-ed25519", 0o600)
    assert host_key(tmp_path / "keys").get_fingerprint() == first.get_fingerprint()
    path.write_text("damaged")
    with pytest.raises(Refusal, match="bad_host_key"):
        host_key(tmp_path / "keys")
    assert [file.read_text() for file in path.parent.iterdir()] == ["damaged"]


def test_pupils_are_told_the_address_of_the_real_network(monkeypatch):
    cards = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "192.168.1.20"}
    adapters = [Adapter(name, name, [IP(ip, 24, name)]) for name, ip in cards.items()]
    monkeypatch.setattr("ifaddr.get_adapters", lambda: adapters)
    assert reachable_addresses("") == ["192.168.1.20", "172.17.0.1"]


@pytest.mark.parametrize(
    ("source", "start"), [("insiemi_server.x", "<3>event=crash"), ("asyncio", "<3>event=library")]
)
def test_an_exception_is_one_line_without_its_message(source, start):
    try:
        raise ValueError("K7MQ-P2XD\nAda")
    except ValueError as error:
        record = logging.LogRecord(source, 40, "", 1, "event=crash", (), (None, error, None))
    assert re.fullmatch(
        rf"{start}.* error=ValueError@test_commands.py:\d+", log_line(record, journald=True)
    )
