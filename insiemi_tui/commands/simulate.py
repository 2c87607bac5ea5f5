"""`simulate`: bots against bots, and how they did."""

import json
import os
from argparse import Namespace
from collections.abc import Iterator
from functools import partial
from statistics import mean, median

from rich.console import Console
from rich.progress import track

from insiemi_engine.bots import Level
from insiemi_engine.bots.pool import spawn_pool
from insiemi_engine.bots.simulation import Outcome, confidence_interval, play_game, total_wins
from insiemi_engine.errors import Refusal
from insiemi_engine.rules import PLAYER_COUNTS, SpecialDeck
from insiemi_text import Translator


def simulate(arguments: Namespace, t: Translator) -> int:
    bots, games = _levels(arguments.bots), arguments.games
    console = Console(stderr=True)
    outcomes = list(
        track(
            _play(bots, arguments.seed, games, SpecialDeck(arguments.specials)),
            t("simulate.progress"),
            games,
            console=console,
            disable=arguments.json and not console.is_terminal,
        )
    )
    wins, stalled = total_wins(outcomes, len(bots)), sum(one.stalled for one in outcomes)
    if arguments.json:
        print(json.dumps({"games": games, "stalled": stalled, "wins": wins}))
        return 0
    print(t("simulate.title", games=games))
    for level, won in zip(bots, wins, strict=True):
        low, high = confidence_interval(won, games)
        print(f"  {level:<7}{won:>8.1f}{won / games:>8.1%}   ({low:.1%} - {high:.1%})")
    turns = [one.turns for one in outcomes]
    lengths = {"mean": mean(turns), "median": median(turns), "low": min(turns), "high": max(turns)}
    print(t("simulate.turns", **lengths))
    print(t("simulate.stalls", count=stalled, share=stalled / games))
    print(t("simulate.slowest", seconds=max(one.slowest_move_seconds for one in outcomes)))
    return 0


def _levels(listed: str) -> list[Level]:
    names = [name.strip().lower() for name in listed.split(",")]
    if unknown := [name for name in names if name not in list(Level)]:
        raise Refusal("unknown_bot", name=unknown[0])
    if len(names) not in PLAYER_COUNTS:
        raise Refusal("bad_player_count", count=len(names))
    return [Level(name) for name in names]


def _play(bots: list[Level], seed: int, games: int, special_deck: SpecialDeck) -> Iterator[Outcome]:
    play = partial(play_game, bots, seed, special_deck=special_deck)
    if Level.HARD not in bots:
        yield from map(play, range(games))
        return
    pool = spawn_pool(min(games, os.cpu_count() or 1, 16))
    try:
        yield from pool.map(play, range(games))
    finally:
        pool.shutdown(cancel_futures=True)
