import asyncio
import logging
from dataclasses import replace
from itertools import chain, combinations, permutations
from multiprocessing import active_children
from random import Random

import pytest

from insiemi_engine.bots import Level, choose_move
from insiemi_engine.bots.plans import winning_moves
from insiemi_engine.bots.pool import BotPool
from insiemi_engine.bots.simulation import confidence_interval, play_game, total_wins
from insiemi_engine.learning.positions import position
from insiemi_engine.rules import (
    DECK,
    OPERATIONS,
    CardSet,
    DiscardFrom,
    Move,
    Special,
    SpecialDeck,
    Status,
    Suit,
    collect,
    is_winning,
    melds_in,
    play,
)
from insiemi_engine.views import view_of
from tests.support.games import bot_positions


def every_declaration(game):
    for special in set(game.specials[0]):
        if special is not Special.SUBSET:
            every_order = permutations(Suit, OPERATIONS[special].suit_count)
            yield from (Move(special, suits) for suits in every_order)
            continue
        for suit in Suit:
            row = list(game.table.in_suit(suit))
            parts = chain.from_iterable(combinations(row, size) for size in range(len(row) + 1))
            yield from (Move(special, (suit,), CardSet(part)) for part in parts)


def can_shed_to_a_win(hand):
    spare = len(hand) >= 13
    return is_winning(hand) or (spare and any(can_shed_to_a_win(hand - m) for m in melds_in(hand)))


def a_win_exists(game):
    """By trying everything, with nothing from the bots."""
    for move in every_declaration(game):
        collected = collect(game.table, move)
        held = game.hands[0] | collected
        allowed = collected if game.discard_from is DiscardFrom.TAKE else held
        left = [held - CardSet([card]) for card in allowed] if collected else [held]
        if any(len(hand) % 3 == 1 and can_shed_to_a_win(hand) for hand in left):
            return True
    return False


@pytest.mark.parametrize("special_deck", SpecialDeck)
def test_medium_never_misses_a_win(special_deck):
    random, wins = Random(1), 0
    for _ in range(100):
        run = [card for card in DECK if card.suit is Suit.CLUBS]
        others = random.sample([card for card in DECK if card not in run and card.number < 6], 13)
        missing, extra = random.sample(run, random.randint(0, 2)), random.randint(0, 5)
        hand = CardSet(run + others[:extra]) - CardSet(missing)
        game = position(
            CardSet(missing + others[5:12]), hand, random.choices(special_deck.kinds, k=2)
        )
        game = replace(game, discard_from=random.choice(list(DiscardFrom)))
        won = play(game, choose_move(view_of(game, 0), Level.MEDIUM, 0)).status is Status.WON
        assert won == a_win_exists(game) == bool(winning_moves(view_of(game, 0)))
        wins += won
    assert 12 < wins < 88


@pytest.mark.parametrize("special_deck", SpecialDeck)
def test_medium_beats_easy_but_not_always(special_deck):
    bots = [Level.MEDIUM, Level.EASY, Level.EASY]
    outcomes = [play_game(bots, 1, number, special_deck) for number in range(150)]
    medium, *easy = total_wins(outcomes, 3)
    assert medium > max(easy) > 0


@pytest.mark.parametrize(("rule", "special_deck"), [*zip(DiscardFrom, SpecialDeck, strict=True)])
def test_hard_plays_legally_and_a_seed_fixes_its_move(rule, special_deck):
    game = list(bot_positions(3, turns=6, special_deck=special_deck, discard_from=rule))[-1]
    view = view_of(game, game.to_move, open_hands=rule is DiscardFrom.HAND)
    move = choose_move(view, Level.HARD, 5)
    assert choose_move(view, Level.HARD, 5) == move
    assert play(game, move).turns == game.turns + 1


async def test_the_pool_searches_in_another_process_and_survives_its_death(caplog):
    game = list(bot_positions(3, turns=8))[-1]
    view, pool, before = view_of(game, game.to_move), BotPool(), set(active_children())
    assert await pool.move(view, Level.HARD, 5) == choose_move(view, Level.HARD, 5)
    (worker,) = set(active_children()) - before
    worker.kill()
    assert await pool.move(view, Level.HARD, 5) == choose_move(view, Level.MEDIUM, 5)
    pool.close()
    assert "event=hard_bots moves=2 as_medium=1 busy=0 slow=0 broken=1" in caplog.messages


async def test_the_log_counts_hard_moves_made_as_medium_once_a_minute(clock, caplog, monkeypatch):
    caplog.set_level(logging.INFO)
    monkeypatch.setattr("insiemi_engine.bots.pool._PATIENCE_SECONDS", 0)
    game = list(bot_positions(3, turns=8))[-1]
    view, pool = view_of(game, game.to_move), BotPool(clock=clock)
    moves = await asyncio.gather(*(pool.move(view, Level.HARD, 5) for _ in range(7)))
    assert set(moves) == {await pool.move(view, Level.MEDIUM, 5)}
    for seconds in (59, 1, 59):
        clock.seconds += seconds
        await pool.move(view, Level.HARD, 5)
    pool.close()
    assert caplog.messages == [
        "event=hard_bots moves=1 as_medium=1 busy=1 slow=0 broken=0",
        "event=hard_bots moves=9 as_medium=9 busy=3 slow=6 broken=0",
        "event=hard_bots moves=10 as_medium=10 busy=3 slow=7 broken=0",
    ]


def test_the_confidence_interval_is_wilsons():
    assert confidence_interval(50, 100) == pytest.approx((0.4038, 0.5962), abs=1e-4)
