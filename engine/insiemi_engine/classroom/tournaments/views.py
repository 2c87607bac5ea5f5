"""What one pupil, and what the whole room, may know of a lesson's tournament."""

from dataclasses import dataclass

from insiemi_engine.classroom.tournaments import rounds, scoring
from insiemi_engine.classroom.tournaments.record_book import RecordBook
from insiemi_engine.classroom.tournaments.standings import PODIUM, standing_of, top
from insiemi_engine.lobby.table import Table
from insiemi_engine.storage.models import LessonState, Phase
from insiemi_engine.storage.tournaments import Result, Terms, Tournament


@dataclass(frozen=True, slots=True)
class OwnStanding:
    """`round` is the last that was dealt, and `points` are from those that are closed.

    There is a `rank` only for a pupil whom the projector names. `gained` is what their game
    in an open round will bring, once it has finished.
    """

    round: int
    rounds: int
    in_play: bool
    points: int
    rank: int | None = None
    gained: Result | None = None

    @property
    def finished(self) -> bool:
        return self.round == self.rounds and not self.in_play


@dataclass(frozen=True, slots=True)
class Leader:
    rank: int
    name: str
    points: int
    stars: int


@dataclass(frozen=True, slots=True)
class Scoreboard:
    """`round` is the last that was dealt, and `today` is set if this lesson has had a part.

    `tied_first` share the first place, named or not. `playing` counts the open round's tables that
    have not finished.
    """

    id: str
    terms: Terms
    round: int
    in_play: bool
    finished: bool
    today: bool
    leaders: tuple[Leader, ...]
    tied_first: int
    playing: int

    @property
    def closed(self) -> int:
        return self.round - self.in_play

    @property
    def podium(self) -> tuple[Leader, ...]:
        return tuple(one for one in self.leaders if one.rank <= PODIUM)


def in_lesson(book: RecordBook, lesson: LessonState) -> Tournament | None:
    """One that has finished is news only until its lesson is over."""
    newest = book.newest(lesson.class_id)
    return newest if newest and (not newest.finished or newest.lesson == lesson.id) else None


def own_standing(book: RecordBook, lesson: LessonState, pupil: str) -> OwnStanding | None:
    if not (tournament := in_lesson(book, lesson)):
        return None
    rank = next((one.rank for one in top(book.standings(tournament)) if one.pupil == pupil), None)
    points, terms = standing_of(pupil, tournament.closed_rounds).points, tournament.terms
    table, gained = _table_of(book, lesson, pupil) if tournament.in_play else None, None
    if table and table.state.phase is Phase.FINISHED:
        outcome, stars = tournament.rounds[-1].outcomes.get(pupil), table.questions.stars[pupil]
        chair = outcome.chair if outcome else None
        gained = scoring.result_of(pupil, chair, table.state, stars, terms)
    dealt = len(tournament.rounds)
    return OwnStanding(dealt, terms.rounds, tournament.in_play, points, rank, gained)


def scoreboard(book: RecordBook, tournament: Tournament, lesson_id: str | None) -> Scoreboard:
    lines, pupils = book.standings(tournament), book.lobby.pupils
    leaders = (
        Leader(one.rank, pupils[one.pupil].short_name, one.points, one.stars)
        for one in top(lines)
        if one.pupil in pupils  # A deletion reaches the record book a moment later.
    )
    tables = [table.state for table in book.lobby.tables.values()]
    dealt = rounds.dealt_among(tournament, tables) if tournament.in_play else []
    return Scoreboard(
        tournament.id,
        tournament.terms,
        len(tournament.rounds),
        tournament.in_play,
        tournament.finished,
        tournament.lesson == lesson_id,
        tuple(sorted(leaders, key=lambda one: (one.rank, one.name))),
        sum(one.rank == 1 for one in lines),
        sum(table.phase is Phase.PLAYING for table in dealt),
    )


def lesson_scoreboard(book: RecordBook, lesson: LessonState) -> Scoreboard | None:
    tournament = in_lesson(book, lesson)
    return scoreboard(book, tournament, lesson.id) if tournament else None


def _table_of(book: RecordBook, lesson: LessonState, pupil: str) -> Table | None:
    tables = (t for t in book.lobby.tables.values() if t.state.lesson == lesson.id)
    return next((table for table in tables if table.state.seat_of(pupil) is not None), None)
