"""What a heading says of the column under it."""

import re
from enum import Enum, auto

from insiemi_engine.classroom.spelling import name_key
from insiemi_server.class_lists.rows import has_no_value


class Kind(Enum):
    SURNAME = auto()
    FIRST_NAME = auto()
    WHOLE_NAME = auto()
    FIRST_THEN_SURNAME = auto()
    CLASS = auto()
    YEAR = auto()
    SECTION = auto()
    SITE = auto()
    STATUS = auto()
    LEFT = auto()  # A yes or a date, for those who have left.
    ATTENDS = auto()  # A no, for those who have left.
    NOTES = auto()
    ROLE = auto()
    ID = auto()
    BIRTH = auto()
    EMAIL = auto()
    EVENT = auto()  # When someone joined a call, or sent a form.
    PARENT = auto()  # Anything about the father, or about the mother.
    GUARDIAN = auto()  # Anything about either of them: the next row may have the other.


_LONGEST = 60
_PUPIL = re.compile(
    r"alunn[aeio]|alliev[aeio]|student([ei]|essa|s)?|pupils?|nominativ[io]"
    r"|partecipante|participant|attendee"
)
_NAME_HINT = re.compile(f"nom[ei]|name|cogn|{_PUPIL.pattern}")
_FILLER = re.compile(
    r"[aeios]|di|del(l[ao]?)?|and|of|full|completo|required|display|visualizzato|dati"
    r"|member|membro|figli[ao]"
)
_SPELLINGS = {"cognomi": "cognome", "cogn": "cognome", "nomi": "nome", "names": "name"}
_GUARDIAN = r"genitor[ei]|tutor[ei]|tutrice|parents?|guardians?|parentela|familiare|famiglia"
_PARENT = r"padre|madre|papa|mamma|father|mother"
_NAME_OR_CONTACT = re.compile("nom[ei]|name|cogn|mail|tel|cell|phone|fisc", re.IGNORECASE)
# Each must match all that is left of a heading. The first that does counts.
_PATTERNS = {
    Kind.PARENT: rf".*\b({_PARENT}|({_GUARDIAN}) ?[12])\b.*|(cog)?nome (pa|ma)",
    Kind.GUARDIAN: rf".*\b({_GUARDIAN})\b.*",
    Kind.SURNAME: "cognome|surname|last ?name|family name",
    Kind.FIRST_NAME: "nome|name|first ?name|given name",
    Kind.WHOLE_NAME: "|cognome ?nome|surname name",
    Kind.FIRST_THEN_SURNAME: "nome cognome|name surname",
    Kind.CLASS: "(classe|class|cl)( (sez|sezione|attuale|frequentata|name|gruppo))?|nome classe"
    "|org unit( path)?|unita organizzativa",
    Kind.YEAR: "anno( corso)?|year",
    Kind.SECTION: "sezione|sez|section",
    Kind.SITE: "plesso|sede|scuola|school|ordine scuola",
    Kind.STATUS: "(tipo(logia)? )?(stato|status)"
    "( (iscrizione|frequenza|scolastica))?|(enroll?ment|account) status",
    Kind.LEFT: "(ritirat|trasferit|cessat)[aeio]( (trasferit[aeio]|il))?|withdrawn"
    "|(data|motivo) (ritiro|trasferimento|cessazione|fine frequenza|interruzione)( .*)?"
    "|(data )?nulla osta",
    Kind.ATTENDS: "attiv[ao]|active|frequenta(nte)?",
    Kind.NOTES: "not[ae]s?|annotazioni|osservazioni|comments?|situazione|posizione|frequenza",
    Kind.ROLE: "ruolo|role|profilo|qualifica|(user )?type|tipo( utente)?",
    Kind.ID: "id|matricola|(cod(ice)? )?(sidi|identificativo|fisc(ale)?)|codice|cf|c f|id number",
    Kind.BIRTH: "(data )?nasc(ita)?|datan|nat[ao] il|(date )?birth( ?date)?|dob|born",
    Kind.EMAIL: "(indirizzo )?e?mail( address)?|posta elettronica",
    Kind.EVENT: r".*\b(join(ed)?|leave|timestamp|durata|duration|informazioni cronologiche)\b.*"
    "|primo (accesso|ingresso)|ora (accesso|ingresso|entrata|inizio|partecipazione)"
    "|ultima uscita|data ora|azione( .*)?|user action|start time",
}
_COMPILED = {kind: re.compile(pattern) for kind, pattern in _PATTERNS.items()}
# In order of preference.
_NAME_KINDS = (
    (Kind.SURNAME, Kind.FIRST_NAME),
    (Kind.WHOLE_NAME,),
    (Kind.FIRST_THEN_SURNAME,),
    (Kind.FIRST_NAME,),
    (Kind.SURNAME,),
)
OF_PARENTS = (Kind.PARENT, Kind.GUARDIAN)


def kind_of(heading: str) -> Kind | None:
    if len(heading) > _LONGEST or "@" in heading or has_no_value(heading):
        return None
    if not any(map(str.isalpha, heading)):
        return None
    kind = _kind_of_words(heading)
    if kind is None and "(" in heading:  # «Name (original name)».
        return _kind_of_words(heading.partition("(")[0])
    return kind


def may_head_names(cell: str) -> bool:
    """A quick look, since every cell of a workbook gets one."""
    return len(cell) <= _LONGEST and bool(_NAME_HINT.search(cell.lower()))


def is_parents_group(heading: str) -> bool:
    """«Padre» or «Dati del genitore 1» over some columns, but not a title that mentions them."""
    words = " ".join(word for word in name_key(heading) if not _FILLER.fullmatch(word))
    return bool(re.fullmatch(rf"((\d|primo|secondo) )?(({_PARENT}|{_GUARDIAN}) ?)+\d?", words))


def identifies_parent(heading: str) -> bool:
    """Of a parent's columns, the name or a contact does. A job or a signature does not."""
    return is_parents_group(heading) or bool(_NAME_OR_CONTACT.search(heading))


def name_columns(kinds: tuple[Kind | None, ...]) -> tuple[int, ...]:
    """The surname's column and the first name's, or the one that has both."""
    for wanted in _NAME_KINDS:
        if all(kind in kinds for kind in wanted):
            return tuple(map(kinds.index, wanted))
    return ()


def _kind_of_words(heading: str) -> Kind | None:
    words = [_SPELLINGS.get(word, word) for word in name_key(heading.replace("_", " "))]
    kept = " ".join(
        word for word in words if not (_FILLER.fullmatch(word) or _PUPIL.fullmatch(word))
    )
    if not kept and not any(map(_PUPIL.fullmatch, words)):
        return None
    return next((kind for kind, pattern in _COMPILED.items() if pattern.fullmatch(kept)), None)
