"""What stays with a person between visits: name, preferences, progress and first attempts."""

from dataclasses import replace

from insiemi_engine.codes import new_code
from insiemi_engine.errors import Refusal
from insiemi_engine.learning.attempts import Attempt
from insiemi_engine.learning.mastery import Knowledge
from insiemi_engine.lobby import limits
from insiemi_engine.lobby.reserved_names import passes_for_teacher_or_bot
from insiemi_engine.lobby.visitor import Visitor, command
from insiemi_engine.storage import attempts, people


@command
async def keep(visitor: Visitor) -> None:
    """Store the profile. A guest gets a code to come back with, and any seat's serves as well."""
    lobby, person, profile = visitor.lobby, visitor.person, visitor.profile
    if visitor.pupil:
        await lobby.database.run(people.save, person, profile, (), lobby.clock.date())
        return
    code = visitor.guest_code or visitor.seat_code or new_code()
    visitor.note_code(code)
    profile, hashes = replace(profile, name=visitor.name), list(visitor.known_codes)
    await lobby.database.run(people.save, person, profile, hashes, lobby.clock.date())
    if visitor.person == person:
        visitor.guest_code = code


async def recall(visitor: Visitor, person: str) -> None:
    """Make the visitor this person, with all that was kept about them."""
    if visitor.person == person:
        return
    run = visitor.lobby.database.run
    profile = await run(people.load, person)
    if passes_for_teacher_or_bot(profile.name):  # An earlier release allowed it.
        profile = replace(profile, name="")
    knowledge = await run(attempts.knowledge, person)
    visitor.stand_up()
    visitor.become_nobody()
    visitor.person, visitor.seat_code = person, None
    visitor.profile = replace(profile, preferences=profile.preferences.updated(visitor.chosen))
    visitor.knowledge = knowledge


@command
async def record(visitor: Visitor, attempt: Attempt, game: str | None = None) -> bool:
    """Store a first attempt as this person's. False if it is not their first in a game's turn."""
    spend_attempt(visitor)
    lobby, pupil, known = visitor.lobby, visitor.pupil, visitor.knowledge
    origin = attempts.Origin(visitor.person, pupil.id if pupil else None, visitor.lesson_id, game)
    date = lobby.clock.date()
    if not await lobby.database.run(attempts.add, attempt, origin, date):
        return False
    learn(known, attempt, date)
    if pupil:
        lobby.on_attempt(pupil, attempt)
    return True


def spend_attempt(visitor: Visitor) -> None:
    if visitor.spent.attempts >= limits.ATTEMPTS_PER_VISITOR:
        raise Refusal("too_many_attempts")
    visitor.spent.attempts += 1


def learn(known: Knowledge, attempt: Attempt, date: float) -> None:
    topic = attempt.asked.topic
    known[topic] = known[topic].with_answer(attempt, date)
