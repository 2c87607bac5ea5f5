import re

import pytest

from insiemi_engine.sets.regions import regions
from insiemi_text.diagrams import Label, regions_diagram
from insiemi_tui.pictures.venn import draw_venn
from insiemi_tui.sheet import Sheet
from insiemi_tui.styles.look import Depth, Look
from insiemi_tui.styles.palette import Color
from tests.support.diagrams import assorted

COLOUR, MONOCHROME, ASCII = Look(), Look(Depth.NONE), Look(Depth.NONE, ascii=True)
THREE = "A", "B", "C"


def drawn(diagram, look, width=44, height=13):
    sheet = Sheet(width, height, look)
    draw_venn(sheet, sheet.region, diagram, pick=lambda region: region)
    assert not sheet.clipped
    return sheet


def clicks_on(sheet, text):
    """What a click picks on each cell of this text, which must be there once, and whole."""
    pattern = rf"(?<![\w\[►>{{(])(?<![,;] ){re.escape(text)}(?![\w\]◄<}}),;])"
    (found,) = (
        (y, match.span())
        for y, row in enumerate(sheet.rows)
        for match in re.finditer(pattern, row.text)
        if sheet.spot_at(match.start(), y)  # A title on an outline is no label.
    )
    y, span = found
    return {spot and spot.value for spot in (sheet.spot_at(x, y) for x in range(*span))}


def is_a_list(sheet):
    return any(":" in row.text for row in sheet.rows)


@pytest.mark.parametrize("look", [COLOUR, ASCII])
@pytest.mark.parametrize("size", [(38, 12), (60, 12)])
def test_every_label_is_whole_and_in_its_own_region(look, size):
    for diagram in assorted(20):
        sheet = drawn(diagram, look, *size)
        for area in diagram.areas:
            for text, mark in area.labels:
                shown = look.fold((mark.value or "") + text)
                assert clicks_on(sheet, shown) == {area.region}, diagram


@pytest.mark.parametrize("look", [COLOUR, MONOCHROME, ASCII])
@pytest.mark.parametrize("names", [THREE[:1], THREE[:2], THREE])
def test_shading_shows_in_its_region_alone(look, names):
    for region in regions(names):
        diagram = regions_diagram(names, {}, universe=True, shaded=[region], numbered=True)
        sheet = drawn(diagram, look)
        shaded = {
            spot.value
            for y, row in enumerate(sheet.rows)
            for x, glyph in enumerate(row.text)
            if (glyph in "/░" or sheet.paper_at(x, y) == Color.VENN_SHADED)
            and (spot := sheet.spot_at(x, y))
        }
        assert shaded == {region}
        assert not is_a_list(sheet)


@pytest.mark.parametrize("look", [COLOUR, ASCII])
def test_ten_numbers_fit_any_region_of_three_sets_with_the_cursor_on_it(look):
    for region in regions(THREE):
        labels = {region: [Label(str(number)) for number in range(1, 11)]}
        diagram = regions_diagram(THREE, labels, universe=True, numbered=True, cursor=region)
        sheet = drawn(diagram, look)
        assert not is_a_list(sheet)
        assert sheet.spot_at(*sheet.cursor).value == region


def test_where_no_shapes_fit_the_regions_are_listed():
    labels = {region: [Label(str(at))] for at, region in enumerate(regions(THREE), 11)}
    sheet = drawn(regions_diagram(THREE, labels, universe=True), COLOUR, 24, 8)
    assert sheet.rows[3].text.strip() == "A e B ma non C: 14"
    assert clicks_on(sheet, "14") == {frozenset("AB")}
