"""The words of a class list that are not names: headings, titles, totals and signatures."""

import re

from insiemi_engine.classroom.spelling import name_key

_PUPIL = re.compile(r"alunn[aeio]|alliev[aeio]|student([ei]|essa|s)?|pupils?|nominativ[io]")
_LINKS = {
    "a",
    "e",
    "i",
    "o",
    "s",
    "di",
    "del",
    "dell",
    "dello",
    "and",
    "full",
    "completo",
    "required",
}
_SPELLINGS = {"cognomi": "cognome", "cogn": "cognome", "nomi": "nome", "names": "name"}
_HEADINGS = {
    **dict.fromkeys(("cognome", "surname", "last name", "lastname", "family name"), "surname"),
    **dict.fromkeys(("nome", "name", "first name", "firstname", "given name"), "first"),
    **dict.fromkeys(("", "cognome nome", "cognomenome", "surname name"), "whole"),
    **dict.fromkeys(("nome cognome", "name surname"), "first_then_surname"),
    **dict.fromkeys(("classe", "class", "cl", "sezione", "sez"), "class"),
}
_CLASS = r"(\d ?[ª°^]? ?|(prima|seconda|terza|quarta|quinta|gruppo) )[a-z]"
_CAPTION = re.compile(
    rf"^{_CLASS}( |$)|\b(a\.\s?s|i\.\s?c)\."
    r"|^\W*(tot(ale?|ali)?|pag|page|note|firma|legenda|numero|ritirati|trasferiti|ic)\b"
    r"|\b(elenco|classe|class|sezione|istituto|school|scolastico|registro|alunni|studenti|list"
    r"|report|docente|insegnante|prof(essore|essoressa)?|coordinat(ore|rice)|dirigente"
    r"|segretari[ao]|stampat[ao]|generat[ao]|generated|esportat[ao]|exported|aggiornat[ao]"
    r"|femmine|liceo|plesso|matematica|scuola (media|secondaria|primaria))\b",
    re.IGNORECASE,
)
# These are surnames too.
_DOUBTFUL = re.compile(r"\b(data|nota|lista|maschi|media|pagina|scuola)\b", re.IGNORECASE)


def heading(cell: str) -> str | None:
    """What the column under this cell holds, if it is one that matters."""
    words = [_SPELLINGS.get(word, word) for word in name_key(cell.replace("_", " "))]
    kept = [word for word in words if word not in _LINKS and not _PUPIL.fullmatch(word)]
    return _HEADINGS.get(" ".join(kept)) if kept or any(map(_PUPIL.fullmatch, words)) else None


def is_caption(text: str) -> bool:
    opens_doubtfully = _DOUBTFUL.match(text) and re.search(r"[\d:]", text)
    return bool(_CAPTION.search(text) or opens_doubtfully)


def may_be_caption(text: str) -> bool:
    return bool(_DOUBTFUL.search(text))


def is_class_label(text: str) -> bool:
    return bool(re.fullmatch(_CLASS, text, re.IGNORECASE))
