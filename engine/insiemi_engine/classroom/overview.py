"""A lesson as the teacher sees it at a glance."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from insiemi_engine.classroom.classroom import Classroom
from insiemi_engine.classroom.lesson import Lesson
from insiemi_engine.classroom.reports import topic_results
from insiemi_engine.learning.closing import QUIZ_LENGTH, quiz_length
from insiemi_engine.learning.exercises.syllabus import Topic
from insiemi_engine.rules import CardSet, best_suit
from insiemi_engine.storage.models import Phase, Pupil, Stage

# Seconds after which a turn is worth the teacher's eye.
SLOW_TURN = 90


class Trouble(NamedTuple):
    """A topic that was missed in this lesson, and the usual mistake if one is clear."""

    topic: Topic
    mistake: str | None
    misses: int
    answers: int

    @property
    def urgency(self) -> tuple[bool, int, int]:
        """A usual mistake comes first: it is something that the teacher can explain."""
        return self.mistake is not None, self.misses, -self.answers


@dataclass(frozen=True, slots=True)
class PupilStatus:
    """`benched` is when the teacher has put a bot in their seat."""

    pupil: Pupil
    connected: bool
    removed: bool
    table: str | None
    quiz_done: int
    trouble: Trouble | None
    benched: bool


@dataclass(frozen=True, slots=True)
class SeatStatus:
    """`progress` is the cards held of the best suit; None when hands are closed."""

    name: str
    bot: bool
    away: bool
    to_move: bool
    winner: bool
    progress: int | None
    benched: bool


@dataclass(frozen=True, slots=True)
class TableStatus:
    code: str
    finished: bool
    turn_seconds: int
    seats: tuple[SeatStatus, ...]
    cards: CardSet

    @property
    def slow(self) -> bool:
        return self.turn_seconds >= SLOW_TURN


def pupil_statuses(classroom: Classroom, lesson: Lesson) -> list[PupilStatus]:
    state = lesson.state
    school_class = classroom.classes.get(state.class_id)
    connected = classroom.connected(state.class_id)
    tables = sorted(classroom.tables_of(lesson), key=lambda t: t.state.phase is Phase.PLAYING)
    seated = {seat.person: table.state.code for table in tables for seat in table.state.seats}
    playing = [table for table in tables if table.state.phase is Phase.PLAYING]
    benched = {seat.person for table in playing for seat in table.state.seats if seat.bot}
    return [
        PupilStatus(
            pupil,
            pupil.id in connected,
            pupil.id in state.removed,
            seated.get(pupil.id),
            _quiz_done(lesson, pupil) if state.stage is Stage.QUIZ else 0,
            _trouble(lesson, pupil),
            pupil.id in benched,
        )
        for pupil in (school_class.pupils if school_class else ())
    ]


def troubled(statuses: Iterable[PupilStatus]) -> list[PupilStatus]:
    """Those who have missed something, the most urgent first."""
    urgencies = {one: one.trouble.urgency for one in statuses if one.trouble}
    return sorted(urgencies, key=urgencies.__getitem__, reverse=True)


def table_statuses(classroom: Classroom, lesson: Lesson) -> list[TableStatus]:
    statuses = []
    for table in classroom.tables_of(lesson):
        state, seats = table.state, []
        assert state.game  # A lesson's tables are dealt as they open.
        for at, (seat, hand) in enumerate(zip(state.seats, state.game.hands, strict=True)):
            pupil = classroom.lobby.pupils.get(seat.person or "")
            seats.append(
                SeatStatus(
                    pupil.short_name if pupil else seat.name,
                    seat.bot is not None,
                    table.away_seconds(seat) is not None,
                    at == state.game.to_move,
                    at in state.game.winners,
                    len(hand.in_suit(best_suit(hand))) if state.options.open_hands else None,
                    bool(seat.bot and pupil),
                )
            )
        finished = state.phase is Phase.FINISHED
        seconds = int(table.turn_seconds)
        statuses.append(TableStatus(state.code, finished, seconds, tuple(seats), state.game.table))
    return statuses


def is_under_way(classroom: Classroom, lesson: Lesson) -> bool:
    """New tables would cut games or questions short."""
    playing = (table.state.phase is Phase.PLAYING for table in classroom.tables_of(lesson))
    return lesson.state.stage is Stage.QUIZ or any(playing)


def _quiz_done(lesson: Lesson, pupil: Pupil) -> int:
    """Whoever has finished shows as having done them all: the console may be on the wall."""
    done = lesson.quiz_done(pupil.id)
    return QUIZ_LENGTH if done >= quiz_length(pupil.adjustments) else done


def _trouble(lesson: Lesson, pupil: Pupil) -> Trouble | None:
    troubles = (
        Trouble(topic, one.usual_mistake, one.tally.total - one.tally.right, one.tally.total)
        for topic, one in topic_results(lesson.attempts.get(pupil.id, ())).items()
    )
    return max((one for one in troubles if one.misses), key=lambda one: one.urgency, default=None)
