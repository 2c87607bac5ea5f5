"""A tournament's draw against random tables. Pupils and their games are simulated."""

import argparse
import time
from collections import Counter
from dataclasses import dataclass
from itertools import combinations
from random import Random
from statistics import mean

from insiemi_engine.classroom.table_plans import Grouping, draw_up
from insiemi_engine.classroom.tournaments.draw import draw_tables
from insiemi_engine.classroom.tournaments.scoring import PLACE_POINTS, star_points
from insiemi_engine.classroom.tournaments.standings import standing_of
from insiemi_engine.storage.tournaments import Chair, Outcome, Result, Round, Terms

# Pupils, rounds, and the chance that a pupil misses a round.
CASES = [(size, rounds, 0) for size in (8, 12, 18, 27, 40) for rounds in (3, 6)] + [(27, 6, 0.1)]
TURNS = 20


@dataclass(frozen=True)
class Measures:
    """Of one tournament. `gap` is between two opponents' points, from the second round on."""

    repeats: float
    first_seat_spread: int
    gap: float


def at_random(pupils, rounds, random):
    return draw_up(Grouping.RANDOM, dict.fromkeys(pupils, 0), random)


def played(plan, number, skill, random):
    """A hand is skill plus twice as much luck, and skill is the chance of a star at each turn."""
    outcomes = {}
    for at, table in enumerate(plan):
        players = max(3, len(table))
        order = sorted(table, key=lambda pupil: -skill[pupil] - 2 * random.random())
        for seat, pupil in enumerate(table):
            place = order.index(pupil)
            stars = sum(random.random() < skill[pupil] for _ in range(TURNS))
            for_stars = star_points(stars, TURNS, Terms().star_points)
            result = Result(place + 1, stars, PLACE_POINTS[players][place], for_stars)
            outcomes[pupil] = Outcome(Chair(f"{number}/{at}", seat, players), result)
    return Round(0, outcomes)


def simulate(draw, size, count, random, absence=0):
    skill = {f"pupil {number}": random.random() for number in range(size)}
    rounds, met, firsts, gaps = [], Counter(), Counter(dict.fromkeys(skill, 0)), []
    for number in range(count):
        plan = draw([pupil for pupil in skill if random.random() >= absence], rounds, random)
        points = {pupil: standing_of(pupil, rounds).points for pupil in skill}
        pairs = [pair for table in plan for pair in combinations(sorted(table), 2)]
        gaps += [abs(points[one] - points[other]) for one, other in pairs if rounds]
        met.update(pairs)
        firsts.update(table[0] for table in plan)
        rounds.append(played(plan, number, skill, random))
    spread = max(firsts.values()) - min(firsts.values())
    return Measures(1 - len(met) / met.total(), spread, mean(gaps))


def cells(runs):
    return (
        f"{mean(one.repeats for one in runs):.1%}",
        f"{mean(one.first_seat_spread for one in runs):.2f}",
        f"{mean(one.first_seat_spread <= 1 for one in runs):.0%}",
        f"{mean(one.gap for one in runs):.1f}",
    )


def slowest_draw(size, count):
    """In seconds of this process's CPU."""
    taken = []

    def timed(*arguments):
        start = time.process_time()
        plan = draw_tables(*arguments)
        taken.append(time.process_time() - start)
        return plan

    simulate(timed, size, count, Random(1))
    return max(taken)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tournaments", type=int, default=200)
    times = parser.parse_args().tournaments
    print("Each cell: the tournament's draw / random tables.\n")
    print("| Pupils | Rounds | Repeated meetings | Spread of first seats | Spread ≤ 1 | Gap |")
    print("|---|---|---|---|---|---|")
    for size, count, absence in CASES:
        drawn, by_chance = (
            cells([simulate(draw, size, count, Random(seed), absence) for seed in range(times)])
            for draw in (draw_tables, at_random)
        )
        pupils = f"{size}, {absence:.0%} absent" if absence else size
        both = " | ".join(map(" / ".join, zip(drawn, by_chance, strict=True)))
        print(f"| {pupils} | {count} | {both} |")
    for size in (27, 200):
        print(f"\nSlowest draw of 12 rounds for {size}: {slowest_draw(size, 12) * 1000:.0f} ms")


if __name__ == "__main__":
    main()
