"""Points, standings and the draw, with no lobby."""

from collections import Counter
from dataclasses import replace
from itertools import combinations
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.tournament import at_random, played, simulate
from insiemi_engine.classroom.tournaments.draw import draw_tables
from insiemi_engine.classroom.tournaments.scoring import result_of, star_points
from insiemi_engine.classroom.tournaments.standings import standings, top
from insiemi_engine.errors import Refusal
from insiemi_engine.lobby import seating
from insiemi_engine.rules import DECK, CardSet, Status
from insiemi_engine.storage.models import Options, Seat, TableState
from insiemi_engine.storage.tournaments import Chair, Outcome, Result, Round, Terms


def finished_with(*sizes):
    """Each hand has this many cards, all of one suit."""
    seats = tuple(Seat(f"{at}", f"{at}") for at in range(len(sizes)))
    table = TableState("game", "1000", Options(players=len(sizes)), seats)
    table = seating.started_in_order(table, Random(1))
    hands = tuple(CardSet(DECK[10 * at : 10 * at + size]) for at, size in enumerate(sizes))
    return replace(table, game=replace(table.game, hands=hands, status=Status.STALLED))


def round_of(**earned):
    """By pupil: their points, or their points and stars."""
    pairs = {pupil: one if isinstance(one, tuple) else (one, 0) for pupil, one in earned.items()}
    return Round(
        0,
        {key: Outcome(None, Result(1, stars, points, 0)) for key, (points, stars) in pairs.items()},
    )


def ranked(points):
    return standings([round_of(**{f"p{at}": one for at, one in enumerate(points)})])


@pytest.mark.parametrize(
    ("hands", "places", "points"),
    [
        ((3, 9, 1, 5), [3, 1, 4, 2], [4, 8, 2, 6]),
        ((3, 9, 1), [2, 1, 3], [5, 8, 2]),
        ((7, 7, 4, 4), [1, 1, 3, 3], [7, 7, 3, 3]),
        ((8, 5, 5, 5), [1, 2, 2, 2], [8, 4, 4, 4]),
        ((6, 6, 2), [1, 1, 3], [7, 7, 2]),
        ((6, 2, 2), [1, 2, 2], [8, 4, 4]),
        ((4, 4, 4), [1, 1, 1], [5, 5, 5]),
    ],
)
def test_the_hands_give_the_places_and_equal_ones_share_the_points(hands, places, points):
    table = finished_with(*hands)
    results = [
        result_of(f"{at}", Chair("game", at, len(hands)), table, 0, Terms())
        for at in range(len(hands))
    ]
    assert ([one.place for one in results], [one.points for one in results]) == (places, points)


@pytest.mark.parametrize(
    ("stars", "turns", "most", "points"),
    [
        (0, 12, 4, 0),
        (1, 40, 4, 1),
        (6, 12, 4, 2),
        (20, 40, 4, 2),
        (10, 12, 4, 4),
        (9, 12, 8, 6),
        (9, 9, 0, 0),
        (1, 0, 4, 4),
        (5, 4, 4, 4),
    ],
)
def test_stars_count_by_their_share_of_the_questions(stars, turns, most, points):
    assert star_points(stars, turns, most) == points


@pytest.mark.parametrize("terms", [{"rounds": 0}, {"rounds": 13}, {"star_points": 5}])
def test_terms_out_of_range_are_refused(terms):
    with pytest.raises(Refusal, match=r"bad_round_count|bad_star_points"):
        Terms(**terms)


def test_an_absence_is_a_last_place_and_stars_part_equal_points():
    lines = standings([round_of(a=(8, 1), b=(4, 5), c=5), round_of(b=6, c=5, d=8)])
    assert [(one.rank, one.pupil, one.points) for one in lines] == [
        (1, "b", 10),
        (2, "a", 10),
        (3, "c", 10),
        (3, "d", 10),
    ]


@pytest.mark.parametrize(
    ("points", "named"),
    [
        ([8], 0),
        ([8, 2], 0),
        ([8, 5, 2], 1),
        ([7, 7, 2], 0),
        ([8, 8, 5, 2, 2], 2),
        ([9, 8, 8, 5, 2, 2], 1),
        ([5] * 27, 0),
        ([8] * 7 + [6] * 7 + [2] * 13, 7),
        ([8] * 10 + [2] * 30, 10),
        ([8] * 13 + [2] * 30, 0),
        (range(27), 8),
    ],
)
def test_how_many_may_be_named(points, named):
    assert len(top(ranked(points))) == named


@given(st.lists(st.integers(2, 7), max_size=45))
def test_those_named_are_ahead_of_at_least_half_the_class_and_of_two_pupils(points):
    for line in top(ranked(points)):
        assert sum(other < line.points for other in points) >= max(2, len(points) / 2)


@pytest.mark.parametrize("size", [1, 2, 3, 5, 6, 7, 27, 41])
def test_everyone_is_seated_once_at_as_few_tables_as_hold_them(size):
    random, rounds = Random(size), []
    skill = {f"p{at}": random.random() for at in range(size)}
    for number in range(3):
        plan = draw_tables(skill, rounds, random)
        assert sorted(pupil for table in plan for pupil in table) == sorted(skill)
        assert len(plan) == -(-size // 4)
        assert max(map(len, plan)) - min(map(len, plan)) <= 1
        rounds.append(played(plan, number, skill, random))


def test_with_nothing_against_it_neighbours_in_the_standings_play_together():
    before = round_of(**{f"p{at:02}": at for at in range(12)})
    plan = draw_tables(before.outcomes, [before], Random(1))
    assert sorted(map(sorted, plan)) == [[f"p{at + n:02}" for n in range(4)] for at in (0, 4, 8)]


def test_neither_the_order_of_the_tables_nor_their_size_shows_the_last():
    before = round_of(**{f"p{at:02}": at for at in range(11)})
    plans = [draw_tables(before.outcomes, [before], Random(seed)) for seed in range(90)]
    where = [(at, len(table)) for plan in plans for at, table in enumerate(plan) if "p00" in table]
    assert all(18 <= count <= 42 for count in Counter(at for at, _ in where).values())
    assert 18 <= sum(size == 3 for _, size in where) <= 42


def test_the_draw_repeats_less_shares_the_first_seat_and_matches_closer_than_chance():
    drawn, by_chance = (
        [simulate(draw, 27, 4, Random(seed)) for seed in range(5)]
        for draw in (draw_tables, at_random)
    )
    for own, other in zip(drawn, by_chance, strict=True):
        assert own.repeats < 0.03 < other.repeats
        assert own.first_seat_spread <= 1 < other.first_seat_spread
        assert own.gap < other.gap


def test_four_pupils_each_move_first_once_in_four_rounds():
    random, rounds, skill = Random(3), [], dict.fromkeys("abcd", 0.5)
    for number in range(4):
        rounds.append(played(draw_tables(skill, rounds, random), number, skill, random))
    seats = {pupil: [one.outcomes[pupil].chair.seat for one in rounds] for pupil in skill}
    assert [own.count(0) for own in seats.values()] == [1] * 4
    assert all(abs(sum(one) - sum(other)) <= 2 for one, other in combinations(seats.values(), 2))
