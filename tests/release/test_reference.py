"""What the first release's reference offered. Only the wording of messages may change."""

import inspect
import io
import json
import re
from shutil import copy, copytree

import aiohttp
import pytest

import insiemi_server.cli
import insiemi_tui.cli
from insiemi_engine.bots import Level, choose_move
from insiemi_engine.errors import Refusal
from insiemi_engine.lobby import Options
from insiemi_engine.records import action_to_json, positions, read_record, verdict
from insiemi_engine.rules import DiscardFrom, cards, play
from insiemi_engine.views import view_of
from insiemi_text import Translator
from insiemi_text.reading.commands import parse
from tests.support.clients import SEAT_CODE, LineClient
from tests.support.games import DATA, TABLE, arrange, full_table
from tests.support.process import ServerProcess
from tests.support.typing_in import typed

RELEASE = DATA / "release"
RUNS = [json.loads(line) for line in (RELEASE / "commands.jsonl").read_text().splitlines()]
MAINS = {"insiemi-tui": insiemi_tui.cli.main, "insiemi-server": insiemi_server.cli.main}
WORDS = """
    name nome, play gioca, new nuovo, tables tavoli, join entra, watch guarda, leave lascia,
    bots bot, resume riprendi, ask chiedi, allow accetta, deny rifiuta, union unione,
    intersection intersezione, subset contenuto, result risultato, discard scarta, meld tris scala,
    done fine, undo annulla, wait aspetta, hint suggerimento, stall stallo, nudge sollecita,
    rematch rivincita, table tavolo, hand mano, rules regole, help aiuto, quit esci,
    tutorial impara, practice allenamento, puzzle rompicapo, games partite, review rivedi,
    lesson lezione, quiz domande, language lingua, symbols simboli, add aggiungi, continue continua
"""
SKILLS = "union intersection subset empty membership counting difference appartiene elementi"
TUTORIAL = (
    "tutorial|union hearts clubs|result 1 3 4|discard 3 clubs|done"
    "|intersection hearts spades|result 7 10|discard 7 spades|done"
    "|subset spades 4|discard 10 spades|done"
    "|union hearts diamonds|result 2 4 5 6 9|discard 9 diamonds"
    "|meld 4 diamonds 4 clubs 4 spades|done"
    "|union hearts clubs|result 4 5 6 8 9|discard 9 clubs|meld 4 clubs 5 clubs 6 clubs|done"
)


def with_only_the_keys_of(then, now):
    """A later version may add keys."""
    if isinstance(then, dict):
        return {key: with_only_the_keys_of(value, now[key]) for key, value in then.items()}
    if isinstance(then, list):
        return [with_only_the_keys_of(*pair) for pair in zip(then, now, strict=True)]
    return now


@pytest.mark.parametrize("then", RUNS, ids=lambda run: run["command"])
def test_a_command_keeps_its_exit_status_and_json(then, tmp_path, monkeypatch, capsys):
    copytree(RELEASE / "records", tmp_path / "records")
    for file in ("rosters/register.csv", "format-1/server.db"):
        copy(DATA / file, tmp_path)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO())
    program, *arguments = then["command"].split()
    try:
        status = MAINS[program]([*arguments, "--data-dir", "."])
    except SystemExit as ended:
        status = ended.code
    assert status == then["status"]
    if "json" in then:
        now = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
        assert with_only_the_keys_of(then["json"], now) == then["json"]


@pytest.mark.long
async def test_the_servers_flags_users_and_addresses(tmp_path):
    flags = "--web-port", "0", "--web-host", "127.0.0.1", "--bot-pace", "0"
    announced = "--announce", "127.0.0.1", "--max-connections", "50"
    async with ServerProcess(tmp_path, *flags, *announced) as server:
        site = re.search(r"http://127.0.0.1:\d+", server.greeting)[0]
        async with aiohttp.ClientSession(site) as http:
            for path in ("/", "/watch", "/guarda"):
                async with http.get(path) as page:
                    assert (page.status, page.content_type) == (200, "text/html")
        for user in ("play", "gioca", "anyone", "watch", "guarda"):
            client = await LineClient.open(server.port, user)
            client.say("new 3")
            client.channel.write_eof()
            seated = bool(re.search(rf"\d{{4}}(?s:.*){SEAT_CODE}", await client.ended()))
            assert (seated, client.channel.get_exit_status()) == (
                user not in ("watch", "guarda"),
                0,
            )
        server.process.terminate()
        assert await server.process.wait() == 0


def test_the_python_names_take_the_same_arguments():
    then = {
        choose_move: ["view", "level", "seed"],
        action_to_json: ["action"],
        positions: ["record"],
        read_record: ["path"],
        verdict: ["game"],
        play: ["game", "action"],
        view_of: ["game", "seat"],
    }
    for function, names in then.items():
        signature = inspect.signature(function)
        signature.bind(*names)
        signature.bind(**dict.fromkeys(names))
    assert inspect.signature(view_of).parameters["open_hands"].default is True
    assert (Level.EASY, Level.MEDIUM, Level.HARD) == ("easy", "medium", "hard")
    with pytest.raises(Refusal) as refused:
        positions(read_record(RELEASE / "records" / "illegal.json"))
    assert refused.value.code == "discard_required"


def test_each_word_of_line_mode_is_still_its_command():
    for english, *italian in map(str.split, WORDS.split(",")):
        assert {parse(word.upper()).command for word in (english, *italian)} == {english}


@pytest.fixture
def refusals(monkeypatch):
    """The code of each one that is put into words."""
    codes = []
    monkeypatch.setattr(Translator, "error", lambda _, refusal: codes.append(refusal.code) or "")
    return codes


@pytest.mark.parametrize(
    "lines",
    [
        "name Ada|language en|symbols|rules|help|tables|games|play|bots|table|hand|leave",
        "|".join(f"practice {skill}|leave" for skill in SKILLS.split()),
        "puzzle|hint|leave|puzzle 4|leave",
        TUTORIAL,
    ],
    ids=["lobby", "practice", "puzzles", "tutorial"],
)
async def test_a_script_runs_with_no_refusal(classroom, refusals, lines):
    await typed(classroom, classroom.lobby.connect("x"), f"{lines}|zzz")
    assert refusals == ["not_a_command"]  # The last line was reached, and only it was refused.


@pytest.mark.parametrize(
    "line",
    [
        "new 4 quick closed take nohints medium stall 5",
        "nuovo 4 rapido coperte raccolte senzasuggerimenti medio stallo 5",
    ],
)
async def test_a_tables_options(classroom, line):
    await typed(classroom, visitor := classroom.lobby.connect("x"), line)
    assert visitor.table.state.options == Options(
        players=4,
        learn=False,
        open_hands=False,
        hints=False,
        discard_from=DiscardFrom.TAKE,
        stall_minutes=5,
        bot_level=Level.MEDIUM,
    )


@pytest.mark.parametrize(
    ("lines", "move"),
    [
        (
            "union hearts clubs|2 5 7 10|discard 2 hearts|done",
            {"play": "union", "sets": ["hearts", "clubs"], "discard": "2h"},
        ),
        (
            "intersezione cuori fiori|risultato vuoto|fine",
            {"play": "intersection", "sets": ["hearts", "clubs"]},
        ),
        (
            "hint|hint|subset hearts none|undo|subset hearts|2 7|discard 7 of hearts|done",
            {"play": "subset", "sets": ["hearts"], "take": ["2h", "7h"], "discard": "7h"},
        ),
    ],
)
async def test_a_typed_turn_makes_the_same_move(classroom, refusals, lines, move):
    mover, *_ = await full_table(classroom.lobby)
    arrange(mover.table, TABLE, cards("Ac 7c"))
    await typed(classroom, mover, lines)
    assert ([action_to_json(one) for one in mover.table.state.moves], refusals) == ([move], [])
