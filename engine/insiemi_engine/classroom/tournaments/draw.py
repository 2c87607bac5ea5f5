"""The tables of a round: near in the standings, seldom met before, and one due to move first."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import combinations, permutations
from random import Random

from insiemi_engine.classroom.table_plans import Plan, in_runs, table_sizes
from insiemi_engine.classroom.tournaments.standings import standing_of
from insiemi_engine.storage.tournaments import Round

# A table's costs, in places of the standings between two of its players.
_MET_BEFORE = 40
_FIRST_AGAIN = 200
# A pupil is tried in the chairs of this many neighbours, which keeps a large class quick.
_NEIGHBOURS = 20


def draw_tables(pupils: Iterable[str], rounds: Sequence[Round], random: Random) -> Plan:
    """Each table is in the order of play. The order of the tables tells nothing."""
    order = sorted(pupils)
    random.shuffle(order)
    past = _Past(order, rounds)
    order.sort(key=past.position.__getitem__)
    sizes = table_sizes(len(order))
    random.shuffle(sizes)  # Or a table of three would be known for the last.
    tables = in_runs(order, sizes)
    _improve(tables, order, past)
    random.shuffle(tables)
    return tuple(past.in_order_of_play(table, random) for table in tables)


class _Past:
    """What the rounds so far say of the pupils who are here."""

    def __init__(self, pupils: Sequence[str], rounds: Sequence[Round]) -> None:
        points = {pupil: standing_of(pupil, rounds).points for pupil in pupils}
        best_first = sorted(points.values(), reverse=True)
        # Equal points stand in the middle of their places, so that a tie leaves the draw free.
        self.position = {
            pupil: best_first.index(own) + best_first.count(own) / 2
            for pupil, own in points.items()
        }
        self._firsts: Counter[str] = Counter()
        # How much later than the middle of the table they have moved, in all.
        self._lateness: defaultdict[str, float] = defaultdict(float)
        players: defaultdict[str, list[str]] = defaultdict(list)
        for one in rounds:
            for pupil, outcome in one.outcomes.items():
                if chair := outcome.chair:
                    players[chair.game].append(pupil)
                    self._firsts[pupil] += chair.seat == 0
                    self._lateness[pupil] += chair.seat - (chair.players - 1) / 2
        self._met = Counter(pair for table in players.values() for pair in permutations(table, 2))

    def cost(self, *table: str) -> float:
        """A third meeting is worse than two second ones."""
        position, met = self.position, self._met
        return _FIRST_AGAIN * min(self._firsts[one] for one in table) + sum(
            abs(position[one] - position[other]) + _MET_BEFORE * met[one, other] ** 2
            for one, other in combinations(table, 2)
        )

    def in_order_of_play(self, table: Sequence[str], random: Random) -> tuple[str, ...]:
        """Whoever has been first least often is first; those who have moved late move early."""
        order = sorted(random.sample(table, len(table)), key=lambda one: -self._lateness[one])
        first = min(order, key=self._firsts.__getitem__)
        return first, *(one for one in order if one != first)


def _improve(tables: list[list[str]], order: Sequence[str], past: _Past) -> None:
    """Two pupils change places whenever that lowers the cost, until no change does."""
    table_of = {pupil: table for table in tables for pupil in table}
    pairs = [
        (one, other) for at, one in enumerate(order, 1) for other in order[at : at + _NEIGHBOURS]
    ]
    cost, improved = cache(past.cost), True
    while improved:
        improved = False
        for one, other in pairs:
            here, there = table_of[one], table_of[other]
            if here is there:
                continue
            new_here = [other if pupil == one else pupil for pupil in here]
            new_there = [one if pupil == other else pupil for pupil in there]
            if cost(*new_here) + cost(*new_there) < cost(*here) + cost(*there):
                here[:], there[:], improved = new_here, new_there, True
                table_of[one], table_of[other] = there, here
