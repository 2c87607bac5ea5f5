from insiemi_engine.learning.exercises.phrases import say
from insiemi_engine.learning.topics import membership
from tests.topics.oracles import oracle
from tests.topics.plain_sets import power_set


def before_each_sign(whole, belief):
    """All that a pupil would let stand before ∈, and before ⊆."""
    elements, subsets = set(whole), set(power_set(whole))

    def unwrapped(things):
        singles = (one for one in things if isinstance(one, frozenset) and len(one) == 1)
        return {bare for (bare,) in singles if not isinstance(bare, frozenset)}

    if belief == "element_or_set":
        return elements | unwrapped(elements), subsets | unwrapped(subsets)
    return elements | subsets if belief == "belongs_for_included" else elements, subsets


@oracle(membership.InOrOut)
def in_or_out(question, belief):
    elements, _ = before_each_sign(question.whole, belief)
    return [say("relation.belongs" if question.subject in elements else "membership.not_belongs")]


@oracle(membership.WhichSign)
def which_sign(question, belief):
    """As on cards, a pupil goes for the sign that only their belief allows."""

    def allowed(belief):
        both = zip(("belongs", "included"), before_each_sign(question.whole, belief), strict=True)
        return {sign for sign, things in both if question.subject in things}

    signs = allowed(belief) - allowed(None) or allowed(None) or {"neither"}
    return [say(f"relation.{sign}") for sign in sorted(signs)]


@oracle(membership.WhichAreRight)
def which_are_right(question, belief):
    elements, subsets = before_each_sign(question.whole, belief)
    return [
        frozenset(
            letter
            for letter, claim in zip("abc", question.claims, strict=True)
            if (claim.subject in (subsets if claim.sign == "⊆" else elements))
            != (claim.sign == "∉")
        )
    ]


@oracle(membership.ReadTheDiagram)
def read_the_diagram(question, belief):
    sets = dict(question.sets)
    kept = sets["U"].intersection(*(sets[name] for name in question.inside))
    return [kept.difference(*(sets[name] for name in question.outside))]
