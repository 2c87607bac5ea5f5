"""Each kind of terminal and of bad input, through a real connection."""

import asyncio
import re
import sys
from random import Random

import pytest

from insiemi_server.config import Limits
from insiemi_server.terminal.held_farewell import SECONDS_TO_READ
from insiemi_tui.painter import LEAVE
from insiemi_tui.screens.forms import Rules
from tests.support.clients import SEAT_CODE, Display, LineClient, Terminal

WELCOME, HOME = "What is your name", "Play now"


async def at_home(server, name="Ada", **settings):
    terminal = await Terminal.open(server.port, **settings)
    await terminal.after(name, "enter", shows=HOME)
    return terminal


@pytest.mark.parametrize(
    ("user", "shown"),
    [
        ("gioca", WELCOME),
        ("mario.rossi", WELCOME),
        ("watch", "Watch a game"),
        ("Guarda", "Watch a"),
    ],
)
async def test_the_user_name_picks_the_way_in(server, user, shown):
    assert await (await Terminal.open(server.port, user)).shows(shown)


async def test_colours_and_glyphs_follow_each_client_at_once(serve, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    monkeypatch.delenv("TERM", raising=False)
    server = await serve("it")
    full, putty, console, bare = terminals = await asyncio.gather(
        Terminal.open(server.port, env={"COLORTERM": "truecolor", "LANG": "en_US.UTF-8"}),
        Terminal.open(server.port, term="xterm"),
        Terminal.open(server.port, term="linux"),
        Terminal.open(server.port, env={"NO_COLOR": "1", "LANG": "C"}),
    )
    for terminal in terminals:
        await terminal.shows("(?s)Come ti chiami.*Ctrl")
    assert [(b"38;2;" in one.raw, b"38;5;" in one.raw) for one in (full, putty, console, bare)] == [
        (True, False), (False, True), (False, False), (False, False),
    ]  # fmt: skip
    assert [bool(re.search(rb"[\[;][349][0-7][;m]", one.raw)) for one in (console, bare)] == [
        True,
        False,
    ]
    assert (bare.raw.isascii(), "♥ ∪ ∩ ⊆" in putty.text) == (True, True)
    await putty.after("f2", shows="Torna ai simboli")
    await putty.until(lambda: putty.text.isascii())
    await console.after("f3", shows=WELCOME)
    await full.after("enter", shows="Gioca subito")


@pytest.mark.parametrize("quit_key", ["\x03", "\x04"])
async def test_no_query_or_motion_is_asked_for_and_the_terminal_is_restored(server, quit_key):
    terminal = await at_home(server)
    await terminal.after("down", shows="► Learn")
    terminal.press(quit_key)
    sent = await terminal.ended()
    assert not re.search(r"\x1b[^\[]|\a", sent)
    assert set(re.findall(r"\x1b\[[^A-Za-z]*([A-Za-z])", sent)) == set("hlmHJ")
    assert set(re.findall(r"\?(\d+)h", sent)) == {"1049", "1000", "1006", "2004", "7", "25"}
    farewell = f"Thank you for playing Insiemi. See you soon!\r\n.* the code {SEAT_CODE}\r\n"
    assert re.fullmatch(farewell, sent.rpartition(LEAVE)[2])
    assert terminal.channel.get_exit_status() == 0


@pytest.mark.parametrize(
    ("name", "shown"),
    [("[/", "[/"), ("[b]x", "[b]x"), ("a\x1b[31mb\u202e\x9bc", "abc"), ("张伟🎲", "张伟🎲")],
)
async def test_a_name_reaches_others_only_as_text(server, name, shown):
    terminal = await Terminal.open(server.port)
    await terminal.after(name, "enter", "enter", shows="Start with bots")
    watcher = await Terminal.open(server.port, "watch")
    await watcher.shows(re.escape(shown))
    assert not re.search("\x1b\\[31m|\u202e|\x9b", watcher.raw.decode())


async def test_a_split_character_the_number_pad_and_a_lone_escape(server):
    terminal = await Terminal.open(server.port)
    terminal.write(b"Nicol\xc3")
    await terminal.shows("Nicol ")
    terminal.write(b"\xb2\x9b\x1bOw\x1bOM")
    await terminal.shows("Hello, Nicolò7!")
    await terminal.after("?", shows="have never played")
    terminal.press("escape")
    await terminal.until(lambda: "have never played" not in terminal.text)


async def test_a_name_from_a_latin_1_terminal_keeps_its_accent(server):
    terminal = await Terminal.open(server.port)
    terminal.write("Niccolò".encode("latin-1"))
    await terminal.shows("Niccolò")
    assert await terminal.after("enter", shows="Hello, Niccolò!")


@pytest.mark.parametrize(
    "data",
    [
        b"\x1b[97:65;2u\x1b[9999999u",
        b"\x1b[48;200;600;0;0t",
        b"ab\r" * 17_000,
        b"\x1b[200~" + b"x" * 1_000_000 + b"\x1b[201~",
        b"\x10\x1b[24~\x13\x1a\x1c",
    ],
    ids=["keys", "resize", "50 KB", "1 MB", "developer keys"],
)
async def test_strange_input_is_ignored(server, data):
    terminal = await at_home(server)
    before = await terminal.after("down", shows="(?s).*► Learn to play.*guided.*")
    terminal.write(data)
    await terminal.after("up", shows="► Play now")
    assert (await terminal.after("down", shows="(?s).*► Learn to play.*guided.*"))[0] == before[0]


async def test_a_paste_with_no_end_does_not_leave_it_deaf(server):
    terminal = await Terminal.open(server.port)
    await terminal.after("\x1b[200~Ada", shows=" Ada ")
    assert await terminal.after("enter", shows="Hello, Ada!")


@pytest.mark.parametrize(("size", "drawn"), [((0, 0), (80, 24)), ((10000, 10000), (250, 80))])
async def test_an_impossible_size_is_clamped(server, size, drawn):
    terminal = await at_home(server, size=size)
    await terminal.shows("Ctrl")
    rows = terminal.text.rstrip().split("\n")
    painted = [x for x, cell in terminal.display.screen.buffer[0].items() if cell.bg != "default"]
    assert (len(painted), len(rows)) == drawn


async def test_a_storm_of_resizes_is_drawn_once_it_settles(server):
    terminal = await at_home(server)
    terminal.raw.clear()
    terminal.display = Display(120, 40)
    for width in (*range(20, 120), 120):
        terminal.channel.change_terminal_size(width, 40)
    await terminal.until(lambda: "Ctrl" in terminal.text.split("\n")[39])
    assert terminal.raw.count(b"\x1b[2J") < 5
    terminal.channel.change_terminal_size(40, 10)
    assert await terminal.shows("Make the window larger")


async def test_line_mode_is_offered_on_the_first_screen_and_given_to_a_dumb_terminal(server):
    offered, dumb = await Terminal.open(server.port), await Terminal.open(server.port, term="dumb")
    await offered.after("f4", shows="Type play to start")
    for terminal in (offered, dumb):
        await terminal.after("name Adx\x7fa\r", shows=r"name Ada +\nHello, Ada!")
        await terminal.after("new 3\r", shows=SEAT_CODE)
        terminal.press("ctrl+c")
        assert "To get your seat back" in await terminal.ended()
    assert b"\x1b" not in dumb.raw


async def test_one_crash_ends_one_connection_and_prints_nothing(server, monkeypatch, capfd):
    monkeypatch.setattr(Rules, "show", lambda *_: 1 / 0)
    stdout = sys.stdout
    unlucky, other = await at_home(server), await at_home(server)
    assert sys.stdout is stdout
    await unlucky.after("enter", shows="Start with bots")
    await unlucky.click("Rules")
    sent = await unlucky.ended()
    assert re.search(f"(?s){re.escape(LEAVE)}Something went wrong.*{SEAT_CODE}", sent)
    assert await other.after("down", shows="► Learn")
    assert capfd.readouterr() == ("", "")


@pytest.mark.parametrize("seed", range(3))
async def test_random_bytes_crash_nothing(server, seed, caplog):
    noise = Random(seed).randbytes(3000).translate(None, b"\x03\x04\x11")
    for client in (await Terminal.open(server.port), await LineClient.open(server.port)):
        client.write(noise)
        client.channel.write_eof()
        assert "Thank you" in await client.ended() or "Grazie" in client.raw.decode()
    assert "crash" not in caplog.text


PUTTY = {"client_version": "PuTTY_Release_0.78"}


async def round_trip(client):
    """After it, each side has read all that the other sent before."""
    await client.connection.run("refused")


@pytest.mark.parametrize("closer", ["enter", "end of input", "time"])
async def test_putty_keeps_its_window_until_the_code_has_been_read(server, clock, closer):
    terminal, lobby = await at_home(server, login=PUTTY), server.school.classroom.lobby
    await terminal.after("ctrl+c", shows=f"(?s){SEAT_CODE}.*Press Enter to close")
    assert not lobby.visitors
    terminal.press("enter")  # The second of a double press.
    await round_trip(terminal)
    await clock.advance(SECONDS_TO_READ - 1, lobby)
    await round_trip(terminal)
    assert not terminal.closed
    if closer == "time":
        await clock.advance(1, lobby)
    else:
        terminal.press("enter") if closer == "enter" else terminal.channel.write_eof()
    await terminal.ended()
    assert terminal.channel.get_exit_status() == 0


async def test_putty_gets_no_clean_exit_when_nobody_may_be_looking(serve, clock):
    """Its window closes on any exit status, and stays when the connection is cut."""
    server = await serve(idle_seconds=10)
    terminal, lobby = await at_home(server, login=PUTTY), server.school.classroom.lobby
    await clock.advance(10, lobby)
    await terminal.shows(f"(?s)no key was pressed.*{SEAT_CODE}")
    await clock.advance(Limits().login_seconds, lobby)
    await terminal.ended()
    assert terminal.channel.get_exit_status() is None


async def test_plink_with_no_terminal_or_no_more_input_does_not_wait(server):
    script = await LineClient.open(server.port, login=PUTTY)
    script.say("name Ada", "quit")
    piped = await at_home(server, login=PUTTY)
    piped.channel.write_eof()
    for client in (script, piped):
        assert re.search(rf"{SEAT_CODE}\s*\Z", await client.ended())
        assert client.channel.get_exit_status() == 0
