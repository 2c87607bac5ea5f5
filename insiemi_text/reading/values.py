"""Suits, numbers, sets, cards and a table's options."""

import re
from dataclasses import replace
from difflib import get_close_matches
from itertools import product
from typing import Any

from insiemi_engine.bots import Level
from insiemi_engine.errors import Refusal
from insiemi_engine.learning.exercises.syllabus import Topic
from insiemi_engine.lobby import Options
from insiemi_engine.rules import NUMBERS, Card, DiscardFrom, Numbers, SpecialDeck, Suit
from insiemi_text import LANGUAGES, Translator
from insiemi_text.reading.words import (
    Words,
    meaning,
    quoted,
    spellings,
    split,
    vocabulary,
    without_filler,
)

SUITS = vocabulary("suit", ((suit.name.lower(), suit) for suit in Suit))
TOPICS = vocabulary("topic", ((topic.value, topic) for topic in Topic))
DECKS = vocabulary("option", ((deck.value, deck) for deck in SpecialDeck))
LANGUAGE_NAMES = {
    word: one for one in LANGUAGES for word in (one, *split(Translator(one)("typed.this_language")))
}
_SPELLED = {
    word: number
    for language in LANGUAGES
    for number, word in enumerate(split(Translator(language)("typed.zero_to_ten")))
}
RANKS = (
    {str(number): number for number in NUMBERS}
    | {word: number for word, number in _SPELLED.items() if number}
    | dict.fromkeys(spellings("ace"), 1)
)
_OPTIONS: dict[str, tuple[str, Any]] = vocabulary(
    "option",
    {
        "quick": ("learn", False),
        "learn": ("learn", True),
        "closed": ("open_hands", False),
        "open": ("open_hands", True),
        "nohints": ("hints", False),
        **{rule.value: ("discard_from", rule) for rule in DiscardFrom},
        **{deck.value: ("specials", deck) for deck in SpecialDeck},
        **{level.value: ("bot_level", level) for level in Level},
    }.items(),
)


def whole_number(words: Words) -> int:
    match words:
        case [sign, word] if sign in spellings("minus") and word[0] not in "+-":
            return -whole_number((word,))
        case [word] if word in _SPELLED:
            return _SPELLED[word]
        case [word] if re.fullmatch(r"[+-]?[0-9]{1,6}", word):
            return int(word)
    raise Refusal("whole_number_needed")


def suits(words: Words) -> tuple[Suit, ...]:
    return tuple(meaning(SUITS, word, "suit") for word in words)


def numbers(words: Words) -> Numbers:
    """`{2, 7}`, `2 7`, `∅` or `vuoto`. A set inside a set is refused: `{∅}` is not `∅`."""
    braced = words[:1] == ("{",)
    inside = words[braced : len(words) - (words[-1:] == ("}",))]
    if not inside:
        raise Refusal("numbers_needed")
    nothing = spellings("nothing").issuperset(inside)
    if "{" in inside or "}" in inside or (nothing and inside != words):
        raise Refusal("set_in_set")
    return frozenset(() if nothing else (meaning(RANKS, word, "number") for word in inside))


def looks_like_numbers(words: Words) -> bool:
    first = words[0] if words else ""
    signs = first in ("{", "=") or first.lstrip("+-").isdigit()
    return signs or first in RANKS or first in _SPELLED or first in spellings("nothing")


def cards(words: Words) -> list[Card]:
    """`4 hearts 4 clubs`; also `4 5 6 hearts`, and `4 hearts clubs spades`."""
    found: list[Card] = []
    ranks: list[int] = []
    complete = False
    for word in (word for word in words if word not in ("{", "}")):
        if word in SUITS and ranks:
            found += [Card(SUITS[word], rank) for rank in ranks]
        else:
            ranks = [*([] if complete else ranks), meaning(RANKS, word, "card")]
        complete = word in SUITS
    if not complete:
        raise Refusal("card_needed")
    return found


def deck_among(words: Words) -> SpecialDeck | None:
    """Other words are passed over, as in «impara a giocare», but not a deck's name mistyped."""
    for word in words:
        if word in DECKS:
            return DECKS[word]
        if near := get_close_matches(word, sorted(DECKS), 1, 0.8):
            raise Refusal("nearly_a_command", word=quoted(word), command=near[0])
    return None


def topic(words: Words) -> Topic:
    """By its title or its number on the map, or by a word for it."""
    for one, language in product(Topic, LANGUAGES):
        if words == without_filler(split(Translator(language)(f"topic.{one}"))):
            return one
    numbered = {str(number): one for number, one in enumerate(Topic, 1)}
    return meaning(TOPICS | numbered, words[0], "topic")


def options(words: Words) -> Options:
    chosen = Options()
    remaining = iter(words)
    for word in remaining:
        change: dict[str, Any]
        if word.isdigit() or word in _SPELLED:
            change = {"players": whole_number((word,))}
        elif word in spellings("command.stall"):
            change = {"stall_minutes": whole_number((next(remaining, ""),))}
        else:
            change = dict([meaning(_OPTIONS, word, "table_option")])
        chosen = replace(chosen, **change)
    return chosen
