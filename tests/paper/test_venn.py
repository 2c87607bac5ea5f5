import re
from itertools import combinations, product
from xml.etree import ElementTree

from insiemi_engine.sets.regions import regions
from insiemi_paper.venn import WIDTH, draw
from insiemi_server.templating import macro
from insiemi_text.diagrams import Label, Layout, diagram_text, regions_diagram, sets_diagram
from tests.support.diagrams import T, assorted


def inside(path, x, y):
    """For the oval that an outline begins with, read back from what the browser is given."""
    right, middle, across, down = map(float, re.findall(r"[\d.]+", path)[:4])
    return ((x - right + across) / across) ** 2 + ((y - middle) / down) ** 2 < 1


def check(diagram, smallest):
    drawn = draw(diagram)
    outlines = [line.path for line in drawn.lines if "thin" not in line.side]
    boxes = []
    for part in drawn.parts:
        assert tuple(token.label for token in part.tokens) == part.area.labels
        own = [*filter(None, [part.tag]), *(token.box for token in part.tokens)]
        wanted = [name in part.area.region for name in diagram.names][: len(outlines)]
        if diagram.layout is Layout.PARTITION:
            wanted = [True]
            left, right = re.findall(r"M(\d+) [\d.]+v", outlines[0])[part.area.number - 1 :][:2]
            assert all(int(left) < box.left and box.right < int(right) for box in own)
        for left, top, right, bottom in own:
            assert 0 < left < right < WIDTH and 0 < top < bottom < drawn.height
            for x, y in product((left, (left + right) / 2, right), (top, bottom)):
                assert [inside(path, x, y) for path in outlines] == wanted, diagram
        assert [inside(path, *part.anchor) for path in outlines] == wanted
        boxes += own
    for one, other in combinations(boxes, 2):
        apart = one.right <= other.left or other.right <= one.left
        assert apart or one.bottom <= other.top or other.bottom <= one.top, diagram
    for title, box in product(drawn.titles, boxes):
        x, y = title.at
        assert not (box.left - 6 < x < box.right + 6 and box.top < y < box.bottom + 12), diagram
    assert drawn.scale >= smallest, diagram


def test_every_label_lies_in_its_own_region_and_on_no_other():
    for diagram in assorted(25):
        check(diagram, smallest=0.4)


def test_the_numbers_of_two_suits_are_large_however_they_fall():
    for left, both, right in product((0, 1, 2, 5, 10), repeat=3):
        if left + both + right <= 10:
            first, second = range(left + both), range(left, left + both + right)
            sets = {"A": frozenset(first), "B": frozenset(second)}
            check(sets_diagram(T, ("A", "B"), sets, true_to_shape=True), smallest=0.66)


def test_each_region_is_a_numbered_shape_and_text_stays_text():
    names = "A", "B", "C"
    middle = regions(names)[6]
    diagram = regions_diagram(names, {middle: [Label("<b>")]}, universe=True, shaded=[middle])
    svg = ElementTree.fromstring(macro(T, "venn.diagram")(diagram))
    shapes = svg.findall("path[@data-region]")
    assert [one.get("data-region") for one in shapes] == list("12345678")
    assert [one.get("data-region") for one in shapes if "shaded" in one.get("class")] == ["7"]
    assert svg.get("aria-label") == diagram_text(T, diagram)
    assert "<b>" in svg.itertext()
