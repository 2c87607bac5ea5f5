"""Whatever is answered, what the screen then says is true. Checked here with plain sets."""

import re
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from insiemi_engine.learning.diagnosis import Attempt, diagnose
from insiemi_engine.learning.practice import make_question
from insiemi_engine.learning.questions import Ask, Question
from insiemi_engine.learning.skills import Mistake, Skill
from insiemi_text.explanations import explanation

from insiemi_engine.rules import DECK, CardSet, Move, Special, Suit, cards
from insiemi_text import Translator
from insiemi_text.diagrams import Mark, attempt_diagram
from insiemi_text.moves import declaration, notation, remark
from insiemi_tui.pictures.venn import draw_venn
from insiemi_tui.sheet import Sheet
from insiemi_tui.styles.look import Depth, Look
from tests.support.games import TABLE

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
    for stated in re.findall(r"(Manca[^.]*|The number[^.]* missing)", text):
        assert read(stated) == right - given
    for stated in re.findall(
        r"((?:Il numero|I numeri)[^.]* di troppo|The number[^.]* not belong)", text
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
    st.sampled_from(["it", "en"]),
    st.data(),
)
def test_a_result_is_judged_and_explained_truly(table, suits, play, language, data):
    a, b, c, _ = (frozenset(card.number for card in table if card.suit is s) for s in suits)
    likely = st.sampled_from([a | b, a & b, a ^ b, a, b, a | c, a & c, a | b | c, frozenset()])
    answer = data.draw(likely | st.frozensets(st.integers(1, 10)))
    right = a | b if play is Special.UNION else a & b
    question = Question.about(CardSet(table), Move(play, tuple(suits[:2])))
    attempt, t = Attempt(question, answer, diagnose(question, answer)), Translator(language)
    assert (attempt.mistake is None) == (answer == right)
    texts = [" ".join(explanation(t, attempt, misses)) for misses in (1, 2, 3)]
    for text in texts:
        check_claims(text, table, right, answer)
    assert f"= {t.show(right)}:" in texts[2]
    diagram = attempt_diagram(t, attempt, judged=True)
    held = {area.region: area.labels for area in diagram.areas}
    zones = [held.get(frozenset(names), ()) for names in ("A", "AB", "B", "")]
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


@pytest.mark.parametrize("skill", Skill)
def test_a_generated_question_has_one_right_answer_and_is_explained_truly(skill):
    for seed in range(60):
        question = make_question(skill, Random(seed))
        answers = question.choices or (question.result, question.result ^ {1})
        attempts = [Attempt(question, one, diagnose(question, one)) for one in answers]
        assert [one.answer for one in attempts if not one.mistake] == [expected(question)]
        for attempt in attempts:
            own = attempt.answer if question.ask is Ask.RESULT else question.subject
            for misses in (1, 2, 3):
                text = " ".join(explanation(Translator(), attempt, misses))
                check_claims(text, question.cards, expected(question), own)


def expected(question):
    a, b = ({c.number for c in question.cards if c.suit is question.suits[at]} for at in (0, -1))
    result, inside = a | b if question.play is Special.UNION else a & b, question.subject <= a
    return {
        Ask.RESULT: result,
        Ask.ELEMENTS: len(result),
        Ask.CARDS: len(a & result) + len(b & result),
        Ask.SCORE: 2 * len(a) - len(question.cards),
        Ask.ELEMENT_SIGN: "belongs" if inside else "neither",
        Ask.SET_SIGN: "included" if inside else "neither",
        Ask.INCLUSION: "improper"
        if question.subject == a
        else "proper"
        if inside
        else "not_subset",
    }[question.ask]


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


def test_a_missing_or_an_extra_number_does_not_read_as_a_count():
    question = Question.about(TABLE, Move(Special.INTERSECTION, (Suit.HEARTS, Suit.SPADES)))
    told = explanation(Translator(), Attempt(question, frozenset({7, 1}), Mistake.OTHER), 1)
    assert told[1:] == ["Manca il numero 10.", "Il numero 1 è di troppo."]
