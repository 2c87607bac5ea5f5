"""The files in deploy/, used as docs/deployment.md says."""

import asyncio
import re
from pathlib import Path

from tests.support.clients import SEAT_CODE, LineClient
from tests.support.pty_program import PtyProgram

ROOT = Path(__file__).parents[2]
MANUAL = (ROOT / "docs" / "deployment.md").read_text()


def hand_on(server):
    """What sshd runs for a pupil."""
    forced = re.search(r"ForceCommand (.*)", (ROOT / "deploy" / "sshd.conf").read_text())[1]
    return "sh", "-c", forced.replace("-p 2222", f"-l play -p {server.port}")


def test_an_edit_of_the_service_outranks_our_drop_ins():
    """systemd reads them in the order of their names, and the last value of a variable holds."""
    installed = re.findall(r"install .*(deploy/\S+) \S+/insiemi\.service\.d/(\S+)", MANUAL)
    assert installed
    for source, name in installed:
        assert ((ROOT / source).is_file(), name < "override.conf") == (True, True)


def test_the_https_step_puts_the_page_only_where_nginx_looks_for_it():
    proxied = re.search(r"proxy_pass http://(.*):(\d+);", (ROOT / "deploy/nginx.conf").read_text())
    step = MANUAL.partition("## The page behind HTTPS")[2]
    assert f"--web-host {proxied[1]} --web-port {proxied[2]} " in step


async def test_a_pupil_who_is_handed_on_is_told_that_the_server_is_full(serve, program):
    program("ssh")
    server = await serve(connections=1)
    await LineClient.open(server.port)
    ssh = await asyncio.create_subprocess_exec(*hand_on(server), stdin=-1, stdout=-1, stderr=-1)
    assert (b"The server is full" in (await ssh.communicate())[1], ssh.returncode) == (True, 255)


async def test_a_terminal_that_is_handed_on_keeps_the_farewell_until_enter(server, program):
    program("ssh")
    async with PtyProgram(hand_on(server)) as ssh:
        await ssh.shows("What is your name")
        await ssh.after("Ada", "enter", shows="Play now")
        await ssh.after("ctrl+c", shows=rf"{SEAT_CODE}\s+Premi Invio")
        ssh.press("enter")
        assert await ssh.process.wait() == 0
    assert b"Warning" not in ssh.raw
