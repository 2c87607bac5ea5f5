import re
import subprocess
import sys
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from insiemi_engine.learning.adjustments import Adjustments
from insiemi_engine.learning.exercises import figures, ways
from insiemi_engine.learning.exercises.syllabus import IN_PLAY, LEVELS, Asked, Topic
from insiemi_engine.learning.own_questions import OwnChoice, own_expression
from insiemi_engine.learning.papers import Posed
from insiemi_engine.learning.worksheet import Worksheet
from insiemi_engine.storage.models import Pupil, SchoolClass
from insiemi_paper.lettering import Style, cleaned, width_of, wrapped
from insiemi_paper.questions import ask_text
from insiemi_paper.sheets import Sheet, key_pdf, sheets_pdf
from insiemi_paper.worksheets import copies_of
from insiemi_text import Translator
from insiemi_text.definitions import definitions
from insiemi_text.exercises import answer_text
from insiemi_text.reading.expressions import read_expression
from tests.support.paper import Printed, every_form

IT, EN = Translator("it"), Translator("en")
PLAN = Adjustments(30, fewer_questions=True, definitions=True, large_type=True, language="en")
UNION = Worksheet(frozenset({Topic.UNION, Topic.SUBSET}), 10, versions=2, seed=5, minutes=40)


def school_class(*adjustments):
    pupils = (
        Pupil(str(at), "c", f"Alunno {at}", "", "", "", own) for at, own in enumerate(adjustments)
    )
    return SchoolClass("c", "1ª B", False, tuple(pupils))


@pytest.mark.parametrize(("t", "large"), [(IT, False), (EN, True)])
def test_every_form_of_question_is_printed_whole_in_grey_and_on_no_other_text(t, large):
    version = every_form()
    assert {type(one.asked.exercise.way) for one in version} == set(ways.Way.__args__)
    assert {type(one.asked.exercise.figure) for one in version} > set(figures.Figure.__args__)
    data = sheets_pdf(t, [Sheet("Prova", version, adjustments=Adjustments(large_type=large))])
    printed = Printed(data)
    assert list(printed.faults()) == []
    assert {tuple(map(round, page.get_size())) for page in printed.document} == {(595, 842)}
    assert b"/Image" not in data.replace(b"/ImageB /ImageC /ImageI", b"")
    red, green, blue = printed.picture(1).convert("RGB").split()
    assert red.tobytes() == green.tobytes() == blue.tobytes()
    for exercise in (one.asked.exercise for one in version):
        options = exercise.way.options if isinstance(exercise.way, ways.Choose) else ()
        told = [*map(t.show, (*exercise.data, *options)), ask_text(t, exercise)]
        assert [line for line in told if not printed.has(line)] == []
    assert not printed.has(t("marks.solution", answer=""))


def test_the_key_has_every_solution_with_its_working():
    printed = Printed(key_pdf(IT, [Sheet("Prova", every_form())]))
    assert list(printed.faults()) == []
    for exercise in (one.asked.exercise for one in every_form()):
        solution = f"Soluzione: {answer_text(IT, exercise.way, exercise.solution)}"
        assert printed.has(" ".join([solution, *map(IT.show, exercise.worked)]))


@pytest.mark.parametrize(
    ("ask", "ticked"),
    [
        ("subset.ask.any", True),
        ("definition.ask.which", True),
        ("powerset.ask.all", False),
        ("ask.elements_of", False),
    ],
)
def test_a_set_is_written_out_unless_the_question_is_about_what_is_offered(ask, ticked):
    posed = next(one for one in every_form() if one.asked.exercise.ask.key == ask)
    assert Printed(sheets_pdf(IT, [Sheet("", (posed,))])).has("crocetta") == ticked


def test_a_question_in_words_is_not_turned_into_signs_for_the_pupil():
    posed = next(one for one in every_form() if one.asked.exercise.ask.key == "ask.who.union")
    assert not Printed(sheets_pdf(IT, [Sheet("", (posed,))])).has("∪")


@pytest.mark.parametrize("level", LEVELS)
def test_each_topic_alone_fills_a_sheet(level):
    for topic in Topic:
        (version,) = Worksheet(frozenset({topic}), 3, level).draw().values()
        assert [(one.asked.topic, one.asked.level) for one in version] == [(topic, level)] * 3


def test_more_versions_leave_the_first_ones_as_they_were():
    two, five = UNION.draw(), replace(UNION, versions=5).draw()
    assert list(five) == [*"ABCDE"]
    assert two["A"] == five["A"] != two["B"] == five["B"]


def test_a_named_copy_has_its_pupils_adjustments_and_says_nothing_of_them():
    own = school_class(Adjustments(), Adjustments(), PLAN)
    copies = copies_of(IT, replace(UNION, named=True), own)
    assert [one.label for one in copies] == [*"ABA"]
    usual, adjusted = (Printed(sheets_pdf(IT, [copies[at]])) for at in (0, 2))
    assert usual.has("10 domande · Tempo: 40 minuti") and not usual.has("Definizioni")
    assert adjusted.has("Exercises on sets 7 questions · Time: 52 minutes")
    assert adjusted.has("Alunno 2") and adjusted.has("1ª B")
    assert all(adjusted.has(one.text) for one in definitions(EN, UNION.topics))
    assert not re.search("adjust|extra time|fewer|plan", adjusted.text, re.IGNORECASE)
    assert (usual.size_of("domande"), adjusted.size_of("questions")) in ((10, 14), (10.5, 14))


def test_the_key_is_the_teachers_and_has_each_set_of_questions_once():
    own = school_class(*[Adjustments()] * 4, PLAN)
    printed = Printed(key_pdf(IT, copies_of(IT, replace(UNION, named=True), own)))
    assert re.findall(r"Per (Alunno.*?)\.", printed.text) == [
        "Alunno 0 e Alunno 2",
        "Alunno 1 e Alunno 3",
        "Alunno 4",
    ]
    assert printed.text.count("Soluzione:") == 10 + 10 + 7


@pytest.mark.parametrize(("both_sides", "starts"), [(True, [0, 2, 4]), (False, [0, 1, 2])])
def test_on_both_sides_no_leaf_has_two_sheets(both_sides, starts):
    copies = copies_of(IT, replace(UNION, count=1, versions=3))
    pages = Printed(sheets_pdf(IT, copies, both_sides=both_sides)).pages
    assert [at for at, page in enumerate(pages) if "Nome e cognome" in page] == starts


def test_the_card_of_definitions_has_what_a_topic_rests_on_and_no_example():
    terms = [one.term for one in definitions(IT, [Topic.INTERSECTION])]
    assert terms == ["Insieme", "Appartenenza", "Unione", "Intersezione"]
    assert [one.term for one in definitions(EN, Topic) if "{" in one.text] == []


@pytest.mark.parametrize("large", [False, True])
@pytest.mark.parametrize(
    "typed", ["<b>&amp; {x} (\\) %s", "W" * 400, "Ștefan Ωμέγα Жук", "李伟 مريم 🙂", "riga\n" * 80]
)
def test_what_a_teacher_types_stays_text_and_on_the_page(typed, large):
    question = OwnChoice(typed, (typed[:120], "no"), 0, typed)
    version = (Posed(0, Asked(Topic.EXPRESSIONS, IN_PLAY, question), 1),)
    adjustments = Adjustments(large_type=large, definitions=True)
    sheet = Sheet(typed[:100], version, "A", typed[:80], typed[:40], adjustments=adjustments)
    for printed in Printed(sheets_pdf(IT, [sheet])), Printed(key_pdf(IT, [sheet])):
        assert list(printed.faults()) == []
        assert printed.has(typed.split()[0][:30])
        assert not printed.has("Espression")


def test_a_teachers_own_long_words_fit_a_diagram():
    sets = figures.Named("A", frozenset({"x" * 100, "b"})), figures.Named("B", frozenset(range(12)))
    version = (Posed(0, own_expression(read_expression("A ∪ B"), sets), 2),)
    for make in sheets_pdf, key_pdf:
        printed = Printed(make(IT, [Sheet("", version)]))
        assert printed.has("x" * 100) and list(printed.faults()) == []


@settings(max_examples=40)
@given(st.text("ab ∪«»{};)\n\t\xa0\u202e李∁", min_size=20, max_size=80), st.integers(25, 300))
def test_lines_are_never_too_wide_and_lose_nothing(text, width):
    style = Style(10, bold=True)
    lines = wrapped(text, width, style)
    assert all(width_of(line, style) <= width + 0.001 for line in lines)
    assert "".join("".join(lines).split()) == "".join(cleaned(text).split())


def test_nothing_loads_the_library_until_a_page_is_drawn():
    modules = (f"insiemi_paper.{one}" for one in ("worksheets", "corrected", "summary", "game.kit"))
    code = f"import sys, {', '.join(modules)}; sys.exit('reportlab' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
