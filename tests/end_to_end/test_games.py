"""The real server process, and real SSH clients."""

import asyncio
import json
import re
import signal

import pytest

from insiemi_engine.records import positions, read_record
from insiemi_tui.painter import LEAVE
from tests.support.clients import SEAT_CODE, LineClient, Terminal, typed_move
from tests.support.process import ServerProcess, run


@pytest.fixture
async def process(tmp_path):
    async with ServerProcess(tmp_path, "--bot-pace", "0") as running:
        yield running


async def three_at_a_table(process):
    """The table's code, and each client with its seat's code."""
    clients = [await LineClient.open(process.port) for _ in range(3)]
    table, first = await clients[0].seated("name Ada\nnew 3")
    others = [(await one.seated(f"join {table}"))[1] for one in clients[1:]]
    return table, clients, [first, *others]


def exported(process):
    out = process.folder / "out"
    assert (
        run("insiemi-server", "export-games", "--data-dir", process.data_dir, out).returncode == 0
    )
    (file,) = out.iterdir()
    return file


async def test_three_play_a_whole_game_while_others_watch_and_see_no_secret(process):
    table, players, codes = await three_at_a_table(process)
    listener, viewer = (
        await LineClient.open(process.port, "watch"),
        await Terminal.open(process.port, "watch"),
    )
    await listener.ask(f"watch {table}", "You are watching")
    await viewer.after("enter", shows="to play")
    await asyncio.gather(*(one.play_to_the_end() for one in players))
    await listener.hears("Game over")
    await listener.ask("review", "Turn 1/")
    file = exported(process)
    verdict, record = (
        json.loads(run("insiemi-tui", "check", "--json", file).stdout),
        read_record(file),
    )
    winner = record.players[verdict["winners"][0]]
    await viewer.shows(f"{re.escape(winner)}.* (wins with a full run|wins? by stall)")
    assert listener.text.partition("Game over")[0].count("“I ") == verdict["turns"]

    everyone = [*players, listener, viewer]
    for at, code in enumerate(codes):
        assert [code.encode() in one.raw for one in everyone] == [n == at for n in range(5)]
    assert not re.search(rb"special cards:|\d held", listener.raw + viewer.raw)
    for player in players:
        seat = record.players.index(re.findall("Your turn, (.*)\\.", player.text)[0])
        # By turn: greedy players can block each other until the stall is called, which is no turn.
        held = {one.turns: one.specials[seat] for one in positions(record) if one.to_move == seat}
        told = re.findall(r"Your special cards: (.*)\.", player.text)
        assert told == [", ".join(specials).upper() for specials in held.values()]

    lines = process.log.splitlines()
    assert all(re.fullmatch(r"\S+ info event=\w+( \w+=[\w.]+)*", line) for line in lines)
    assert not any(secret in process.log for secret in (*codes, "Ada"))


async def test_after_kill_9_the_game_is_where_it_was_under_the_same_host_key(process):
    _, players, codes = await three_at_a_table(process)
    await players[0].hears("Playing, in order")
    for one in players:
        await one.until(lambda one=one: re.search("Your turn|to play", one.text))
    mover = next(one for one in players if "Your turn" in one.text)
    mover.rewind()
    mover.say(*typed_move(*await mover.next_turn()))
    await mover.hears(r"\w+ to play")
    seen = (await mover.ask("table", r"(?s)Table \d+.*?The stall"))[0]
    greeting = process.greeting
    await process.kill()
    await process.start()
    back = await LineClient.open(process.port)
    await back.seated(f"resume {codes[players.index(mover)]}")
    assert (await back.ask("table", r"(?s)Table \d+.*?The stall"))[0] == seen
    assert process.greeting == greeting
    assert back.connection.get_server_host_key().get_fingerprint() in greeting


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
async def test_stopping_tells_everyone_and_restores_their_terminals(process, stop):
    terminal, lines = await Terminal.open(process.port), await LineClient.open(process.port)
    await terminal.after("enter", "enter", shows="Start with bots")
    await terminal.click("Your secret code")
    code = (await terminal.shows(SEAT_CODE))[0]
    await lines.seated("new 3")
    lines.say("wait")
    _, silent = await asyncio.open_connection("127.0.0.1", process.port)
    process.process.send_signal(stop)
    goodbye = "The server is stopping. The games are saved."
    assert (await terminal.ended()).endswith(
        f"{LEAVE}{goodbye}\r\nTo get your seat back, use the code {code}\r\n"
    )
    assert goodbye in await lines.ended()
    assert await process.process.wait() == 0
    assert "error" not in process.log
    silent.close()


async def test_a_second_server_is_refused_clearly(process, tmp_path):
    where = "--host", "127.0.0.1", "--keys-dir", tmp_path / "keys"
    same_data = run("insiemi-server", *where, "--port", 0, "--data-dir", process.data_dir)
    same_port = run(
        "insiemi-server", *where, "--port", process.port, "--data-dir", tmp_path / "other"
    )
    assert re.fullmatch(
        "La cartella .* è già usata da un altro server di Insiemi.\n", same_data.stderr
    )
    assert re.fullmatch(f"La porta {process.port} è già in uso.*\n", same_port.stderr)
    assert (same_data.returncode, same_port.returncode) == (1, 1)
    assert f"ssh -p {process.port} play@127.0.0.1" in process.greeting
    assert "insiemi-server teacher password --data-dir" in process.greeting
