"""A lesson with no list: who is taken into its class, who is let go, and its door.

Anyone can join under any name, so a pupil is a newcomer until they answer, move or are dealt in by
the teacher. A newcomer who leaves has stepped out: they are a guest again and take no room, and
their code brings them back in, even through a closed door.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

from insiemi_engine.classroom.enrolment import MAX_PUPILS, new_pupil
from insiemi_engine.classroom.lesson import Lesson
from insiemi_engine.codes import hash_code
from insiemi_engine.errors import Refusal
from insiemi_engine.learning.adjustments import NO_ADJUSTMENTS
from insiemi_engine.lobby import Lobby, Phase, Visitor, joining, recovery, seating
from insiemi_engine.lobby.table import Table
from insiemi_engine.lobby.visitor import command, own_name
from insiemi_engine.storage import classes, walk_ins
from insiemi_engine.storage.models import Pupil, SchoolClass, SteppedOut


class _Classroom(Protocol):
    """What they need of the classroom."""

    lobby: Lobby
    classes: dict[str, SchoolClass]
    lessons: dict[str, Lesson]

    def connected(self, class_id: str) -> dict[str, Visitor]: ...

    def tables_of(self, lesson: Lesson) -> list[Table]: ...

    def publish(self, lesson: Lesson) -> None: ...

    def sign_out(self, pupil_id: str, notice: str, keep: Visitor | None = None) -> None: ...

    async def reload(self) -> None: ...

    async def take_attendance(self, lesson: Lesson) -> None: ...


class WalkIns:
    def __init__(self, classroom: _Classroom) -> None:
        self.lobby, self._classroom = classroom.lobby, classroom

    @property
    def lesson(self) -> Lesson | None:
        """There is at most one."""
        classroom = self._classroom
        running = classroom.lessons.items()
        return next((lesson for key, lesson in running if classroom.classes[key].walk_in), None)

    def is_invited(self, visitor: Visitor) -> bool:
        """Also while the door is closed, so that whoever tries it is told why."""
        if visitor.in_lesson or not (lesson := self.lesson):
            return False
        return visitor.removed_as not in lesson.state.removed

    def is_on_a_list(self, visitor: Visitor) -> bool:
        pupil = visitor.pupil
        return pupil is not None and not self._classroom.classes[pupil.class_id].walk_in

    def may_rename(self, visitor: Visitor) -> bool:
        """A pupil may once replace the name that they were offered."""
        pupil = visitor.pupil
        offered = pupil is not None and pupil.name == visitor.offered_name
        return offered and not (visitor.table or self.is_on_a_list(visitor))

    def stepped_out(self, person: str) -> SteppedOut | None:
        lesson = self.lesson
        gone = lesson.state.stepped_out if lesson else ()
        return next((one for one in gone if one.person == person), None)

    def note_part_taken(self, person: str) -> None:
        if (lesson := self.lesson) and person in lesson.state.newcomers:
            lesson.took_part.add(person)

    async def rename(self, visitor: Visitor, text: str) -> None:
        pupil, name = visitor.pupil, own_name(text)
        assert pupil
        others = self._classroom.classes[pupil.class_id].pupils
        short_name = new_pupil(pupil.class_id, name, name, others).short_name
        await self.lobby.database.run(
            classes.update_pupil, replace(pupil, name=name, short_name=short_name)
        )
        await self._classroom.reload()

    @command
    async def admit(self, visitor: Visitor) -> None:
        async with self.lobby.seating:
            if not visitor.may_play:
                raise Refusal("spectators_only")
            if visitor.in_lesson:
                return
            if not (lesson := self.lesson):
                raise Refusal("no_lesson")
            if visitor.removed_as in lesson.state.removed:
                raise Refusal("removed")
            if lesson.state.door_closed:
                raise Refusal("door_closed")
            await self._make_room(lesson)
            await self._enlist(lesson, [visitor])

    @command
    async def readmit(self, visitor: Visitor, person: str, code: str) -> None:
        """Make the visitor this newcomer again, if that is what the person is or was."""
        async with self.lobby.seating:
            lesson, gone = self.lesson, self.stepped_out(person)
            if lesson and gone:
                await self._make_room(lesson)
            elif not lesson or person not in lesson.state.newcomers:
                return
            # Once they are recognised they count as connected, and cannot be let go.
            if visitor.person != person:
                await joining.give_up_seat(visitor)
            await recovery.be_recognised(visitor, person, code)
            if gone:
                visitor.profile = replace(visitor.profile, name=gone.name)
                await self._enlist(lesson, [visitor])

    async def gather(self, lesson: Lesson) -> None:
        """Take in whoever is in the lobby, while there is room. The caller holds `seating`."""
        if lesson is not self.lesson:
            return
        await self.let_go(lesson)
        if lesson.state.door_closed:
            return
        # Someone who came in with a class's code is here for that class, and must ask to join.
        waiting = {
            one.person: one
            for one in self.lobby.visitors
            if self.is_invited(one) and _is_in_lobby(one) and not self.is_on_a_list(one)
        }
        by_name = sorted(waiting.values(), key=lambda one: one.name)
        if taken := by_name[: self._room_in(lesson)]:
            await self._enlist(lesson, taken)

    async def let_go(self, lesson: Lesson) -> None:
        """The newcomers who have left step out. The caller holds `seating`."""
        state, pupils = lesson.state, self.lobby.pupils
        enrolled = (pupils[one] for one in state.newcomers if one in pupils)
        newcomers = [one for one in enrolled if not _has_taken_part(lesson, one)]
        connected = self._classroom.connected(state.class_id)
        gone = [one for one in newcomers if one.id not in connected]
        state = replace(state, newcomers=tuple(one.id for one in newcomers))
        if not gone and state == lesson.state:
            return
        for pupil in gone:
            await self._free_seat(lesson, pupil)
        code_hashes = {one: hash_code(one.code, self.lobby.salt) for one in gone}
        run, date = self.lobby.database.run, self.lobby.clock.date()
        lesson.state = await run(walk_ins.let_go, state, code_hashes, date)
        for guest in lesson.state.stepped_out:
            lesson.present.discard(guest.person)
            # Or `reload` would take them for deleted, and give their own games' seats away.
            self.lobby.pupils.pop(guest.person, None)
        await self._classroom.reload()

    async def _free_seat(self, lesson: Lesson, pupil: Pupil) -> None:
        """A latecomer's: it was a bot's, or its table was opened for them."""
        for table in self._classroom.tables_of(lesson):
            if [seat.person for seat in table.state.seats if seat.person] == [pupil.id]:
                await self.lobby.exchange([table], [])
                continue
            async with table.lock:
                if (at := table.state.seat_of(pupil.id)) is not None:
                    await table.commit(table.state.with_seat(at, seating.bot_for(table.state)))

    def _room_in(self, lesson: Lesson) -> int:
        return max(0, MAX_PUPILS - len(self._class_of(lesson).pupils))

    def _class_of(self, lesson: Lesson) -> SchoolClass:
        lesson.check_running()  # It ends when its class is deleted, which takes no lock.
        return self._classroom.classes[lesson.state.class_id]

    async def _make_room(self, lesson: Lesson) -> None:
        await self.let_go(lesson)
        if not self._room_in(lesson):
            raise Refusal("too_many_pupils", limit=MAX_PUPILS)

    async def _enlist(self, lesson: Lesson, visitors: Sequence[Visitor]) -> None:
        classroom, school_class = self._classroom, self._class_of(lesson)
        added: list[Pupil] = []
        for visitor in visitors:
            # A name from a class's list is not copied, or deleting that class would miss it.
            name = visitor.offered_name if self.is_on_a_list(visitor) else visitor.name
            pupil = new_pupil(school_class.id, name, name, [*school_class.pupils, *added])
            if not visitor.pupil:  # A guest stays who they are, with their code and their seats.
                pupil = replace(pupil, id=visitor.person, code=visitor.guest_code or pupil.code)
            added.append(pupil)
        run, date = self.lobby.database.run, self.lobby.clock.date()
        lesson.state = await run(walk_ins.take_in, lesson.state, added, date)
        for visitor in visitors:
            await joining.give_up_seat(visitor)
        await classroom.reload()
        for visitor, pupil in zip(visitors, added, strict=True):
            visitor.person, visitor.guest_code = pupil.id, pupil.code
            classroom.sign_out(pupil.id, "seat_taken_back", keep=visitor)
        classroom.publish(lesson)
        await classroom.take_attendance(lesson)


def _has_taken_part(lesson: Lesson, pupil: Pupil) -> bool:
    answered, adjusted = pupil.id in lesson.attempts, pupil.adjustments != NO_ADJUSTMENTS
    return answered or adjusted or pupil.id in lesson.took_part


def _is_in_lobby(visitor: Visitor) -> bool:
    """A game against bots alone counts: children press Enter until something happens."""
    table = visitor.table
    playing = visitor.seat is not None and table and table.state.phase is Phase.PLAYING
    with_others = playing and table and sum(not seat.bot for seat in table.state.seats) > 1
    return visitor.may_play and not (visitor.choosing_name or with_others)
