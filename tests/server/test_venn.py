from itertools import combinations, product
from math import dist

import pytest

from insiemi_server.venn import WIDTH, draw
from insiemi_text.diagrams import Diagram, Mark


def labels(region, count):
    return tuple((f"{region}{at}", Mark.NONE) for at in range(count))


def within(spot, circle):
    """True or False for a number wholly on one side of the outline, and None for one across it."""
    apart = dist(spot[:2], circle[:2])
    if abs(apart - circle.radius) < spot.radius:
        return None
    return apart < circle.radius


@pytest.mark.parametrize("nested", [False, True])
def test_every_number_lies_in_its_own_region_and_on_no_other(nested):
    for left, both, right in product(range(1 if nested else 11), range(11), range(11)):
        if both + right > 10:
            continue
        outside = max(0, 10 - left - both - right)
        regions = map(labels, "LBRO", (left, both, right, outside))
        drawn = draw(Diagram(("A", "B"), *regions, nested=nested))
        assert (drawn.left is None) == (left == right == 0)
        assert len(drawn.tokens) == left + both + right + outside
        for spot, text, _ in drawn.tokens:
            sides = within(spot, drawn.left or drawn.right), within(spot, drawn.right)
            assert sides == (text[0] in "LB", text[0] in "BR"), (left, both, right, text)
            assert spot.radius <= spot.x <= WIDTH - spot.radius
            assert spot.y + spot.radius <= drawn.height
            assert spot.radius >= 10
        for (one, *_), (other, *_) in combinations(drawn.tokens, 2):
            assert dist(one[:2], other[:2]) >= one.radius + other.radius
