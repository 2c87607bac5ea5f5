"""A Wine prefix that stands for a teacher's laptop."""

import asyncio
import json
import os
import subprocess
from pathlib import Path, PureWindowsPath
from zipfile import ZipFile

from tests.support.process import cap_memory, environment
from tests.support.pty_program import PtyProgram

HERE = Path(__file__).parent
USER = "Niccolò D'Amico"
PATIENCE = 60


async def eventually(found):
    """What `found` returns, once that is true. Nothing under Wine can send us an event."""
    async with asyncio.timeout(PATIENCE):
        while not (result := found()):
            await asyncio.sleep(0.05)
    return result


class Laptop:
    def __init__(self, folder):
        self._folder, self._prefix = folder, folder / "prefix"
        self.home = self._prefix / "drive_c" / "users" / USER
        self.data_dir = self.home / "AppData" / "Local" / "insiemi"
        self._spawned = []
        self._variables = {
            "WINEPREFIX": str(self._prefix),
            "WINEDEBUG": "-all",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winedbg.exe,winemenubuilder.exe=d",
            "USER": USER,
            # Wine links Desktop and Documents to the folders of the real home.
            "HOME": str(folder),
            "PATH": f"{folder}{os.pathsep}{os.environ['PATH']}",
            "BROWSER": "",
            "DISPLAY": "",
        }
        self._settings = {"preexec_fn": cap_memory, "env": environment(**self._variables)}

    def install(self):
        self._prefix.mkdir()
        self._set_up("wine", "wineboot", "--init")
        self._set_up("wine", "winecfg", "-v", "win10")
        # Windows then exist, and can be read, with no screen.
        drivers = r"HKCU\Software\Wine\Drivers"
        self._set_up("wine", "reg", "add", drivers, "/v", "Graphics", "/d", "null")
        missing = self._prefix / "drive_c" / "windows" / "system32" / "bcryptprimitives.dll"
        if not missing.exists():
            source = HERE / "bcryptprimitives.c"
            self._set_up("x86_64-w64-mingw32-gcc", "-shared", source, "-o", missing)
        # Wine hands a link to xdg-open.
        browser = self._folder / "xdg-open"
        browser.write_text('#!/bin/sh\necho "$1" >> "$HOME/links"\n')
        browser.chmod(0o755)
        self._end_every_program()

    def switch_on(self):
        self._set_up("wineserver", "--persistent")
        self._set_up("wine", "wineboot")
        (self._folder / "links").write_text("")

    async def switch_off(self):
        """As a power cut would."""
        self._end_every_program()
        while self._spawned:
            await self._spawned.pop().communicate()

    def _end_every_program(self):
        """Those of this prefix, and no others."""
        subprocess.run(["wineserver", "--kill"], **self._settings)
        self._set_up("wineserver", "--wait")

    def _set_up(self, *command):
        """With no pipes, which the services that Wine starts would hold open."""
        quiet = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        subprocess.run(command, check=True, timeout=300, **quiet, **self._settings)

    def unzip(self, archive, name):
        folder = self.home / "Desktop" / name
        with ZipFile(archive) as opened:
            opened.extractall(folder)
        return folder

    def share(self, server, name):
        r"""The folder that programs will find at \\server\name."""
        folder = self._prefix / "dosdevices" / "unc" / server / name
        folder.mkdir(parents=True)
        return folder

    def as_windows(self, word):
        if not isinstance(word, Path):
            return str(word)
        drive_c = self._prefix / "drive_c"
        if word.is_relative_to(drive_c):
            return str(PureWindowsPath("C:/", word.relative_to(drive_c)))
        return str(PureWindowsPath("Z:", word))

    def command(self, *words):
        return ["wine", *map(self.as_windows, words)]

    def run(self, *words, stdin=b""):
        return subprocess.run(
            self.command(*words),
            input=stdin,
            capture_output=True,
            timeout=PATIENCE,
            cwd=self.home,
            **self._settings,
        )

    def output(self, *words, stdin=b""):
        done = self.run(*words, stdin=stdin)
        assert done.returncode == 0, done.stderr.decode(errors="replace")
        return done.stdout.decode().replace("\r\n", "\n")

    def console(self, *words):
        """Wine gives a program in a terminal a Windows console."""
        return PtyProgram(self.command(*words), size=(120, 60), **self._variables)

    async def spawn(self, *words):
        process = await asyncio.create_subprocess_exec(
            *self.command(*words),
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=self.home,
            **self._settings,
        )
        self._spawned.append(process)
        return process

    async def double_click(self, program, *arguments):
        """Through the shell, as Explorer does. The process ends with the program's status."""
        return await self.spawn("start", "/wait", program, *arguments)

    @property
    def links(self):
        """Those that the browser has been asked to open."""
        return (self._folder / "links").read_text().split()

    async def dismiss_windows(self, python, patience=PATIENCE):
        """The title and the texts of each window on show, once there is one."""
        looking = await self.spawn(python, HERE / "dismiss_windows.py", patience)
        return json.loads(await looking.stdout.readline())
