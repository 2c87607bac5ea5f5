"""Working out a declaration at a table, for a star."""

from dataclasses import replace
from functools import partial

from insiemi_engine.errors import Refusal
from insiemi_engine.learning.attempts import Attempt
from insiemi_engine.learning.exercises.ways import Answer
from insiemi_engine.lobby import memory
from insiemi_engine.lobby.table_questions import OpenQuestion
from insiemi_engine.lobby.visitor import Visitor, command
from insiemi_engine.rules import OPERATIONS, Move
from insiemi_engine.storage.models import Phase


class TableUmpire:
    """Between a mover's draft and their table."""

    def __init__(self, visitor: Visitor, turn: int) -> None:
        self._visitor, self._turn = visitor, turn

    def hear(self, move: Move) -> None:
        self._visitor.own_table().declare(move)

    async def record(self, move: Move, attempt: Attempt) -> bool:
        """Only the turn's first declaration counts, so an undo earns nothing."""
        first = self._visitor.own_table().questions.first
        in_order = OPERATIONS[move.play].normal_order
        if not first or (first.play, in_order(first.sets)) != (move.play, in_order(move.sets)):
            return False
        return await _record(self._visitor, self._turn, attempt)


def open_question(visitor: Visitor) -> OpenQuestion | None:
    table, seat = visitor.table, visitor.seat
    if table is None or seat is None or table.state.phase is not Phase.PLAYING:
        return None
    return None if table.state.seats[seat].bot else table.questions.open_for(visitor.person)


@command
async def answer(visitor: Visitor, given: Answer) -> None:
    question = _asked(visitor)
    await question.tries.answer(given, partial(_record, visitor, question.game.turns))
    question.unread = True


def go_on(visitor: Visitor) -> None:
    """The verdict has been read."""
    question = _asked(visitor)
    question.unread = False
    if question.tries.finished or question.lapsed:
        skip(visitor)


def skip(visitor: Visitor) -> None:
    table = visitor.own_table()
    table.questions.close(visitor.person, _asked(visitor))
    if table.questions.held:  # Otherwise nobody else can tell, and need not be shown anything.
        table.refresh(listed=False)
    else:
        visitor.changed()


@command
async def _record(visitor: Visitor, turn: int, attempt: Attempt) -> bool:
    """Store a first answer in a game. Returns whether it has earned a star."""
    table, person = visitor.own_table(), visitor.person
    seat, questions = table.state.seats[visitor.seat_at(table)], table.questions
    attempt = replace(attempt, turn=turn, hinted=seat.hinted_turn == turn)
    star = await memory.record(visitor, attempt, table.state.id) and attempt.earned
    if star:
        questions.stars[person] += 1
        table.refresh(listed=False)
    return star


def _asked(visitor: Visitor) -> OpenQuestion:
    if question := open_question(visitor):
        return question
    raise Refusal("no_question_open")
