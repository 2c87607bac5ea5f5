import pytest

from insiemi_engine.learning.diagnosis import Attempt
from insiemi_text import Translator
from insiemi_text.diagrams import attempt_diagram, diagram_text
from insiemi_text.speech import in_words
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
    ],
)
def test_signs_are_spoken_as_words(written, spoken):
    assert in_words(Translator("it"), written) == spoken


def test_a_diagram_is_told_region_by_region():
    t = Translator("en")
    drawn = attempt_diagram(t, Attempt(QUESTION, frozenset({2, 5, 7}), None), judged=True)
    assert diagram_text(t, drawn).partition(". ")[2] == (
        "Only in hearts: 2 (extra). In hearts and in spades: 7 (right), 10 (missing). "
        "Only in spades: 4. Outside: 5 (extra)."
    )
