"""Points and marks in words, and why an answer earned what it did."""

from insiemi_engine.learning.exercises import ways
from insiemi_engine.learning.marking import MarkedAnswer
from insiemi_engine.learning.tries import MISSES_ALLOWED, Verdict
from insiemi_text.exercises import answer_text
from insiemi_text.translator import Translator
from insiemi_text.verdicts import explanation_phrases

_PARTS: dict[type, str] = {
    ways.Pick: "marks.parts.listed",
    ways.Shade: "marks.parts.shaded",
    ways.Place: "marks.parts.placed",
    ways.Fill: "marks.parts.counted",
}


def number_text(t: Translator, number: float) -> str:
    """7, 7,5 or 7,25."""
    return f"{number:g}".replace(".", t("marks.decimal_sign"))


def points_text(t: Translator, earned: float, points: int) -> str:
    return t("marks.points", earned=number_text(t, earned), points=points)


def given_text(t: Translator, marked: MarkedAnswer) -> str:
    if marked.answer is None:
        return t("marks.no_answer")
    return t("marks.answer", answer=answer_text(t, marked.exercise.way, marked.answer))


def solution_text(t: Translator, marked: MarkedAnswer) -> str:
    exercise = marked.exercise
    return t("marks.solution", answer=answer_text(t, exercise.way, exercise.solution))


def credit_text(t: Translator, marked: MarkedAnswer) -> str:
    """The points, and how they come about when the answer is partly right."""
    credit, points = marked.credit, points_text(t, marked.earned, marked.points)
    if marked.awarded is not None:
        return t("marks.awarded", points=points)
    if not credit.right or marked.earned == marked.points:
        return f"{points}."
    why = t(_PARTS[type(marked.exercise.way)], right=credit.right, parts=credit.parts)
    if credit.extra:
        why = t("marks.with_extra", why=why, extra=credit.extra)
    return f"{points} ({why})."


def explanation_lines(t: Translator, marked: MarkedAnswer) -> list[str]:
    """What is wrong with the answer, and then the worked one."""
    phrases = marked.exercise.worked
    if marked.answer is not None:
        verdict = Verdict(marked.exercise, marked.answer, MISSES_ALLOWED)
        phrases = tuple(explanation_phrases(verdict))
    return [t.show(one) for one in phrases]
