import re
from unicodedata import normalize

import asyncssh
import pytest

from insiemi_engine.errors import Refusal
from insiemi_server import credentials
from insiemi_server.config import Limits
from insiemi_server.credentials import WRONG_PASSWORD_DELAY
from tests.support.clients import Client, Terminal, connect
from tests.support.games import damage_every_table, start_lesson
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


class Typist(asyncssh.SSHClient):
    """Sends each of `passwords` as the bytes that it is."""

    def __init__(self, *passwords):
        self._passwords = iter(passwords)
        self.banner = ""

    def auth_banner_received(self, msg, lang):
        self.banner += msg

    def password_auth_requested(self):
        return next(self._passwords, None)

    def login(self):
        return {"client_factory": lambda: self, "preferred_auth": "password"}


async def set_password(server, password):
    await server.school.classroom.lobby.database.run(credentials.set_password, password)


@pytest.mark.parametrize(
    ("password", "sent"),
    [
        ("città1 più 2°", "città1 più 2°".encode("cp1252")),
        ("città1 più 2°", "città1 più 2°".encode("cp850")),
        ("perché 🎲 sì", normalize("NFD", "perché 🎲 sì").encode()),
    ],
    ids=["cp1252", "cp850", "decomposed"],
)
async def test_an_accented_password_works_from_any_client(server, clock, password, sent):
    await set_password(server, password)
    (await connect(server.port, "teacher", **Typist(sent).login())).close()
    assert clock.slept == []


async def test_a_passwords_length_does_not_depend_on_how_its_accents_are_written(server):
    with pytest.raises(Refusal, match="bad_password"):
        await set_password(server, normalize("NFD", "perché?"))
    await set_password(server, "è" * 200)
    assert await server.school.credentials.accepts_password(normalize("NFD", "è" * 200), "")


async def test_bytes_with_two_readings_count_as_two_guesses(server, clock):
    await set_password(server, "caffè e tè")
    wrong, right = "caffè o tè".encode("cp1252"), "caffè e tè".encode()
    typist = Typist(*[wrong] * (Limits().passwords // 2), right)
    with pytest.raises(asyncssh.PermissionDenied, match="Too many wrong passwords"):
        await connect(server.port, "teacher", **typist.login())
    assert sum(clock.slept) == WRONG_PASSWORD_DELAY * Limits().passwords


def lose_the_settings(db):
    db.execute("ALTER TABLE settings RENAME TO elsewhere")


@pytest.mark.parametrize("login", [TEACHER, {"client_keys": [KEY]}])
async def test_the_teacher_gets_in_and_is_told_when_the_database_is_damaged(school, login):
    await school.school.credentials.stored()
    await damage_every_table(school.school.classroom.lobby.database)
    console = await Terminal.open(school.port, "teacher", login=login)
    await console.shows("(?s)Teacher's console.*is damaged")
    fetched = await Client.open(school.port, "teacher", login=login, command="report 1A")
    assert ("is damaged" in await fetched.ended(), fetched.channel.get_exit_status()) == (True, 1)
    with pytest.raises(asyncssh.PermissionDenied):
        await connect(school.port, "teacher", password="not the one", client_keys=[OTHER_KEY])


async def test_the_console_tells_of_damage_that_was_met_elsewhere(school):
    school.school.classroom.lobby.database.damaged = True
    console = await Terminal.open(school.port, "teacher", login=TEACHER)
    await console.shows("(?s)Teacher's console.*is damaged")


async def test_the_teacher_gets_in_and_is_told_when_the_database_fails(school):
    await school.school.credentials.stored()
    await school.school.classroom.lobby.database.run(lose_the_settings)
    typist = Typist(PASSWORD)
    (await connect(school.port, "teacher", **typist.login())).close()
    assert "no such table" in typist.banner


async def test_with_no_credentials_known_the_damage_is_told_and_nobody_gets_in(serve):
    server, typist = await serve("it"), Typist(PASSWORD)
    await damage_every_table(server.school.classroom.lobby.database)
    with pytest.raises(asyncssh.PermissionDenied):
        await connect(server.port, "teacher", **typist.login())
    assert re.search("(?s)danneggiato.*non posso controllare la password", typist.banner)
