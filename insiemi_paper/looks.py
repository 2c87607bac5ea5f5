"""The usual type, and the larger and airier one; and a pupil's own language."""

from dataclasses import replace
from typing import NamedTuple

from insiemi_engine.learning.adjustments import Adjustments
from insiemi_paper.lettering import Style
from insiemi_text import LANGUAGES, Translator


class Look(NamedTuple):
    """`row` is the height of a line of handwriting, and `figures` the scale of the drawings."""

    title: Style
    text: Style
    note: Style
    row: float
    figures: float

    @property
    def air(self) -> float:
        """Between the parts of a question."""
        return self.text.leading * 0.4


USUAL = Look(Style(17, 1.25, bold=True), Style(10.5, 1.4), Style(8.5).dim, 25, 1)
# For a sheet that it makes a page shorter.
SNUG = Look(USUAL.title, Style(10, 1.3), USUAL.note, 22, 0.85)
LARGE = Look(Style(20, 1.3, bold=True), Style(14, 1.6), Style(14, 1.5).dim, 33, 1.44)
# For what is read, and not written on.
COMPACT = Look(Style(15, 1.25, bold=True), Style(9.5), Style(8.5).dim, 20, 0.8)


def translator_for(t: Translator, adjustments: Adjustments) -> Translator:
    return replace(t, language=adjustments.language) if adjustments.language in LANGUAGES else t
