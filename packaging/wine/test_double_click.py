"""Insiemi.exe, as a teacher uses it. It is given `--host`, so that it stays on loopback."""

import asyncio
import json
import re
import shutil
import socket
import time
from dataclasses import dataclass

import pytest

from tests.support.browser import chromium
from tests.support.clients import SEAT_CODE, LineClient, connect, typed_move
from tests.support.console import Console
from tests.support.games import DATA
from tests.support.paper import Printed
from tests.support.pty_program import PtyProgram, openssh
from tests.support.pupil import Pupil
from wine.laptop import eventually
from wine.pupils import in_browser, over_ssh

LOOPBACK = "--host", "127.0.0.1"


@dataclass
class Started:
    process: asyncio.subprocess.Process
    link: str
    ports: dict

    @property
    def site(self):
        return self.link.partition("/docente")[0]


@pytest.fixture
async def browser():
    async with chromium(shutil.which("chromium")) as opened:
        yield opened


async def start(laptop, bundle, *arguments):
    known, began = len(laptop.links), time.monotonic()
    process = await laptop.double_click(bundle / "Insiemi.exe", *LOOPBACK, *arguments)
    (link,) = await eventually(lambda: laptop.links[known:])
    print(f"From the double-click to the browser: {time.monotonic() - began:.1f} s")
    return Started(process, link, json.loads((laptop.data_dir / "ports.json").read_text()))


async def start_on_free_ports(laptop, bundle):
    return await start(laptop, bundle, "--port", 0, "--web-port", 0)


async def stop(console, started):
    await console.click("Spegni")
    await console.control("Spegni", console.page.locator("dialog[open]")).click()
    await console.shows("Insiemi è spento")
    assert await started.process.wait() == 0


async def import_class(console):
    await console.name_first_class("1A")
    await console.choose_file(DATA / "rosters" / "name-first.xlsx")
    await console.click(re.compile(r"Salva \d+ alunni"))


async def codes_on_slips(console):
    slips = await console.new_tab("Stampa")
    await slips.shows("Hu Wei")
    codes = re.findall(SEAT_CODE, await slips.text())
    await slips.page.close()
    return codes


async def host_key(started):
    async with connect(started.ports["ssh"]) as connection:
        return connection.get_server_host_key().get_fingerprint()


def copies_running(laptop):
    return (
        laptop.run("wmic", "process", "get", "name")
        .stdout.replace(b"\0", b"")
        .count(b"Insiemi.exe")
    )


@pytest.mark.timeout(300)
async def test_a_first_lesson_and_a_newer_zip_the_day_after(laptop, archive, bundle, browser):
    unpacked = set(bundle.rglob("*"))
    first = await start_on_free_ports(laptop, bundle)
    console = await Console.open(browser, first.link)
    await import_class(console)
    codes, key = await codes_on_slips(console), await host_key(first)
    await console.click("Inizia la lezione con 1A", "Inizia la lezione")
    async with (
        over_ssh(first.ports["ssh"]) as ada,
        over_ssh(first.ports["ssh"]) as bruno,
        in_browser(browser, first.site) as carla,
    ):
        pupils = ada, bruno, carla
        for pupil, code in zip(pupils, codes, strict=False):
            pupil.say(f"resume {code}")
        await console.shows("in linea 3 su")
        await console.click("Forma i tavoli", "Dai le carte")
        await asyncio.gather(*(pupil.play_to_the_end() for pupil in pupils))
        assert all("Your turn" in pupil.text for pupil in pupils)
    log_file = laptop.data_dir / "insiemi.log"
    await eventually(lambda: "event=keeping_awake" in log_file.read_text())
    await console.click("Termina la lezione", "Termina la lezione")
    await stop(console, first)
    log = log_file.read_text()
    assert "Insiemi è pronto" in log
    assert "event=keeping_awake granted=True" in log
    assert re.findall(r".* (?:error|warning) .*|Traceback", log) == []
    assert set(bundle.rglob("*")) == unpacked

    second = await start(laptop, laptop.unzip(archive, "Più nuovo"))
    assert (second.ports, await host_key(second)) == (first.ports, key)
    console = await Console.open(browser, second.link)
    await console.click("Classe 1A")
    assert await codes_on_slips(console) == codes


async def test_the_pupils_page_comes_with_its_fonts(laptop, bundle, browser):
    started = await start_on_free_ports(laptop, bundle)
    pupil = await Pupil.open(browser, started.site)
    await pupil.type("Niccolò")
    await pupil.press("Impara", "Avanti", "UNIONE", "cuori", "fiori")
    await pupil.shows("Quali numeri")
    fonts = await pupil.page.evaluate(
        "document.fonts.ready.then((all) => [...all].map((one) => `${one.family} ${one.status}`))"
    )
    assert sorted(fonts) == ["Letters loaded", "Signs loaded", "Signs loaded"]
    assert pupil.page.errors == []


async def test_a_second_double_click_opens_the_one_that_runs(laptop, bundle, browser):
    first = await start_on_free_ports(laptop, bundle)
    second = await start(laptop, bundle)
    assert await second.process.wait() == 0
    assert (second.site, second.link != first.link) == (first.site, True)
    await stop(await Console.open(browser, second.link), first)


async def test_a_game_outlives_a_power_cut(laptop, bundle):
    first = await start_on_free_ports(laptop, bundle)
    async with PtyProgram(openssh(first.ports["ssh"])) as screen:
        await screen.shows("Come ti chiami")
        await screen.after("Niccolò", "enter", "enter", shows="con i bot")
        # The seats are drawn by lot, and a bot that moves first asks a question.
        await screen.after("enter", shows="Tocca a te, Niccolò|Esc salta")
    pupil = await LineClient.open(first.ports["ssh"])
    _, code = await pupil.seated("language en\nnew 3")
    await pupil.ask("bots\nwait", "Your turn")
    seen = (await pupil.ask("table", r"On the table.*"))[0]
    await laptop.switch_off()
    laptop.switch_on()
    back = await LineClient.open((await start(laptop, bundle)).ports["ssh"])
    await back.seated(f"language en\nresume {code}")
    assert (await back.ask("table", r"On the table.*"))[0] == seen
    back.drop()


async def test_bots_search_in_a_process_with_no_window(laptop, bundle, programs, browser):
    started = await start_on_free_ports(laptop, bundle)
    async with over_ssh(started.ports["ssh"]) as pupil:
        await pupil.seated("new 3 hard")
        pupil.say("bots", "wait")  # Or a bot would wait for an answer to its declaration.
        pupil.say(*typed_move(*await pupil.next_turn()), "wait")
        await pupil.next_turn()
    assert copies_running(laptop) == 2
    assert await laptop.dismiss_windows(programs / "python.exe", patience=0) == []
    await stop(await Console.open(browser, started.link), started)
    assert copies_running(laptop) == 0
    assert "bot_pool_failed" not in (laptop.data_dir / "insiemi.log").read_text()


async def test_the_console_prints_in_a_process_with_no_window(laptop, bundle, programs, browser):
    started = await start_on_free_ports(laptop, bundle)
    console = await Console.open(browser, started.link)
    answer = await console.page.request.get(
        f"{started.site}/docente/carta/gioco.pdf", timeout=60_000
    )
    assert Printed(await answer.body()).has("Gabriele Di Pietro")
    assert copies_running(laptop) == 2
    assert await laptop.dismiss_windows(programs / "python.exe", patience=0) == []
    await stop(console, started)
    assert copies_running(laptop) == 0


async def test_a_taken_port_is_stepped_over(laptop, bundle):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        started = await start(laptop, bundle, "--port", 0, "--web-port", port)
    assert started.ports["web"] > port


async def test_a_backup_takes_the_place_of_damaged_data(laptop, bundle, browser, tmp_path):
    first = await start_on_free_ports(laptop, bundle)
    console = await Console.open(browser, first.link)
    await import_class(console)
    await console.click("Copie")
    name, backup = await console.download("Salva una copia")
    (tmp_path / name).write_bytes(backup)
    await stop(console, first)
    (laptop.data_dir / "server.db").write_text("Not a database. " * 100)
    console = await Console.open(browser, (await start(laptop, bundle)).link)
    await console.shows("Riparti da zero")
    await console.choose_file(tmp_path / name)
    await console.shows("1A")
