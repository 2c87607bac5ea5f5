"""What one game is worth in a tournament."""

from collections.abc import Sequence
from math import ceil

from insiemi_engine.records import positions
from insiemi_engine.rules import Game
from insiemi_engine.storage.models import Phase, TableState
from insiemi_engine.storage.tournaments import Chair, Result, Terms

# By the size of the table. The first, the last and the mean are the same at both.
PLACE_POINTS = {4: (8, 6, 4, 2), 3: (8, 5, 2)}
# As for the last place, so that nobody gains by staying away.
ABSENT_POINTS = 2


def result_of(
    pupil: str, chair: Chair | None, table: TableState, stars: int, terms: Terms
) -> Result:
    """A game that has not finished is counted as it stood."""
    assert table.game
    for_stars = star_points(stars, table.game.turns, terms.star_points)
    if not (chair and _holds_place(pupil, chair, table)):
        return Result(None, stars, ABSENT_POINTS, for_stars)
    scores = _counted_position(table).scores
    place = 1 + sum(other > scores[chair.seat] for other in scores)
    return Result(place, stars, _place_points(scores, place), for_stars)


def star_points(stars: int, turns: int, most: int) -> int:
    """Each turn asks one question. The share of them counts, so a long game is worth no more."""
    return min(most, ceil(most * stars / max(1, turns)))


def is_worth_counting(table: TableState) -> bool:
    """It has finished, or everyone there has moved."""
    assert table.game
    return table.phase is Phase.FINISHED or table.game.turns >= len(table.seats)


def _holds_place(pupil: str, chair: Chair, table: TableState) -> bool:
    """They still have the hand that they were dealt. A dropped connection does not lose it."""
    if chair.game != table.id:
        return False
    seat = table.seats[chair.seat]
    return seat.person == pupil and seat.bot is None


def _counted_position(table: TableState) -> Game:
    """As in a stall, all must have had as many turns: the first seat may be one ahead."""
    if table.game and table.phase is Phase.FINISHED:
        return table.game
    return next(game for game in reversed(positions(table.record)) if game.to_move == 0)


def _place_points(scores: Sequence[int], place: int) -> int:
    """Equal hands share the points of their places, rounded up."""
    tied = scores.count(sorted(scores, reverse=True)[place - 1])
    return ceil(sum(PLACE_POINTS[len(scores)][place - 1 : place - 1 + tied]) / tied)
