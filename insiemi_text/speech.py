"""Signs as words, for screen readers: most skip ∩, and call ♥ a "black heart suit"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from insiemi_engine.rules import Card, Suit
from insiemi_text.translator import SUIT_SYMBOLS, Translator

_NAMES = {
    "∪": "union",
    "∩": "intersection",
    "−": "minus",
    "×": "times",
    "∁": "complement",
    "℘": "powerset",
    "⊆": "included",
    "⊈": "not_included",
    "⊂": "strictly_included",
    "⊄": "not_strictly_included",
    "∈": "belongs",
    "∉": "does_not_belong",
    "∅": "empty",
    "ℕ": "naturals",
    "=": "equals",
    "≠": "differs",
    "≤": "at_most",
    "≥": "at_least",
    " … ": "gap",
}
# Only between numbers, letters or sizes: elsewhere they are part of a command or a name.
_COMPARISONS = {"<": "less", ">": "greater"}
# These only stand beside words that say the same.
_SILENT = "✓✗★►"
_SIGN = re.compile(
    "|".join(
        (
            rf"(?:\b(?P<rank>A|10|[2-9]))?(?P<suit>[{SUIT_SYMBOLS}])",
            r"\|(?P<counted>[^|]+)\|",
            r"(?:(?<=[\d|]\s)|(?<=\b\w\s))[<>](?=\s(?:[\d|]|\w\b))",
            f"[{{({_SILENT}]",
            *_NAMES,
        )
    )
)
_BY_PROPERTY = re.compile(r"(?P<letter>\w)(?:\s∈\s(?P<among>[^|:]+?))?\s?[|:]\s(?P<property>.+)")
_PAIR_PART = re.compile(r"[\w∅]+|[{(].*[})]")
_OPERATION = re.compile("[∪∩−×]")
_PROSE = re.compile(r"[a-z]{2}")
_DEPTH = {"{": 1, "(": 1, "}": -1, ")": -1}
_DEEPEST = 20


class Piece(NamedTuple):
    """`spoken` is None for what is read as it is written. A suit or a card has its `suit`."""

    written: str
    spoken: str | None = None
    suit: Suit | None = None


def pieces(t: Translator, text: str) -> Iterator[Piece]:
    done = looked_at = 0
    while sign := _SIGN.search(text, looked_at):
        looked_at = sign.end()
        if sign[0] in _DEPTH:
            found = _bracketed(t, _group(text, sign.start()))
        else:
            suit = Suit(SUIT_SYMBOLS.index(sign["suit"])) if sign["suit"] else None
            found = [Piece(sign[0], _words_for(t, sign, suit), suit)]
        if found:
            yield Piece(text[done : sign.start()])
            yield from found
            done = looked_at = sign.start() + sum(len(one.written) for one in found)
    yield Piece(text[done:])


def in_words(t: Translator, text: str) -> str:
    said = (one.written if one.spoken is None else f" {one.spoken} " for one in pieces(t, text))
    return re.sub(r" (?=[.,:;?!])", "", " ".join("".join(said).split()))


def _words_for(t: Translator, sign: re.Match[str], suit: Suit | None) -> str:
    if suit is not None:
        rank = sign["rank"]
        named = Card(suit, 1 if rank == "A" else int(rank)) if rank else suit
        return Translator(t.language, words=True).show(named)
    if sign["counted"]:
        return t("speech.size", of=in_words(t, sign["counted"]))
    return "" if sign[0] in _SILENT else t(f"speech.{(_NAMES | _COMPARISONS)[sign[0]]}")


def _group(text: str, start: int) -> str:
    """From a bracket to the one that closes it. Empty if none does, or they nest absurdly."""
    depth = 0
    for at in range(start, len(text)):
        depth += _DEPTH.get(text[at], 0)
        if not depth:
            return text[start : at + 1]
        if depth > _DEEPEST:
            break
    return ""


def _bracketed(t: Translator, group: str) -> list[Piece]:
    """A set, a pair or part of a formula. Nothing for the brackets of ordinary prose."""
    inner = group[1:-1]
    if group.startswith("{") and group.endswith("}"):
        return [Piece(group, _set(t, inner.strip()))]
    if not (group.startswith("(") and group.endswith(")")):
        return []
    parts = _split(inner, ";")
    if len(parts) == 2 and all(map(_PAIR_PART.fullmatch, parts)):
        first, second = (in_words(t, part) for part in parts)
        return [Piece(group, t("speech.pair", first=first, second=second))]
    if _OPERATION.search(inner) and not _PROSE.search(re.sub(r"\{.*?\}", "", inner)):
        return [Piece("(", t("speech.open")), *pieces(t, inner), Piece(")", t("speech.close"))]
    if len(inner) == 1 and inner.isupper():
        return [Piece(group, inner)]
    return []


def _set(t: Translator, inner: str) -> str:
    if not inner:
        return t("speech.empty")
    if rule := _BY_PROPERTY.fullmatch(inner):
        letter, said = rule["letter"], in_words(t, rule["property"])
        if not rule["among"]:
            return t("speech.such_that", letter=letter, property=said)
        among = in_words(t, rule["among"])
        return t("speech.among_such_that", letter=letter, among=among, property=said)
    elements = _split(inner, ";,")
    said_each = [t("speech.and_so_on") if one == "…" else in_words(t, one) for one in elements]
    if any(one.startswith(("{", "(", "∅")) for one in elements):
        return t("speech.set_of_sets", elements="; ".join(said_each))
    if all(len(one) == 1 and one.isalpha() for one in elements):  # «a, e e i» cannot be followed.
        return t("speech.set_of_letters", count=len(elements), elements=", ".join(elements))
    return t("speech.set", elements=", ".join(said_each) if "…" in inner else t.listing(said_each))


def _split(text: str, separators: str) -> list[str]:
    """At the separators that are within no brackets."""
    parts, depth = [""], 0
    for character in text:
        depth += _DEPTH.get(character, 0)
        if character in separators and not depth:
            parts.append("")
        else:
            parts[-1] += character
    return [part.strip() for part in parts]
