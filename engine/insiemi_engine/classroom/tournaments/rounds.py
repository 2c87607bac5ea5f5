"""A round's opening and closing, as pure changes to a tournament."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from insiemi_engine.classroom.tournaments.scoring import is_worth_counting, result_of
from insiemi_engine.storage.models import TableState
from insiemi_engine.storage.tournaments import Chair, Outcome, Round, Tournament


def opened(tournament: Tournament, tables: Sequence[TableState], date: float) -> Tournament:
    outcomes = {
        seat.person: Outcome(Chair(table.id, at, len(table.seats)))
        for table in tables
        for at, seat in enumerate(table.seats)
        if seat.person
    }
    rounds = *tournament.rounds, Round(date, outcomes)
    return replace(tournament, rounds=rounds, in_play=True, lesson=tables[0].lesson)


def closed(
    tournament: Tournament, tables: Sequence[TableState], stars: Mapping[str, Mapping[str, int]]
) -> Tournament:
    """`stars` are by game and then pupil. A round that had hardly begun is as if never dealt."""
    if not any(map(is_worth_counting, dealt_among(tournament, tables))):
        return without_last(tournament)
    *earlier, last = tournament.rounds
    chairs = {pupil: outcome.chair for pupil, outcome in last.outcomes.items()}
    by_id = {table.id: table for table in tables}
    # One whose seat has gone to a latecomer still has the stars that they earned in it.
    table_of = {
        pupil: by_id[chair.game] for pupil, chair in chairs.items() if chair and chair.game in by_id
    }
    table_of |= {seat.person: table for table in tables for seat in table.seats if seat.person}
    outcomes = {}
    for pupil, table in table_of.items():
        chair, earned = chairs.get(pupil), stars[table.id].get(pupil, 0)
        outcomes[pupil] = Outcome(chair, result_of(pupil, chair, table, earned, tournament.terms))
    return replace(tournament, rounds=(*earlier, Round(last.dealt_at, outcomes)), in_play=False)


def without_last(tournament: Tournament) -> Tournament:
    return replace(tournament, rounds=tournament.rounds[:-1], in_play=False)


def dealt_among(tournament: Tournament, tables: Sequence[TableState]) -> list[TableState]:
    """The tables that the last round began with: not those opened for latecomers."""
    outcomes = tournament.rounds[-1].outcomes.values()
    games = {one.chair.game for one in outcomes if one.chair}
    return [table for table in tables if table.id in games]
