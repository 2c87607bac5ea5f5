"""A sentence as its message's key and its facts, for each connection to word in its language."""

from dataclasses import dataclass

from insiemi_engine.sets.expressions import Apply, Expression, Literal, Sign, apply
from insiemi_engine.sets.regions import Region
from insiemi_engine.sets.values import Value


@dataclass(frozen=True, slots=True)
class Phrase:
    key: str
    facts: tuple[tuple[str, object], ...] = ()


def say(key: str, /, **facts: object) -> Phrase:
    """A fact is a value, an expression, another phrase, or a tuple of these to be listed."""
    return Phrase(key, tuple(facts.items()))


def equals(left: object, right: object) -> Phrase:
    return say("formula.equals", left=left, right=right)


def sentence(formula: object) -> Phrase:
    """With a full stop, for a formula that stands among sentences."""
    return say("formula.sentence", formula=formula)


def membership(element: Value, whole: Expression, *, holds: bool) -> Apply:
    """`3 ∈ A`, or `3 ∉ A`."""
    return apply(Sign.BELONGS if holds else Sign.NOT_BELONGS, Literal(element), whole)


def zone(region: Region, names: tuple[str, ...]) -> Phrase:
    """What a region of a diagram is called: «solo A», «A e B ma non C»."""
    inside = tuple(name for name in names if name in region)
    if len(names) == 1:
        return say("zone.inside" if inside else "zone.outside_one", name=names[0])
    if not inside:
        return say("zone.outside")
    if len(inside) == 1:
        return say("zone.only", name=inside[0])
    if others := tuple(name for name in names if name not in region):
        return say("zone.but_not", inside=inside, other=others[0])
    return say("zone.all", inside=inside)
