"""The signs and the words for each operation and relation, in every language at once.

A message under `typed.sets.` lists phrases between commas.
"""

from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from insiemi_engine.sets.expressions import BINARY_OPERATIONS, Sign
from insiemi_text import LANGUAGES, Translator
from insiemi_text.reading.tokens import Cursor, Kind, tokens_of

Phrase = tuple[str, ...]

# What is the same in every language. The letters are those of the ASCII forms.
_SIGNS = {
    "union": "∪, u",
    "intersection": "∩, n",
    "difference": "−, \\",
    "product": "×, x",
    "complement": "∁",
    "complemented": "', ᶜ, ^c",
    "powerset": "℘",
    "size": "#",
    "belongs": "∈",
    "not_belongs": "∉",
    "included": "⊆, c=",
    "not_included": "⊈",
    "strictly_included": "⊂, c",
    "not_strictly_included": "⊄",
    "equal": "=, ==",
    "not_equal": "≠, <>, =/=",
    "not": "!, ¬, /",
    "empty": "∅",
}
_WITHOUT_WORDS = ("not_belongs", "not_included", "not_strictly_included")
_DENIALS = {
    Sign.BELONGS: Sign.NOT_BELONGS,
    Sign.INCLUDED: Sign.NOT_INCLUDED,
    Sign.STRICTLY_INCLUDED: Sign.NOT_STRICTLY_INCLUDED,
    Sign.EQUAL: Sign.NOT_EQUAL,
}
_OPPOSITE = _DENIALS | {denial: sign for sign, denial in _DENIALS.items()}
RELATIONS = tuple(_OPPOSITE)
PREFIXES = (Sign.COMPLEMENT, Sign.POWERSET, Sign.SIZE)
_OPENINGS = ("(", "[", "{", "|", "∅", "∁", "℘", "#", "♥", "♦", "♣", "♠")


@cache
def phrases(name: str) -> dict[str, list[Phrase]]:
    """By their first word, the longest first."""
    listed = [_SIGNS.get(name, "")]
    if name not in _WITHOUT_WORDS:
        listed += [Translator(language)(f"typed.sets.{name}") for language in LANGUAGES]
    every = {tuple(t.folded for t in tokens_of(one)) for one in ",".join(listed).split(",")}
    by_first: dict[str, list[Phrase]] = {}
    for phrase in sorted(every - {()}, key=len, reverse=True):
        by_first.setdefault(phrase[0], []).append(phrase)
    return by_first


def take_phrase(cursor: Cursor, name: str) -> bool:
    length = next(_lengths(cursor, name), 0)
    cursor.index += length
    return length > 0


def take_sign(cursor: Cursor, signs: tuple[Sign, ...]) -> Sign | None:
    """The longest phrase that leaves an operand: in «3 appartiene A», A is no preposition."""
    found = [(n, sign) for sign in signs for n in _lengths(cursor, sign.name.lower())]
    if not found:
        return None
    length, sign = max(found, key=lambda one: (_leaves_operand(cursor, one[0]), one[0]))
    cursor.index += length
    return sign


def take_relation(cursor: Cursor) -> Sign | None:
    """«∈», «non è incluso in», «does not belong to», «!=»."""
    start = cursor.index
    take_phrase(cursor, "is")
    denied = take_phrase(cursor, "not")
    if denied:
        take_phrase(cursor, "is")
    if sign := take_sign(cursor, RELATIONS):
        return _OPPOSITE[sign] if denied else sign
    cursor.index = start
    return None


def is_keyword(word: str) -> bool:
    """A folded word that cannot name a set. Single letters can: their position tells."""
    names = ["empty", *(sign.name.lower() for sign in Sign)]
    return len(word) > 1 and any((word,) in phrases(name).get(word, ()) for name in names)


def operand_starts(cursor: Cursor, ahead: int = 0) -> bool:
    """In «U B» the U joins two sets, and in «U n B» it is one: letters that join take turns."""
    joining = 0
    while _may_join(cursor, ahead + joining):
        joining += 1
    token = cursor.peek(ahead + joining)
    if token.kind in (Kind.WORD, Kind.NUMBER) or token.text in _OPENINGS:
        return joining % 2 == 0
    return joining % 2 == 1


def _may_join(cursor: Cursor, ahead: int) -> bool:
    token = cursor.peek(ahead)
    operations = (phrases(sign.name.lower()) for sign in BINARY_OPERATIONS)
    return token.kind is Kind.WORD and any(token.folded in known for known in operations)


def _leaves_operand(cursor: Cursor, length: int) -> bool:
    """Only a last word of one letter can be mistaken for an operand."""
    last = cursor.peek(length - 1)
    return last.kind is not Kind.WORD or len(last.text) > 1 or operand_starts(cursor, length)


def _lengths(cursor: Cursor, name: str) -> Iterator[int]:
    """Of the phrases that stand at the cursor. Signs that make up one sign must touch."""
    for phrase in phrases(name).get(cursor.peek().folded, ()):
        typed = [cursor.peek(ahead) for ahead in range(len(phrase))]
        if tuple(token.folded for token in typed) == phrase and all(
            token.kind is Kind.WORD or before.touches(token) for before, token in pairwise(typed)
        ):
            yield len(phrase)
