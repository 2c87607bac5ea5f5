import pytest

from insiemi_engine.classroom.enrolment import ListedName
from insiemi_engine.classroom.listing import Choice, Doubt
from insiemi_engine.errors import Refusal
from tests.support.class_lists import HEADED, THREE, names, read, reasons, xlsx

SPELLINGS = ["1A", "1 a", "1ª A", "1^A", "1a A", "I A", "prima A", "Classe 1 sez. A", "1A 2026/27"]
SCHOOL = "Alunno;Classe\nHu Wei;1A\nFerri Sara;2B\nLi Na;1 A"


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_class_is_found_however_it_is_written(spelling):
    assert names(SCHOOL, spelling) == ["Hu Wei", "Li Na"]
    assert names(f"Alunno;Classe\nHu Wei;{spelling}\nFerri Sara;1B", "1A") == ["Hu Wei"]
    assert names(xlsx(**{"1B": HEADED[:2], spelling.replace("/", "-"): HEADED})) == THREE


@pytest.mark.parametrize(
    "text",
    [
        "Alunno;Anno corso;Sezione\nHu Wei;1;A\nLi Na;1;A\nFerri Sara;2;A",
        "Alunno;Classe\nHu Wei;1A TEMPO NORMALE\nLi Na;1A TEMPO NORMALE\nFerri Sara;1AS",
        "Alunno;Classe;Classe di provenienza\nHu Wei;1A;5A\nLi Na;1A;5B\nFerri Sara;1B;5A",
        "Cognome;Nome;Corso\nHu;Wei;1A Media\nLi;Na;1A Media\nFerri;Sara;2B Media",
        "Name;Org Unit Path\nHu Wei;/Studenti/1A\nLi Na;/Studenti/1A\nMonti Carla;/Docenti",
        "Hu Wei;1A\nFerri Sara;2B\nLi Na;1A",
        "Classe;Alunno\n1A;Hu Wei\n;Li Na\n2B;Ferri Sara\n;Guidi Pietro",
        "1A\nHu Wei\nLi Na\n\n2B\nFerri Sara",
        "Classe 2ª B\nAlunno\nFerri Sara\nTotale: 1\nElenco della prima A\nAlunno\nHu Wei\nLi Na",
        "Cognome;Nome;Classe\nHu;Wei;1A\nLi;Na;1A\nFerri;#N/A;2B",
    ],
)
def test_the_named_class_is_taken_from_a_whole_school(text):
    assert names(text) == ["Hu Wei", "Li Na"]
    assert set(reasons(read(text)).values()) == {"other_class"}


def test_the_class_is_asked_when_the_name_matches_none():
    reading = read(SCHOOL, "Gruppo blu")
    assert (reading.names, reading.objection.code) == ((), "list_many_classes")
    first, second, together = reading.doubt.choices
    assert (reading.doubt.about, together) == ("class", Choice("all", ""))
    assert (first.label, first.sample, second.label) == ("1A", ("Hu Wei", "Li Na"), "2B")
    assert names(SCHOOL, "Gruppo blu", **{"class": second.value}) == ["Ferri Sara"]
    assert names(SCHOOL, "Gruppo blu", **{"class": "all"}) == ["Hu Wei", "Ferri Sara", "Li Na"]
    assert read(SCHOOL, "Gruppo blu", **{"class": "3C"}).doubt == reading.doubt


def test_the_class_is_asked_when_two_schools_have_it():
    text = "Alunno;Classe;Plesso\nHu Wei;1A;Rodari\nLi Na;1A;Verdi\nWu Lei;2A;Verdi"
    labels = [choice.label for choice in read(text).doubt.choices]
    assert labels == ["1A (Rodari)", "1A (Verdi)", "2A", ""]
    assert names(text, "1A Verdi") == ["Li Na"]


def test_a_list_of_one_class_is_taken_under_any_name():
    assert names("Alunno;Classe\nHu Wei;2B\nLi Na;2 B") == ["Hu Wei", "Li Na"]


def test_a_filter_left_on_picks_the_class_only_when_the_name_does_not():
    def hide_1a(book):
        book["Scuola"].row_dimensions[2].hidden = book["Scuola"].row_dimensions[4].hidden = True

    data = xlsx(hide_1a, Scuola=[line.split(";") for line in SCHOOL.splitlines()])
    assert names(data, "Gruppo blu") == ["Ferri Sara"]
    assert reasons(read(data, "1A")) == {2: "hidden", 3: "other_class", 4: "hidden"}


def test_a_pupil_with_no_class_in_a_whole_school_is_in_doubt():
    reading = read(SCHOOL + "\nWu Lei;")
    assert (reasons(reading)[5], reading.objection.code) == ("no_class", "list_no_class")


def test_a_school_may_be_larger_than_a_class():
    rows = [f"Hu Wei;{1 + number % 3}{'ABCDEFGH'[number % 8]};{number}" for number in range(600)]
    assert len(names("\n".join(["Alunno;Classe;Matricola", *rows]))) == 25


def test_a_workbooks_list_is_found_by_its_content():
    assert names(xlsx(Note=[("Leggimi prima",)], Foglio=HEADED)) == THREE
    assert names(xlsx(**{"Note 1A": [("Leggimi prima",)], "Foglio": HEADED})) == THREE


def test_the_classs_own_sheet_is_read_even_with_no_heading_or_common_name():
    assert names(xlsx(**{"1A": [("Hu Wei",), ("Li Na",)], "1B": HEADED})) == ["Hu Wei", "Li Na"]


def test_the_sheet_is_asked_and_then_its_columns():
    data = xlsx(
        Blu=HEADED, Rossi=[("Cognome", "Nome", "Cognome", "Nome"), ("Hu", "Wei", "Li", "Na")]
    )
    doubt = read(data).doubt
    assert (doubt.about, [choice.label for choice in doubt.choices]) == ("sheet", ["Blu", "Rossi"])
    with pytest.raises(Refusal, match="list_sheets"):
        names(data)
    blue, red = (choice.value for choice in doubt.choices)
    assert names(data, sheet=blue) == THREE
    assert read(data, sheet=red).doubt.about == "surname"
    assert names(data, sheet=red, surname="C", first_name="D") == ["Li Na"]


def test_the_columns_are_asked_one_at_a_time():
    text = "1;Wei;Hu\n2;Na;Li"
    given, family = Choice("B", "B", ("Wei", "Na")), Choice("C", "C", ("Hu", "Li"))
    assert read(text).doubt == read(text, surname="A").doubt == Doubt("surname", (given, family))
    again = read(text, surname="C", first_name="C")
    assert again.doubt == Doubt("first_name", (given, Choice("none", "")))
    assert again.objection.code == "list_columns"
    answered = read(text, surname="C", first_name="B")
    assert answered.names == (ListedName("Hu Wei", "Wei"), ListedName("Li Na", "Na"))


def test_once_the_teacher_has_named_the_column_what_is_beside_it_is_no_doubt():
    text = "Bianchi Giulia;Roma\nRossi Luca;Bari"
    assert names(text, surname="A", first_name="none") == ["Bianchi Giulia", "Rossi Luca"]


def test_a_list_of_parents_is_not_taken_for_the_pupils():
    reading = read("Cognome genitore;Nome genitore\nNeri;Paolo\nVerdi;Anna")
    labels = [choice.label for choice in reading.doubt.choices]
    assert labels == ["Cognome genitore", "Nome genitore"]
