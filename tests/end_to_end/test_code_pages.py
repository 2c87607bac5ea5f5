"""The commands, with the encodings that Windows gives to pipes and files."""

import subprocess
from contextlib import closing

import pytest

from insiemi_engine.storage import Database
from insiemi_server.credentials import Credentials
from insiemi_tui.plain.lines import decode_line
from tests.support.process import BIN, environment

ENCODINGS = "utf-8", "utf-8-sig", "cp1252", "cp850"


@pytest.fixture
def redirected(tmp_path):
    def call(*arguments, stdin=b""):
        return subprocess.run(
            [BIN / "insiemi-server", *arguments, "--data-dir", tmp_path],
            input=stdin,
            capture_output=True,
            env=environment(PYTHONIOENCODING="cp1252"),
            timeout=100,
        )

    return call


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("line", ["nome Niccolò", "sì", "PERCHÉ", "è più di metà", "nome NOÈ"])
def test_a_line_keeps_its_accents_in_any_code_page(line, encoding):
    assert decode_line(line.encode(encoding)) == line


@pytest.mark.parametrize("line", ["nome D’Amico", "nome Šimun", "nome Hélène"])
def test_what_has_no_italian_accent_is_read_as_windows_1252(line):
    assert decode_line(line.encode("cp1252")) == line


def test_redirected_output_is_utf_8(redirected, tmp_path):
    (tmp_path / "list.csv").write_text("Cognome;Nome\nȘtefănescu;Niccolò\n", "utf-8")
    imported = redirected("class", "import", "1A", tmp_path / "list.csv")
    assert "Ștefănescu Niccolò".encode() in imported.stdout
    assert "Ș.csv".encode() in redirected("class", "import", "1A", tmp_path / "Ș.csv").stderr


@pytest.mark.parametrize("encoding", ENCODINGS)
async def test_a_piped_password_is_the_one_that_was_meant(redirected, tmp_path, encoding):
    redirected("teacher", "password", stdin="caffè e tè\r\n".encode(encoding))
    with (
        closing(Database(tmp_path / "server.db")) as database,
        closing(Credentials(database)) as credentials,
    ):
        assert await credentials.accepts_password("caffè e tè", "127.0.0.1")
