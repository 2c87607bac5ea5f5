"""Fills messages with the engine's values.

A placeholder is worded by the type of its value, and a format spec picks the form:

    Suit      {s} ♥    {s:name} cuori    {s:of} dei cuori
    Special   {p} UNIONE    {p:symbol} ∪
    Card      {c} 7♥            CardSet   {cs} 7♥ 7♠
    Numbers   {n} {7, 10} or ∅    {n:list} 7 e 10    {n:~c'è|ci sono} by its size
    a set, a pair, a word or an expression is written as mathematics; a bool is true or false
    a phrase is worded in its turn; a tuple is listed, and {t:~c'è|ci sono} goes by its length
    tuple     {t:row} 3, 1, 3: as between a set's braces, but in its own order
    int       {k} 3    {k:carta|carte} 3 carte    {k:~manca|mancano} mancano

The forms between bars follow the catalogue's `Plural-Forms`, so a sentence may hold several.
A brace that is meant as one is doubled.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache

from insiemi_engine.errors import Refusal
from insiemi_engine.learning.exercises.phrases import Phrase
from insiemi_engine.rules import OPERATIONS, Card, CardSet, Special, Suit
from insiemi_engine.sets.expressions import Apply, Literal, Name, notation
from insiemi_engine.sets.values import Pair, Word, in_order, written
from insiemi_text.catalogue import DEFAULT_LANGUAGE, catalogue

SUIT_SYMBOLS = "♥♦♣♠"


@dataclass(frozen=True)
class Translator:
    """With `words`, suits and cards are spelled out, as line mode needs.

    `separator` stands between a set's elements.
    """

    language: str = DEFAULT_LANGUAGE
    words: bool = False
    separator: str = ", "

    def __call__(self, key: str, /, **values: object) -> str:
        template = _template(key, self.language, self.words)
        if not values and "{{" not in template:
            return template
        text = template.format_map({name: _Field(self, value) for name, value in values.items()})
        for value in values.values():
            if isinstance(value, str) and value.endswith("."):  # «Luca R.» ends its sentence.
                text = text.replace(f"{value}.", value)
        return text

    def error(self, refusal: Refusal) -> str:
        return self(f"error.{refusal.code}", **refusal.details)

    def listing(self, items: Iterable[str]) -> str:
        """`a, b e c`."""
        *rest, last = list(items) or [""]
        return f"{', '.join(rest)} {self('word.and')} {last}" if rest else last

    def show(self, value: object, form: str = "") -> str:
        if "|" in form:
            count = value if isinstance(value, int) else len(value)  # type: ignore[arg-type]
            plural = catalogue(self.language).plural(abs(count))  # type: ignore[attr-defined]
            word: str = form.removeprefix("~").split("|")[plural]
            return word if form.startswith("~") else f"{count} {word}"
        match value:
            case Suit():
                if form or self.words:
                    return self(f"suit.{form or 'name'}.{value.name.lower()}")
                return SUIT_SYMBOLS[value]
            case Special():
                return OPERATIONS[value].sign.value if form else self(f"special.{value}")
            case Card(suit, number):
                if self.words:
                    rank = self("word.ace") if number == 1 else number
                    return self("word.card", rank=rank, suit=suit)
                return f"{'A' if number == 1 else number}{SUIT_SYMBOLS[suit]}"
            case CardSet():
                listed = (", " if self.words else " ").join(map(self.show, value))
                return listed or self("word.no_cards")
            case frozenset() if form:
                return self.listing(map(self.show, in_order(value, self.name)))
            case frozenset() | Pair() | Word():
                return written(value, self.name, self.separator)
            case Name() | Literal() | Apply():
                return self.show(notation(value, self.show))
            case Phrase(key, facts):
                return self(key, **dict(facts))
            case tuple() if form == "row":
                return self.separator.join(map(self.show, value))
            case tuple():
                return self.listing(map(self.show, value))
            case str() if self.words:
                return _suits_spelled(format(value, form), self.language)
            case bool():
                return self("word.true" if value else "word.false")
        return format(value, form)

    def name(self, word: Word) -> str:
        return self(f"thing.{word.key}")


@dataclass(slots=True)
class _Field:
    translator: Translator
    value: object

    def __format__(self, form: str) -> str:
        return self.translator.show(self.value, form)


@lru_cache(maxsize=4096)
def _template(key: str, language: str, words: bool) -> str:
    template = catalogue(language).gettext(key)
    if template == key:
        raise KeyError(key)
    return _suits_spelled(template, language) if words else template


def _suits_spelled(text: str, language: str) -> str:
    for suit, symbol in zip(Suit, SUIT_SYMBOLS, strict=True):
        if symbol in text:
            text = text.replace(symbol, Translator(language).show(suit, "name"))
    return text
