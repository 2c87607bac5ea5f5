"""The commands, with the encodings that Windows gives to pipes and files."""

import asyncio
import os
import subprocess
from contextlib import closing

import pytest

from insiemi_engine.storage import Database
from insiemi_server.credentials import Credentials, readings
from insiemi_tui.plain.lines import decode_line
from tests.support.process import BIN, environment
from tests.support.pty_program import PtyProgram, openssh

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


async def is_the_password(data_dir, password):
    with (
        closing(Database(data_dir / "server.db")) as database,
        closing(Credentials(database)) as credentials,
    ):
        return await credentials.accepts_password(password, "127.0.0.1")


@pytest.mark.parametrize("encoding", ENCODINGS)
async def test_a_piped_password_is_the_one_that_was_meant(redirected, tmp_path, encoding):
    redirected("teacher", "password", stdin="caffè1tè2\r\n".encode(encoding))
    assert await is_the_password(tmp_path, "caffè1tè2")


async def test_a_password_typed_at_a_terminal_that_is_not_utf_8(tmp_path):
    command = [BIN / "insiemi-server", "teacher", "password", "--data-dir", tmp_path]
    async with PtyProgram([*command, "--lang", "en"]) as terminal:
        for prompt in (r"\A.*:", r"\A.*:.*\n.*:"):
            await terminal.shows(prompt)
            terminal.write("caffè1tè2\n".encode("cp1252"))
        assert await terminal.process.wait() == 0
    assert await is_the_password(tmp_path, "caffè1tè2")


@pytest.mark.parametrize("encoding", ["cp1252", "cp850"])
@pytest.mark.parametrize("password", ["pèsca", "1°piano", "5£", "§12", "ça", "müller", "È2É"])
def test_the_likeliest_reading_of_a_password(password, encoding):
    assert readings(password.encode(encoding))[0] == password


async def test_a_user_name_in_a_code_page_gets_the_lobby(server, program):
    """Given no name, a client sends that of the computer's account."""
    user = os.fsdecode("Niccolò".encode("cp1252"))
    ssh = await asyncio.create_subprocess_exec(
        program("ssh"), "-T", *openssh(server.port, user)[1:], stdin=-1, stdout=-1
    )
    assert b"Type play" in (await ssh.communicate(b""))[0]
