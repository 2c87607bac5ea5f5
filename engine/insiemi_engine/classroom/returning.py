"""Coming back with a code that a device remembered, to where the person was.

A typed code leads to the person's latest seat. A remembered one must not: a page that reloads on
the menu stays on the menu. In a lesson, though, a pupil is always taken to their table.
"""

from typing import NamedTuple

from insiemi_engine.classroom.classroom import Classroom
from insiemi_engine.codes import hash_code
from insiemi_engine.errors import Refusal
from insiemi_engine.lobby import Visitor, joining, recovery
from insiemi_engine.storage import people


class NotRecognised(Refusal):
    """The code does not lead back, and asking again would not help."""


class Owner(NamedTuple):
    """`table` is the code of the unfinished table that they left last."""

    person: str
    name: str
    table: str | None


class Whereabouts(NamedTuple):
    table: str | None = None
    watching: bool = False


async def owner_of(classroom: Classroom, code: str) -> Owner | None:
    lobby = classroom.lobby
    await classroom.sync()
    if pupil := classroom.pupil_with(code):
        person, name = pupil.id, pupil.short_name
    else:
        guest = await lobby.database.run(people.guest_with_code, hash_code(code, lobby.salt))
        # Only their own code makes someone a pupil, so that a new one shuts every device out.
        if guest is None or guest in lobby.pupils:
            return None
        profile = await lobby.database.run(people.load, guest)
        person, name = guest, (classroom.walk_ins.stepped_out(guest) or profile).name
    return Owner(person, name, next((one.state.code for one in lobby.tables_of(person)), None))


async def come_back(
    classroom: Classroom, visitor: Visitor, code: str | None, to: Whereabouts, *, insist: bool
) -> None:
    """Unless they `insist`, a person who has moved to another connection is left there."""
    if code:
        await _be_again(classroom, visitor, code, insist)
    table = visitor.lobby.tables.get(to.table or "")
    if not table or visitor.in_lesson:
        return
    async with visitor.lobby.seating:
        if table.closed:
            return
        if to.watching:
            joining.watch(visitor, table.state.code)
        elif table.state.seat_of(visitor.person) is not None:
            visitor.sit_at(table)


async def _be_again(classroom: Classroom, visitor: Visitor, code: str, insist: bool) -> None:
    owner = await owner_of(classroom, recovery.checked_code(visitor, code))
    if owner is None:
        raise NotRecognised("code_outdated")
    others = classroom.lobby.visitors - {visitor}
    if not insist and any(other.person == owner.person for other in others):
        raise NotRecognised("elsewhere")
    pupil = visitor.lobby.pupils.get(owner.person)
    lesson = classroom.lessons.get(pupil.class_id) if pupil else None
    if lesson and owner.person in lesson.state.removed:
        raise NotRecognised("removed")
    visitor.become_nobody()  # What it knew of the person may be out of date, and is read again.
    if not await classroom.return_to_lesson(visitor, owner.person, code):
        await recovery.be_recognised(visitor, owner.person, code)
        classroom.sign_out(owner.person, "seat_taken_back", keep=visitor)
