"""What is kept about a person."""

from dataclasses import replace

from insiemi_engine.errors import Refusal
from insiemi_engine.learning.diagnosis import Attempt
from insiemi_engine.lobby import limits
from insiemi_engine.lobby.visitor import Visitor, command
from insiemi_engine.storage import attempts


@command
async def record(visitor: Visitor, attempt: Attempt) -> None:
    """Store a first attempt as this person's, whoever holds the seat later."""
    if visitor.spent.attempts >= limits.ATTEMPTS_PER_VISITOR:
        raise Refusal("too_many_attempts")
    lobby, game, pupil = visitor.lobby, None, visitor.pupil
    if attempt.turn is not None:
        table = visitor.own_table()
        game, seat = table.state.id, table.state.seats[visitor.seat_at(table)]
        attempt = replace(attempt, hinted=seat.hinted_turn == attempt.turn)
    visitor.spent.attempts += 1
    origin = attempts.Origin(visitor.person, pupil.id if pupil else None, visitor.lesson_id, game)
    if await lobby.database.run(attempts.add, attempt, origin, lobby.clock.date()):
        visitor.history.append(attempt)
        if pupil:
            lobby.on_attempt(pupil, attempt)
