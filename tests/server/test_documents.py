import csv
import html
import re

import pytest

from insiemi_engine.classroom.enrolment import ListedName
from insiemi_engine.classroom.teacher import Teacher
from insiemi_server.documents import Document, class_document
from insiemi_text import Translator
from tests.support.games import RIGHT, SWAPPED, answer
from tests.support.screens import DIRECTIONS

NAMES = ["D'Angelo Niccolò", "=1+1", "<script>x</script>", "@a;b", "4/5"]


@pytest.fixture
async def document(classroom):
    done = await Teacher(classroom).enrol("1<A", list(map(ListedName, NAMES)))
    for pupil, given in zip(done.listed, ([RIGHT, RIGHT, *[SWAPPED] * 4], [SWAPPED]), strict=False):
        await classroom.enter_code(visitor := classroom.lobby.connect("x"), pupil.code)
        await answer(visitor, *given)
    call = classroom.lobby.database.call
    return lambda kind: call(class_document, Translator(), "1<A", kind, DIRECTIONS, 0).decode()


async def test_the_csv_is_what_italian_excel_expects(document):
    text = document(Document.CSV)
    header, *rows = csv.reader(text.split("\r\n")[:-1], delimiter=";")
    assert (header[0], header[5]) == ("\ufeffAlunno", "Intersezione: giuste")
    assert rows[0][:9] == [NAMES[0], *[""] * 4, "2", "6", "33,3", "unione e intersezione scambiate"]
    assert [row[0] for row in rows[1:]] == [f"'{name}" for name in NAMES[1:]]
    assert not any(cell for row in rows[2:] for cell in row[1:])


@pytest.mark.parametrize("kind", [Document.HTML, Document.SLIPS])
async def test_a_page_is_self_contained_and_shows_names_as_text(document, kind):
    page = document(kind)
    assert not re.search(r"<script|<link|<img|src=|url\(|@import", page)
    assert all(name in html.unescape(page) for name in (*NAMES, "1<A", "Gabriele Di Pietro"))


async def test_the_report_has_counts_and_a_chart_and_only_the_slips_have_codes(document, classroom):
    report, slips = (html.unescape(document(kind)) for kind in (Document.HTML, Document.SLIPS))
    assert all(part in report for part in ("2/6", 'class="bar shares"', "♥ ∩ ♠ = {7, 10}"))
    codes = [pupil.code for pupil in classroom.lobby.pupils.values()]
    assert [(code in slips, code in report) for code in codes] == [(True, False)] * 5
    assert slips.count("ssh -p 2222 play@192.168.1.20") == 5


async def test_the_rules_are_printed_on_one_sheet_before_the_slips(document, browser):
    page = await browser.new_page()
    await page.set_content(document(Document.SLIPS))
    printed = await page.pdf(prefer_css_page_size=True)
    assert len(re.findall(rb"/Type /Page\b", printed)) == 2
