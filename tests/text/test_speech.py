import pytest
from hypothesis import given
from hypothesis import strategies as st

from insiemi_engine.learning.attempts import Attempt
from insiemi_text import Translator
from insiemi_text.ascii import to_ascii
from insiemi_text.diagrams import diagram_text
from insiemi_text.figures import attempt_figure
from insiemi_text.speech import in_words, pieces
from tests.support.games import QUESTION


@pytest.mark.parametrize(
    ("written", "spoken"),
    [
        ("♥ ∩ ♠ = {7, 10}.", "cuori intersezione picche uguale l'insieme con 7 e 10."),
        ("scarta A♦; cala 10♣", "scarta asso di quadri; cala 10 di fiori"),
        ("∅ ⊆ ♣", "insieme vuoto incluso in fiori"),
        ("7 … ♥?", "7 puntini cuori?"),
        ("|M − S|", "il numero di elementi di M meno S"),
        ("★ Ada sta scegliendo…", "Ada sta scegliendo…"),
        ("{a; e; i}", "l'insieme con le lettere a, e, i"),
        ("{cane; gatto} ≠ { }", "l'insieme con cane e gatto diverso da insieme vuoto"),
        ("{0; 1; …} ⊄ ℕ", "l'insieme con 0, 1, e così via non incluso strettamente in enne"),
        ("(1; a) ∈ A × B", "la coppia 1, a appartiene a A per B"),
        (
            "℘(A) = {∅; {1; 2}}",
            "insieme delle parti di A uguale l'insieme che contiene: insieme vuoto; "
            "l'insieme con 1 e 2; fine dell'insieme",
        ),
        ("∁(A ∪ B)", "complementare di aperta parentesi A unione B chiusa parentesi"),
        ("|A| > 2", "il numero di elementi di A maggiore di 2"),
        ("{x ∈ ℕ | x < 5}", "l'insieme degli x appartenenti a enne tali che x minore di 5"),
        (
            "{x | x è pari} e {x | x ≥ 2}",
            "l'insieme degli x tali che x è pari e "
            "l'insieme degli x tali che x maggiore o uguale a 2",
        ),
        ("slips 1A > foglietti.html (poi stampa; è tutto) {", None),
    ],
)
def test_signs_are_spoken_as_words(written, spoken):
    assert in_words(Translator("it"), written) == (spoken or written)


@given(st.text("{}()|;, ∈∪<…xA1♥"))
def test_the_pieces_of_any_text_make_up_that_text(text):
    assert "".join(piece.written for piece in pieces(Translator("it"), text)) == text


@pytest.mark.parametrize(
    ("written", "plain"),
    [
        ("∁A ∩ ∁(A ∪ B) ≠ ∁{1; 2}", "C(A) n C(A U B) != C({1; 2})"),
        ("℘(A) ⊈ A × ℕ", "P(A) !c= A x N"),
        ("A ⊂ B ⊄ A, 1 ≤ 2 ≥ 0", "A c B !c A, 1 <= 2 >= 0"),
    ],
)
def test_signs_have_ascii_forms(written, plain):
    assert to_ascii(written, "it") == plain


def test_a_diagram_is_told_region_by_region():
    t = Translator("en")
    drawn = attempt_figure(t, Attempt.of(QUESTION, frozenset({2, 5, 7}))).drawing
    assert diagram_text(t, drawn).partition(". ")[2] == (
        "Sets: hearts and spades. Only hearts: 2 (extra). "
        "Hearts and spades (shaded): 7 (right), 10 (missing). "
        "Only spades: 4. Outside: 5 (extra)."
    )
