"""What was typed, as a command and its words. Both languages always work."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile
from typing import Any, TypeVar

from insiemi_engine.bots import Level
from insiemi_engine.errors import Refusal
from insiemi_engine.learning.questions import Relation
from insiemi_engine.learning.skills import Skill
from insiemi_engine.lobby import Options
from insiemi_engine.names import clean_text
from insiemi_engine.rules import NUMBERS, Card, DiscardFrom, Numbers, Suit
from insiemi_tui.plain.lines import MAX_LINE

_T = TypeVar("_T")


def _spelled(spellings: Mapping[_T, str]) -> dict[str, _T]:
    return {word: meaning for meaning, words in spellings.items() for word in words.split()}


COMMANDS = {
    word: words.split()[0]
    for words in (
        *("name nome", "play gioca", "new nuovo", "join entra", "bots bot", "watch guarda"),
        *("resume riprendi code codice", "tables tavoli", "leave lascia", "lesson lezione"),
        *("continue continua", "add aggiungi", "ask chiedi", "allow accetta", "deny rifiuta"),
        *("union unione", "intersection intersezione", "subset contenuto sottoinsieme"),
        *("result risultato answer risposta", "discard scarta", "meld tris scala cala"),
        *("done fine", "undo annulla", "hint suggerimento", "wait aspetta", "stall stallo"),
        *("nudge sollecita", "rematch rivincita", "table tavolo", "hand mano"),
        *("tutorial impara", "practice practise allenamento allenati", "puzzle rompicapo"),
        *("quiz domande", "games partite", "review rivedi replay", "rules regole"),
        *("language lingua", "symbols simboli", "help aiuto ?", "quit esci exit"),
    )
    for word in words.split()
}
SKILLS = _spelled(
    {
        Skill.UNION: "union unione",
        Skill.INTERSECTION: "intersection intersezione",
        Skill.SUBSET: "subset subsets sottoinsieme sottoinsiemi contenuto",
        Skill.EMPTY: "empty vuoto",
        Skill.MEMBERSHIP: "membership appartiene appartenenza",
        Skill.COUNTING: "counting elementi contare",
        Skill.DIFFERENCE: "difference differenza",
    }
)
RELATIONS = _spelled(
    {
        Relation.PROPER: "proper proprio",
        Relation.IMPROPER: "improper improprio",
        Relation.NOT_SUBSET: "no",
        Relation.BELONGS: "belongs appartiene ∈",
        Relation.INCLUDED: "included incluso ⊆",
        Relation.NEITHER: "neither nessuno",
    }
)
LANGUAGE_NAMES = _spelled({"it": "it italiano italian", "en": "en english inglese"})
_SUITS = _spelled(
    {
        Suit.HEARTS: "hearts heart cuori ♥",
        Suit.DIAMONDS: "diamonds diamond quadri ♦",
        Suit.CLUBS: "clubs club fiori ♣",
        Suit.SPADES: "spades spade picche ♠",
    }
)
_NUMBERS = {str(number): number for number in NUMBERS} | dict.fromkeys(("a", "ace", "asso"), 1)
_NOTHING = {"none", "empty", "vuoto", "nessuno", "nessuna", "niente", "∅"}
_OPTIONS: dict[str, tuple[str, Any]] = _spelled(
    {
        ("learn", False): "quick rapido rapida",
        ("learn", True): "learn impara",
        ("open_hands", False): "closed coperte",
        ("open_hands", True): "open scoperte",
        ("hints", False): "nohints senzasuggerimenti",
        ("discard_from", DiscardFrom.TAKE): "take raccolte",
        ("discard_from", DiscardFrom.HAND): "hand mano",
        ("bot_level", Level.EASY): "easy facile",
        ("bot_level", Level.MEDIUM): "medium medio",
        ("bot_level", Level.HARD): "hard difficile",
    }
)
# What the spoken declarations have before and after the card's name.
_OPENING = {"effettuo", "raccolgo", "l", "il", "la", "piccola", "i", "take", "collect", "the", "a"}
_FILLER = {"di", "dei", "delle", "degli", "tra", "fra", "l", "insieme", "nell", "e", "ed"}
_FILLER |= {"il", "lo", "of", "the", "set", "and", "between", "in"}
_WORD = re.compile(r"[♥♦♣♠]|[^\s,;:.!{}()«»“”\"'’‘`♥♦♣♠]+")


@dataclass(frozen=True, slots=True)
class Typed:
    """`rest` is what follows the first word, as typed. A line with no command has none."""

    command: str | None
    words: tuple[str, ...]
    rest: str


def parse(line: str) -> Typed:
    if len(line) > MAX_LINE:
        raise Refusal("line_too_long", limit=MAX_LINE)
    bare = (c for c in unicodedata.normalize("NFD", line.lower()) if not unicodedata.combining(c))
    words = _WORD.findall(re.sub(r"\{\s*\}", " ∅ ", "".join(bare)))
    first, *after = [*dropwhile(_OPENING.__contains__, words)] or [""]
    command = COMMANDS.get(first)
    kept = tuple(word for word in (after if command else words) if word not in _FILLER)
    return Typed(command, kept, "".join(line.strip().split(None, 1)[1:]))


def meaning(known: Mapping[str, _T], word: str, kind: str) -> _T:
    if word not in known:
        raise Refusal(f"not_a_{kind}", word=clean_text(word)[:20])
    return known[word]


def whole_number(word: str) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,6}", word):
        raise Refusal("whole_number_needed")
    return int(word)


def suits(words: Sequence[str]) -> tuple[Suit, ...]:
    return tuple(meaning(_SUITS, word, "suit") for word in words)


def numbers(words: Sequence[str]) -> Numbers:
    if not words:
        raise Refusal("numbers_needed")
    if _NOTHING.issuperset(words):
        return frozenset()
    return frozenset(meaning(_NUMBERS, word, "number") for word in words)


def starts_with_numbers(words: Sequence[str]) -> bool:
    return words[0] in _NUMBERS or words[0] in _NOTHING or words[0].isdigit()


def cards(words: Sequence[str]) -> list[Card]:
    """`4 hearts 4 clubs`; also `4 5 6 hearts`, and `4 hearts clubs spades`."""
    found: list[Card] = []
    ranks: list[int] = []
    complete = False
    for word in words:
        if word in _SUITS and ranks:
            found += [Card(_SUITS[word], rank) for rank in ranks]
        else:
            ranks = [*([] if complete else ranks), meaning(_NUMBERS, word, "card")]
        complete = word in _SUITS
    if not complete:
        raise Refusal("card_needed")
    return found


def options(words: Sequence[str]) -> Options:
    chosen = Options()
    remaining = iter(words)
    for word in remaining:
        change: dict[str, Any]
        if word.isdigit():
            change = {"players": whole_number(word)}
        elif COMMANDS.get(word) == "stall":
            change = {"stall_minutes": whole_number(next(remaining, ""))}
        else:
            change = dict([meaning(_OPTIONS, word, "table_option")])
        chosen = replace(chosen, **change)
    return chosen
