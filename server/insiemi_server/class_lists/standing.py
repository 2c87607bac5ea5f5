"""The words that say whether someone is a pupil, and still attends."""

import re

from insiemi_engine.classroom.spelling import name_key

_LEFT_WORD = r"(ritirat|trasferit|cessat|depennat)[aeio]|rit|trasf|withdrawn|transferred"
_LEFT = re.compile(
    rf"((alunn[ao]|si e) )?({_LEFT_WORD}|nulla osta|non (piu )?frequenta(nte)?( piu)?)"
    r"( (\d|(il|dal|in data|in uscita|in altr[ao]|ad?|presso|on|out|to)\b).*)?"
)
# These mean that someone has left only under a heading such as «Stato».
_INACTIVE = re.compile(
    r"(non|mai|not) (piu )?(attiv[ao]|frequenta(nte|to)?|iscritt[ao]|active|enrolled)"
    r"|(inattiv|disattiv|disattivat|cancellat|uscit)[ao]|inactive|abbandono|ritiro|banned"
)
_ARRIVED = re.compile(
    r"(trasferit[ao]|trasf|transferred) (da|dalla|in entrata|in ingresso|from)\b.*"
)
_FETCHED = re.compile(
    r"ritirat[ao] da(i|l|ll[ao])? (nonn|genitor|zi|mamma|madre|pa[dp]|frat|sor).*"
)
_HANDED_OUT = re.compile(r".*\b(pagell|libr|diplom|document|modul|tesser|badge|tablet|pc|kit).*")
_ATTENDING = re.compile(
    r"(attiv|iscritt|promoss|ammess|confermat|nuov)[ao]\b.*|frequenta(nte)?\b.*|regolare|ripetente"
    r"|in corso|presente|assente|(in )?ritardo|active|enrolled|present|absent|late|ok|si|yes"
)
_STAFF = re.compile(
    r"(co ?)?(organi[sz]er|organizzat(ore|rice)|host)|owner|proprietario|manager|gestore"
    r"|(editing ?|non editing )?teacher|docente|insegnante|prof(essore|essoressa)?"
    r"|educat(ore|rice)|coordinat(ore|rice)|dirigente|amministratore|admin|staff"
)
# Only a column of roles is believed about these. A mailing list may have a group as a member.
_OTHER_ROLE = re.compile(
    "(docente|insegnante) .*|genitore|tutore|padre|madre|parent|guardian|ata|group|gruppo"
)
_SECTION_OPENING = r"(elenco )?(de(i|gli) )?"
_LEFT_SECTION = re.compile(
    rf"{_SECTION_OPENING}(alunni |studenti )?((ritirati|trasferiti|non (piu )?frequentanti"
    r"|non attivi|withdrawn|transferred)( [eo])? ?)+(in uscita|pupils|students)?"
)
_ADULT_SECTION = re.compile(
    rf"{_SECTION_OPENING}(docenti|insegnanti|professori|genitori|accompagnatori|teachers|parents"
    r"|staff)( della classe| accompagnatori)?"
)
LEFT_WORD = re.compile(rf"\b({_LEFT_WORD}|nulla osta|non frequenta\w*( più)?$)\b", re.IGNORECASE)


def says_left(text: str) -> bool:
    return _is(_LEFT, text)


def may_say_left(text: str) -> bool:
    return bool(LEFT_WORD.search(text)) and not (_is(_ARRIVED, text) or _is(_FETCHED, text))


def is_handed_out(heading: str) -> bool:
    """Under «Pagella», «ritirata» means collected."""
    return _is(_HANDED_OUT, heading)


def says_inactive(text: str) -> bool:
    return says_left(text) or _is(_INACTIVE, text)


def says_attending(text: str) -> bool:
    return _is(_ARRIVED, text) or (_is(_ATTENDING, text) and not may_say_left(text))


def says_no(text: str) -> bool:
    return _plain(text) in ("no", "n", "0", "false", "falso")


def says_staff(text: str) -> bool:
    return _is(_STAFF, text)


def says_other_role(text: str) -> bool:
    return says_staff(text) or _is(_OTHER_ROLE, text)


def says_pupil(text: str) -> bool:
    return _plain(text) in ("studente", "studentessa", "alunno", "alunna", "student", "attendee")


def says_presenter(text: str) -> bool:
    return _plain(text) in ("presenter", "relatore", "relatrice")


def heads_those_who_left(text: str) -> bool:
    return _is(_LEFT_SECTION, text)


def heads_adults(text: str) -> bool:
    return _is(_ADULT_SECTION, text)


def _is(pattern: re.Pattern[str], text: str) -> bool:
    return bool(pattern.fullmatch(_plain(text)))


def _plain(text: str) -> str:
    return " ".join(name_key(text[:100]))
