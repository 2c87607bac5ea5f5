import asyncssh
import pytest

from insiemi_server import credentials
from insiemi_server.config import Limits
from insiemi_server.credentials import WRONG_PASSWORD_DELAY
from tests.support.clients import Client, Terminal, connect
from tests.support.games import start_lesson
from tests.support.process import PASSWORD

KEY, OTHER_KEY = (asyncssh.generate_private_key("ssh-ed25519") for _ in range(2))
TEACHER = {"password": PASSWORD}


@pytest.fixture
async def school(server):
    database = server.school.classroom.lobby.database
    await database.run(credentials.set_password, PASSWORD)
    await database.run(credentials.add_key, KEY.export_public_key().decode())
    await start_lesson(server.school.classroom, 3)
    return server


async def test_with_nothing_set_nobody_gets_in(server):
    for password in ("", PASSWORD):
        with pytest.raises(asyncssh.PermissionDenied):
            await connect(server.port, "teacher", password=password)


@pytest.mark.parametrize("user", ["teacher", "Docente"])
@pytest.mark.parametrize("login", [TEACHER, {"client_keys": [*[OTHER_KEY] * 12, KEY]}])
async def test_a_password_or_a_key_opens_the_console(school, user, login):
    assert await (await Terminal.open(school.port, user, login=login)).shows("Teacher's console")


@pytest.mark.parametrize("login", [{}, {"password": "not the one"}, {"client_keys": [OTHER_KEY]}])
async def test_anything_else_does_not(school, login):
    with pytest.raises(asyncssh.PermissionDenied):
        await connect(school.port, "teacher", **login)


async def test_the_teachers_public_key_is_no_use_without_its_secret(school):
    (forged,) = asyncssh.load_keypairs([OTHER_KEY])
    forged.public_data = forged.key_public_data = KEY.public_data
    with pytest.raises(asyncssh.PermissionDenied):
        await connect(school.port, "teacher", client_keys=[forged])


async def test_a_login_begun_as_the_teacher_cannot_finish_as_a_player(school):
    class Turncoat(asyncssh.SSHClient):
        def connection_made(self, conn):
            self.connection = conn

        def password_auth_requested(self):
            self.connection._username = "play"
            return "anything"

    with pytest.raises((asyncssh.ConnectionLost, ConnectionError)):
        await connect(school.port, "teacher", client_factory=Turncoat)


async def test_guesses_are_slowed_and_never_lock_the_teacher_out(school, clock, caplog, tmp_path):
    class Guesser(asyncssh.SSHClient):
        def password_auth_requested(self):
            return "guess-guess"

    with pytest.raises(asyncssh.PermissionDenied, match="Too many wrong passwords"):
        await connect(school.port, "teacher", client_factory=Guesser)
    assert clock.slept == [WRONG_PASSWORD_DELAY] * Limits().passwords
    await (await Terminal.open(school.port, "teacher", login=TEACHER)).shows("console")
    stored = b"".join(file.read_bytes() for file in (tmp_path / "data").iterdir())
    assert (b"scrypt$" in stored, PASSWORD.encode() in stored) == (True, False)
    assert ("wrong_password" in caplog.text, "guess-guess" in caplog.text) == (True, False)


@pytest.mark.parametrize("user", ["play", "watch"])
async def test_the_teachers_password_gives_a_pupils_user_nothing(school, user):
    fetched = await Client.open(school.port, user, login=TEACHER, command="report 1A")
    assert "Cognome" not in await fetched.ended()
    terminal = await Terminal.open(school.port, user, login=TEACHER)
    await terminal.after("enter", "tpmavudrf", "?", shows="Help")
    assert not any(word in terminal.raw for word in (b"console", b"Cognome", b"Nome"))
    (lesson,) = school.school.classroom.lessons.values()
    assert (lesson.state.stage, lesson.state.paused) == ("gathering", False)


@pytest.mark.parametrize(
    ("command", "start", "status"),
    [
        ("report 1A", "<!DOCTYPE html>", 0),
        ("report '1a' csv", "\ufeffPupil;", 0),
        ("report --csv 1A", "\ufeffPupil;", 0),
        ("foglietti 1A", "<!DOCTYPE html>", 0),
        ("report 9Z", "There is no such class", 1),
        ("id", "The console needs a terminal", 1),
        (None, "The console needs a terminal", 1),
    ],
)
async def test_the_teacher_has_two_commands(school, command, start, status):
    client = await Client.open(school.port, "teacher", login=TEACHER, command=command)
    assert (await client.ended()).startswith(start)
    assert client.channel.get_exit_status() == status
