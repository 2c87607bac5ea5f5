"""`calc`: an expression worked out, a step to a line."""

import json
import sys
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from typing import TextIO

from insiemi_engine.sets.evaluation import evaluate, steps
from insiemi_engine.sets.values import Set, to_json
from insiemi_text import Translator
from insiemi_text.ascii import to_ascii
from insiemi_text.reading.expressions import pointing, read_expression
from insiemi_text.reading.literals import read_definition
from insiemi_text.reading.places import Place, PlacedRefusal, pointer


def calc(arguments: Namespace, t: Translator) -> int:
    t = replace(t, separator="; ")
    try:
        sets = _defined(arguments.sets)
        expression = read_expression(arguments.expression, sets)
        with pointing(arguments.expression, sets):
            worked = steps(expression, sets)
            value = worked[-1].value if worked else evaluate(expression, sets)
    except PlacedRefusal as refusal:
        _complain(refusal, t)
        return 1
    if arguments.json:
        print(json.dumps({"value": to_json(value)}))
        return 0
    # A relation is put as a question, since «A = B = falso» would not be mathematics.
    lines = [
        f"{t.show(step.expression)} = {t.show(step.value)}"
        for step in worked
        if not isinstance(step.value, bool)
    ]
    if worked and isinstance(value, bool):
        lines.append(f"{t.show(expression)}?")
    print(_for(sys.stdout, "\n".join([*lines, t.show(value)]), t))
    return 0


def _defined(definitions: Sequence[str]) -> dict[str, Set]:
    sets: dict[str, Set] = {}
    for text in definitions:
        name, elements = read_definition(text)
        if name in sets:
            place = Place(len(text) - len(text.lstrip()), len(text.partition("=")[0].strip()))
            raise PlacedRefusal("set_defined_twice", text, place, name=name)
        sets[name] = elements
    return sets


def _complain(refusal: PlacedRefusal, t: Translator) -> None:
    # The text is left as it is, since an ASCII form of another width would move the place.
    print(_for(sys.stderr, t.error(refusal), t), *pointer(refusal), sep="\n  ", file=sys.stderr)


def _for(stream: TextIO, text: str, t: Translator) -> str:
    """A stream that has no ∪ would show ∪ and ∩ as the same question mark."""
    try:
        text.encode(stream.encoding or "utf-8")
    except UnicodeEncodeError:
        return to_ascii(text, t.language)
    return text
