"""The laboratory's keypad, for signs that no keyboard has and for those who have no keyboard."""

import re
from collections.abc import Collection
from string import ascii_uppercase, digits
from typing import NamedTuple

from insiemi_engine.learning.laboratory import MAX_SETS, Bench
from insiemi_engine.sets.expressions import UNIVERSE
from insiemi_text import Translator
from insiemi_text.laboratory import set_lines
from insiemi_text.reading.tokens import Kind, tokens_of

_OPERATIONS = {"union": " ∪ ", "intersection": " ∩ ", "difference": " − ", "complement": "∁"}
_OTHER_SIGNS = {"open": "(", "close": ")", "product": " × ", "powerset": "℘(", "size": "|"}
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


class Keypad(NamedTuple):
    sets: tuple[Key, ...]
    operations: tuple[Key, ...]
    other_signs: tuple[Key, ...]
    relations: tuple[Key, ...]
    listing: tuple[Key, ...]
    digits: tuple[Key, ...]


class SetButton(NamedTuple):
    """It puts `line` in the field, to be changed before its closing brace."""

    name: str
    label: str
    line: str
    exists: bool


def keypad(t: Translator, names: Collection[str]) -> Keypad:
    def signs(typed_by_name: dict[str, str]) -> tuple[Key, ...]:
        return tuple(
            Key(typed.strip(), typed, t(f"lab.key.{name}")) for name, typed in typed_by_name.items()
        )

    return Keypad(
        tuple(Key(name, name, t("lab.key.set", name=name)) for name in names),
        signs(_OPERATIONS),
        signs(_OTHER_SIGNS),
        signs(_RELATIONS),
        signs(_LISTING),
        tuple(Key(digit, digit, digit) for digit in digits[1:] + digits[0]),
    )


def set_buttons(t: Translator, bench: Bench) -> tuple[SetButton, ...]:
    """One for each set, then one for a new set if there is room, and for U if there is none."""
    buttons = [
        SetButton(name, line, line if elements else f"{name} = {{}}", exists=True)
        for (name, elements), line in zip(bench.named, set_lines(t, bench), strict=True)
    ]
    for name in _free(bench.sets):
        label = t("lab.new_universe" if name == UNIVERSE else "lab.new_set", name=name)
        buttons.append(SetButton(name, label, f"{name} = {{}}", exists=False))
    return tuple(buttons)


def pressed(line: str, typed: str, *, finished: bool = False) -> str:
    """The line with a key's `typed` at its end.

    As on a calculator, a `finished` line goes on with a sign that joins, and otherwise makes way.
    """
    if finished and not typed.startswith(" "):
        return typed
    return (line.rstrip() + typed if typed.startswith(" ") else line + typed).lstrip()


def rubbed_out(line: str) -> str:
    """The line without its last sign, name or digit."""
    if not (tokens := tokens_of(line)):
        return ""
    last = tokens[-1]
    start = last.place.end - 1 if last.kind is Kind.NUMBER else last.place.offset
    return re.sub(r"(℘|\bP)$", "", line[:start]) if last.text == "(" else line[:start]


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
    letters = [letter for letter in ascii_uppercase if letter not in names]
    room = len({*names} - {UNIVERSE}) < MAX_SETS
    return letters[:room] + [UNIVERSE] * (UNIVERSE not in names)
