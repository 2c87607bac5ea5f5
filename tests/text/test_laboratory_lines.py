import pytest

from insiemi_engine.errors import Refusal
from insiemi_engine.learning.laboratory import (
    Bench,
    Compare,
    Define,
    Forget,
    NamedSet,
    Restart,
    WorkOut,
)
from insiemi_engine.sets.expressions import A, B, C, Literal, Sign, apply
from insiemi_text import Translator
from insiemi_text.keypad import examples, keypad, pressed, rubbed_out, set_buttons
from insiemi_text.reading.laboratory import placed, read_request

NAMES = tuple("ABCU")
t = Translator()


def listed(*elements):
    return Literal(frozenset(elements))


@pytest.mark.parametrize(
    ("forms", "request_"),
    [
        ("A = {1; 2} | a={2,1} | A = 1 2 | A = 1 e 2.", Define("A", listed(1, 2))),
        ("d = vuoto | D = {} | D = ∅", Define("D", listed())),
        ("D = 3 | D = {3}", Define("D", listed(3))),
        ("D = -1 -2", Define("D", listed(-1, -2))),
        ("Vocali = a e i o u | Vocali = a, e, i, o, u", Define("Vocali", listed(*"aeiou"))),
        ("D = A E I O U", Define("D", listed(*"AEIOU"))),
        ("D = b c a | D = a b c", Define("D", listed(*"abc"))),
        ("D = mela", Define("D", listed("mela"))),
        ("D = A ∪ B | d = a u b | D=AUB", Define("D", A | B)),
        ("D = A", Define("D", A)),
        ("togli A | Dimentica a | forget A | remove A", Forget("A")),
        ("ricomincia | RESTART", Restart()),
        ("(A ∪ B) − C | (aub)-c", WorkOut((A | B) - C)),
        ("A = {1}? | A == {1} | A uguale a {1}", WorkOut(apply(Sign.EQUAL, A, listed(1)))),
        ("A ∩ B = {3}", WorkOut(apply(Sign.EQUAL, A & B, listed(3)))),
        ("|A| = 4", WorkOut(apply(Sign.EQUAL, apply(Sign.SIZE, A), Literal(4)))),
        ("A ≠ B | A =/= B", WorkOut(apply(Sign.NOT_EQUAL, A, B))),
        ("A = B | a = b | A = B?", Compare(A, B)),
        ("A = A ∪ B", Compare(A, A | B)),
        ("A ∪ B = B ∪ A | AUB = BUA | aub=bua", Compare(A | B, B | A)),
        ("A ∩ B = ∅", Compare(A & B, listed())),
    ],
)
def test_what_a_line_asks_for(forms, request_):
    read = {form: read_request(form, NAMES) for form in forms.split(" | ")}
    assert read == dict.fromkeys(read, request_)


@pytest.mark.parametrize(
    ("marked", "code"),
    [
        ("D = A u B «n» C", "brackets_needed"),
        ("D = {1; 2} u «Z»", "unknown_set"),
        ("D = complementare di «Z»", "unknown_set"),
        ("D = A unione «3»", "operand_not_a_set"),
        ("D = A «unione»", "operand_missing_after"),
        ("D = «(»A ∪ B", "never_closed"),
        ("D = «{»1; 2", "never_closed"),
        ("D = 1 2 «.»..", "list_every_element"),
        ("D «=»", "definition_needed"),
        ("D = «|A|»", "set_needed"),
        ("D = A ∪ «P(U)»", "result_too_large"),
        (f"D = «{' '.join(map(str, range(31)))}»", "set_too_large"),
        ("A ∪ «{0}'» = A", "outside_the_universe"),
        ("togli «Z»", "no_set_to_forget"),
        ("«togli A B»", "forget_which"),
        ("«togli»", "forget_which"),
        (" " * 500 + "«A»", "text_too_long"),
    ],
    ids=lambda value: value[:30],
)
def test_a_refusal_points_at_its_cause(marked, code):
    text = marked.replace("«", "").replace("»", "")
    with pytest.raises(Refusal) as refused:
        Bench().after(read_request(text, NAMES))
    refusal = placed(refused.value, text, NAMES)
    start, end = refusal.place.offset, refusal.place.end
    assert (refusal.code, f"{text[:start]}«{text[start:end]}»{text[end:]}") == (code, marked)


def tapped(labels):
    keys = {key.label: key.typed for row in keypad(t, NAMES) for key in row}
    line = ""
    for label in labels.split(","):
        line = rubbed_out(line) if label == "<" else pressed(line, keys[label])
    return line


@pytest.mark.parametrize(
    ("labels", "line"),
    [
        ("∁,(,A,∪,B,),=,∁,A,∩,∁,B", "∁(A ∪ B) = ∁A ∩ ∁B"),
        ("A,=,{,1,0,;,2,}", "A = {10; 2}"),
        ("|,℘(,A,),|", "|℘(A)|"),
        ("A,∪,<,∩,B,<,C", "A ∩ C"),
        ("℘(,<,<,1,2,<,∈,A", "1 ∈ A"),
    ],
)
def test_a_line_is_tapped_and_corrected_on_the_keypad(labels, line):
    assert tapped(labels) == line
    assert Bench().after(read_request(line, NAMES)).outcome


@pytest.mark.parametrize(
    ("names", "labels"),
    [("", "+A +U"), ("ACU", "A C U +B"), ("ABCDEF", "A B C D E F +U")],
)
def test_there_is_a_button_for_each_set_that_there_is_or_can_be(names, labels):
    buttons = set_buttons(t, Bench(tuple(NamedSet(name, frozenset()) for name in names)))
    assert ["+" * (not one.exists) + one.name for one in buttons] == labels.split()


@pytest.mark.parametrize("names", ["A", "BU", "BC", "ACU", "ABCU"])
def test_every_example_works_on_its_bench(names):
    bench = Bench(tuple(one for one in Bench().named if one.name in names))
    outcomes = [bench.after(read_request(line, bench.sets)).outcome for line in examples(names)]
    assert outcomes
    assert all(outcomes)
