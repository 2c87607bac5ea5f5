"""A new special card, deck, language or command fails here until every face has it."""

import re
from collections import defaultdict
from pathlib import Path
from typing import get_args

import pytest
from jinja2 import Environment, nodes

import insiemi_server
from insiemi_engine.learning.declarations import question_on
from insiemi_engine.presenters import console, intents
from insiemi_engine.presenters.pupil import PupilPresenter
from insiemi_engine.rules import OPERATIONS, Move, Special, SpecialDeck, Suit, cards
from insiemi_paper.game.kit import game_pdf
from insiemi_paper.lettering import LACKING, printed
from insiemi_server.templating import macro
from insiemi_server.web.console.actions import CHORES, INTENTS
from insiemi_text import LANGUAGES, Translator
from insiemi_text.ascii import to_ascii
from insiemi_text.reading.words import split
from insiemi_text.speech import in_words
from tests.support.catalogues import messages
from tests.support.paper import Printed

IT = Translator()
WEB = Path(insiemi_server.__file__).parent / "web"
WORDS_OF_A_CARD = (
    *("special.*", "special.*.guide", "special.*.short", "special.*.takes"),
    *("move.declare.*", "move.name.*", "paper.game.takes.*", "typed.command.*"),
)
WORDS_OF_A_DECK = (
    *("options.specials.*", "options.short.*", "typed.option.*", "error.bad_*_specials"),
    *("offer.start_tutorial.*", "offer.start_tutorial.*.detail", "tutorial.goal.*"),
    *("offer.switch_puzzles.*", "offer.switch_puzzles.*.detail", "rules.*", "rules.*.title"),
    *("help.step.*", "play.help.*", "plain.step.*", "plain.tutorial_over.*"),
    *("paper.game.*", "paper.game.credit.*", "paper.rules.*"),
)


def source_in(folder, pattern):
    return "".join(path.read_text() for path in (WEB / folder).rglob(pattern))


def test_every_card_and_deck_has_its_words():
    keys = {key.replace("*", special) for key in WORDS_OF_A_CARD for special in Special}
    keys |= {key.replace("*", deck) for key in WORDS_OF_A_DECK for deck in SpecialDeck.variants()}
    assert sorted(keys - messages("it").keys()) == []


@pytest.mark.parametrize("special", Special)
def test_a_cards_sign_can_be_spoken_and_written_in_ascii(special):
    sign = IT.show(special, "symbol")
    assert sign not in in_words(IT, f"A {sign} B")
    assert "?" not in to_ascii(sign, "it")


@pytest.mark.parametrize("special", Special)
def test_a_card_has_a_diagram_and_a_colour_on_the_page(special):
    assert 'class="result"' in macro(IT, "pupil/pieces.special_face")(special)
    assert f".{special} {{ --operation:" in source_in("static", "*.css")


@pytest.mark.parametrize("special", Special)
def test_the_question_that_a_card_raises_has_its_help_and_its_reasons(special):
    suits = (Suit.HEARTS, Suit.SPADES)[: OPERATIONS[special].suit_count]
    exercise = question_on(cards("2h 7h 4s 7s 9d"), Move(special, suits)).exercise
    reasons = (one.why for one in exercise.reasons)
    assert all(map(IT.show, (*exercise.hints, *exercise.worked, *reasons)))


def test_every_card_can_be_cut_out():
    _, *pages_of_cards = Printed(game_pdf(IT)).pages
    names = " ".join(pages_of_cards)
    assert [special for special in Special if IT.show(special) not in names] == []


@pytest.mark.parametrize("deck", SpecialDeck.variants())
async def test_a_deck_is_on_offer_and_has_its_own_tutorial(classroom, deck):
    presenter = PupilPresenter(classroom, classroom.lobby.connect("Ada"))
    await presenter.do(intents.Introduce("Ada"))
    assert intents.StartTutorial(deck) in presenter.snapshot().offers
    await presenter.do(intents.StartTutorial(deck))
    assert presenter.snapshot().place.deck is deck
    assert f'<option value="{deck}"' in macro(IT, "controls.rules")("table")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_letter_of_a_language_can_be_printed(language):
    texts = (text for key, text in messages(language).items() if not key.startswith("typed."))
    assert [letter for letter in set("".join(texts)) if printed(letter) == LACKING] == []


@pytest.mark.parametrize("kind", ["command", "between", "relation", "suit", "topic", "option"])
def test_a_typed_word_has_one_meaning_whatever_its_language(kind):
    """All languages are read at once, so a new one could take a word away from another."""
    meanings = defaultdict(set)
    for language in LANGUAGES:
        for key, text in messages(language).items():
            if key.startswith(f"typed.{kind}."):
                for word in split(text):
                    meanings[word].add(key)
    assert meanings
    assert {word: keys for word, keys in meanings.items() if len(keys) > 1} == {}


def actions_in_the_console():
    """Each is written out as `data-do`, or given to a macro as its `action`."""
    source = source_in("templates", "controls.html") + source_in("templates/console", "*.html")
    # The files are parsed as one, in which a block's name may stand only once.
    tree = Environment().parse(re.sub(r"{%-? (end)?block.*?%}", "", source))
    places = {
        one.name: [argument.name for argument in one.args].index("action")
        for one in tree.find_all(nodes.Macro)
        if "action" in [argument.name for argument in one.args]
    }
    found = set(re.findall(r'data-do="([\w-]+)"', source))
    for call in tree.find_all(nodes.Call):
        name = call.node.attr if isinstance(call.node, nodes.Getattr) else call.node.name
        if places.get(name, len(call.args)) < len(call.args):
            action = call.args[places[name]]
            choices = (
                [action.expr1, action.expr2] if isinstance(action, nodes.CondExpr) else [action]
            )
            found |= {one.value for one in choices if isinstance(one, nodes.Const)}
    return found


def test_the_web_console_has_an_action_for_every_command_and_a_button_for_every_action():
    """The terminal's menus list whatever is on offer; a page has to place each button."""
    commands = get_args(console.ForLesson | console.ForPupil | console.ForTournament)
    made = set(re.findall(r"console\.(\w+)\(", source_in("console", "*.py")))
    assert {command.__name__ for command in commands} - made == set()
    assert {*INTENTS, *CHORES} - actions_in_the_console() == set()
