"""A tournament's standings, and how much of them the class may see."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from insiemi_engine.classroom.tournaments.scoring import ABSENT_POINTS
from insiemi_engine.storage.tournaments import Outcome, Round

MOST_SHOWN = 8
MOST_SHOWN_IN_A_TIE = 12
PODIUM = 3


@dataclass(frozen=True, slots=True)
class Standing:
    """`outcomes` has one for each closed round: None where they were absent."""

    pupil: str
    outcomes: tuple[Outcome | None, ...]
    points: int
    stars: int
    rank: int = 0


def standing_of(pupil: str, rounds: Sequence[Round]) -> Standing:
    outcomes = tuple(one.outcomes.get(pupil) for one in rounds)
    results = [one.result for one in outcomes if one and one.result]
    points = sum(one.points for one in results) + ABSENT_POINTS * (len(rounds) - len(results))
    return Standing(pupil, outcomes, points, sum(one.stars for one in results))


def standings(rounds: Sequence[Round]) -> tuple[Standing, ...]:
    """Of all who have played, best first. Stars part equal points; equal stars too share a rank."""
    pupils = sorted({pupil for one in rounds for pupil in one.outcomes})
    lines = sorted((standing_of(pupil, rounds) for pupil in pupils), key=_merit, reverse=True)
    merits = list(map(_merit, lines))
    return tuple(replace(line, rank=merits.index(_merit(line)) + 1) for line in lines)


def top(lines: Sequence[Standing]) -> tuple[Standing, ...]:
    """Those who may be named: a third at most, or the rest would be known for the bottom.

    A tie is named whole or not at all. One for first place may take up to half.
    """
    if len(lines) < 3:
        return ()
    room, first = min(MOST_SHOWN, len(lines) // 3), sum(line.rank == 1 for line in lines)
    if first <= min(MOST_SHOWN_IN_A_TIE, len(lines) // 2):
        room = max(room, first)
    return tuple(line for line in lines if line.rank < lines[room].rank)


def _merit(line: Standing) -> tuple[int, int]:
    return line.points, line.stars
