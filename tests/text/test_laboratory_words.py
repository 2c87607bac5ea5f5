from random import Random

import pytest

from insiemi_engine.errors import Refusal
from insiemi_engine.learning.laboratory import Bench
from insiemi_text import LANGUAGES, Translator
from insiemi_text.diagrams import diagram_text
from insiemi_text.keypad import examples, keypad
from insiemi_text.laboratory import headline, help_lines, panels, set_lines
from insiemi_text.reading.laboratory import placed, read_request
from tests.support.fuzzing import ROUNDS

t = Translator()


def after(*lines, bench=None):
    bench = bench or Bench()
    for line in lines:
        bench = bench.after(read_request(line, bench.sets))
    return bench


def shaded_labels(figure):
    return {label.text for area in figure.drawing.areas if area.shaded for label in area.labels}


def test_each_step_has_its_rule_its_value_and_its_diagram():
    first, second = panels(t, after("(A ∪ B) − C"))
    assert (first.title, second.title) == ("Passo 1 di 2", "Passo 2 di 2")
    assert second.lines == (
        "Prendi gli elementi che stanno in A ∪ B ma non in C.",
        "(A ∪ B) − C = {1; 3; 5}",
    )
    assert shaded_labels(*first.figures) == set("123456")
    assert shaded_labels(*second.figures) == set("135")


@pytest.mark.parametrize(
    ("line", "reason", "truth"),
    [
        ("3 ∉ A", "3 è uno degli elementi di A.", "falso"),
        ("{3} ∈ A", "Però è un suo sottoinsieme: si scrive {3} ⊆ A.", "falso"),
        ("B ⊆ A", "L'elemento 5 sta in B ma non in A.", "falso"),
        ("A ⊂ A", "A e A hanno gli stessi elementi.", "falso"),
        ("A ⊂ U", "L'elemento 5 sta in U ma non in A.", "vero"),
        ("A ∩ B ≠ A", "L'elemento 1 sta in A ma non in A ∩ B.", "vero"),
        ("|A| = 5", "4 e 5 non sono la stessa cosa.", "falso"),
    ],
)
def test_a_relation_comes_with_its_reason(line, reason, truth):
    lines = panels(t, after(line))[-1].lines
    assert reason in lines
    assert lines[-1] == f"{line}: {truth}"


def test_a_coincidence_ends_with_a_counter_example():
    bench = after("B = {1; 2}", "A ∪ B = A")
    *_, comparison, example = panels(t, bench)
    assert headline(t, bench) in comparison.lines
    assert headline(t, bench).endswith("ma non è sempre così.")
    assert example.lines[0].endswith("Prendi A = {2} e B = {1}.")
    assert example.lines[-1] == "L'elemento 1 sta in A ∪ B ma non in A."
    assert [shaded_labels(figure) for figure in example.figures] == [{"1", "2"}, {"2"}]


def test_a_law_ends_with_the_same_shading_twice():
    last = panels(t, after("∁(A ∪ B) = ∁A ∩ ∁B"))[-1]
    assert "lo sono sempre" in last.lines[2]
    assert last.figures[0].drawing == last.figures[1].drawing


def test_a_set_that_leaves_the_universe_is_pointed_out():
    (panel,) = panels(t, after("A = 1 mela"))
    assert panel.lines[0] == "Ora A = {1; mela}."
    assert "mela sta in A ma non nell'universo U" in panel.lines[1]


def test_the_sets_as_they_are_listed_can_be_typed_back():
    bench = after("D = P(A ∩ B)", "Coppie = (A ∩ B) × {a}", "B = ∅")
    assert after(*set_lines(t, bench), bench=Bench(())).named == bench.named


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_lines_that_the_help_shows_work(language):
    shown = [line.rpartition(": ")[2] for line in help_lines(Translator(language))]
    assert after(*(line for line in shown if not line.endswith("."))).sets["D"] == {1, 2, 3}


@pytest.mark.parametrize("seed", range(2 * ROUNDS))
def test_any_run_of_lines_gives_panels_or_a_worded_refusal(seed):
    random, bench, answered = Random(seed), Bench(), 0
    t = Translator(LANGUAGES[seed % len(LANGUAGES)])
    scraps = [key.typed for row in keypad(t, "ABCU") for key in row] + [" ", "a", "?", "♥"]
    known = [*examples("ABCU"), "D = A x B", "B = {1; a}", "U = 1 2 3 4 a", "C = ∅", "togli U"]
    known += ["togli A", "ricomincia", "A ⊂ B ∪ C", "3 ∈ A", "P(A) = P(B)", "|A| = |B − C|"]
    for _ in range(400):
        line = random.choice(known)
        for _ in range(random.randint(0, 2)):
            at = random.randint(0, len(line))
            put = random.choice([*scraps, *known])
            line = line[:at] + put + line[at + random.randint(0, 2) :]
        try:
            bench = bench.after(read_request(line, bench.sets))
        except Refusal as refusal:
            assert t.error(placed(refusal, line, bench.sets)).isprintable()
            continue
        shown = panels(t, bench)
        assert headline(t, bench) in [text for panel in shown for text in panel.lines]
        assert all(diagram_text(t, one.drawing) for panel in shown for one in panel.figures)
        answered += 1
    assert answered > 50
