import pytest

from insiemi_engine.classroom.enrolment import ListedName
from tests.support.class_lists import ROSTERS, THREE, names, read, reasons


def with_column(heading, usual, odd):
    """The three pupils, and on row 5 someone with an `odd` cell."""
    rows = [f"{name};{usual}" for name in THREE]
    return "\n".join([f"Alunno;{heading}", *rows, f"Ferri Sara;{odd}"])


@pytest.mark.parametrize(
    ("heading", "usual", "odd", "why"),
    [
        ("Stato", "Frequenta", "RITIRATA", "withdrawn"),
        ("Stato alunno", "", "Trasferita ad altra scuola", "withdrawn"),
        ("Status", "Active", "Inactive", "withdrawn"),
        ("Note", "", "ritirata il 3/11/2025", "withdrawn"),
        ("", "", "nulla osta", "withdrawn"),
        ("Frequenza", "", "Non frequenta più", "withdrawn"),
        ("Data ritiro", "", "03/11/2025", "withdrawn"),
        ("Data fine frequenza", "30/06/2026", "03/11/2025", "withdrawn"),
        ("Ritirato", "No", "Sì", "withdrawn"),
        ("Attivo", "1", "0", "withdrawn"),
        ("Ruolo", "Relatore", "Organizzatore", "not_pupil"),
        ("Member Role", "MEMBER", "OWNER", "not_pupil"),
        ("Categoria", "Studente", "Docente", "not_pupil"),
        ("Role", "Attendee", "Presenter", "unclear_status"),
        ("Stato", "Frequenta", "Sospesa", "unclear_status"),
        ("Stato", "F", "R", "unclear_status"),
        ("Stato", "Italia", "#N/A", "unclear_status"),
        ("Variazioni", "", "Trasferita", "unclear_status"),
    ],
)
def test_a_column_says_who_is_not_a_pupil(heading, usual, odd, why):
    reading = read(with_column(heading, usual, odd))
    assert ([one.name for one in reading.names], reasons(reading)) == (THREE, {5: why})
    assert reading.left_out[-1].name == ListedName("Ferri Sara")
    assert bool(reading.objection) == reading.left_out[-1].doubtful == (why == "unclear_status")


@pytest.mark.parametrize(
    ("heading", "usual", "odd"),
    [
        ("Stato", "Frequenta", "Trasferita da altra scuola"),
        ("Stato", "Italia", "Marocco"),
        ("Stato", "Presente", "Assente"),
        ("Pagella", "ritirata", ""),
        ("Pagella", "", "ritirata"),
        ("Note", "", "ritirata dai nonni"),
        ("Professione madre", "Medico", "Insegnante"),
        ("Role", "Presenter", "Presenter"),
        ("Voto", "7", "#N/A"),
        ("Data ritiro", "", "N/A"),
        ("Situazione", "", "BES"),
        ("Note", "", "non frequenta religione"),
    ],
)
def test_the_same_words_with_another_meaning_leave_nobody_out(heading, usual, odd):
    assert names(with_column(heading, usual, odd)) == [*THREE, "Ferri Sara"]


@pytest.mark.parametrize(
    ("ending", "left_out"),
    [
        ("Ferri Sara - ritirata", {4: "withdrawn"}),
        ("Ferri Sara (trasferita in altra classe)", {4: "withdrawn"}),
        ("FERRI SARA RIT.", {4: "withdrawn"}),
        ("Ferri Sara (Host)", {4: "not_pupil"}),
        ("Alunni ritirati:\nFerri Sara", {5: "withdrawn"}),
        ("Docenti\nFerri Sara", {5: "not_pupil"}),
        ("Nome del genitore\nFerri Sara", {5: "not_pupil"}),
    ],
)
def test_a_note_or_a_title_says_who_is_not_a_pupil(ending, left_out):
    text = "\n".join([*THREE, ending])
    assert (names(text), reasons(read(text))) == (THREE, left_out)
    assert read(text).left_out[-1].name == ListedName("Ferri Sara")


def test_a_section_outlasts_its_own_headings_and_ends_at_the_pupils_title():
    text = "Docenti\nNominativo\nMonti Carla\nAlunni della 1A\nNominativo\nRossi Luca\n"
    text += "Ritirati\nAlunno\nFerri Sara"
    assert (names(text), reasons(read(text))) == (["Rossi Luca"], {3: "not_pupil", 9: "withdrawn"})


def test_a_list_with_nobody_left_shows_who_could_be_put_back():
    reading = read("Alunno;Stato\nFerri Sara;Ritirata")
    assert (reading.names, reasons(reading)) == ((), {2: "withdrawn"})
    assert reading.objection.code == "list_all_left_out"


def test_the_organiser_stays_out_of_a_further_table_that_has_no_roles():
    report = (ROSTERS / "teams-report.csv").read_text("utf-16")
    more = "\n4. Meeting Engagement\nName\tEngagement Type\tTime\nCarla Monti\tUnmuted\t9:01"
    assert names(report + more) == names(report.replace("Activities", "Activities\tx"))
    assert names(report + more) == names(report)
    assert list(reasons(read(report + more)).values()).count("not_pupil") == 2


def test_a_report_in_italian_has_each_pupil_once():
    summary = "1. Riepilogo\nTitolo riunione\tInsiemi\nPartecipanti\t3\n\n2. Partecipanti\n"
    table = "Nome\tPrimo accesso\tRuolo\nCarla Monti\t9:00\tOrganizzatore\n"
    table += "Wei Hu\t9:01\tRelatore\nLuca Rossi\t9:01\tRelatore\nWei Hu\t9:20\tRelatore\n"
    assert names(summary + table) == ["Wei Hu", "Luca Rossi"]


def with_two_rossi(heading, others, first, second):
    """Rossi Luca is on rows 4 and 5."""
    rows = [f"{name};{cell}" for name, cell in zip(THREE, [*others, first], strict=True)]
    return "\n".join([f"Alunno;{heading}", *rows, f"ROSSI LUCA;{second}"])


@pytest.mark.parametrize(
    ("heading", "others", "first", "again", "namesake"),
    [
        ("Nato il", ["1/1/2014", "2/1/2014"], "3/1/2014", "2014-01-03", "4/1/2014"),
        ("Posta", ["a@s.it", "b@s.it"], "c@s.it", "C@s.it", "d@s.it"),
        ("Matricola", ["1", "2"], "3", "3", "4"),
        ("", ["", ""], "RSSLCU14A01H501A", "RSSLCU14A01H501A", "RSSLCU14B01H501B"),
        ("Madre", ["Hu Eva", "Re Mia"], "Neri Anna", "NERI ANNA", "Verdi Ada"),
        ("Ora di accesso;Email", ["9:00;a@s.it", "9:00;"], "9:00;c@s.it", "9:30;", "9:00;d@s.it"),
    ],
)
def test_evidence_tells_a_repeat_from_a_namesake(heading, others, first, again, namesake):
    repeated = with_two_rossi(heading, others, first, again)
    assert (names(repeated), reasons(read(repeated))) == (THREE, {5: "repeat"})
    assert read(repeated).left_out[-1].name == ListedName("Rossi Luca")
    assert names(with_two_rossi(heading, others, first, namesake)) == [*THREE, "Rossi Luca"]


@pytest.mark.parametrize("heading", ["Firma genitore", "Professione della madre"])
def test_what_namesakes_may_well_share_is_no_evidence(heading):
    assert names(with_two_rossi(heading, ["no", "no"], "sì", "sì")) == [*THREE, "Rossi Luca"]


def test_a_date_beside_the_name_is_evidence_too():
    text = "Rossi Luca (03/02/2014)\nRossi Luca (09/09/2014)\nRossi Luca (3/2/2014)"
    assert (names(text), reasons(read(text))) == (["Rossi Luca"] * 2, {3: "repeat"})


def test_with_no_evidence_one_repeat_is_a_namesake_and_a_list_pasted_twice_is_not():
    assert names("\n".join([*THREE, "Rossi Luca"])) == [*THREE, "Rossi Luca"]
    assert names("\n".join(THREE * 2)) == THREE


def test_namesakes_stay_two_in_a_list_with_a_row_for_each_parent():
    rows = [
        "Alunno;Parentela;Genitore;Email",
        "Bianchi Giulia;Padre;Bianchi Ugo;a@s.it",
        "Bianchi Giulia;Madre;Hu Eva;b@s.it",
        "De Luca Nicolò;Madre;Re Mia;c@s.it",
        "Rossi Luca;Padre;Rossi Ivo;d@s.it",
        "Rossi Luca;Madre;Neri Anna;e@s.it",
        "Rossi Luca;Padre;Rossi Pio;f@s.it",
        "Rossi Luca;Madre;Verdi Ada;g@s.it",
    ]
    assert names("\n".join(rows)) == [*THREE, "Rossi Luca"]


def test_a_name_merged_over_its_parents_rows_is_one_pupil():
    rows = [f"{name};Neri Paolo\n;Verdi Anna" for name in THREE]
    assert names("\n".join(["Alunno;Genitore", *rows])) == THREE


def test_a_third_parent_may_be_a_namesakes():
    rows = [f"{name};{parent}" for name in THREE for parent in ("Neri Ugo", "Hu Eva")]
    reading = read("\n".join(["Alunno;Genitore", *rows, "Rossi Luca;Re Mia"]))
    assert reasons(reading) == {3: "repeat", 5: "repeat", 7: "repeat", 8: "maybe_repeat"}
    assert reading.objection.code == "list_maybe_repeat"


def test_one_who_attends_on_one_row_and_has_left_on_another_is_in_doubt():
    text = with_two_rossi(
        "Matricola;Stato", ["1;Iscritta", "2;Iscritto"], "3;Iscritto", "3;Ritirato"
    )
    assert reasons(read(text)) == {4: "unclear_status", 5: "withdrawn"}
    assert names(text.replace("3;Ritirato", "4;Ritirato")) == THREE
