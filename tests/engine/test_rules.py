from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from insiemi_engine.errors import IllegalMove
from insiemi_engine.learning.positions import position
from insiemi_engine.rules import (
    DECK,
    OPERATIONS,
    CardSet,
    DiscardFrom,
    Move,
    Special,
    SpecialDeck,
    StallCall,
    Status,
    Suit,
    cards,
    collect,
    melds_in,
    new_game,
    play,
    result_of,
    score,
    shuffled,
)
from insiemi_engine.views import view_of
from tests.support.games import EVERY_SPECIAL, TABLE

H, D, C, S = Suit
UNION, INTERSECTION, SUBSET, DIFFERENCE, COMPLEMENT, *_ = Special
NINE_HEARTS = "Ah 3h 4h 5h 6h 7h 8h 9h 10h"


def card(code):
    return next(iter(cards(code)))


def game_with(hand="", table=TABLE, specials=EVERY_SPECIAL, **changes):
    return replace(position(table, cards(hand), specials), **changes)


def random_move(game, random):
    special = random.choice(game.specials[game.to_move])
    suits = tuple(random.sample(list(Suit), OPERATIONS[special].suit_count))
    offered = game.table.in_suit(suits[0]) if special is SUBSET else ()
    move = Move(special, suits, CardSet(one for one in offered if random.random() < 0.6))
    collected = collect(game.table, move)
    held = game.hands[game.to_move] | collected
    if collected:
        allowed = collected if game.discard_from is DiscardFrom.TAKE else held
        move = replace(move, discard=random.choice(list(allowed)))
    while (melds := melds_in(held - move.returned)) and random.random() < 0.3:
        move = replace(move, melds=(*move.melds, random.choice(melds)))
    return move


def random_games(seed):
    random = Random(seed)
    deal = shuffled(random, list(SpecialDeck)[seed // 2 % 2])
    game = new_game(deal, 3 + seed % 2, random.choice(list(DiscardFrom)))
    while game.to_move is not None:
        yield game
        stall = game.turns == 50 and game.stall_caller is None
        game = play(game, StallCall(1) if stall else random_move(game, random))
    yield game


def test_the_result_is_numbers_and_what_is_collected_is_cards():
    assert result_of(INTERSECTION, TABLE, H, S) == {7, 10}
    assert collect(TABLE, Move(INTERSECTION, (H, S))) == cards("7h 10h 7s 10s")
    assert result_of(UNION, TABLE, H, S) == {2, 4, 7, 10}
    assert len(collect(TABLE, Move(UNION, (H, S)))) == 6


@pytest.mark.parametrize(
    ("move", "code"),
    [
        (Move(UNION, (H, H)), "same_suit"),
        (Move(UNION, (H,)), "wrong_set_count"),
        (Move(DIFFERENCE, (H, H)), "same_suit"),
        (Move(COMPLEMENT, (H, S)), "wrong_set_count"),
        (Move(DIFFERENCE, (H, S), cards("4s"), card("4s")), "collect_whole"),
        (Move(COMPLEMENT, (H,), cards("4s"), card("4s")), "collect_whole"),
        (Move(SUBSET, (H, S)), "wrong_set_count"),
        (Move(SUBSET, (H,), cards("3h")), "not_a_subset"),
        (Move(SUBSET, (H,), cards("7s")), "not_a_subset"),
        (Move(UNION, (H, S), cards("7s"), card("7s")), "collect_whole"),
        (Move(UNION, (H, S)), "discard_required"),
        (Move(INTERSECTION, (H, C), discard=card("Ac")), "discard_not_allowed"),
        (Move(UNION, (H, S), discard=card("7d")), "not_in_hand"),
        (Move(SUBSET, (H,), melds=(cards("9c 10c Ac"),)), "not_a_meld"),
        (Move(SUBSET, (H,), melds=(cards("Ac 2c 3c 4c"),)), "not_a_meld"),
        (Move(SUBSET, (H,), melds=(cards("4d 5d 6d"),)), "not_in_hand"),
        (Move(SUBSET, (H,), melds=(cards("Ac 2c 3c"), cards("2c 3c 4c"))), "card_used_twice"),
        (Move(UNION, (H, S), discard=card("2c"), melds=(cards("Ac 2c 3c"),)), "card_used_twice"),
        (StallCall(3), "no_such_seat"),
    ],
)
def test_an_illegal_move_names_its_cause(move, code):
    with pytest.raises(IllegalMove, match=code):
        play(game_with("Ac 2c 3c 4c 9c 10c", specials=Special), move)


def test_only_a_held_special_can_be_played():
    with pytest.raises(IllegalMove, match="special_not_held"):
        play(game_with(specials=[UNION]), Move(SUBSET, (H,)))


def test_discarding_from_the_take_still_melds_from_the_whole_hand():
    game = game_with("Ac 2c 3c 9c", discard_from=DiscardFrom.TAKE)
    with pytest.raises(IllegalMove, match="discard_not_collected"):
        play(game, Move(SUBSET, (H,), cards("2h"), card("9c")))
    after = play(game, Move(SUBSET, (H,), cards("2h"), card("2h"), (cards("Ac 2c 3c"),)))
    assert after.hands[0] == cards("9c")


def test_ten_of_a_suit_before_the_discard_is_no_win():
    table = cards("2h 3d 5c")
    after = play(game_with(NINE_HEARTS, table), Move(SUBSET, (H,), cards("2h"), card("Ah")))
    assert after.status is Status.PLAYING


def test_a_win_ends_the_game_with_no_refill():
    game = game_with(f"{NINE_HEARTS} 9s", cards("2h 3d 5c"))
    after = play(game, Move(SUBSET, (H,), cards("2h"), card("9s")))
    assert (after.status, after.winners, after.to_move) == (Status.WON, (0,), None)
    assert (after.table, len(after.specials[0])) == (cards("3d 5c 9s"), 4)
    with pytest.raises(IllegalMove, match="game_over"):
        play(after, StallCall(0))


def test_a_stall_called_before_seat_0_ends_at_once_and_equal_scores_share():
    hands = (cards("Ah 3h"), cards("Ad 2d 4d 9c"), cards("As"))
    after = play(game_with(hands=hands), StallCall(2))
    assert (after.status, after.scores, after.winners) == (Status.STALLED, (2, 2, 1), (0, 1))


def test_a_stall_called_later_plays_the_round_out_and_a_win_in_it_stands():
    hands = (CardSet(), CardSet(), cards(f"{NINE_HEARTS} 9s"))
    game = replace(game_with(table=cards("2h"), hands=hands, turns=2), specials=((SUBSET,),) * 3)
    game = play(game, StallCall(0))
    with pytest.raises(IllegalMove, match="stall_already_called"):
        play(game, StallCall(1))
    assert play(game, Move(SUBSET, (H,))).status is Status.STALLED
    assert play(game, Move(SUBSET, (H,), cards("2h"), card("9s"))).status is Status.WON


def passing(game, turns):
    for _ in range(turns):
        game = play(game, Move(SUBSET, (H,)))
    return game


@pytest.mark.parametrize("players", [3, 4])
def test_a_game_is_stuck_after_three_rounds_with_no_new_best_score(players):
    game = game_with(hands=(CardSet(),) * players)
    game = replace(game, specials=((SUBSET,),) * players)
    assert not passing(game, 3 * players - 1).stuck
    stuck = passing(game, 3 * players)
    assert stuck.stuck
    assert not play(stuck, Move(SUBSET, (H,), cards("2h 7h"), card("2h"))).stuck


def test_getting_back_to_ones_best_score_is_no_progress():
    game = replace(game_with("Ah 3h 4h 5h"), specials=((SUBSET,),) * 3)
    run = cards("3h 4h 5h")
    game = passing(play(game, Move(SUBSET, (H,), melds=(run,))), 2)
    game = play(game, Move(SUBSET, (H,), run | cards("2h"), card("2h")))
    assert game.scores[0] == 4
    assert passing(game, 5).stuck


def test_the_score_is_the_best_suit_less_the_rest():
    assert [score(cards(hand)) for hand in ("", "Ah 2h 3h 4s", "Ah Ad Ac As")] == [0, 2, -2]


@pytest.mark.parametrize("seed", range(40))
def test_every_card_is_always_in_one_place_and_a_move_always_exists(seed):
    for game in random_games(seed):
        numbers = [*game.table, *game.stock, *(one for hand in game.hands for one in hand)]
        specials = [*game.special_pile, *(one for held in game.specials for one in held)]
        assert sorted(numbers) == list(DECK)
        assert Counter(specials) == Counter(game.special_deck.cards)
        assert len(game.table) >= 9 or not game.stock or game.status is Status.WON
    assert game.winners


@pytest.mark.parametrize("seed", range(10))
def test_no_view_changes_when_only_its_secrets_do(seed):
    random = Random(seed)
    for game in random_games(seed):
        for seat in (None, *range(len(game.hands))):
            specials = tuple(
                held if at == seat else tuple(random.sample(game.special_deck.cards, len(held)))
                for at, held in enumerate(game.specials)
            )
            other = replace(
                game,
                stock=game.stock[::-1],
                special_pile=game.special_pile[::-1],
                specials=specials,
            )
            assert view_of(other, seat) == view_of(game, seat)


def test_closed_hands_show_only_their_size_until_the_end():
    one = game_with(hands=(cards("Ah"), cards("Ad 2d"), cards("As")))
    other = replace(one, hands=(cards("Ah"), cards("As 2d"), cards("Ad")))
    assert view_of(one, 0, open_hands=False) == view_of(other, 0, open_hands=False)
    assert view_of(one, None, open_hands=False).hand_sizes == (1, 2, 1)
    assert view_of(play(one, StallCall(0)), None, open_hands=False).hands == one.hands
