"""Pupils in line mode, on real clients. They know the game only from what they are told."""

import asyncio
import re
import subprocess
from contextlib import asynccontextmanager
from functools import partial

from tests.support.browser import mirror_of, new_device
from tests.support.clients import LineClient
from tests.support.pty_program import openssh

_TERMINAL_CONTROLS = re.compile(rb"\x1b\[[0-9;?<>]*[A-Za-z]|\r")


class Relayed(LineClient):
    """Its keys are queued for another program to type."""

    def __init__(self):
        super().__init__()
        self.to_type = asyncio.Queue()

    def write(self, data):
        self.to_type.put_nowait(data)

    async def type_with(self, typist):
        while True:
            await typist(await self.to_type.get())


@asynccontextmanager
async def _running(*jobs):
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()


@asynccontextmanager
async def over_ssh(port):
    pupil, (program, *arguments) = Relayed(), openssh(port)
    ssh = await asyncio.create_subprocess_exec(
        program, "-T", *arguments, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    )

    async def typist(text):
        ssh.stdin.write(text.encode())

    async def listen():
        while data := await ssh.stdout.read(4096):
            pupil.data_received(data, None)

    try:
        async with _running(pupil.type_with(typist), listen()):
            pupil.say("language en")
            yield pupil
    finally:
        ssh.stdin.close()
        await ssh.wait()


@asynccontextmanager
async def in_browser(browser, site):
    pupil, page = Relayed(), await new_device(browser)
    screen = mirror_of(page)

    def received(frame):
        if isinstance(frame, bytes):
            pupil.data_received(_TERMINAL_CONTROLS.sub(b"", frame), None)

    page.once("websocket", lambda socket: socket.on("framereceived", received))
    await page.goto(f"{site}/terminale")
    await screen.shows("Come ti chiami")
    await page.keyboard.press("F4")
    await pupil.hears("aiuto per")
    # No faster than the server's limit on keys, past which it drops them.
    async with _running(pupil.type_with(partial(page.keyboard.type, delay=10))):
        pupil.say("language en")
        yield pupil
    assert page.errors == []
