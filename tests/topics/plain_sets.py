"""An expression worked out from its written form, by Python's own operators."""

import ast
import operator
import re
from itertools import product

from insiemi_engine.sets.expressions import Literal, Name
from insiemi_engine.sets.values import Pair

BINARY = {ast.BitOr: operator.or_, ast.BitAnd: operator.and_, ast.Sub: operator.sub}
SWAPPED = {**BINARY, ast.BitOr: operator.and_, ast.BitAnd: operator.or_}


def power_set(elements):
    choices = product((False, True), repeat=len(elements))
    return frozenset(
        frozenset(one for one, kept in zip(elements, choice, strict=True) if kept)
        for choice in choices
    )


MEANINGS = {
    "∪": operator.or_,
    "∩": operator.and_,
    "−": operator.sub,
    "×": lambda left, right: frozenset(Pair(*pair) for pair in product(left, right)),
    "℘": power_set,
    "|": len,
    "∈": lambda element, whole: element in whole,
    "∉": lambda element, whole: element not in whole,
    "⊆": frozenset.issubset,
    "⊈": lambda part, whole: not part.issubset(whole),
    "=": operator.eq,
    "≠": operator.ne,
}


def value_of(expression, sets):
    if isinstance(expression, Name | Literal):
        return sets[expression.name] if isinstance(expression, Name) else expression.value
    values = [value_of(one, sets) for one in expression.operands]
    return sets["U"] - values[0] if expression.sign == "∁" else MEANINGS[expression.sign](*values)


def read(text, sets, binary=BINARY):
    """`text` has only names, brackets, ∪, ∩, − and ∁."""

    def value(node):
        if isinstance(node, ast.Name):
            return sets[node.id]
        if isinstance(node, ast.UnaryOp):
            return sets["U"] - value(node.operand)
        return binary[type(node.op)](value(node.left), value(node.right))

    return value(ast.parse(text.translate(str.maketrans("∪∩−∁", "|&-~")), mode="eval").body)


def read_without_brackets(text, sets):
    found, sign = frozenset(), "∪"
    for token in re.findall(r"[∪∩−]|∁*[A-Z]", re.sub("[()]", "", text)):
        if token in MEANINGS:
            sign = token
        else:
            found = MEANINGS[sign](found, read(token, sets))
    return found


def all_regions(names):
    return power_set(names)


def region_sets(names):
    """Each set as the regions that it covers."""
    every = all_regions(names)
    return {"U": every} | {name: frozenset(one for one in every if name in one) for name in names}
