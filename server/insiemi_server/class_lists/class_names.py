"""The ways of writing a class: «1A», «1 A», «1ª A», «I A», «prima A», «classe 1 sez. A»."""

import re

from insiemi_engine.classroom.spelling import name_key

_YEARS = {
    word: str(year)
    for words in ("prima seconda terza quarta quinta", "i ii iii iv v")
    for year, word in enumerate(words.split(), 1)
}
_YEAR_WORD = r"prima|seconda|terza|quarta|quinta|(?-i:I{1,3}|IV|V)"
_CLASS = re.compile(
    rf"(?<![\w.:])(?<!\d/)(?P<year>\d|(?:{_YEAR_WORD})(?=[ ª°^]))(?: ?[ªº°^]|(?-i:a)(?= [a-z]\b))?"
    r"[ /-]{0,3}(?:sez(?:ione)?\.?:? ?)?"
    r"(?P<section>(?<=\S)(?-i:[A-Z]{2,3})|[a-z])(?![\w'’]|\.\w)",
    re.IGNORECASE,
)


def is_class_label(text: str) -> bool:
    return bool(_CLASS.fullmatch(text) or re.fullmatch("gruppo [a-z]", text, re.IGNORECASE))


def class_in(text: str) -> str | None:
    """The year and section, as `1A`, when the text names exactly one class."""
    found = set(map(_plain, _CLASS.finditer(text)))
    return found.pop() if len(found) == 1 else None


def class_key(text: str) -> str:
    """The same for all the ways of writing one name."""
    words = name_key(_CLASS.sub(_plain, text))
    return "".join(word for word in words if word not in ("classe", "class", "cl"))


def named_as(class_name: str, labels: list[str]) -> list[str]:
    """The labels that are this name, or failing that have its year and section."""
    key, wanted = class_key(class_name), class_in(class_name)
    same = [label for label in labels if key and class_key(label) == key]
    return same or [label for label in labels if wanted and class_in(label) == wanted]


def _plain(found: re.Match[str]) -> str:
    return _YEARS.get(found["year"].lower(), found["year"]) + found["section"].upper()
