import io
import json
import sys

import pytest

from insiemi_tui.cli import main

SETS = "A={1; 2}", "B={2; 3}", "C={3}"


@pytest.fixture
def calc(capsys):
    return lambda *arguments: (main(["calc", *arguments]), *capsys.readouterr())


@pytest.mark.parametrize(
    ("arguments", "value"),
    [
        (("(A ∪ B) − C", *SETS), {"set": [1, 2]}),
        (("|A x B|", *SETS), 4),
        (("C ⊂ B", *SETS), True),
        (("-3∈A", *SETS), False),
        (("--", "-3∈A", "A=-3"), True),
        (("-3",), -3),
        (("{b, a} x {∅}",), {"set": [{"pair": [x, {"set": []}]} for x in "ab"]}),
        (("P(C)", *SETS), {"set": [{"set": []}, {"set": [3]}]}),
        (("A'", "A={città}", "U={città; mare}"), {"set": ["mare"]}),
    ],
)
def test_the_value_is_given_as_json_wherever_the_option_stands(calc, arguments, value):
    for at in range(len(arguments) + 1):
        status, out, err = calc(*arguments[:at], "--json", *arguments[at:])
        assert (status, out, err) == (0, json.dumps({"value": value}) + "\n", "")


def test_plain_output_shows_the_steps_and_ends_with_the_value(calc):
    assert calc("(a u b) - c", *SETS)[1] == "A ∪ B = {1; 2; 3}\n(A ∪ B) − C = {1; 2}\n{1; 2}\n"
    assert calc("3 in AnB", *SETS, "--lang", "en")[1] == "A ∩ B = {2}\n3 ∈ A ∩ B?\nfalse\n"
    assert calc("A", *SETS)[1] == "{1; 2}\n"


@pytest.mark.parametrize(
    ("arguments", "words", "text", "carets"),
    [
        (("A ∪ B ∩ C", *SETS), "parentesi", "A ∪ B ∩ C", "      ^"),
        (("B ∪ ∁A", *SETS), "U = {1; 2; 3; 4}.", "B ∪ ∁A", "    ^^"),
        (("{1} ∪ A",), "Non conosco l'insieme A", "{1} ∪ A", "      ^"),
        (("A", "A=1", " A = 2"), "due volte", " A = 2", " ^"),
        (("A", "2B={1}"), "nome", "2B={1}", "^^"),
        (("A", "A={1; 2", "--lang=en"), "never closed", "A={1; 2", "  ^"),
        (("℘(℘(℘(A)))", "A={1;2;3}", "--json"), "troppo grande", "℘(℘(℘(A)))", "^" * 10),
    ],
)
def test_an_error_points_at_its_place(calc, arguments, words, text, carets):
    status, out, err = calc(*arguments)
    message, *pointed = err.splitlines()
    assert (status, out, pointed) == (1, "", [f"  {text}", f"  {carets}"])
    assert words in message


@pytest.mark.parametrize(("encoding", "first"), [("cp1252", "A ∩ C = ∅"), ("ascii", "A n C = {}")])
def test_no_sign_is_lost_on_a_narrow_stream(monkeypatch, encoding, first):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding))
    assert main(["calc", "A ∩ C", *SETS]) == 0
    assert sys.stdout.buffer.getvalue().decode().splitlines()[0] == first
