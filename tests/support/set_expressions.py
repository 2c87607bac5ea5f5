"""Generated expressions, and a way to work them out that shares nothing with the engine."""

from hypothesis import strategies as st

from insiemi_engine.sets.expressions import BINARY_OPERATIONS, Literal, Name, Sign, apply
from insiemi_engine.sets.values import Pair

# Among them, every word that means something else outside braces.
WORDS = ["a", "e", "u", "n", "x", "c", "in", "P", "U", "meno", "mela", "Anna", "papà"]
values = st.recursive(
    st.integers(-20, 20) | st.sampled_from(WORDS),
    lambda inner: st.frozensets(inner, max_size=3) | st.builds(Pair, inner, inner),
    max_leaves=5,
)
sets = st.frozensets(values, max_size=3)


def set_expressions(leaves, binary=BINARY_OPERATIONS, unary=(Sign.COMPLEMENT, Sign.POWERSET)):
    return st.recursive(
        leaves,
        lambda inner: (
            st.builds(apply, st.sampled_from(binary), inner, inner)
            | st.builds(apply, st.sampled_from(unary), inner)
        ),
        max_leaves=5,
    )


def statements(names, literals=sets, elements=None):
    """Sets, sizes and relations."""
    a_set = set_expressions(st.sampled_from(names).map(Name) | literals.map(Literal))
    size = st.builds(apply, st.just(Sign.SIZE), a_set)
    number = st.integers(-3, 9).map(Literal)
    element = (number if elements is None else elements) | a_set | size
    side = a_set | size | number
    return st.one_of(
        a_set,
        size,
        st.builds(apply, st.sampled_from("∈∉").map(Sign), element, a_set),
        st.builds(apply, st.sampled_from("⊆⊈⊂⊄").map(Sign), a_set, a_set),
        st.builds(apply, st.sampled_from("=≠").map(Sign), side, side),
    )


class OutsideTheUniverse(Exception):
    pass


def by_definition(expression, given):
    """Element by element, as a textbook defines each sign."""
    if isinstance(expression, Name):
        return given[expression.name]
    if isinstance(expression, Literal):
        return expression.value
    operands = [by_definition(one, given) for one in expression.operands]
    return DEFINITIONS[expression.sign.value](*operands, given.get("U"))


def _power_set(a, _):
    listed = list(a)
    masks = range(2 ** len(listed))
    return frozenset(frozenset(x for at, x in enumerate(listed) if m >> at & 1) for m in masks)


def _complement(a, universe):
    if any(x not in universe for x in a):
        raise OutsideTheUniverse
    return frozenset(x for x in universe if x not in a)


def _within(a, b):
    return all(x in b for x in a)


DEFINITIONS = {
    "∪": lambda a, b, _: frozenset([*a, *b]),
    "∩": lambda a, b, _: frozenset(x for x in a if x in b),
    "−": lambda a, b, _: frozenset(x for x in a if x not in b),
    "×": lambda a, b, _: frozenset(Pair(x, y) for x in a for y in b),
    "∁": _complement,
    "℘": _power_set,
    "|": lambda a, _: sum(1 for _ in a),
    "∈": lambda x, a, _: any(x == y for y in a),
    "∉": lambda x, a, _: all(x != y for y in a),
    "⊆": lambda a, b, _: _within(a, b),
    "⊈": lambda a, b, _: not _within(a, b),
    "⊂": lambda a, b, _: _within(a, b) and not _within(b, a),
    "⊄": lambda a, b, _: not _within(a, b) or _within(b, a),
    "=": lambda a, b, _: a == b,
    "≠": lambda a, b, _: a != b,
}
