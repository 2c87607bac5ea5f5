"""The console programs, as a technician uses them."""

import json
import re
import socket
import struct
import termios

from insiemi_engine.learning.exercises.syllabus import Topic
from insiemi_engine.learning.worksheet import Worksheet
from insiemi_paper.sheets import key_pdf, sheets_pdf
from insiemi_paper.worksheets import copies_of
from insiemi_text import Translator
from tests.support.clients import LineClient, Terminal
from tests.support.games import DATA
from tests.support.paper import Printed
from wine.laptop import eventually

ROSTERS = DATA / "rosters"


async def serve(laptop, programs, *options):
    """The port, and what the server printed."""
    where = "--host", "127.0.0.1", "--port", 0
    server = await laptop.spawn(programs / "insiemi-server.exe", "--lang", "en", *where, *options)
    greeting = (await server.stdout.readuntil(b"The data is in")).decode()
    return int(re.search(r"-p (\d+)", greeting)[1]), greeting


async def reading(console):
    """Wine takes the terminal over only when the program starts to read."""
    await eventually(lambda: not console.modes[3] & termios.ICANON)


def test_every_module_of_insiemi_can_be_imported(laptop, programs):
    code = """
import importlib, pkgutil
for name in "insiemi_engine", "insiemi_text", "insiemi_paper", "insiemi_tui", "insiemi_server":
    for module in pkgutil.walk_packages(importlib.import_module(name).__path__, name + "."):
        print(importlib.import_module(module.name).__name__)
"""
    assert "insiemi_server.ssh.host_key" in laptop.output(programs / "python.exe", "-c", code)


def test_a_workbook_is_imported_and_its_slips_are_written(laptop, programs):
    server, slips = programs / "insiemi-server.exe", laptop.home / "più codici.html"
    said = laptop.output(server, "class", "import", "1A", ROSTERS / "name-first.xlsx", "--json")
    laptop.output(server, "class", "export", "1A", "--format", "slips", "-o", slips)
    pupils = json.loads(said)["pupils"]
    assert "Hu Wei" in [pupil["name"] for pupil in pupils]
    assert all(pupil["code"] in slips.read_text() for pupil in pupils)
    assert (laptop.data_dir / "server.db").is_file()


def test_the_game_a_sheet_and_its_key_are_printed_as_on_linux(laptop, programs):
    tui = programs / "insiemi-tui.exe"
    game, sheet, key = (laptop.home / f"{name}.pdf" for name in ("gioco", "attività", "soluzioni"))
    laptop.output(tui, "print", "cards", "-o", game)
    laptop.output(tui, "print", "sheet", "--topics", "union,problems", "-o", sheet, "--key", key)
    assert Printed(game.read_bytes()).has("Gabriele Di Pietro")
    t = Translator()
    copies = copies_of(t, Worksheet(frozenset({Topic.UNION, Topic.PROBLEMS}), 10))
    assert Printed(sheet.read_bytes()).pages == Printed(sheets_pdf(t, copies)).pages
    assert Printed(key.read_bytes()).pages == Printed(key_pdf(t, copies)).pages


async def test_the_printed_password_command_works_in_cmd(laptop, programs):
    port, greeting = await serve(laptop, programs, "--data-dir", laptop.home / "1ª A & 1ª B")
    command = re.search(r'"C:.* teacher password --data-dir ".*"', greeting)[0]
    async with laptop.console("cmd") as cmd:
        await cmd.shows(">")
        await reading(cmd)
        await cmd.after(command, "enter", shows="(?i)password.*:\\s*\n\\s*\n")
        await cmd.after("caffè e tè", "enter", shows="(?i)password.*:\\s*\n.*:\\s*\n\\s*\n")
        await cmd.after("caffè e tè", "enter", shows="impostata")
    console = await Terminal.open(port, "teacher", login={"password": "caffè e tè"})
    await console.shows("Teacher's console")
    console.drop()


async def test_line_mode_reads_any_letter_from_the_console(laptop, programs):
    async with laptop.console(programs / "insiemi-tui.exe", "--plain", "--lang", "en") as console:
        await reading(console)
        console.press("name Ștefan Nicolò", "enter", "new 3", "enter", "bots", "enter")
        await console.shows("Playing, in order.*Ștefan Nicolò")


def test_bots_search_in_a_process_of_the_lowest_priority(laptop, programs):
    code = """
from insiemi_engine.bots.pool import spawn_pool
ask = "(c := __import__('ctypes')).windll.kernel32.GetPriorityClass(c.c_void_p(-1))"
with spawn_pool(1) as pool:
    print(hex(pool.submit(eval, ask).result()))
"""
    assert laptop.output(programs / "python.exe", "-c", code) == "0x40\n"


async def test_a_network_folder_holds_the_data_and_the_key(laptop, programs):
    folder = laptop.share("nas", "aula docenti") / "attività"
    there = "--data-dir", r"\\nas\aula docenti\attività"
    server = programs / "insiemi-server.exe"
    port, _ = await serve(laptop, programs, *there)
    said = laptop.output(server, "class", "import", "1A", ROSTERS / "clean.csv", "--json", *there)
    pupil, client = json.loads(said)["pupils"][0], await LineClient.open(port)
    await client.ask(f"resume {pupil['code']}", "That is your code")
    client.drop()
    assert (folder / "keys" / "ssh_host_ed25519_key").is_file()
    assert not (folder / "server.db-wal").exists()


async def test_clients_that_hang_up_at_once_do_not_close_the_port(laptop, programs):
    port, _ = await serve(laptop, programs)
    for _ in range(50):
        with socket.create_connection(("127.0.0.1", port)) as hasty:
            hasty.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
    client = await LineClient.open(port)
    await client.seated("new 3")
    client.drop()
