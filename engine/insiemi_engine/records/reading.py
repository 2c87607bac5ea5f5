"""JSON to records. What is malformed is refused here; what is illegal, by the rules."""

import json
import re
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from typing import TypeVar

from insiemi_engine.errors import IllegalMove, Refusal
from insiemi_engine.files import decode_text, read_bounded
from insiemi_engine.names import clean_text
from insiemi_engine.records.record import FORMAT, VERSION, IllegalRecord, Record, positions
from insiemi_engine.rules import (
    DECK,
    PLAYER_COUNTS,
    Action,
    CardSet,
    Deal,
    DiscardFrom,
    Move,
    Special,
    SpecialDeck,
    StallCall,
    Suit,
)
from insiemi_engine.rules.cards import CARD_BY_CODE

MAX_RECORD_BYTES = 1024 * 1024
MAX_NESTING = 32

_T = TypeVar("_T")
_SUITS = {suit.name.lower(): suit for suit in Suit}
_SPECIALS = {special.value: special for special in Special}
_SPECIAL_DECKS = {one.value: one for one in SpecialDeck}
_DISCARD_RULES = {rule.value: rule for rule in DiscardFrom}
_STRING_OR_BRACKET = re.compile(r'"(?:[^"\\]|\\.)*+"?|[][{}]', re.DOTALL)


def read_record(path: Path) -> Record:
    return parse_record(decode_text(read_bounded(path, MAX_RECORD_BYTES)))


def parse_record(text: str) -> Record:
    fields = _load(text)
    if not isinstance(fields, dict) or fields.get("format") != FORMAT:
        raise Refusal("not_a_record")
    version = _integer(fields.get("version"), "version")
    if version > VERSION:
        raise Refusal("newer_version", version=version, known=VERSION)
    if version < 1:
        raise _bad("version", version)
    rules = _object(_optional(fields, "rules", {}), "rules")
    rule = _one_of(_DISCARD_RULES, _optional(rules, "discard_from", "hand"), "rules.discard_from")
    # Version 1 knows one deck, and ignores the key like any other that it does not know.
    named = _optional(rules, "specials", "classic") if version > 1 else "classic"
    special_deck = _one_of(_SPECIAL_DECKS, named, "rules.specials")
    players, deal = _players(fields.get("players")), parse_deal(fields, special_deck)
    moves: list[Action] = []
    for index, entry in enumerate(_list(fields.get("moves"), "moves")):
        try:
            moves.append(parse_action(entry, f"moves[{index}]"))
        except IllegalMove as cause:
            # The first illegal move is the one to report, and it may come earlier.
            positions(Record(players, deal, tuple(moves), rule))
            raise IllegalRecord(index, cause) from None
    return Record(players, deal, tuple(moves), rule)


def parse_deal(fields: Mapping[str, object], special_deck: SpecialDeck) -> Deal:
    deck = _each(CARD_BY_CODE, fields.get("deck"), "deck")
    if sorted(deck) != list(DECK):
        raise Refusal("bad_deck", count=len(deck), different=len(set(deck)))
    specials = _each(_SPECIALS, fields.get("specials"), "specials")
    if not set(specials) <= set(special_deck.kinds):
        raise Refusal("advanced_deck_undeclared")
    if Counter(specials) != Counter(special_deck.cards):
        classic = special_deck is SpecialDeck.CLASSIC
        raise Refusal("bad_specials") if classic else Refusal(f"bad_{special_deck}_specials")
    return Deal(deck, specials)


def parse_action(entry: object, at: str = "move") -> Action:
    fields = _object(entry, at)
    if "stall" in fields:
        if "play" in fields:
            raise _bad(at, entry)
        return StallCall(_integer(fields["stall"], f"{at}.stall"))
    discard = fields.get("discard")
    melds = _list(_optional(fields, "melds", []), f"{at}.melds")
    return Move(
        play=_one_of(_SPECIALS, fields.get("play"), f"{at}.play"),
        sets=_each(_SUITS, fields.get("sets"), f"{at}.sets"),
        take=_card_set(_optional(fields, "take", []), f"{at}.take"),
        discard=None if discard is None else _one_of(CARD_BY_CODE, discard, f"{at}.discard"),
        melds=tuple(_card_set(meld, f"{at}.melds") for meld in melds),
    )


def _load(text: str) -> object:
    if not text.strip():
        raise Refusal("file_empty")
    depth = 0
    for token in _STRING_OR_BRACKET.findall(text):
        depth += (token in "[{") - (token in "]}")
        if depth > MAX_NESTING:
            raise Refusal("too_deep", limit=MAX_NESTING)
    try:
        return json.loads(text, object_pairs_hook=_without_repeats)
    except json.JSONDecodeError as error:
        raise Refusal("not_json", line=error.lineno, column=error.colno) from None
    except ValueError:  # An integer too long for Python to convert.
        raise Refusal("not_a_record") from None


def _without_repeats(pairs: list[tuple[str, object]]) -> dict[str, object]:
    fields: dict[str, object] = {}
    for key, value in pairs:
        if fields.setdefault(key, value) is not value and fields[key] != value:
            raise Refusal("repeated_field", field=json.dumps(key)[:40])
    return fields


def _players(value: object) -> tuple[str, ...]:
    names = _list(value, "players")
    if len(names) not in PLAYER_COUNTS:
        raise Refusal("bad_player_count", count=len(names))
    if not all(isinstance(name, str) for name in names):
        raise _bad("players", value)
    return tuple(clean_text(str(name)) for name in names)


def _card_set(value: object, at: str) -> CardSet:
    listed = _each(CARD_BY_CODE, value, at)
    if repeated := CardSet(card for card, count in Counter(listed).items() if count > 1):
        raise IllegalMove("card_used_twice", cards=repeated)
    return CardSet(listed)


def _optional(fields: Mapping[str, object], key: str, default: object) -> object:
    return default if fields.get(key) is None else fields[key]


def _each(known: Mapping[str, _T], value: object, at: str) -> tuple[_T, ...]:
    return tuple(_one_of(known, item, at) for item in _list(value, at))


def _one_of(known: Mapping[str, _T], value: object, at: str) -> _T:
    if not isinstance(value, str) or value not in known:
        raise _bad(at, value)
    return known[value]


def _integer(value: object, at: str) -> int:
    if type(value) is not int:
        raise _bad(at, value)
    return value


def _list(value: object, at: str) -> list[object]:
    if not isinstance(value, list):
        raise _bad(at, value)
    return value


def _object(value: object, at: str) -> dict[str, object]:
    if not isinstance(value, dict):
        raise _bad(at, value)
    return value


def _bad(field: str, value: object) -> Refusal:
    if value is None:
        return Refusal("missing_field", field=field)
    return Refusal("bad_field", field=field, value=json.dumps(value)[:40])
