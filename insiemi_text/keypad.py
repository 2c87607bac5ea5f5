"""The laboratory's keypad, for signs that no keyboard has and for those who have no keyboard."""

from collections.abc import Collection
from string import ascii_uppercase, digits
from typing import NamedTuple

from insiemi_engine.learning.laboratory import MAX_SETS
from insiemi_engine.sets.expressions import UNIVERSE
from insiemi_text import Translator
from insiemi_text.reading.tokens import Kind, tokens_of

_OPERATIONS = {
    "union": " ∪ ",
    "intersection": " ∩ ",
    "difference": " − ",
    "complement": "∁",
    "open": "(",
    "close": ")",
    "product": " × ",
    "powerset": "℘(",
    "size": "|",
}
_RELATIONS = {
    "equal": " = ",
    "not_equal": " ≠ ",
    "belongs": " ∈ ",
    "not_belongs": " ∉ ",
    "included": " ⊆ ",
    "not_included": " ⊈ ",
    "strictly_included": " ⊂ ",
}
_LISTING = {"open_set": "{", "separator": "; ", "close_set": "}", "empty": "∅"}


class Key(NamedTuple):
    """`label` is on the key, `typed` goes into the line, and `spoken` is its name in words."""

    label: str
    typed: str
    spoken: str


class KeyRow(NamedTuple):
    title: str
    keys: tuple[Key, ...]


def keypad(t: Translator, names: Collection[str]) -> tuple[KeyRow, ...]:
    """The sets, with a letter for one more; the operations; the relations; the elements."""

    def signs(typed_by_name: dict[str, str]) -> tuple[Key, ...]:
        return tuple(
            Key(typed.strip(), typed, t(f"lab.key.{name}")) for name, typed in typed_by_name.items()
        )

    sets = [Key(name, name, t("lab.key.set", name=name)) for name in names]
    sets += [Key(f"{name} =", f"{name} = {{", t("lab.key.new", name=name)) for name in _free(names)]
    numbers = tuple(Key(digit, digit, digit) for digit in digits[1:] + digits[0])
    return (
        KeyRow(t("lab.keys.sets"), tuple(sets)),
        KeyRow(t("lab.keys.operations"), signs(_OPERATIONS)),
        KeyRow(t("lab.keys.relations"), signs(_RELATIONS)),
        KeyRow(t("lab.keys.elements"), numbers + signs(_LISTING)),
    )


def pressed(line: str, typed: str) -> str:
    """The line with a key's `typed` at its end."""
    return (line.rstrip() + typed if typed.startswith(" ") else line + typed).lstrip()


def rubbed_out(line: str) -> str:
    """The line without its last sign, name or digit."""
    if not (tokens := tokens_of(line)):
        return ""
    last = tokens[-1]
    start = last.place.end - 1 if last.kind is Kind.NUMBER else last.place.offset
    return line[:start].removesuffix("℘" if last.text == "(" else "")


def examples(names: Collection[str]) -> tuple[str, ...]:
    """Lines to try over these sets, the simplest first."""
    own = [name for name in names if name != UNIVERSE]
    lines = []
    if len(own) >= 2:
        a, b = own[:2]
        lines += [f"{a} ∪ {b}", f"{a} ∩ {b}", f"{a} − {b} = {b} − {a}"]
        if len(own) >= 3:
            c = own[2]
            lines += [f"({a} ∪ {b}) − {c}", f"{a} ∩ ({b} ∪ {c}) = ({a} ∩ {b}) ∪ ({a} ∩ {c})"]
        if UNIVERSE in names:
            lines.append(f"∁({a} ∪ {b}) = ∁{a} ∩ ∁{b}")
    return (*lines, *(f"|{name}|" for name in own[:1]))


def _free(names: Collection[str]) -> list[str]:
    """A letter for one more set if there is room, and U if there is no universe."""
    letters = [letter for letter in ascii_uppercase if letter not in names]
    room = len({*names} - {UNIVERSE}) < MAX_SETS
    return letters[:room] + [UNIVERSE] * (UNIVERSE not in names)
