"""Bots against bots."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from random import Random
from time import process_time

from insiemi_engine.bots.levels import Level, choose_move
from insiemi_engine.rules import SpecialDeck, StallCall, Status, new_game, play, shuffled
from insiemi_engine.views import view_of

STALL_AFTER_TURNS = 60


@dataclass(frozen=True, slots=True)
class Outcome:
    """`winners` are places in the list of bots, not seats."""

    winners: tuple[int, ...]
    turns: int
    stalled: bool
    slowest_move_seconds: float


def play_game(
    bots: Sequence[Level], seed: int, number: int, special_deck: SpecialDeck = SpecialDeck.CLASSIC
) -> Outcome:
    """Game `number` of a series. The seats rotate by one from each game to the next."""
    random = Random(f"{seed}/{number}")
    seated = [(seat + number) % len(bots) for seat in range(len(bots))]
    game = new_game(shuffled(random, special_deck), len(bots))
    slowest = 0.0
    while (seat := game.to_move) is not None:
        if game.turns == STALL_AFTER_TURNS and game.stall_caller is None:
            game = play(game, StallCall(seat))
            continue
        started = process_time()
        move = choose_move(view_of(game, seat), bots[seated[seat]], random.getrandbits(32))
        slowest = max(slowest, process_time() - started)
        game = play(game, move)
    winners = tuple(seated[seat] for seat in game.winners)
    return Outcome(winners, game.turns, game.status is Status.STALLED, slowest)


def total_wins(outcomes: Sequence[Outcome], bots: int) -> list[float]:
    """A shared win is split."""
    return [
        sum(1 / len(outcome.winners) for outcome in outcomes if bot in outcome.winners)
        for bot in range(bots)
    ]


def confidence_interval(wins: float, games: int) -> tuple[float, float]:
    """Wilson's 95% interval for a win rate."""
    z = 1.96
    centre = wins + z * z / 2
    spread = z * sqrt(wins * max(0, games - wins) / games + z * z / 4)
    return max(0, centre - spread) / (games + z * z), (centre + spread) / (games + z * z)
