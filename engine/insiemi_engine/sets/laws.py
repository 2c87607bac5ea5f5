"""Proves that two expressions are equal whatever their sets hold, by a table of membership.

A column says, for every row at once, whether an unknown element is in some set: it is an integer
with one bit to a row. Two expressions with the same column are equal. Every named set is taken to
lie within the universe.
"""

from collections.abc import Hashable
from functools import cache

from insiemi_engine.sets.expressions import UNIVERSE, Apply, Expression, Literal, Name, Sign, U
from insiemi_engine.sets.regions import can_be_shaded, drawn_names, regions, shading
from insiemi_engine.sets.values import EMPTY

# The table has two to this power rows.
MAX_FACTS = 16


def proved_equal(left: Expression, right: Expression) -> bool:
    """With only names, ∅, ∪, ∩, − and ∁, False means that they can differ.

    With anything else it means no more than that there is no proof.
    """
    match left, right:
        case Apply(Sign.SIZE, (first,)), Apply(Sign.SIZE, (second,)):
            return proved_equal(first, second)
    table = _Table(drawn_names(left, right))
    try:
        return left == right or table.column(left) == table.column(right)
    except _TooManyFacts:
        return False


class _TooManyFacts(Exception):
    pass


class _Table:
    def __init__(self, names: tuple[str, ...]) -> None:
        self._names = names
        self._facts: dict[Hashable, int] = {}

    def column(self, expression: Expression, path: str = "") -> int:
        """`path` leads into the element: "1" is the first of a pair, and "12" its second."""
        match expression:
            case Name(name):
                return self._fact(path, name) & self._fact(path, UNIVERSE)
            case Literal(value) if value == EMPTY:
                return 0
            case Apply(Sign.UNION, (left, right)):
                return self.column(left, path) | self.column(right, path)
            case Apply(Sign.INTERSECTION, (left, right)):
                return self.column(left, path) & self.column(right, path)
            case Apply(Sign.DIFFERENCE, (left, right)):
                return self.column(left, path) & ~self.column(right, path)
            case Apply(Sign.COMPLEMENT, (inner,)):
                return self.column(U - inner, path)
            case Apply(Sign.PRODUCT, (left, right)):
                both = self.column(left, f"{path}1") & self.column(right, f"{path}2")
                return self._fact(path, Sign.PRODUCT) & both
            case Apply(Sign.POWERSET, (inner,)) if can_be_shaded(inner):
                return self._subset_of(inner, path)
        # Nothing is assumed of anything else, so what is proved is still true.
        return self._fact(path, expression)

    def _subset_of(self, whole: Expression, path: str) -> int:
        """The element is a subset of the universe, and keeps out of every other region."""
        column, shaded = self._fact(path, Sign.POWERSET), shading(whole, self._names)
        for region in regions(self._names):
            if region not in shaded:
                column &= self._fact(path, region)
        return column

    def _fact(self, path: str, about: Hashable) -> int:
        """Something that may be true or false of the element, whatever else is."""
        number = self._facts.setdefault((path, about), len(self._facts))
        if number == MAX_FACTS:
            raise _TooManyFacts
        return _free_column(number)


@cache
def _free_column(number: int) -> int:
    run = 1 << number
    return int(("1" * run + "0" * run) * (1 << (MAX_FACTS - number - 1)), 2)
