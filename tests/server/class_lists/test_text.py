import json
from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from insiemi_engine.classroom.enrolment import ListedName, short_name
from insiemi_engine.errors import Refusal
from insiemi_server.class_lists import Why
from insiemi_server.class_lists.entries import DOUBTFUL
from insiemi_server.class_lists.questions import About
from insiemi_text import LANGUAGES, Translator
from tests.support.class_lists import ROSTERS, ROWS, THREE, names, read, reasons

EXPECTED = json.loads((ROSTERS / "expected.json").read_text("utf-8"))


@pytest.mark.parametrize("sample", EXPECTED)
def test_the_samples(sample):
    assert names((ROSTERS / sample).read_bytes()) == EXPECTED[sample]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
@pytest.mark.parametrize("mark", [";", ",", "\t"])
@pytest.mark.parametrize("step", [1, -1])
@pytest.mark.parametrize("header", [[("Cognome", "Nome")], []])
def test_any_encoding_separator_and_order_of_columns(encoding, mark, step, header):
    text = "\r\n".join(mark.join(row[::step]) for row in header + ROWS)
    assert names(text.encode(encoding)) == THREE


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
        "BIANCHI Giulia\nDE LUCA Nicolo'\nRossi LUCA",
        "Bianchi Giulia 05/04/2013\nDe Luca Nicolò - 1.2.13\nRossi Luca [2013-04-05]",
        "Bianchi Giulia nata a Roma il 5 aprile 2013\nDe Luca Nicolò\nRossi Luca (n. 5-4-2013)",
        "Cognome;Nome\nBianchi;Giulia (05/04/2013)\nDe Luca;Nicolò\nRossi;Luca",
        'Cognome;Nome\nBianchi_x000D_;Giulia\nDe_x000D__x000A_Luca;Nicolò\n="Rossi";Luca',
        "Bianchi;Giulia;Studente\nDe Luca;Nicolò;Studente\nRossi;Luca;Studente",
        "Chi;E-mail\nBianchi Giulia;a@b.it\nDe Luca Nicolò;c@b.it\nRossi Luca;d@b.it",
        "Student,Test\nPoints Possible,10\nBianchi Giulia,7\nDe Luca Nicolò,8\nRossi Luca,9",
        "Cognome;Nome;Voto\nBianchi;Giulia;7\nDe Luca;Nicolò;8\nRossi;Luca;9\nMedia;;8",
        "Gita\nAlunno\nBianchi Giulia\nALUNNO\nDe Luca Nicolò\n-----\nRossi Luca",
    ],
)
def test_the_ways_that_people_write_a_list(text):
    assert names(text) == THREE


@pytest.mark.parametrize(
    "text",
    ["Hu Wei\nNota Giulia", "Cognome;Nome\nHu;Wei\nMaschi;Desirée", "Figlia;Anna\nPresente;Luca"],
)
def test_a_surname_that_is_also_a_caption_is_kept(text):
    assert [len(name.split()) for name in names(text)] == [2, 2]


def test_which_way_round_the_names_are_is_judged_for_the_whole_list():
    found = read("Mario Rossi\nAnna Maria Bianchi\nUgo Ferrari\nLuca De Simone").names
    assert list(map(short_name, found)) == ["Mario R.", "Anna Maria B.", "Ugo F.", "Luca D."]


def test_a_heading_says_when_the_first_name_leads():
    (entry,) = read("Nome e cognome\nWei Hu").names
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
        ("1 ROSSI MARIO M\n2 NERI SARA F", "list_not_a_name"),
        ("N;Alunno\n1;Hu Wei\n;In uscita\n2;Li Na", "list_title_or_pupil"),
        ("Hu Wei\nLi Na\nLista Zoe", "list_title_or_pupil"),
        ("Cognome;Nome;Cognome;Nome\nHu;Wei;Li;Na", "list_repeated_heading"),
        ("Bianchi;Giulia\nCognome;Nome\nRossi;Luca", "list_above_header"),
        ("Gita a Roma\n\nHu Wei\nLi Na\nWu Lei", "list_title_or_pupil"),
        ("Cognome;Nome\nHu;Wei\nRossi;\nLi;Na", "list_name_missing"),
        ("Hu Wei\nRossi Luca (DSA)\nLi Na", "list_not_a_name"),
        ("Hu Wei\nNeri NiccolÃ²\nLi Na", "list_not_a_name"),
        ("Hu Wei\nRossi Luca ❌\nLi Na", "list_not_a_name"),
        ("Hu Wei\nRossi Luca*\nLi Na", "list_not_a_name"),
        ("Hu Wei\nLi Na\nRossi Luca (rappresentante di classe)", "list_not_a_name"),
        ("Alunno\nHu Wei\n\nLaboratorio teatro\nAlunno\nRossi Luca", "list_title_or_pupil"),
        ("Hu Wei\nGruppo 2\nRossi Luca", "list_interrupted"),
        ("Pr.\n1\n2", "list_empty"),
        ("Hu Wei\nNeri Niccol?\nLi Na", "list_not_a_name"),
        ('Cognome;Nome\nHu;"Wei\nLi;Na\n', "list_open_quote"),
        ("Hu Wei\nLi Na\nClasse 1B\nRossi Luca", "list_interrupted"),
        ("Hu Wei\nLi Na dal 05/04/2013\nWu Lei", "list_not_a_name"),
        (f"Hu Wei\nLi Na\nSan Marco 05/04/{date.today().year}", "list_not_a_name"),
        ("Hu Wei (05/04/2013)\nLi Na (06/04/2013)\nBuone vacanze", "list_title_or_pupil"),
        ("Alunno;Classe\nHu Wei;=Z1\nLi Na;=Z2", "list_no_class"),
        ("Chi viene;Voto\nHu Wei;7\nLi Na;8", "list_title_or_pupil"),
        ("Alunno;Voto\nRossi Luca;7\nCognome;Nome\nHu;Wei", "list_above_header"),
        ("Hu Wei\n" * 201, "too_many_pupils"),
        ("Hu Wei\n" * 2001, "list_too_long"),
    ],
    ids=lambda value: value[:24],
)
def test_what_could_be_misread_is_refused(text, code):
    with pytest.raises(Refusal, match=code):
        names(text)


@pytest.mark.parametrize(
    "headings",
    [
        "Padre;;Alunno;;Madre;\nCognome;Nome;Cognome;Nome;Cognome;Nome",
        "Dati del padre;;Dati dell'alunno;;Dati madre\nCognome;Nome;Cognome;Nome;Cognome;Nome",
        "Genitori;;Alunno\nCognome;Nome;Cognome;Nome;Madre;Nome madre",
        "Genitore 1;;Cognome;Nome;Genitore 2;\nCognome;Nome;;;Cognome;Nome",
        "Elenco di alunni e genitori\nCognome (padre);Nome (padre);Cognome;Nome;Madre;Nome madre",
    ],
)
def test_parents_columns_are_told_from_the_pupils(headings):
    rows = [f"Neri;Paolo;{surname};{first};Verdi;Anna" for surname, first in ROWS]
    assert names("\n".join([headings, *rows])) == THREE


def test_parents_alone_on_the_upper_row_head_columns_and_not_a_section():
    rows = [f"{surname};{first};Verdi;Anna" for surname, first in ROWS]
    assert names("\n".join([";;Genitori;", "Cognome;Nome;Cognome;Nome", *rows])) == THREE


def test_a_whole_name_may_be_headed_on_the_upper_row_alone():
    rows = [f"{name};Verdi;Anna" for name in THREE]
    assert names("\n".join(["Alunno;Madre;", ";Cognome;Nome", *rows])) == THREE


def test_a_bad_row_is_left_out_and_the_others_are_read():
    reading = read("Cognome;Nome\nBianchi;Giulia\nHu;\nNeri;Sara (DSA)\nRossi;Luca")
    assert [one.name for one in reading.names] == ["Bianchi Giulia", "Rossi Luca"]
    assert reasons(reading) == {3: "name_missing", 4: "not_a_name"}
    doubtful = [one.name for one in reading.left_out if one.doubtful]
    assert doubtful == [ListedName("Hu"), ListedName("Neri Sara", "Sara")]
    assert (reading.objection.code, reading.objection.details["row"]) == ("list_name_missing", 3)


def test_every_row_that_is_not_empty_is_accounted_for():
    reading = read("Classe 1A\nN;Cognome;Nome\n---\n1;Hu;Wei\n\n2;;\nTotale: 1")
    assert [(one.row, one.text, one.why, one.name) for one in reading.left_out] == [
        (1, "Classe 1A", "title", None),
        (2, "N Cognome Nome", "heading", None),
        (3, "---", "no_name", None),
        (6, "2", "no_name", None),
        (7, "Totale: 1", "title", None),
    ]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_reason_and_question_has_words(language):
    t = Translator(language)
    keys = [*(f"list.why.{why}" for why in Why), *(f"list.ask.{about}" for about in About)]
    keys += ["list.choice.class.all", "list.choice.first_name.none"]
    assert [key for key in keys if "{" in t(key)] == []
    assert all("7" in t(f"error.list_{why}", row=7, text="") for why in DOUBTFUL)


PIECES = [
    *";,\t\n\n\n\"'. \0\x1b(=-",
    *("Cognome", "Nome", "Alunno", "Classe", "Stato", "Madre", "Luca", "Hu", "1", "1A", "2B"),
    *("ritirato", "#N/A", "1/2/2013", "sep="),
]


@settings(max_examples=1000)
@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_is_read_or_refused_in_words(text):
    try:
        reading = read(text)
    except Refusal as refusal:
        assert Translator().error(refusal).isprintable()
        return
    assert reading.names or reading.objection
    assert not reading.objection or Translator().error(reading.objection).isprintable()
    found = [*reading.names, *(one.name for one in reading.left_out if one.name)]
    assert all(entry.name.isprintable() and short_name(entry) for entry in found)
