import re
from collections import Counter

import pytest

from insiemi_engine.learning.exercises.syllabus import Topic
from insiemi_paper.game import GamePart
from insiemi_paper.game.kit import game_pdf
from insiemi_paper.summary import summary_pdf
from insiemi_text import LANGUAGES, Translator
from tests.support.paper import Printed

IT = Translator()


@pytest.mark.parametrize(
    ("part", "cards"),
    [
        (GamePart.SPECIALS, {"UNIONE": 8, "INTERSEZIONE": 8, "CONTENUTO": 8}),
        (GamePart.ADVANCED, {"DIFFERENZA": 4, "COMPLEMENTARE": 4}),
    ],
)
def test_the_special_cards_are_those_of_the_rules_each_with_its_declaration(part, cards):
    declared = re.findall(
        r"«(?:Effettuo|Raccolgo) [a-z' ]+([A-Z]+)", Printed(game_pdf(IT, part)).text
    )
    assert Counter(declared) == cards


def test_a_suit_has_ten_cards_that_name_it_and_show_their_number_in_pips():
    text = Printed(game_pdf(IT, GamePart.NUMBERS)).text
    # Each is also in two corners.
    assert {text.count(name) for name in ("cuori", "quadri", "fiori", "picche")} == {2 * 10}
    assert {text.count(pip) for pip in "♥♦♣♠"} == {sum(range(11)) + 2 * 10}


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_rules_take_one_page_and_nothing_is_where_a_printer_cannot_reach(language):
    t = Translator(language)
    rules, whole = Printed(game_pdf(t, GamePart.RULES)), Printed(game_pdf(t))
    assert len(rules.pages) == 1 and rules.has("Gabriele Di Pietro")
    assert whole.pages[0] == rules.pages[0] and len(whole.pages) == 10
    assert list(whole.faults(margin=18)) == []


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("count", [1, 8, 15])
def test_the_summary_is_one_page_with_the_topics_taught_and_no_others(language, count):
    t, taught = Translator(language), list(Topic)[:count]
    printed = Printed(summary_pdf(t, taught, "1A"))
    assert len(printed.pages) == 1 and list(printed.faults()) == []
    assert [one for one in Topic if printed.has(t(f"summary.example.{one}"))] == taught


def test_a_large_summary_keeps_its_type_and_takes_more_pages():
    printed = Printed(summary_pdf(IT, list(Topic), large=True))
    assert len(printed.pages) > 1 and list(printed.faults()) == []
    assert printed.size_of("certezza") == 14
