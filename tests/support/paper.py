"""A PDF as a reader finds it, and one question of every form to print."""

import re
from functools import cache
from random import Random
from typing import NamedTuple

import pypdfium2
from pypdfium2.raw import FPDF_PAGEOBJ_TEXT, FPDFText_GetFontSize

from insiemi_engine.learning import papers
from insiemi_engine.learning.exercises.syllabus import Asked, Topic
from insiemi_engine.learning.marking import usual_points
from insiemi_engine.learning.topics import syllabus_of


class Ink(NamedTuple):
    """Where one piece of text lies, in points from the bottom left corner."""

    left: float
    bottom: float
    right: float
    top: float

    def meets(self, other):
        across = min(self.right, other.right) - max(self.left, other.left)
        return across > 1 and min(self.top, other.top) - max(self.bottom, other.bottom) > 1


class Printed:
    def __init__(self, data):
        self.document = pypdfium2.PdfDocument(data)
        self.pages = [
            " ".join(page.get_textpage().get_text_range().split()) for page in self.document
        ]
        self.text = " ".join(self.pages)

    def has(self, text):
        """Wherever its lines were broken, and though a question's points stand beside the first."""
        return "".join(text.split()) in re.sub(r"…… /\d+| ", "", self.text)

    def size_of(self, word):
        """Of its type, where it first stands."""
        page = next(at for at, text in enumerate(self.pages) if word in text)
        text = self.document[page].get_textpage()
        return round(FPDFText_GetFontSize(text, text.search(word).get_next()[0]), 1)

    def picture(self, page, scale=1):
        return self.document[page].render(scale=scale).to_pil()

    def faults(self, margin=28):
        """Text that lies in a page's margin, or on other text."""
        for number, page in enumerate(self.document, 1):
            width, height = page.get_size()
            inks = [Ink(*one.get_bounds()) for one in page.get_objects([FPDF_PAGEOBJ_TEXT])]
            for at, ink in enumerate(inks):
                if min(ink.left, ink.bottom, width - ink.right, height - ink.top) < margin:
                    yield number, "in the margin", ink
                if any(ink.meets(other) for other in inks[:at]):
                    yield number, "on other text", ink


@cache
def every_form(draws=3):
    """A version with a question for each wording, figure and way to answer of each topic."""
    found = {}
    for topic in Topic:
        for kind in syllabus_of(topic).kinds:
            for level in reversed(kind.levels):
                for seed in range(draws):
                    asked = Asked(topic, level, kind.question(level, Random(seed)))
                    one = asked.exercise
                    form = topic, one.ask.key, type(one.way), type(one.figure), len(one.given) > 3
                    found.setdefault(form, asked)
    return tuple(
        papers.Posed(at, one, usual_points(one.exercise.way))
        for at, one in enumerate(found.values())
    )


def wrong_answer(exercise):
    """That of a pupil who holds one of its mistakes, or None."""
    answers = (trap.answer for trap in exercise.traps if trap.answer is not None)
    return next(
        (one for one in answers if one != exercise.solution and exercise.way.admits(one)), None
    )
