import json
import subprocess
import sys

import pytest

from insiemi_engine.learning.exercises.syllabus import Topic
from insiemi_tui.cli import main
from tests.support.games import DATA
from tests.support.paper import Printed
from tests.support.process import BIN, environment, run

EXAMPLES = DATA / "examples"
PLAYING = EXAMPLES / "intersection.json"


@pytest.fixture
def tui(capsys):
    def call(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as exit:
            status = exit.code
        return status, *capsys.readouterr()

    return call


@pytest.mark.parametrize("name", ["intersection", "missing-discard", "stalled", "won", "advanced"])
def test_check_agrees_with_the_examples(tui, name):
    expected = json.loads((EXAMPLES / f"{name}.expected.json").read_text())
    status, out, _ = tui("check", "--json", EXAMPLES / f"{name}.json")
    line = json.loads(out)
    assert line.pop("file") == str(EXAMPLES / f"{name}.json")
    if "move" in expected:
        assert (line.pop("error"), bool(line.pop("message"))) == ("discard_required", True)
    assert (line, status) == (expected, int("move" in expected))


def test_check_goes_on_after_a_bad_file(tui, tmp_path):
    status, out, err = tui("check", "--json", tmp_path / "\x1b[2J", DATA / "rosters", PLAYING)
    lines = [json.loads(line) for line in out.splitlines()]
    assert [line.get("error") for line in lines] == ["file_missing", "file_is_folder", None]
    assert (status, lines[0]["move"], "\x1b" in err, "non esiste" in err) == (1, None, False, True)


@pytest.mark.parametrize("level", ["easy", "medium", "hard"])
def test_a_hint_is_legal_and_depends_only_on_the_view_and_the_seed(tui, tmp_path, level):
    record = json.loads(PLAYING.read_text())
    deck, specials = record["deck"], record["specials"]
    hidden = {"deck": deck[:12] + deck[:11:-1], "specials": specials[:10] + specials[:9:-1]}
    (tmp_path / "other").write_text(json.dumps(record | hidden))
    _, out, _ = tui("hint", "--json", "--level", level, "--seed", 7, PLAYING, tmp_path / "other")
    first, second = (json.loads(line)["move"] for line in out.splitlines())
    assert first == second
    (tmp_path / "next").write_text(json.dumps(record | {"moves": [*record["moves"], first]}))
    assert tui("check", tmp_path / "next")[0] == 0


def test_simulate_adds_up_and_repeats(tui):
    command = "simulate", "--bots", "medium,easy,easy", "--games", 30, "--seed", 3
    result = json.loads(tui(*command, "--json")[1])
    assert result == json.loads(tui(*command, "--json")[1])
    assert (result["games"], sum(result["wins"])) == (30, pytest.approx(30))
    _, out, err = tui(*command, "--lang", "en")
    assert f"Ended by stall: {result['stalled']} " in out
    assert "100%" in err


def test_simulate_with_a_searching_bot():
    done = run("insiemi-tui", "simulate", "--bots", "hard,easy,easy", "--games", 2, "--json")
    assert sum(json.loads(done.stdout)["wins"]) == pytest.approx(2)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["check"], "manca FILE"),
        (["--lang", "en", "check"], "FILE is missing"),
        (["balla"], "scegli tra"),
        (["--veloce"], "non conosco --veloce"),
        (["hint", "--seed", "x", "f"], "--seed vuole un numero intero"),
        (["hint", EXAMPLES / "won.json"], "già finita"),
        (["simulate", "--bots", "easy,easy"], "in 3 o in 4"),
        (["simulate", "--bots", "easy,easy,furbo"], "«furbo»"),
        (["replay", EXAMPLES / "missing-discard.json"], "moves[0]"),
        (["--plain", "--data-dir", PLAYING], "Non riesco ad aprire"),
    ],
)
def test_a_usage_error_is_one_clear_line(tui, arguments, cause):
    status, _, err = tui(*arguments)
    assert (status > 0, cause in err, err.count("\n")) == (True, True, 1)


def test_replay_with_no_terminal_prints_the_game(tui):
    _, out, _ = tui("replay", EXAMPLES / "won.json")
    assert "Turno 10/10" in out
    assert "Bruno vince con la scala completa" in out


def test_replay_keeps_its_signs_readable_in_an_ascii_locale(tui, monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    _, out, _ = tui("replay", EXAMPLES / "advanced.json")
    assert out.isascii()
    assert "picche - quadri = {5, 8, 9}" in out


def test_a_piped_game_is_offered_again(tmp_path):
    lines = "new 3\nadd B\nadd C"
    first = run("insiemi-tui", "--plain", "--lang", "en", "--data-dir", tmp_path, stdin=lines)
    second = run("insiemi-tui", "--lang", "en", "--data-dir", tmp_path, stdin="continue\nquit\n")
    (table,) = (line for line in first.stdout.splitlines() if line.startswith("On the table"))
    assert table in second.stdout.partition("A game was interrupted")[2]
    assert (first.returncode, first.stderr, second.returncode, second.stderr) == (0, "", 0, "")


def test_local_play_imports_nothing_unix_only():
    blocked = "termios", "tty", "fcntl", "pty", "resource"
    code = f"import sys; sys.modules.update(dict.fromkeys({blocked}))"
    code += "; import insiemi_tui.commands.play"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_exercises_follow_their_seed_and_an_expression_has_the_solution_as_its_value(tui):
    arguments = "exercises", "--json", "--count", 150, "--seed"
    printed = [tui(*arguments, seed)[1] for seed in (7, 7, -7)]
    assert printed[0] == printed[1] != printed[2]
    lines = [json.loads(line) for line in printed[0].splitlines()]
    assert {one["topic"] for one in lines} == set(Topic)
    assert {tuple(one) for one in lines} == {
        ("topic", "level", "text", "given", "expression", "solution")
    }
    worked = [one for one in lines if one["expression"]]
    assert len(worked) > 30
    for one in worked:
        sets = (f"{name}={written(value)}" for name, value in one["given"].items())
        _, out, _ = tui("calc", "--json", one["expression"], *sets)
        assert json.loads(out) == {"value": one["solution"]}, one


def written(value):
    match value:
        case {"set": elements}:
            return "{" + "; ".join(map(written, elements)) + "}"
        case {"pair": [first, second]}:
            return f"({written(first)}; {written(second)})"
    return str(value)


@pytest.mark.parametrize("wrong", [("--topic", "algebra"), ("--level", 4), ("--count", -1)])
def test_exercises_names_a_wrong_argument(tui, wrong):
    status, out, err = tui("exercises", *wrong)
    assert (status, out, wrong[0] in err) == (2, "", True)


def test_print_writes_the_game_the_summary_a_sheet_and_its_key(tui, tmp_path):
    game, summary, sheet, key = (tmp_path / f"{name}.pdf" for name in "abcd")
    wanted = "--topics", "union, subset", "--count", 3, "--versions", 2, "--lang", "en"
    assert tui("print", "cards", "-o", game) == (0, "", "")
    assert tui("print", "summary", "--topics", "union", "-o", summary) == (0, "", "")
    assert tui("print", "sheet", *wanted, "-o", sheet, "--key", key) == (0, "", "")
    assert len(Printed(game.read_bytes()).pages) == 10
    assert Printed(summary.read_bytes()).has("A ∪ B = {1, 3, 5, 6}")
    sheets, keys = Printed(sheet.read_bytes()), Printed(key.read_bytes())
    assert sheets.text.count("3 questions") == 2 and sheets.has("Version B")
    assert (sheets.text.count("Solution:"), keys.text.count("Solution:")) == (0, 6)


def test_a_seed_gives_the_same_bytes_in_any_process(tmp_path):
    def start(name, seed, hash_seed):
        wanted = "--topics", ",".join(Topic), "--level", "3", "--seed", seed
        files = "-o", tmp_path / f"{name}.pdf", "--key", tmp_path / f"{name}-key.pdf"
        command = BIN / "insiemi-tui", "print", "sheet", *wanted, *files
        return subprocess.Popen(command, env=environment(PYTHONHASHSEED=hash_seed))

    started = [start("a", "7", "1"), start("b", "7", "2"), start("c", "-7", "1")]
    assert [one.wait() for one in started] == [0, 0, 0]
    for kind in ".pdf", "-key.pdf":
        first, again, other = ((tmp_path / f"{name}{kind}").read_bytes() for name in "abc")
        assert first == again != other


@pytest.mark.parametrize(
    ("wrong", "status", "named"),
    [
        (("--topics", "union,algebra"), 2, "algebra"),
        (("--topics", ""), 2, "--topics"),
        (("--count", 31), 2, "da 1 a 30"),
        (("--versions", 0), 2, "da 1 a 26"),
        (("--title", "x" * 101), 1, "100 caratteri"),
        (("--key", "./sheet.pdf"), 1, "due file diversi"),
        (("--key", "nowhere/key.pdf"), 1, "key.pdf"),
        (("-o", "."), 1, "."),
    ],
)
def test_print_names_what_is_wrong(tui, tmp_path, monkeypatch, wrong, status, named):
    monkeypatch.chdir(tmp_path)
    got, out, err = tui("print", "sheet", "--topics", "union", "-o", "sheet.pdf", *wrong)
    assert (got, out, named in err) == (status, "", True)
