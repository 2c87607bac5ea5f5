import json
import zipfile

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from openpyxl import Workbook

from insiemi_engine.classroom.enrolment import short_name
from insiemi_engine.classroom.rosters import names_in_text
from insiemi_engine.errors import Refusal
from insiemi_server.class_lists import read_class_list
from insiemi_text import Translator
from tests.support.games import DATA

EXPECTED = json.loads((DATA / "rosters" / "expected.json").read_text())
THREE = ["Bianchi Giulia", "De Luca Nicolò", "Rossi Luca"]
ROWS = [("Bianchi", "Giulia"), ("De Luca", "Nicolò"), ("Rossi", "Luca")]


def names(path, class_name="1A"):
    return [entry.name for entry in read_class_list(path, class_name)]


def workbook(path, **sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


@pytest.mark.parametrize("sample", EXPECTED)
def test_the_samples(sample):
    assert names(DATA / "rosters" / sample) == EXPECTED[sample]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("mark", [";", ",", "\t"])
@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("header", [[("Cognome", "Nome")], []])
def test_any_encoding_separator_and_order_of_columns(tmp_path, encoding, mark, step, header):
    text = "\r\n".join(mark.join(row[::step]) for row in header + ROWS)
    (tmp_path / "list").write_bytes(text.encode(encoding))
    assert names(tmp_path / "list") == THREE


@pytest.mark.parametrize(
    "text",
    [
        "BIANCHI GIULIA\nDE LUCA NICOLO'\nROSSI LUCA",
        "bianchi giulia\n\nde luca nicolo’\n\nrossi luca.\n",
        "Classe 1A\n\n1) Bianchi Giulia\n2) De Luca Nicolò\n3) Rossi Luca\nTotale: 3",
        "Gita a Roma\n1 Bianchi Giulia\n2 De Luca Nicolò\n3 Rossi Luca",
        "Bianchi Giulia\nDe Luca, Nicolò\nRossi Luca",
        "Alunno\nBianchi, Giulia\nDe Luca, Nicolò\nRossi, Luca",
        'Cognome e nome,Nato a\n"Bianchi, Giulia",Roma\n"De Luca, Nicolò",Bari\nRossi Luca,Roma',
        "Prima B\nIC Leonardo\nBianchi Giulia\nDe Luca Nicolò\nRossi Luca\n\nIl segretario",
        "1A;Bianchi Giulia\n1A;De Luca Nicolò;DSA\n1 A;Rossi Luca",
        "Bianchi Giulia\tBES\nDe Luca Nicolò\nRossi Luca",
        "Alunno;\nBianchi;Giulia\nDe Luca;Nicolò\nRossi;Luca",
        "Cognomi;Nomi;Note\nBianchi;Giulia;DSA\nDe Luca;Nicolò;\nRossi;Luca;",
        "First Name [Required],Last Name [Required]\nGiulia,Bianchi\nNicolò,De Luca\nLuca,Rossi",
        "Cognome;Nome;Sede\nBianchi;Giulia;Nord\nDe Luca;Nicolò;Nord\nRossi;Luca;Nord\n;;Nord",
        "sep=;\nNome;Cognome\nGiulia;Bianchi\nNicolò;De Luca\nLuca;Rossi",
        "1;Bianchi Giulia;F;05/04/2013\n2;De Luca Nicolò;M;01/01/2013\n3;Rossi Luca;M;02/02/2013",
        "Cognome;Nome\nBianchi;Giulia\nPagina 1 di 2\nCognome;Nome\nDe Luca;Nicolò\nRossi;Luca",
        "Alunni\nCognome;Nome;Nome madre\nBianchi;Giulia;Anna\nDe Luca;Nicolò;Eva\nRossi;Luca;Mia",
    ],
)
def test_the_ways_that_people_write_a_list(text):
    assert [entry.name for entry in names_in_text(text)] == THREE


@pytest.mark.parametrize("text", ["Hu Wei\nNota Giulia", "Cognome;Nome\nHu;Wei\nMaschi;Desirée"])
def test_a_surname_that_is_also_a_caption_is_kept(text):
    assert len(names_in_text(text)) == 2


def test_which_way_round_the_names_are_is_judged_for_the_whole_list():
    found = names_in_text("Mario Rossi\nAnna Maria Bianchi\nUgo Ferrari\nLuca De Simone")
    assert list(map(short_name, found)) == ["Mario R.", "Anna Maria B.", "Ugo F.", "Luca D."]


def test_a_heading_says_when_the_first_name_leads():
    (entry,) = names_in_text("Nome e cognome\nWei Hu")
    assert short_name(entry) == "Wei H."


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Cognome;Nome\n", "list_empty"),
        ("Hu;Wei\nLi;Na\nWu;Lei", "list_columns"),
        ("Bianchi Giulia;Roma\nRossi Luca;Bari", "list_columns"),
        ("Cognome;Come si chiama\nBianchi;Giulia\nRossi;Luca", "list_columns"),
        ("Alunno;Voto\nHu Wei;7\nLi Na;8\nMedia;7,5", "list_title_or_pupil"),
        ("Rossi Mario\nBianchi Anna,con tutor\nVerdi Luca", "list_beside_name"),
        ("Rossi Mario\nBianchi Anna - ritirata\nVerdi Luca", "list_not_a_name"),
        ("1 ROSSI MARIO M\n2 NERI SARA F", "list_not_a_name"),
        ("1A\nHu Wei\nLi Na\n\n2B\nWu Lei", "list_interrupted"),
        ("Hu Wei;1A\nLi Na;2B", "list_many_classes"),
        ("N;Alunno\n1;Hu Wei\n;In uscita\n2;Li Na", "list_title_or_pupil"),
        ("Hu Wei\nLi Na\nLista Zoe", "list_title_or_pupil"),
        ("Cognome;Nome;Cognome;Nome\nHu;Wei;Li;Na", "list_repeated_heading"),
        ("Bianchi;Giulia\nCognome;Nome\nRossi;Luca", "list_above_header"),
        ("Alunno;Classe\nHu Wei;1A\nLi Na;1B", "list_many_classes"),
        ("Classe 1A\nHu Wei\nClasse 1B\nLi Na", "list_interrupted"),
        ("Gita a Roma\n\nHu Wei\nLi Na\nWu Lei", "list_title_or_pupil"),
        ("Cognome;Nome\nHu;Wei\nRossi;\nLi;Na", "list_name_missing"),
        ("Hu Wei 05/04/2013\nLi Na 06/04/2013", "list_not_a_name"),
        ("Hu Wei\nRossi Luca (DSA)\nLi Na", "list_not_a_name"),
        ("Hu Wei\nNeri NiccolÃ²\nLi Na", "list_not_a_name"),
        ("Hu Wei\nNeri Niccol?\nLi Na", "list_not_a_name"),
        ('Cognome;Nome\nHu;"Wei\nLi;Na\n', "list_open_quote"),
        ("Hu Wei\n" * 201, "too_many_pupils"),
        ("Hu Wei\n" * 2001, "list_too_long"),
    ],
    ids=lambda value: value[:24],
)
def test_what_could_be_misread_is_refused(text, code):
    with pytest.raises(Refusal, match=code):
        names_in_text(text)


def test_a_workbooks_list_is_found_by_its_content_or_by_the_classs_name(tmp_path):
    listed = [("Cognome", "Nome"), *ROWS]
    assert names(workbook(tmp_path / "a", Note=[("Leggimi prima",)], Foglio=listed)) == THREE
    assert names(workbook(tmp_path / "b", Foglio=[(";".join(row),) for row in listed])) == THREE
    two = workbook(tmp_path / "c", **{"1 A": listed, "1 B": listed[:2]})
    assert names(two, "1b") == THREE[:1]
    with pytest.raises(Refusal, match="list_sheets"):
        names(two, "2C")


def test_other_formats_and_a_zip_bomb_are_refused(tmp_path):
    whole = (DATA / "rosters" / "name-first.xlsx").read_bytes()
    for data in (whole[:2000], b"\xd0\xcf\x11\xe0old", b"%PDF-1.4", b"<html><table>"):
        (tmp_path / "list").write_bytes(data)
        with pytest.raises(Refusal, match="list_format"):
            names(tmp_path / "list")
    with zipfile.ZipFile(tmp_path / "list", "w", zipfile.ZIP_DEFLATED) as bomb:
        bomb.writestr("sheet", bytes(21 * 1024 * 1024))
    with pytest.raises(Refusal, match="file_too_large"):
        names(tmp_path / "list")


PIECES = [
    *";,\t\n\n\n\"'. \0\x1b",
    "Cognome",
    "Nome",
    "Alunno",
    "Classe",
    "Luca",
    "Hu",
    "1",
    "sep=",
]


@settings(max_examples=1000)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_is_read_or_refused_in_words(text):
    try:
        found = names_in_text(text)
    except Refusal as refusal:
        assert Translator().error(refusal).isprintable()
    else:
        assert all(entry.name.isprintable() and short_name(entry) for entry in found)
