import pytest

from insiemi_engine.rules import Move, Special, Suit, cards
from insiemi_text.diagrams import (
    Layout,
    Mark,
    diagram_text,
    move_diagram,
    partition_diagram,
    regions_diagram,
    sets_diagram,
)
from tests.support.diagrams import T

TABLE = cards("2h 7h 4s 7s 4d")
BOTH = Suit.HEARTS, Suit.SPADES


@pytest.mark.parametrize(
    ("play", "suits", "shaded", "result"),
    [
        (Special.UNION, BOTH, ["A", "AB", "B"], ["2", "7", "4"]),
        (Special.INTERSECTION, BOTH, ["AB"], ["7"]),
        (Special.DIFFERENCE, BOTH, ["A"], ["2"]),
        (Special.DIFFERENCE, BOTH[::-1], ["A"], ["4"]),
        (Special.COMPLEMENT, BOTH[:1], [""], ["4"]),
    ],
)
def test_a_move_shades_and_marks_its_result(play, suits, shaded, result):
    drawn = move_diagram(T, TABLE, Move(play, suits))
    assert [area.region for area in drawn.areas if area.shaded] == list(map(frozenset, shaded))
    labels = [label for area in drawn.areas for label in area.labels]
    assert [text for text, mark in labels if mark is Mark.RESULT] == result
    assert bool(drawn.universe) == (play is Special.COMPLEMENT)


def test_a_whole_suit_taken_as_a_subset_has_one_outline():
    def layout(suit, taken):
        return move_diagram(T, TABLE, Move(Special.SUBSET, (suit,), take=cards(taken))).layout

    assert layout(Suit.DIAMONDS, "4d") is Layout.EQUAL
    assert layout(Suit.SPADES, "4s") is Layout.NESTED


@pytest.mark.parametrize(
    ("first", "second", "layout", "names"),
    [
        ("x", "x", Layout.EQUAL, "AB"),
        ("x", "xy", Layout.NESTED, "AB"),
        ("xy", "x", Layout.NESTED, "BA"),
        ("x", "y", Layout.APART, "AB"),
        ("xy", "yz", Layout.OVERLAPPING, "AB"),
        ("", "y", Layout.OVERLAPPING, "AB"),
    ],
)
def test_two_sets_take_their_true_shape_and_lose_no_element(first, second, layout, names):
    sets = {"A": frozenset(first), "B": frozenset(second)}
    drawn = sets_diagram(T, ("A", "B"), sets, true_to_shape=True)
    assert (drawn.layout, drawn.names) == (layout, tuple(names))
    for name, elements in sets.items():
        own = (area for area in drawn.areas if name in area.region)
        assert {label.text for area in own for label in area.labels} == elements


def test_numbers_shading_and_the_cursor_are_told():
    drawn = regions_diagram(
        ("A",), {}, shaded=[frozenset()], numbered=True, cursor=frozenset({"A"})
    )
    assert diagram_text(T, drawn).endswith(
        "Zona 1, dentro A (sei qui). Zona 2, fuori da A (zona colorata)."
    )


def test_too_many_sets_or_parts_are_refused():
    with pytest.raises(ValueError, match="1 to 3 sets"):
        regions_diagram(tuple("ABCD"), {})
    with pytest.raises(ValueError, match="2 to 5 parts"):
        partition_diagram(T, "A", [frozenset({one}) for one in range(6)])
