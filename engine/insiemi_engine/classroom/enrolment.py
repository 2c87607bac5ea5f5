"""Putting names into a class, keeping the codes and results of those already there."""

import re
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from sqlite3 import Connection

from insiemi_engine.classroom.first_names import is_first_name
from insiemi_engine.classroom.spelling import MAX_FULL_NAME, name_key, tidied
from insiemi_engine.codes import new_code, new_id
from insiemi_engine.errors import Refusal
from insiemi_engine.names import MAX_NAME_COLUMNS, clean_text, columns
from insiemi_engine.storage import classes
from insiemi_engine.storage.models import Pupil, SchoolClass

MAX_PUPILS = 200
MAX_CLASS_NAME = 40

# Stars, whose names need no translation.
_ALIASES = ("Vega", "Altair", "Rigel", "Deneb", "Antares", "Mizar", "Alcor", "Spica", "Algol")
# Words that begin a surname and are never the whole of it.
_PARTICLE = re.compile(
    r"d[aeiou']s?|de'|d[ae]l(l[aeo']?)?|de(i|gli|r)|l[aeio]|[ae]l|v[ao]n|ma?c|b[ei]n|san", re.I
)


@dataclass(frozen=True, slots=True)
class ListedName:
    """`first_name` is known only when the list had it in a column of its own."""

    name: str
    first_name: str | None = None


@dataclass(frozen=True, slots=True)
class Enrolment:
    """`listed` follows the list's order. `unlisted` were already in the class, and stay."""

    school_class: SchoolClass
    listed: tuple[Pupil, ...]
    unlisted: tuple[Pupil, ...]
    added: int


def enrol(db: Connection, class_name: str, names: Sequence[ListedName], date: float) -> Enrolment:
    db.execute("BEGIN IMMEDIATE")
    class_name = checked_class_name(class_name)
    before = classes.find(db, class_name) or SchoolClass(new_id(), class_name, walk_in=False)
    done = enrolled(before, names)
    if len(done.school_class.pupils) > MAX_PUPILS:
        raise Refusal("too_many_pupils", limit=MAX_PUPILS)
    classes.save(db, done.school_class, date)
    return done


def enrolled(before: SchoolClass, names: Sequence[ListedName]) -> Enrolment:
    """What enrolling would make of the class. Nothing is stored."""
    unlisted = {pupil: name_key(pupil.name) for pupil in before.pupils}
    listed: list[Pupil] = []
    # Exact names are matched first, so that «Luca Maria» cannot take the place of «Maria Luca».
    known = [_take(unlisted, entry.name, any_order=False) for entry in names]
    for entry, pupil in zip(names, known, strict=True):
        pupil = pupil or _take(unlisted, entry.name, any_order=True)
        others = [*before.pupils, *listed]
        listed.append(pupil or new_pupil(before.id, entry.name, short_name(entry), others))
    after = replace(before, pupils=tuple(told_apart([*listed, *unlisted])))
    added = len(after.pupils) - len(before.pupils)
    return Enrolment(after, after.pupils[: len(listed)], after.pupils[len(listed) :], added)


def correct_name(db: Connection, pupil: Pupil, text: str, date: float) -> None:
    """The name shown follows, unless the teacher has chosen it."""
    db.execute("BEGIN IMMEDIATE")
    for school_class in classes.load_all(db):
        pupils = {one.id: one for one in school_class.pupils}
        if stored := pupils.get(pupil.id):
            parts = _first_and_surname(stored)
            entry = respelled(text, parts[0] if parts else None)
            shown = short_name(entry) if parts else stored.short_name
            pupils[pupil.id] = replace(stored, name=entry.name, short_name=shown)
            after = tuple(told_apart(list(pupils.values())))
            classes.save(db, replace(school_class, pupils=after), date)


def respelled(text: str, first_name: str | None) -> ListedName:
    """A corrected name keeps its known first name, if that is still in it."""
    name = checked_full_name(text)
    still_there = name.endswith(f" {first_name}") or name.startswith(f"{first_name} ")
    return ListedName(name, first_name if first_name and still_there else None)


def checked_full_name(text: str) -> str:
    name = tidied(clean_text(text))
    if not any(map(str.isalpha, name)) or len(name) > MAX_FULL_NAME:
        raise Refusal("bad_full_name", limit=MAX_FULL_NAME)
    return name


def checked_class_name(text: str) -> str:
    name = clean_text(text)
    if not name or len(name) > MAX_CLASS_NAME:
        raise Refusal("bad_class_name", limit=MAX_CLASS_NAME)
    return name


def told_apart(pupils: Sequence[Pupil]) -> list[Pupil]:
    """Two «Marco R.» become «Marco Ric.» and «Marco Riz.». A name that the teacher set stays."""
    parts = {pupil.id: found for pupil in pupils if (found := _first_and_surname(pupil))}
    taken = {pupil.short_name.casefold() for pupil in pupils if pupil.id not in parts}
    renamed = []
    for pupil in pupils:
        if pupil.id in parts:
            first, surname = parts[pupil.id]
            rivals = {theirs.casefold() for name, theirs in parts.values() if name == first}
            rivals.discard(surname.casefold())
            shared = max((_shared_start(surname.casefold(), one) for one in rivals), default=0)
            start = _fit(surname[: shared + 1], MAX_NAME_COLUMNS - columns(first) - len(" ."))
            shown = _numbered(f"{first} {start}" + "." * (start != surname), taken)
            pupil = replace(pupil, short_name=shown)
            taken.add(shown.casefold())
        renamed.append(pupil)
    return renamed


def _first_and_surname(pupil: Pupil) -> tuple[str, str] | None:
    """When the name shown is a first name and the start of the surname."""
    shown = re.sub(r" \d+$", "", pupil.short_name).removesuffix(".")
    words = shown.split()
    for count in range(1, len(words)):
        first, start = " ".join(words[:count]), " ".join(words[count:])
        for surname in (pupil.name.removesuffix(f" {first}"), pupil.name.removeprefix(f"{first} ")):
            abbreviated = "." in pupil.short_name and surname != pupil.name
            if abbreviated and surname.startswith(start):
                return first, surname
    return None


def _shared_start(one: str, other: str) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))))


def _numbered(shown: str, taken: set[str]) -> str:
    short, number = _fit(shown, MAX_NAME_COLUMNS), 1
    while short.casefold() in taken:
        number += 1
        short = f"{_fit(shown, MAX_NAME_COLUMNS - 1 - len(str(number)))} {number}"
    return short


def new_pupil(class_id: str, name: str, shown: str, others: Sequence[Pupil]) -> Pupil:
    short = _numbered(shown, {other.short_name.casefold() for other in others})
    aliases = {other.alias for other in others}
    while (alias := f"{secrets.choice(_ALIASES)} {10 + secrets.randbelow(90)}") in aliases:
        pass
    return Pupil(new_id(), class_id, name, short, alias, new_code())


def short_name(entry: ListedName) -> str:
    """First name and initial. Registers put the surname first, so that is the guess."""
    words = entry.name.split()
    if len(words) == 1:
        return entry.name
    first = entry.first_name or _guess_first_name(words)
    surname = entry.name.removesuffix(f" {first}")
    if surname == entry.name:
        surname = entry.name.removeprefix(f"{first} ")
    room = MAX_NAME_COLUMNS - len(" X.")
    return f"{first if columns(first) <= room else _fit(first.split()[0], room)} {surname[0]}."


def _guess_first_name(words: list[str]) -> str:
    surname = 1
    while surname < len(words) - 1 and _PARTICLE.fullmatch(words[surname - 1]):
        surname += 1
    # A second surname must not pass for a first name, which classmates would see whole.
    known = next((at for at in range(surname, len(words)) if is_first_name(words[at])), surname)
    return " ".join(words[known:])


def _take(keys: dict[Pupil, list[str]], name: str, *, any_order: bool) -> Pupil | None:
    arrange = sorted if any_order else list
    wanted = arrange(name_key(name))
    for pupil, key in keys.items():
        if arrange(key) == wanted:
            del keys[pupil]
            return pupil
    return None


def _fit(text: str, width: int) -> str:
    while columns(text) > width:
        text = text[:-1]
    return text.rstrip()
