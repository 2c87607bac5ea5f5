"""The programs that a lab really has, in a pseudo-terminal."""

import asyncio
import signal

import pytest

from insiemi_tui.painter import LEAVE
from tests.support.clients import SEAT_CODE
from tests.support.games import DATA
from tests.support.keyboard import play_on_screen
from tests.support.process import BIN
from tests.support.pty_program import PtyProgram, openssh


async def test_a_whole_game_on_the_full_screen_with_openssh(server, program):
    program("ssh")
    async with PtyProgram(openssh(server.port)) as ssh:
        await ssh.shows("What is your name")
        await ssh.after("Ada", "enter", "enter", "enter", shows="Your turn, Ada")
        (visitor,) = server.school.classroom.lobby.visitors

        async def press(keys):
            ssh.press(*keys)

        await play_on_screen(visitor, ssh, press)
        await ssh.shows("(?s)wins with a full run.*Rematch")
        await ssh.after("ctrl+c", shows="Thank you")
        assert (await ssh.process.wait(), ssh.modes) == (0, ssh.modes_before)


async def test_piped_input_with_openssh(server, program):
    command = openssh(server.port)
    ssh = await asyncio.create_subprocess_exec(
        program("ssh"), "-T", *command[1:], stdin=-1, stdout=-1
    )
    out, _ = await ssh.communicate(b"nuovo 3 rapido\nbot\naspetta\nmano")
    assert out.count(b"Your special cards") == 2
    assert (b"Thank you" in out, b"\x1b" in out, ssh.returncode) == (True, False, 0)


@pytest.mark.parametrize("client", ["plink", "dbclient"])
async def test_putty_and_dropbear_get_in_with_no_prompt(server, clock, tmp_path, program, client):
    options = {
        "plink": ["-batch", "-t", "-noagent", "-hostkey", server.fingerprint, "-P"],
        "dbclient": ["-y", "-y", "-p"],
    }[client]
    async with PtyProgram(
        [program(client), *options, server.port, "play@127.0.0.1"], HOME=str(tmp_path)
    ) as ssh:
        await ssh.shows("♥ ∪ ∩ ⊆")
        await ssh.after("Niccolò", "enter", "enter", "enter", shows="Your turn, Niccolò")
        await ssh.after("ctrl+c", "ctrl+c", shows=f"(?s)Thank you.*use the code {SEAT_CODE}")
        assert LEAVE.encode() in ssh.raw
        if client == "plink":  # It gives the same name as PuTTY, whose window would close.
            await ssh.shows("Press Enter to close")
            await clock.advance(1, server.school.classroom.lobby)
            ssh.press("enter")
        assert await ssh.process.wait() == 0


async def test_local_play_survives_a_kill_and_restores_the_terminal(tmp_path):
    command = [BIN / "insiemi-tui", "--data-dir", tmp_path]
    async with PtyProgram(command) as tui:
        await tui.shows("Come ti chiami")
        table = (await tui.after("enter", "enter", "enter", shows=r"(?s)(Tavolo \d{4}).*mazzo"))[1]
    async with PtyProgram(command) as tui:
        await tui.shows("Come ti chiami")
        await tui.after("enter", shows="► Continua la partita")
        await tui.after("enter", shows=table)
        tui.process.send_signal(signal.SIGTERM)
        await tui.shows("Grazie")
        assert (await tui.process.wait(), tui.modes) == (0, tui.modes_before)
    assert not any(unwanted in tui.raw for unwanted in (b"$p", b"?1003h", b"\x1b]"))


async def test_local_play_switches_to_line_mode(tmp_path):
    async with PtyProgram([BIN / "insiemi-tui", "--data-dir", tmp_path]) as tui:
        await tui.shows("Come ti chiami")
        await tui.after("f4", shows="Scrivi gioca")
        await tui.after("nome Ada\n", shows="Ciao, Ada")
        await tui.after("ctrl+c", shows="Grazie")
        assert await tui.process.wait() == 0


async def test_a_record_is_stepped_through():
    async with PtyProgram([BIN / "insiemi-tui", "replay", DATA / "examples" / "won.json"]) as tui:
        await tui.shows("All'inizio")
        await tui.after("right", shows="(?s)UNIONE tra l'insieme dei cuori.*♥ ∪ ♦ =")
        await tui.after(*["right"] * 9, shows="Bruno vince")
        tui.press("escape")
        assert await tui.process.wait() == 0
