import unicodedata
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from insiemi_engine.sets.evaluation import evaluate
from insiemi_engine.sets.expressions import A, B, C, Literal, Name, Sign, apply, notation
from insiemi_engine.sets.values import written
from insiemi_text import LANGUAGES, Translator
from insiemi_text.ascii import to_ascii
from insiemi_text.reading.expressions import pointing, read_expression
from insiemi_text.reading.literals import read_definition, read_elements, read_value
from insiemi_text.reading.places import PlacedRefusal, pointer
from tests.support.fuzzing import ROUNDS
from tests.support.set_expressions import sets, statements, values

NAMES = ("A", "B", "C", "U", "P", "♥", "♠", "Pari")
WORLD = dict.fromkeys(NAMES, frozenset({1, 2, 3}))

FORMS = {
    "A ∪ B": "A∪B | A U B | a u b | AUB | AuB | aub | A unione B | A UNION B | A unito a B"
    " | A unito B | (A)U(B) | ((A ∪ B)) | [A ⋃ B] | A ∪ B.",
    "A ∩ B": "A n B | AnB | A N B | A intersezione B | A intersecato con B | A intersect B",
    "A − B": "A-B | A \\ B | A ∖ B | A – B | A—B | A ‐ B | A meno B | A minus B",
    "A × B": "A x B | AxB | A X B | A per B | A times B | A product B",
    "∁A": "∁ A | A' | A′ | A’ | Aᶜ | A^c | C(A) | c (a) | ∁(A) | Ā | A\u0305 | complementare di A"
    " | il complementare di A | the complement of A | A complementare",
    "∁(∁A)": "A'' | ∁∁A | C(C(A))",
    "∁A ∩ ∁B": "A'nB' | C(A) n C(B) | complementare di (A) ∩ ∁B",
    "∁(A ∪ B)": "(AUB)' | complementare di (A unione B)",
    "(A ∪ B) ∩ C": "(AUB)nC | [A U B] n C",
    "A ∪ (B ∩ C)": "AU(BnC)",
    "A ∪ B ∪ C": "AUBUC | (A ∪ B) ∪ C",
    "(A − B) − C": "A - B - C",
    "(A × B) × C": "A x B x C",
    "U ∪ U": "U U U | u u u | UUU",
    "U − A": "u-a",
    "P ∪ ℘(P)": "P U P(P)",
    "C ∩ ∁C": "C n C(C) | CnC(C)",
    "℘(A)": "P(A) | p(a) | ℘ A | parti(A) | 𝒫(A) | insieme delle parti di A | the power set of A",
    "∁(℘(A))": "P(A)'",
    "℘({1})": "P{1}",
    "|A|": "card(A) | card A | cardinalità di A | #A | ∣A∣",
    "|A ∪ B| = 3": "card(A U B) = 3",
    "♥ ∩ ♠": "♥∩♠ | ♥\ufe0f n ♤ | cuori intersezione picche | hearts n spades",
    "Pari ∪ A": "pari U A | PARI ∪ a",
    "A ∪ ∅": "A U {} | A U { } | A ∪ Ø | A U ø | A unione vuoto"
    " | A ∪ insieme vuoto | A u empty set",
    "{1; 2}": "{1,2} | {2 1} | {1, 2, 1} | { 1 ; 2 ; } | {+1; 02}",
    "{-5; 1}": "{1 -5} | {1,−5} | {–5; 1}",
    "{a; e; in; n; P; u; x}": "{a e u n x in P}",
    "{∅}": "{{}} | {Ø} | {∅; {}} | {vuoto} | {empty set}",
    "{dell'orto; Emilia-Romagna; papà}": "{papa\u0300 dell’orto Emilia–Romagna}",
    "3 ∈ A": "3∈A | 3 in A | 3 € A | 3 appartiene ad A | 3 appartiene a A | 3 appartiene A"
    " | 3 APPARTIENE A A | 3 sta in A | 3 is in A | 3 belongs to A | 3 è un elemento di A",
    "3 ∈ A ∪ B": "3 appartiene A U B | 3 appartiene a A U B",
    "3 ∈ U ∩ B": "3 appartiene a U n B",
    "-3 ∉ A": "-3∉A | −3 ∈\u0338 A | -3 non appartiene a A | -3 non ∈ A | -3 non sta in A"
    " | -3 does not belong to A | -3 doesn't belong to A | -3 is not in A | -3 not in A",
    "a ∈ A": "a in a | a appartiene ad A",
    "Anna ∈ A": "Anna appartiene ad A",
    "una ∈ A": "una in A",
    "x ∈ A": "x in A",
    "E ∈ A": "E in A",
    "∅ ∈ ℘(A)": "vuoto ∈ P(A)",
    "A ∪ B ∈ ℘(U)": "AUB in P(U)",
    "(1; a) ∈ A × B": "(1, a) in AxB | (1,a)∈A×B",
    "A ⊆ B": "A c= B | A è incluso in B | A e' incluso in B | A e incluso in B | A incluso B"
    " | A è un sottoinsieme di B | A is a subset of B | A e\u0300 contenuto in B | (A ⊆ B)",
    "A ⊈ B": "A !c= B | A ⊆\u0338 B | A non è incluso in B | A non ⊆ B | A isn't a subset of B",
    "A ⊂ B": "A c B | A ⊊ B | A è incluso strettamente in B | A is a proper subset of B"
    " | A strettamente incluso B | A strictly included B",
    "A ⊄ B": "A !c B | A non è un sottoinsieme proprio di B",
    "A = B": "A=B | A è uguale a B | A equals B | A non è diverso da B",
    "A ≠ B": "A != B | A!=B | A <> B | A =\u0338 B | A è diverso da B | A is not equal to B",
}


@pytest.mark.parametrize(("written_as", "forms"), FORMS.items())
def test_every_form_is_read(written_as, forms):
    read = {form: read_expression(form, NAMES) for form in [written_as, *forms.split(" | ")]}
    assert {form: notation(one) for form, one in read.items()} == dict.fromkeys(read, written_as)
    assert len(set(read.values())) == 1


@pytest.mark.parametrize(
    ("text", "names", "left"),
    [
        ("mela ∈ A", "A", Literal("mela")),
        ("a ∈ A", "A", Literal("a")),
        ("a ∈ B", "AB", Literal("a")),
        ("a = A", "A", Literal("a")),
        ("a = B", "AB", A),
        ("E ∈ V", "V", Literal("E")),
        ("E ∈ {A; E}", "", Literal("E")),
        ("A ∈ B", "AB", A),
        ("A ∈ B", "", A),
        ("a ∪ B", ("a", "A", "B"), Name("a")),
        ("AUB ∪ C", ("AUB", "C"), Name("AUB")),
        ("perché ∈ A", "A", Literal("perché")),
    ],
)
def test_a_word_is_an_element_or_a_name(text, names, left):
    decomposed = unicodedata.normalize("NFD", text)
    assert read_expression(decomposed, tuple(names)).operands[0] == left


def test_a_chain_goes_from_the_left():
    assert read_expression("A − B − C") == (A - B) - C
    assert read_expression("A x B x C") == apply(Sign.PRODUCT, apply(Sign.PRODUCT, A, B), C)


def refusal_of(read, text, *names):
    with pytest.raises(PlacedRefusal) as refused:
        read(text, *names)
    return refused.value


def worked_out(text, world=WORLD):
    expression = read_expression(text, world)
    with pointing(text, world):
        return evaluate(expression, world)


@pytest.mark.parametrize(
    ("marked", "code"),
    [
        ("«»", "nothing_written"),
        ("A ∪ B «∩» C", "brackets_needed"),
        ("AUB«n»C", "brackets_needed"),
        ("A − B «unito a» C", "brackets_needed"),
        ("«complementare di A» ∪ B", "reach_unclear"),
        ("A «∪»", "operand_missing_after"),
        ("A ∪ «∩» B", "operand_missing"),
        ("A ∪ «unione» B", "operand_missing"),
        ("«-»A", "operand_missing"),
        ("A «B»", "operation_missing"),
        ("A«(»B)", "operation_missing"),
        ("A «+» B", "not_an_operation"),
        ("A «e» B", "not_an_operation"),
        ("A «non» B", "not_an_operation"),
        ("A «⊇» B", "not_an_operation"),
        ("A «∪\u0305» B", "not_an_operation"),
        ("A«\u200b» ∪ B", "not_an_operation"),
        ("«(»A ∪ B", "never_closed"),
        ("«(»A ∪ B]", "never_closed"),
        ("«|»A", "never_closed"),
        ("A ∪ «{»1; 2", "never_closed"),
        ("A ∪ B«)»", "never_opened"),
        ("A ∪ «D»", "unknown_set"),
        ("«D» ∈ ℘(A)", "unknown_set"),
        ("e\u0300 ∈ «Citta\u0300»", "unknown_set"),
        ("3 ∈ A ∪ «3»", "operand_not_a_set"),
        ("«a» ⊆ A", "operand_not_a_set"),
        ("«|A|» − |B|", "operand_not_a_set"),
        ("A ∈ «(1; 2)»", "operand_not_a_set"),
        ("«(A = B)» ∈ {1}", "relation_as_operand"),
        ("A ⊆ B «⊆» C", "one_relation_only"),
        ("«(1; 2; 3)» ∈ A", "pair_of_two"),
        ("{«1.5»}", "whole_numbers_only"),
        ("{«1/2»}", "whole_numbers_only"),
        ("{«1,5»; 2}", "whole_numbers_only"),
        ("{«1-5»}", "not_an_element"),
        ("{«2a»}", "not_an_element"),
        ("{1 «-» 5}", "not_an_element"),
        ("{A «∪» B}", "not_an_element"),
        ("{2«²»}", "not_an_element"),
        ("{1; 2; «.»..}", "list_every_element"),
        ("A ∪ «{4}'»", "outside_the_universe"),
        ("A ∪ «℘(℘(℘(A)))»", "result_too_large"),
        (f"«A{' x A' * 7}» x A x A", "result_too_large"),
        (f"«A{' U A' * 51}» U A", "too_many_operations"),
        ("{" * 20 + "«{»" + "{" * 2000, "nested_too_deep"),
        ("(" * 20 + "«(»" + "(" * 2000, "nested_too_deep"),
        ("∁" * 20 + "«∁»" + "∁" * 2000, "nested_too_deep"),
        (f"{{«{'9' * 16}»}}", "number_too_long"),
        (f"{{«{'a' * 41}»}}", "word_too_long"),
        (" " * 5000 + "«A»", "text_too_long"),
    ],
    ids=lambda value: value[:30],
)
def test_a_refusal_points_at_its_cause(marked, code):
    refusal = refusal_of(worked_out, marked.replace("«", "").replace("»", ""))
    text, (offset, length) = refusal.text, refusal.place
    pointed = f"{text[:offset]}«{text[offset : offset + length]}»{text[offset + length :]}"
    assert (refusal.code, pointed) == (code, marked)


def test_a_name_that_two_sets_could_have_is_not_guessed():
    assert refusal_of(read_expression, "pari", ("Pari", "PARI")).code == "unknown_set"


def test_carets_stand_under_the_place():
    def shown(text):
        return tuple(pointer(refusal_of(worked_out, text), width=24))

    assert shown("{e\u0300; 日}\t∪ Dado") == ("{e\u0300; 日} ∪ Dado", "          ^^^^")
    assert shown("A \x1b[2J") == ("A ?[2J", "  ^")
    assert shown("A ∪ " * 9 + "D" + " ∪ A" * 9) == ("... A ∪ A ∪ D ∪ A ∪ A...", " " * 12 + "^")


@pytest.mark.parametrize(
    ("expected", "forms"),
    [
        ("{1; 2; 3}", "1 2 3 | 3,2,1 | {1; 2; 3} | 1, 2 e 3 | 1 e 2 e 3 | 1, 2, and 3. | 1;2;3;3"),
        ("{mela; pera; uva}", "mela, pera e uva | mela pera ed uva | mela, pera and uva"),
        ("{a; e; i}", "a e i | a, e, i | a, i e e | {a e i} | e a i | a; e i"),
        ("{a; b; c}", "a, b e c"),
        ("{1; 2; e}", "{1 e 2} | 1, e, 2"),
        ("{(1; a); (2; a)}", "(1;a) (2;a) | (1,a),(2,a) | {(1 a)(2 a)} | (1;a) e (2;a)"),
        ("{(1; 2); (2; 1)}", "(1,2); (2,1)"),
        ("{∅; {1}; {2}}", "{1} {2} ∅ | {∅, {1}, {2}} | {}{1}{2} | vuoto, {1} e {2}"),
        ("∅", "∅ | {} | Ø | vuoto | Insieme vuoto | l'insieme vuoto | nessuno | empty set | none"),
        ("{∅}", "{∅} | {{}}"),
        ("{{1}}", "{{1}}"),
        ("{1}", "1 | {1}"),
        ("{∅; {1}}", "{vuoto; {1}}"),
    ],
)
def test_a_set_is_read_with_or_without_its_braces(expected, forms):
    read = {form: written(read_elements(form)) for form in forms.split(" | ")}
    assert read == dict.fromkeys(read, expected)


@pytest.mark.parametrize(
    ("read", "text", "code"),
    [
        (read_elements, " ; ", "nothing_written"),
        (read_elements, "1 2}", "never_opened"),
        (read_elements, "A = {1}", "not_an_element"),
        (read_elements, "1 2 3...", "list_every_element"),
        (read_value, "1 2", "one_value_only"),
        (read_value, "1,5", "one_value_only"),
        (read_definition, "{1; 2}", "definition_needed"),
        (read_definition, "A =", "definition_needed"),
        (read_definition, "B = A", "definition_needed"),
        (read_definition, "= {1}", "bad_set_name"),
        (read_definition, "1A = {1}", "bad_set_name"),
        (read_definition, "A ∪ B = {1}", "bad_set_name"),
        (read_definition, "vuoto = {1}", "bad_set_name"),
    ],
)
def test_what_is_not_a_value_or_a_definition_is_refused(read, text, code):
    assert refusal_of(read, text).code == code


def test_a_definition_is_a_name_and_its_elements():
    assert read_definition("A = {1; 2}")._asdict() == {"name": "A", "elements": {1, 2}}
    assert read_definition("♥=4 7") == ("♥", {4, 7})
    assert read_definition(" Pari = vuoto") == ("Pari", frozenset())


# Outside braces a capital may be a set.
elements = values.filter(lambda value: value not in ("P", "U")).map(Literal)


@settings(max_examples=300 * ROUNDS, derandomize=True, deadline=None)
@given(statements("ABCUP", elements=elements))
def test_what_is_written_is_read_back(expression):
    text = notation(expression)
    assert read_expression(text, tuple("ABCUP")) == expression
    if "à" not in text:
        for language in LANGUAGES:
            assert read_expression(to_ascii(text, language), tuple("ABCUP")) == expression


@settings(max_examples=100 * ROUNDS, derandomize=True, deadline=None)
@given(values, sets, st.sampled_from(["; ", ", ", " "]))
def test_values_are_read_back(value, a_set, separator):
    assert read_value(written(value, separator=separator)) == value
    assert read_elements(written(a_set, separator=separator)) == a_set


def gives_a_value_or_a_worded_refusal(text):
    for read in worked_out, read_expression, read_value, read_elements, read_definition:
        try:
            read(text)
        except PlacedRefusal as refusal:
            offset, length = refusal.place
            assert refusal.text == text
            assert 0 <= offset <= offset + length <= len(text)
            assert length or not text
            lines = [*pointer(refusal), *(Translator(one).error(refusal) for one in LANGUAGES)]
            assert all(line.isprintable() for line in lines)
            assert refusal.details or not any("{{" in line for line in lines[2:])


@settings(max_examples=200 * ROUNDS, derandomize=True, deadline=None)
@given(st.text(st.characters(), max_size=20))
def test_any_text_gives_a_value_or_a_worded_refusal(text):
    gives_a_value_or_a_worded_refusal(text)


@pytest.mark.parametrize("seed", range(2 * ROUNDS))
def test_mutated_text_gives_a_value_or_a_worded_refusal(seed):
    random = Random(seed)
    valid = [form for forms in FORMS.values() for form in forms.split(" | ")]
    valid += ["A = {1; (2; a)}", "mela, pera e uva"]
    scraps = [*set("".join(valid)), *" ".join(valid).split(), "\0", "\ud800", "İ", "…", "?"]
    scraps.sort()
    for _ in range(1000):
        text = random.choice(valid)
        for _ in range(random.randint(1, 4)):
            at = random.randint(0, len(text))
            put = random.choice(["", random.choice(scraps), random.choice(valid)])
            text = text[:at] + put + text[at + random.randint(0, 2) :]
        gives_a_value_or_a_worded_refusal(text)
