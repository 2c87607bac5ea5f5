import asyncio
import csv
import html
import re
import socket
import threading
from contextlib import ExitStack, closing, contextmanager
from types import SimpleNamespace

from insiemi_server.launcher.awake import CHECK_EVERY, Vigil
from tests.support.clients import PATIENCE, SEAT_CODE, LineClient
from tests.support.console import Console
from tests.support.games import DATA, start_lesson
from tests.support.process import Launcher, ServerProcess, run
from tests.support.web_client import WebClient

ANY_PORTS = "--no-browser", "--port", 0, "--web-port", 0


async def make_class(console):
    await console.name_first_class("1A")
    await console.choose_file(DATA / "rosters" / "argo.xls")
    await console.click("Salva 6 alunni")
    _, slips = await console.download("Scarica")
    return re.findall(SEAT_CODE, html.unescape(slips.decode()).partition("<body>")[2])


async def test_from_an_empty_folder_to_a_downloaded_report(tmp_path, browser):
    async with Launcher(tmp_path, *ANY_PORTS) as insiemi:
        console = await Console.open(browser, insiemi.link)
        codes = await make_class(console)
        printed = await console.new_tab("Stampa")
        await printed.page.wait_for_function("window.printed")
        assert f"127.0.0.1:{insiemi.web_port}" in await printed.text()
        await printed.page.close()
        await console.start_lesson()

        pupils = [await LineClient.open(insiemi.port) for _ in range(4)]
        for pupil, code in zip(pupils, codes, strict=False):
            pupil.say("language en", f"resume {code}")
        await console.shows("in linea 4 su 6")
        await console.click("Forma i tavoli", "Dai le carte")
        await asyncio.gather(*(pupil.play_to_the_end() for pupil in pupils))
        await console.page.get_by_role("img", name="ha vinto").first.wait_for()
        await console.click("Termina la lezione", "Termina la lezione", "Riepilogo")
        await console.shows("4 presenti su 6")

        name, report = await console.download("Scarica")
        assert re.fullmatch(r"riepilogo-1A-\d{4}-\d\d-\d\d\.html", name)
        assert "Assenti: El Fassi Youssef e Zanetti Marco." in html.unescape(report.decode())
        _, sheet = await console.download("CSV")
        rows = list(csv.DictReader(sheet.decode("utf-8-sig").splitlines(), delimiter=";"))
        assert [row["Presenze"] for row in rows] == ["1"] * 4 + ["0"] * 2
        answered = [cell for row in rows for key, cell in row.items() if "risposte" in key]
        stated = sum(pupil.text.count("Right") for pupil in pupils)
        assert sum(map(int, filter(None, answered))) == stated > 0

        await console.click("Spegni", "Spegni Insiemi")
        await console.shows("Insiemi è spento")
        assert await asyncio.wait_for(insiemi.process.wait(), PATIENCE) == 0
    elsewhere = [url for url in console.page.requested if not url.startswith(insiemi.site)]
    assert elsewhere == console.page.errors == []
    assert not re.search("error|accesso|Bellandi", (tmp_path / "log").read_text())


async def test_damaged_data_still_opens_a_console_that_restores_a_backup(tmp_path, browser):
    async with Launcher(tmp_path, *ANY_PORTS) as insiemi:
        console = await Console.open(browser, insiemi.link)
        (code, *_) = await make_class(console)
        await console.click("Copie")
        name, backup = await console.download("Salva una copia")
        await console.shows("L'ultima è del")
    damaged = b"no database" * 1000
    (insiemi.data_dir / "server.db").write_bytes(damaged)

    async with Launcher(tmp_path, "--no-browser") as insiemi:
        await console.shows("I dati di Insiemi sono danneggiati")  # The open page is back.
        await console.choose_file({"name": name, "mimeType": "text/plain", "buffer": backup})
        await console.shows("Le classi su questo computer: 1A")
        assert await (await LineClient.open(insiemi.port)).ask(f"codice {code}", "Codice giusto")
    assert (insiemi.data_dir / "server.db.damaged-1").read_bytes() == damaged


async def test_taken_ports_are_stepped_over_and_those_in_use_are_remembered(tmp_path):
    with ExitStack() as stack:
        taken = [stack.enter_context(socket.create_server(("127.0.0.1", 0))) for _ in range(2)]
        port, web_port = (one.getsockname()[1] for one in taken)
        async with Launcher(
            tmp_path, "--no-browser", "--port", port, "--web-port", web_port
        ) as one:
            assert (one.port > port, one.web_port > web_port) == (True, True)
    async with Launcher(tmp_path, "--no-browser") as again:
        assert (again.port, again.web_port) == (one.port, one.web_port)


async def test_two_starts_at_once_make_one_server_and_each_opens_its_console(tmp_path):
    opened = asyncio.Queue()

    async def note_address(reader, writer):
        with closing(writer):
            opened.put_nowait((await reader.read()).decode())

    # A browser that only says what it was asked to open.
    async with await asyncio.start_server(note_address, "127.0.0.1", 0) as listener:
        script, port = tmp_path / "browser", listener.sockets[0].getsockname()[1]
        script.write_text(f'#!/usr/bin/env bash\nprintf %s "$1" > /dev/tcp/127.0.0.1/{port}\n')
        script.chmod(0o700)
        starts = [Launcher(tmp_path, *ANY_PORTS[1:], BROWSER=str(script)) for _ in range(2)]
        await asyncio.gather(*(start.__aenter__() for start in starts))
        try:
            assert {await opened.get() for _ in starts} == {start.link for start in starts}
            (second,) = (start for start in starts if "già acceso" in start.said)
            assert await second.process.wait() == 0
            for start in starts:
                client = WebClient(SimpleNamespace(web_port=second.web_port))
                async with client.http:
                    await client.follow_link(start.link)
                    assert await client.signed_in()
            assert (second.data_dir / "running.json").stat().st_mode & 0o777 == 0o600
        finally:
            await asyncio.gather(*(start.__aexit__() for start in starts))
    assert not (second.data_dir / "running.json").exists()


async def test_a_folder_that_insiemi_server_is_using_is_named(tmp_path):
    async with ServerProcess(tmp_path) as server:
        done = run("insiemi", *ANY_PORTS, "--host", "127.0.0.1", "--data-dir", server.data_dir)
    assert (done.returncode, "già usata" in done.stderr) == (1, True)


async def test_the_computer_is_kept_awake_for_as_long_as_a_lesson_lasts(classroom, clock):
    held, let_go = threading.Event(), threading.Event()

    @contextmanager
    def awake():
        held.set()
        yield SimpleNamespace(active=True)
        let_go.set()

    with Vigil(awake) as vigil:
        vigil.watch(classroom)
        await clock.advance(CHECK_EVERY, classroom.lobby)
        assert not held.is_set()
        teacher, lesson, _ = await start_lesson(classroom, 1)
        await clock.advance(2 * CHECK_EVERY, classroom.lobby)
        assert (held.wait(PATIENCE), let_go.is_set()) == (True, False)
        await teacher.end_lesson(lesson)
        await clock.advance(CHECK_EVERY, classroom.lobby)
        assert let_go.wait(PATIENCE)
