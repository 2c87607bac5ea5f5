"""Whatever is answered, what the screen then says is true. Checked here with plain sets."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from insiemi_engine.learning.attempts import Attempt
from insiemi_engine.learning.declarations import question_on
from insiemi_engine.learning.exercises.suit_relations import SuitInclusion
from insiemi_engine.learning.tries import Verdict
from insiemi_engine.rules import DECK, CardSet, Move, Special, Suit, cards
from insiemi_text import LANGUAGES, Translator
from insiemi_text.diagrams import Layout, Mark
from insiemi_text.figures import attempt_figure, verdict_figure, worked_figure
from insiemi_text.moves import declaration, notation, remark
from insiemi_text.verdicts import explanation
from insiemi_tui.pictures.venn import draw_venn
from insiemi_tui.sheet import Sheet
from insiemi_tui.styles.look import Depth, Look
from tests.support.games import QUESTION, TABLE

SYMBOLS = "♥♦♣♠"
SET = r"\{[\d, ]+\}|∅"


def read(text):
    return {int(number) for number in re.findall(r"\d+", text)}


def check_claims(text, table, right, given):
    """Every set in the text is part of a true statement, or is the pupil's own answer."""
    of = {SYMBOLS[s]: {card.number for card in table if card.suit == s} for s in Suit}
    for first, sign, second, stated in re.findall(rf"([♥♦♣♠]) ([∪∩]) ([♥♦♣♠]) = ({SET})", text):
        assert read(stated) == (of[first] | of[second] if sign == "∪" else of[first] & of[second])
    text = re.sub(rf". [∪∩] . = ({SET})", "", text)
    for suit, stated in re.findall(rf"([♥♦♣♠]) = ({SET})", text):
        assert read(stated) == of[suit]
    for number, sign, suit in re.findall(r"(\d+) ([∈∉]) ([♥♦♣♠])", text):
        assert (int(number) in of[suit]) == (sign == "∈")
    for stated, suit in re.findall(rf"({SET}) ⊆ ([♥♦♣♠])", text):
        assert read(stated) <= of[suit]
    for stated in re.findall(r"(Manca l'[^.]*|Mancano gli[^.]*|The element[^.]* missing)", text):
        assert read(stated) == right - given
    for stated in re.findall(
        r"((?:L'elemento|Gli elementi)[^.]* di troppo|The element[^.]* not belong)", text
    ):
        assert read(stated) == given - right
    assert all(
        read(stated) == given for stated in re.findall(SET, re.sub(rf". = ({SET})", "", text))
    )


@settings(max_examples=600)
@given(
    st.sets(st.sampled_from(DECK)),
    st.permutations(list(Suit)),
    st.sampled_from([Special.UNION, Special.INTERSECTION]),
    st.sampled_from(LANGUAGES),
    st.data(),
)
def test_a_result_is_judged_and_explained_truly(table, suits, play, language, data):
    a, b, c, _ = (frozenset(card.number for card in table if card.suit is s) for s in suits)
    likely = st.sampled_from([a | b, a & b, a ^ b, a, b, a | c, a & c, a | b | c, frozenset()])
    answer = data.draw(likely | st.frozensets(st.integers(1, 10)))
    right = a | b if play is Special.UNION else a & b
    attempt = Attempt.of(question_on(CardSet(table), Move(play, tuple(suits[:2]))), answer)
    assert attempt.right == (answer == right)
    t, exercise = Translator(language), attempt.asked.exercise
    texts = [" ".join(explanation(t, Verdict(exercise, answer, misses))) for misses in (1, 2, 3)]
    for text in texts:
        check_claims(text, table, right, answer)
    assert f"= {t.show(right)}" in texts[2]
    diagram = attempt_figure(t, attempt).drawing
    held = {area.region: area.labels for area in diagram.areas}
    first, second = (SYMBOLS[suit] for suit in suits[:2])
    zones = [held.get(frozenset(names), ()) for names in (first, first + second, second, "")]
    assert [read(repr([n for n, _ in zone])) for zone in zones] == [
        a - b,
        a & b,
        b - a,
        answer - a - b,
    ]
    marked = {int(n) for zone in zones for n, mark in zone if mark in (Mark.EXTRA, Mark.MISSING)}
    assert marked == answer ^ right
    for depth in (Depth.INDEXED, Depth.NONE):
        sheet = Sheet(30, 9, Look(depth))
        draw_venn(sheet, sheet.region, diagram)
        assert read(" ".join(row.text for row in sheet.rows)) == a | b | answer


@pytest.mark.parametrize(
    ("move", "told"),
    [
        (
            Move(Special.INTERSECTION, (Suit.HEARTS, Suit.SPADES)),
            "♥ ∩ ♠ = {7, 10}: 2 numeri, 4 carte",
        ),
        (Move(Special.INTERSECTION, (Suit.HEARTS, Suit.CLUBS)), "♥ ∩ ♣ = ∅: insiemi disgiunti"),
        (
            Move(Special.SUBSET, (Suit.HEARTS,), cards("2h")),
            "{2} ⊆ {2, 7, 10}: sottoinsieme proprio",
        ),
        (Move(Special.SUBSET, (Suit.CLUBS,), cards("5c")), "{5} ⊆ {5}: sottoinsieme improprio"),
        (Move(Special.SUBSET, (Suit.CLUBS,)), "∅ ⊆ {5}: l'insieme vuoto è incluso in ogni insieme"),
    ],
)
def test_a_move_in_notation(move, told):
    t = Translator()
    assert f"{notation(t, TABLE, move)}: {remark(t, TABLE, move)}" == told


def test_the_declaration_is_worded_as_the_rules_word_it():
    spoken = declaration(Translator(), Move(Special.UNION, (Suit.HEARTS, Suit.CLUBS)))
    assert spoken == "«Effettuo l'UNIONE tra l'insieme dei cuori e l'insieme dei fiori»"


def told(answer, misses, table=cards("4h 7h 8h 4s 7s 9s")):  # noqa: B008
    exercise = question_on(table, Move(Special.INTERSECTION, (Suit.HEARTS, Suit.SPADES))).exercise
    return " ".join(explanation(Translator(), Verdict(exercise, frozenset(answer), misses)))


def test_an_extra_number_is_told_to_be_in_one_set_alone():
    assert "8 ∈ ♥ e 8 ∉ ♠" in told({4, 7, 8}, 1, cards("2h 4h 7h 8h 4s 7s 9s"))


@pytest.mark.parametrize("misses", [1, 2])
def test_a_wholly_wrong_answer_is_not_handed_the_solution(misses):
    assert not re.search("{4, 7}|4 e 7", told({1, 2}, misses))


def test_the_first_diagram_holds_the_pupils_own_numbers_and_no_other():
    verdict = Verdict(QUESTION.exercise, frozenset({2, 7}), 1)
    drawn = verdict_figure(Translator(), verdict).drawing
    assert [label.text for area in drawn.areas for label in area.labels] == ["2", "7"]


def test_a_third_miss_is_told_what_it_missed():
    assert re.search("Manca[^.]* 4[.].* 1[^.]*di troppo", told({1, 7}, 3))


def test_equal_sets_have_one_outline():
    exercise = SuitInclusion(cards("4h 2s"), Suit.HEARTS, frozenset({4})).exercise
    assert worked_figure(Translator(), exercise).layout is Layout.EQUAL


def test_a_number_that_is_not_on_the_table_is_not_drawn_inside_the_universe():
    exercise = question_on(TABLE, Move(Special.COMPLEMENT, (Suit.HEARTS,))).exercise
    for misses in (2, 3):
        drawn = verdict_figure(Translator(), Verdict(exercise, frozenset({3, 9}), misses)).drawing
        assert {label.text for area in drawn.areas for label in area.labels} == {*"23457", "10"}
