"""Signs as words, for screen readers: most skip ∩, and call ♥ a "black heart suit"."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from insiemi_engine.rules import Card, Suit
from insiemi_text.translator import SUIT_SYMBOLS, Translator

_NAMES = {
    "∪": "union",
    "∩": "intersection",
    "⊆": "included",
    "∈": "belongs",
    "∉": "does_not_belong",
    "∅": "empty",
    "=": "equals",
    "−": "minus",
    " … ": "gap",
}
# These only stand beside words that say the same.
_SILENT = "✓✗★►"
_SIGN = re.compile(
    "|".join(
        (
            rf"(?:\b(?P<rank>A|10|[2-9]))?(?P<suit>[{SUIT_SYMBOLS}])",
            r"\{(?P<elements>[\d, ]+)\}",
            r"\|(?P<counted>[^|]+)\|",
            f"[{_SILENT}]",
            *_NAMES,
        )
    )
)


class Piece(NamedTuple):
    """`spoken` is None for what is read as it is written. A suit or a card has its `suit`."""

    written: str
    spoken: str | None = None
    suit: Suit | None = None


def pieces(t: Translator, text: str) -> Iterator[Piece]:
    done = 0
    for sign in _SIGN.finditer(text):
        yield Piece(text[done : sign.start()])
        suit = Suit(SUIT_SYMBOLS.index(sign["suit"])) if sign["suit"] else None
        yield Piece(sign[0], _words_for(t, sign, suit), suit)
        done = sign.end()
    yield Piece(text[done:])


def in_words(t: Translator, text: str) -> str:
    said = (one.written if one.spoken is None else f" {one.spoken} " for one in pieces(t, text))
    return re.sub(r" (?=[.,:;?!])", "", " ".join("".join(said).split()))


def _words_for(t: Translator, sign: re.Match[str], suit: Suit | None) -> str:
    if suit is not None:
        rank = sign["rank"]
        named = Card(suit, 1 if rank == "A" else int(rank)) if rank else suit
        return Translator(t.language, words=True).show(named)
    if sign["elements"]:
        return t("speech.set", elements=t.listing(sign["elements"].split(", ")))
    if sign["counted"]:
        return t("speech.size", of=in_words(t, sign["counted"]))
    return "" if sign[0] in _SILENT else t(f"speech.{_NAMES[sign[0]]}")
