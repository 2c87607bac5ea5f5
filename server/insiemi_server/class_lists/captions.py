"""The rows of a class list that are not people: titles, totals and signatures."""

import re

from insiemi_engine.classroom.first_names import is_first_name
from insiemi_server.class_lists.class_names import is_class_label
from insiemi_server.class_lists.rows import Row

_OPENS_WITH_CLASS = r"^(\d ?[ª°^]? ?|(prima|seconda|terza|quarta|quinta|gruppo) )[a-z]( |$)"
_OPENING_WORDS = r"tot(ale?|ali)?|pag|page|note|firma|legenda|numero|ritirati|trasferiti|ic|pr|nr"
_WORDS = (
    "elenco|classe|class|sezione|istituto|school|scolastico|registro|alunni|studenti|list|report"
    "|docent[ei]|insegnant[ei]|genitori|prof(essore|essoressa)?|coordinat(ore|rice)|dirigente"
    "|segretari[ao]|stampat[ao]|generat[ao]|generated|esportat[ao]|exported|aggiornat[ao]"
    "|femmine|liceo|plesso|matematica|scuola (media|secondaria|primaria)"
)
_WHOLE_LINES = r"assenti|presenti|nuovi iscritti|(gruppo|squadra|fila|turno) \d+|data\W+firma"
_CAPTION = re.compile(
    rf"{_OPENS_WITH_CLASS}|\b(a\.\s?s|i\.\s?c)\.|^\W*({_OPENING_WORDS})\b|\b({_WORDS})\b"
    rf"|^({_WHOLE_LINES})\W*$",
    re.IGNORECASE,
)
_ALSO_SURNAMES = re.compile(r"\b(data|nota|lista|maschi|media|pagina|scuola)\b", re.IGNORECASE)
# What a gradebook calls the rows that describe its columns.
_COLUMN_LABEL = re.compile(
    r"(dat[ae]|due date|scadenza|punt[io]|punteggio|points?|peso|weight|medi[ae]|average|voto"
    r"|max(imum)?|massimo punteggio)( (massim[io]|max|possible|possibili|di consegna))?\W*",
    re.IGNORECASE,
)


def is_caption(text: str) -> bool:
    opens_doubtfully = _ALSO_SURNAMES.match(text) and re.search(r"[\d:]", text)
    return bool(_CAPTION.search(text) or opens_doubtfully or is_class_label(text))


def is_caption_row(row: Row) -> bool:
    """A class in a cell of its own, beside others, is only a column."""
    rest = " ".join(cell for cell in row.filled if not is_class_label(cell))
    return is_caption(rest or row.text)


def may_be_caption(text: str) -> bool:
    return bool(_ALSO_SURNAMES.search(text))


def is_column_label(text: str) -> bool:
    return bool(_COLUMN_LABEL.fullmatch(text))


def is_page_break(text: str) -> bool:
    return bool(re.search(r"\b(pag|stampat)", text, re.IGNORECASE))


def has_first_name(text: str) -> bool:
    return any(is_first_name(word) for word in text.split() if not word[0].isdigit())
