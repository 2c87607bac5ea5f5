import pytest

from insiemi_engine.learning.adjustments import Adjustments
from insiemi_engine.learning.exercises.figures import Named
from insiemi_engine.learning.marking import MarkedAnswer, MarkedPaper, Scale
from insiemi_engine.learning.own_questions import own_expression
from insiemi_paper.corrected import Corrected, corrected_pdf
from insiemi_text import Translator
from insiemi_text.marks import credit_text, explanation_lines
from insiemi_text.reading.expressions import read_expression
from tests.support.paper import Printed, every_form, wrong_answer

IT = Translator()
SETS = Named("A", frozenset({1, 2, 3})), Named("B", frozenset({3, 4}))
UNION = own_expression(read_expression("A ∪ B"), SETS).exercise
# Noon in Greenwich, so that it is the 15th in nearly every time zone.
MID_JANUARY = 1_768_478_400


def corrected(answers, scale=None, given_mark=None, **adjustments):
    paper = MarkedPaper(tuple(answers), scale or Scale(), given_mark)
    return Corrected("Verifica", "Anna Rossi", "1A", MID_JANUARY, paper, Adjustments(**adjustments))


@pytest.mark.parametrize(("language", "large"), [("en", False), ("it", True)])
def test_every_form_of_answer_has_its_points_and_its_explanation(language, large):
    exercises = [one.asked.exercise for one in every_form()[large::3]]
    answers = [MarkedAnswer(one, 2, wrong_answer(one) or one.solution) for one in exercises]
    finest = Scale(floor=1, steps=4)
    printed = Printed(
        corrected_pdf(IT, [corrected(answers, finest, language=language, large_type=large)])
    )
    assert list(printed.faults()) == []
    t = Translator(language)
    told = [line for one in answers for line in (credit_text(t, one), *explanation_lines(t, one))]
    assert [line for line in told if not printed.has(line)] == []


def test_partial_credit_the_scale_and_the_teachers_own_mark_are_explained():
    answers = [
        MarkedAnswer(UNION, 2, frozenset({1, 2, 3, 9})),
        MarkedAnswer(UNION, 2, None),
        MarkedAnswer(UNION, 2, None, awarded=1.5),
        MarkedAnswer(UNION, 2, frozenset({1}), awarded=2),
    ]
    printed = Printed(corrected_pdf(IT, [corrected(answers, given_mark=6.5)]))
    for line in (
        "1A · 15/01/2026",
        "Voto 6,5",
        "Risposta data: {1, 2, 3, 9} Soluzione: {1, 2, 3, 4}",
        "Punti: 1 su 2 (3 elementi giusti su 4, meno 1 di troppo).",
        "Nessuna risposta.",
        "La tua risposta è sul foglio. Soluzione: {1, 2, 3, 4} ◐ Punti: 1,5 su 2.",
        "Punti: 2 su 2, decisi dall'insegnante.",
        "Punti: 4,5 su 8. Sulla scala il voto è 5,5. Il voto deciso dall'insegnante è 6,5.",
    ):
        assert printed.has(line), line


def test_no_leaf_has_the_papers_of_two_pupils():
    paper = corrected([MarkedAnswer(UNION, 2, UNION.solution)])
    pages = Printed(corrected_pdf(IT, [paper, paper])).pages
    assert ["Anna Rossi" in page for page in pages] == [True, False, True, False]
