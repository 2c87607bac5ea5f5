from collections import Counter
from itertools import permutations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from insiemi_engine.bots.plans import plans
from insiemi_engine.learning.draft import Draft, Step
from insiemi_engine.learning.positions import position
from insiemi_engine.rules import (
    DECK,
    OPERATIONS,
    CardSet,
    DiscardFrom,
    Move,
    Special,
    SpecialDeck,
    Suit,
    cards,
    collect,
    new_game,
    result_of,
    shuffled,
    universe,
)
from insiemi_engine.views import view_of

H, D, C, S = Suit
UNION, INTERSECTION, SUBSET, DIFFERENCE, COMPLEMENT, *_ = Special
# The advanced deck's example in the rules.
TABLE = cards("2h 7h 10h 4s 7s 2c 4c 5c 9d")
TABLES = st.sets(st.sampled_from(DECK)).map(CardSet)
# The rules in their own words: whether a card is collected, given each suit's numbers.
COLLECTS = {
    UNION: lambda card, row, a, b: card.suit in (a, b),
    INTERSECTION: lambda card, row, a, b: card.suit in (a, b) and card.number in row[a] & row[b],
    SUBSET: lambda card, row, a: card.suit is a,
    DIFFERENCE: lambda card, row, a, b: card.suit is a and card.number not in row[b],
    COMPLEMENT: lambda card, row, a: card.number not in row[a],
}


def test_every_special_card_has_its_entry_and_a_deck():
    assert list(OPERATIONS) == list(Special)
    assert {special for deck in SpecialDeck for special in deck.kinds} == set(Special)


def test_the_example_of_the_rules():
    assert universe(TABLE) == {2, 4, 5, 7, 9, 10}
    assert collect(TABLE, Move(DIFFERENCE, (H, S))) == cards("2h 10h")
    assert collect(TABLE, Move(DIFFERENCE, (S, H))) == cards("4s")
    assert result_of(COMPLEMENT, TABLE, H) == {4, 5, 9}
    assert collect(TABLE, Move(COMPLEMENT, (H,))) == cards("4s 4c 5c 9d")


@pytest.mark.parametrize("special", Special)
@given(table=TABLES)
def test_the_rules_the_referee_and_the_bots_collect_the_same(special, table):
    operation, row = OPERATIONS[special], {suit: set(table.numbers(suit)) for suit in Suit}
    possible = set()
    for suits in permutations(Suit, operation.suit_count):
        wanted = CardSet(card for card in table if COLLECTS[special](card, row, *suits))
        move = Move(special, suits, wanted) if operation.picked else Move(special, suits)
        assert collect(table, move) == wanted
        assert operation.reach(table.bits, suits[0] * 10, suits[-1] * 10) == wanted.bits
        possible.add(wanted.bits)
    planned = plans(table.bits, 0, [special], DiscardFrom.HAND)
    assert {plan.collected for plan in planned} - {0} == possible - {0}
    assert all(collect(table, plan.move()).bits == plan.collected for plan in planned)


def test_an_advanced_deal_has_its_24_cards_and_the_view_says_so():
    deal = shuffled(Random(1), SpecialDeck.ADVANCED)
    assert Counter(deal.specials) == {
        UNION: 5,
        INTERSECTION: 5,
        SUBSET: 6,
        DIFFERENCE: 4,
        COMPLEMENT: 4,
    }
    assert view_of(new_game(deal, 3), None).special_deck is SpecialDeck.ADVANCED


@pytest.mark.parametrize(("special", "step"), [(UNION, Step.DISCARD), (DIFFERENCE, Step.COLLECT)])
async def test_the_suits_reversed_are_a_new_question_only_where_order_matters(special, step):
    draft = Draft(view_of(position(TABLE, CardSet(), Special), 0), learn=True)
    draft.declare(special, (H, S))
    await draft.answer(result_of(special, TABLE, H, S))
    draft.declare(special, (S, H))
    assert draft.step is step
