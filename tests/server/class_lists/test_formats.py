from datetime import date

import pytest

from insiemi_engine.classroom.enrolment import ListedName
from insiemi_engine.errors import Refusal
from tests.support import class_lists as write
from tests.support.class_lists import HEADED, ROSTERS, THREE, names, read, reasons, rewritten, xlsx

STRICT = {
    "http://schemas.openxmlformats.org/spreadsheetml/2006/main": (
        "http://purl.oclc.org/ooxml/spreadsheetml/main"
    ),
    "http://schemas.openxmlformats.org/officeDocument/2006/relationships": (
        "http://purl.oclc.org/ooxml/officeDocument/relationships"
    ),
}


def odd_rows(row, hiding, formula):
    """As in odd-cells.xls: a hidden row, an escaped line break, errors and unsaved formulas."""
    return [
        *(row(*cells) for cells in HEADED[:2]),
        row("Ferri", "Sara", "03/02/2014", attributes=hiding),
        row("De Luca", "Nicolò_x000D_"),
        row("#N/A", "#N/A"),
        row(formula, formula),
        row("Rossi", "Luca"),
    ]


def odd_xlsx():
    def hide(book):
        book["Vecchio"].sheet_state = "hidden"
        book["Elenco"].row_dimensions[3].hidden = True
        book["Elenco"]["C3"] = date(2014, 2, 3)

    rows = odd_rows(lambda *cells, attributes="": cells, "", "=A2")
    return xlsx(hide, Elenco=rows, Vecchio=HEADED)


ODD_ODS = odd_rows(
    write.ods_row, 'table:visibility="filter"', '<table:table-cell table:formula="of:=[.A2]"/>'
)
HIDDEN_ODS_SHEET = (
    '<style:style style:name="ta2"><style:table-properties table:display="false"/></style:style>'
    f'<table:table table:style-name="ta2">{write.ods_row("Cognome", "Nome")}</table:table>'
)
HIDDEN_XML_SHEET = (
    f"<Worksheet><Table>{write.xml_row('Cognome', 'Nome')}</Table>"
    "<WorksheetOptions><Visible>SheetHidden</Visible></WorksheetOptions></Worksheet>"
)
ODD = {
    "xlsx": odd_xlsx(),
    "strict xlsx": rewritten(odd_xlsx(), STRICT),
    "xls": (ROSTERS / "odd-cells.xls").read_bytes(),
    "ods": write.ods(*ODD_ODS, before=HIDDEN_ODS_SHEET),
    "flat ods": write.flat_ods(*ODD_ODS).encode(),
    "xml": write.xml_2003(
        *odd_rows(write.xml_row, 'ss:Hidden="1"', '<Cell ss:Formula="=R2C1"/>'),
        before=HIDDEN_XML_SHEET,
    ),
    "html": write.html(*odd_rows(write.html_row, "style='display:none'", "=A2")),
    "html with a style sheet": write.html(
        *odd_rows(write.html_row, 'class="odd gone"', "=A2"),
        before="<style>.odd {color: red} tr.gone {display: none}</style>",
    ),
}


@pytest.mark.parametrize("kind", ODD)
def test_hidden_rows_errors_and_unsaved_formulas_are_named_in_every_format(kind):
    reading = read(ODD[kind])
    assert [one.name for one in reading.names] == THREE
    assert reasons(reading) == {3: "hidden", 5: "error_cell", 6: "unsaved_formula"}
    _, hidden, *faulty = reading.left_out
    assert (hidden.text, hidden.name) == ("Ferri Sara 03/02/2014", ListedName("Ferri Sara", "Sara"))
    assert [(one.doubtful, one.name) for one in faulty] == [(True, None)] * 2
    assert (hidden.doubtful, reading.objection.code) == (False, "list_error_cell")


@pytest.mark.parametrize("error", ["#N/D", "#RIF!", "#NOME?", "#DIV/0!", "Err:502", "Rossi #N/A"])
def test_an_error_is_known_in_any_language(error):
    assert reasons(read("\n".join([*THREE, error]))) == {4: "error_cell"}


def test_a_formula_gives_its_saved_value_even_when_that_is_empty():
    data = xlsx(Elenco=[("Alunno",), ("=B1",), ("=B2",), ("Hu Wei",)])
    saved = {
        '"A2"><f>B1</f><v />': '"A2" t="str"><f>B1</f><v>Li Na</v>',
        '"A3"><f>B2</f><v />': '"A3" t="str"><f>B2</f><v></v>',
        ' fullCalcOnLoad="1"': "",
    }
    assert names(rewritten(data, saved)) == ["Li Na", "Hu Wei"]
    assert reasons(read(rewritten(data, {"<v />": "<v>0</v>"}))) == dict.fromkeys(
        (2, 3), "unsaved_formula"
    )


def test_a_sheet_of_nothing_but_unsaved_formulas_says_so():
    with pytest.raises(Refusal, match="list_unsaved_formula"):
        names(xlsx(Elenco=[("=Z1", "=Z2")] * 3))


def test_a_csv_that_landed_in_one_column_keeps_its_hidden_rows():
    def hide(book):
        book["Foglio"].row_dimensions[6].hidden = True

    data = xlsx(hide, Foglio=[(), *((";".join(row),) for row in HEADED), ("Ferri;Sara",)])
    assert (names(data), reasons(read(data))) == (THREE, {6: "hidden"})


def test_ods_spaces_comments_and_repeated_cells():
    gap = '<table:table-cell table:number-columns-repeated="2"/>'
    commented = (
        "<table:table-cell><office:annotation><text:p>DSA</text:p></office:annotation>"
        "<text:p>De<text:s/><text:span>Luca</text:span></text:p></table:table-cell>"
    )
    rows = [write.ods_row("N", "Voto", "Cognome", "Nome"), write.ods_row(gap, commented, "Nicolò")]
    assert names(write.ods(*rows)) == ["De Luca Nicolò"]


def test_xml_cells_that_skip_or_span_columns():
    skipping = '<Cell ss:Index="3"><Data>Hu</Data><Comment><Data>DSA</Data></Comment></Cell>'
    spanning = '<Cell ss:MergeAcross="1"><Data>2</Data></Cell>'
    rows = [("N", "Voto", "Cognome", "Nome"), (skipping, "Wei"), (spanning, "Li", "Na")]
    assert names(write.xml_2003(*(write.xml_row(*row) for row in rows))) == ["Hu Wei", "Li Na"]


def test_html_with_merged_headings_unclosed_tags_and_a_title_for_each_class():
    headings = (
        "<TABLE><TR><TH rowspan=2>N<TH colspan='2'>Madre<TH colspan=2>Alunno"
        "<TR><TH>Cognome<TH>Nome<TH>Cognome<TH>Nome"
    )
    page = (
        f"<script>x = '<tr><td>Neri'</script><h2>Classe 1A</h2>{headings}<!-- <tr><td>Re -->"
        "<TR><TD>1<TD>Verdi<TD>Anna<TD>De&nbsp;<b>L</b>uca<TD>Nicol&ograve;<br></TABLE>"
        f"<h2>Classe 2B</h2>{headings}<TR><TD>1<TD>Re<TD>Mia<TD>Ferri<TD>Sara</TABLE>"
    )
    assert names(page.encode("cp1252")) == ["De Luca Nicolò"]
    assert names(page.encode("utf-16"), "2B") == ["Ferri Sara"]


@pytest.mark.parametrize(
    "data",
    [
        ODD["xlsx"][:2000],
        ODD["xls"][:2000],
        ODD["xml"][:-30],
        write.zipped({"word/document.xml": "<document/>"}),
        b"\xd0\xcf\x11\xe0old",
        b"%PDF-1.4",
        b"\x89PNG\r\n\x1a\n\0\0",
        b"\xff\xd8\xff\xe0\0\x10JFIF",
        b"<html><table>",
        b"<?xml version='1.0'?><alunni><alunno>Hu Wei</alunno></alunni>",
        b"MIME-Version: 1.0\n\n<html><table><tr><td>Neri Niccol=C3=B2",
    ],
    ids=range(11),
)
def test_damaged_files_and_other_formats_are_refused(data):
    with pytest.raises(Refusal, match="list_format"):
        read(data)
