"""The copies of a worksheet: one of each version, or one for each pupil."""

from dataclasses import replace
from itertools import cycle

from insiemi_engine.learning import papers
from insiemi_engine.learning.adjustments import NO_ADJUSTMENTS, Adjustments
from insiemi_engine.learning.worksheet import Worksheet
from insiemi_engine.storage.models import SchoolClass
from insiemi_paper.headings import dotted
from insiemi_paper.looks import translator_for
from insiemi_paper.sheets import Sheet, key_pdf, sheets_pdf
from insiemi_text import Translator


def copies_of(
    t: Translator,
    worksheet: Worksheet,
    school_class: SchoolClass | None = None,
    adjustments: Adjustments = NO_ADJUSTMENTS,
) -> list[Sheet]:
    """Pupils take the versions in turn. `adjustments` are for the copies that have no name."""
    versions = worksheet.draw()

    def copy(label: str, granted: Adjustments) -> Sheet:
        own = translator_for(t, granted)
        return Sheet(
            worksheet.title or own("paper.title"),
            papers.adjusted(versions[label], granted),
            label,
            class_name=school_class.name if school_class else "",
            minutes=worksheet.minutes and granted.minutes(worksheet.minutes),
            adjustments=granted,
            topics=worksheet.asked,
            reference=dotted(
                own("paper.seed", seed=worksheet.seed), own(f"level.{worksheet.level}")
            ),
        )

    if not (worksheet.named and school_class and school_class.pupils):
        return [copy(label, adjustments) for label in versions]
    dealt = zip(school_class.pupils, cycle(versions))
    return [replace(copy(label, one.adjustments), pupil=one.name) for one, label in dealt]


def worksheet_pdf(t: Translator, worksheet: Worksheet, school_class: SchoolClass) -> bytes:
    return sheets_pdf(t, copies_of(t, worksheet, school_class), both_sides=worksheet.both_sides)


def worksheet_key_pdf(t: Translator, worksheet: Worksheet, school_class: SchoolClass) -> bytes:
    return key_pdf(t, copies_of(t, worksheet, school_class))
