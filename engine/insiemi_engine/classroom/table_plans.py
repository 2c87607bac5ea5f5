"""Who sits with whom in a lesson. A plan holds the pupils' ids, table by table."""

from collections.abc import Iterable, Mapping
from enum import StrEnum
from itertools import islice
from random import Random

from insiemi_engine.errors import Refusal
from insiemi_engine.rules import PLAYER_COUNTS

SEATS = max(PLAYER_COUNTS)

Plan = tuple[tuple[str, ...], ...]


class Grouping(StrEnum):
    RANDOM = "random"
    MIXED = "mixed"
    LEVEL = "level"


def table_sizes(pupils: int) -> list[int]:
    """Pupils for each table: as few tables as hold them, as even as can be."""
    tables = -(-pupils // SEATS)
    return [(pupils + at) // tables for at in reversed(range(tables))]


def draw_up(grouping: Grouping, scores: Mapping[str, float], random: Random) -> Plan:
    """For everyone in `scores`. Equal scores fall at random."""
    order = random.sample(sorted(scores), len(scores))[::-1]
    sizes = table_sizes(len(order))
    if grouping is Grouping.RANDOM:
        return tuple(map(tuple, in_runs(order, sizes)))
    order.sort(key=lambda pupil: -scores[pupil])
    tables = in_runs(order, sizes) if grouping is Grouping.LEVEL else _to_and_fro(order, sizes)
    # The class must not be able to read a ranking in the order of tables or seats.
    for table in tables:
        random.shuffle(table)
    random.shuffle(tables)
    return tuple(map(tuple, tables))


def only(plan: Plan, pupils: Iterable[str]) -> Plan:
    kept = set(pupils)
    tables = (tuple(pupil for pupil in table if pupil in kept) for table in plan)
    return tuple(filter(None, tables))


def with_newcomers(plan: Plan, pupils: Iterable[str]) -> Plan:
    """Each goes to the emptiest table, or to a new one when all are full."""
    for pupil in sorted(set(pupils).difference(*plan)):
        with_room = (at for at, table in enumerate(plan) if len(table) < SEATS)
        sizes = list(map(len, plan))
        plan = moved(plan, pupil, min(with_room, key=sizes.__getitem__, default=len(plan)))
    return plan


def moved(plan: Plan, pupil: str, table: int) -> Plan:
    """The table after the last is a new one."""
    if not 0 <= table <= len(plan):
        raise Refusal("too_late")
    tables = [tuple(other for other in one if other != pupil) for one in (*plan, ())]
    if len(tables[table]) == SEATS:
        raise Refusal("table_plan_full", limit=SEATS)
    tables[table] += (pupil,)
    return tuple(filter(None, tables))


def swapped(plan: Plan, one: str, other: str) -> Plan:
    exchange = {one: other, other: one}
    return tuple(tuple(exchange.get(pupil, pupil) for pupil in table) for table in plan)


def in_runs(order: list[str], sizes: list[int]) -> list[list[str]]:
    waiting = iter(order)
    return [list(islice(waiting, size)) for size in sizes]


def _to_and_fro(order: list[str], sizes: list[int]) -> list[list[str]]:
    """The table that picks first in one round picks last in the next."""
    tables: list[list[str]] = [[] for _ in sizes]
    for at, pupil in enumerate(order):
        lap, place = divmod(at, len(tables))
        tables[-1 - place if lap % 2 else place].append(pupil)
    return tables
