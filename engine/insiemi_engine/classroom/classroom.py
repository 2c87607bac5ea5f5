"""Classes and their lessons in progress, and what a pupil can do in them."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from insiemi_engine.classroom.lesson import Lesson, LessonView, Message
from insiemi_engine.classroom.tournaments.record_book import RecordBook
from insiemi_engine.classroom.tournaments.views import own_standing
from insiemi_engine.classroom.walk_ins import WalkIns
from insiemi_engine.classroom.whiteboard import Whiteboard
from insiemi_engine.classroom.works.register import Register
from insiemi_engine.codes import new_id
from insiemi_engine.errors import Refusal
from insiemi_engine.learning.attempts import Attempt
from insiemi_engine.learning.exercises.syllabus import Asked
from insiemi_engine.lobby import Lobby, Visitor, joining, memory, recovery, seating
from insiemi_engine.lobby.table import Table
from insiemi_engine.lobby.visitor import command
from insiemi_engine.storage import attempts, calendar, classes, erasure, history, settings
from insiemi_engine.storage.models import (
    LessonState,
    Phase,
    Pupil,
    SchoolClass,
    Seat,
    Stage,
    TableState,
)

# A lesson that nobody ended must not catch the class on another day.
LESSON_HOURS = 8
_CHECK_EVERY = 5


class Classroom:
    def __init__(self, lobby: Lobby) -> None:
        self.lobby = lobby
        self.classes: dict[str, SchoolClass] = {}
        self.lessons: dict[str, Lesson] = {}
        self.last_ended: Lesson | None = None
        self.whiteboard = Whiteboard(lobby)
        self.works = Register(lobby, self._is_paused)
        self.tournaments = RecordBook(lobby)
        self.walk_ins = WalkIns(self)
        self._seen_changes = 0

    def start(self) -> None:
        """Call once the lobby has its tables back."""
        database = self.lobby.database
        self._seen_changes = database.call(settings.outside_changes) + self.lobby.expiries
        self._install(database.call(classes.load_all))
        self.works.start()
        self.tournaments.start()
        for state in database.call(classes.load_lessons):
            self.lessons[state.class_id] = lesson = Lesson(state, self.lobby.clock.now())
            lesson.attempts = database.call(attempts.in_lesson, state.class_id, state.id)
            self.publish(lesson)
        self.lobby.on_attempt = self._note_attempt
        self.lobby.on_move = self.walk_ins.note_part_taken
        self.lobby.every(_CHECK_EVERY, self._look_after)

    def view(self, visitor: Visitor) -> LessonView | None:
        pupil = visitor.pupil
        if not (pupil and (lesson := self.lessons.get(pupil.class_id))):
            return None
        state, school_class = lesson.state, self.classes[pupil.class_id]
        left = tuple(lesson.quiz_left(pupil)) if state.stage is Stage.QUIZ else ()
        code = pupil.code if school_class.walk_in else None
        return LessonView(
            school_class.name,
            state.stage,
            state.paused,
            left,
            code,
            state.quiz_seed,
            state.cards_in_sight,
            state.options.specials,
            own_standing(self.tournaments, state, pupil.id),
        )

    def quiz_left(self, visitor: Visitor) -> tuple[Asked, ...]:
        lesson = self.view(visitor)
        return lesson.quiz_left if lesson else ()

    def unread(self, visitor: Visitor) -> list[Message]:
        if not (lesson := self._lesson_of(visitor)):
            return []
        return [one for one in lesson.messages if one.number > lesson.read.get(visitor.person, 0)]

    def mark_read(self, visitor: Visitor) -> None:
        """The oldest of their unread messages."""
        if (lesson := self._lesson_of(visitor)) and (unread := self.unread(visitor)):
            lesson.read[visitor.person] = unread[0].number

    def tables_of(self, lesson: Lesson) -> list[Table]:
        tables = (t for t in self.lobby.tables.values() if t.state.lesson == lesson.state.id)
        return sorted(tables, key=lambda table: table.state.code)

    def connected(self, class_id: str) -> dict[str, Visitor]:
        return {
            visitor.person: visitor
            for visitor in self.lobby.visitors
            if (pupil := visitor.pupil) and pupil.class_id == class_id
        }

    def free_to_play(self, class_id: str) -> dict[str, Visitor]:
        """Those who are connected, but for any who are sitting a test."""
        present = self.connected(class_id).items()
        return {pupil: one for pupil, one in present if not self.works.is_sitting_a_test(pupil)}

    def pupil_with(self, code: str) -> Pupil | None:
        return next((one for one in self.lobby.pupils.values() if one.code == code), None)

    async def enter_code(self, visitor: Visitor, text: str) -> None:
        """A personal code or a seat code: they look alike, and are typed in the same place."""
        code = recovery.checked_code(visitor, text)
        await self.sync()
        pupil = self.pupil_with(code)
        person = pupil.id if pupil else await recovery.person_with(self.lobby, code)
        # Not by way of the code's own table, whose players would see them come and go.
        if person and await self.return_to_lesson(visitor, person, code):
            return
        if pupil:
            await self.sign_in(visitor, pupil)
        else:
            await recovery.resume(visitor, code)
            if visitor.pupil:
                await self.sign_in(visitor, visitor.pupil)

    async def return_to_lesson(self, visitor: Visitor, person: str, code: str) -> bool:
        """For a visitor who has this person's code. False if the person has no lesson now."""
        await self.walk_ins.readmit(visitor, person, code)
        if (pupil := self.lobby.pupils.get(person)) and pupil.class_id in self.lessons:
            await self.sign_in(visitor, pupil)
            return True
        return False

    @command
    async def take_place(self, visitor: Visitor, *, asked: bool = False) -> None:
        """Back to their own seat; or, for a latecomer, a bot's seat or a new table with bots."""
        async with self.lobby.seating:
            lesson = self._lesson_of(visitor)
            tables = self.tables_of(lesson) if lesson else list(self.lobby.tables.values())
            unfinished = [table for table in tables if table.state.phase is not Phase.FINISHED]
            # In a lesson a finished table is still theirs, with its result and its rematch.
            for table in (*unfinished, *(tables if lesson else ())):
                if table.state.seat_of(visitor.person) is not None:
                    return visitor.sit_at(table)
            if lesson and lesson.state.stage is Stage.PLAYING:
                await self._seat_latecomer(lesson, visitor, unfinished)
                if self.tournaments.in_play(lesson.state.class_id):
                    visitor.notice = "late_for_round"
            elif asked:
                raise Refusal("no_new_games")
            return None

    async def take_attendance(self, lesson: Lesson) -> None:
        if new := self.connected(lesson.state.class_id).keys() - lesson.present:
            with suppress(Refusal):  # It keeps nobody out, and is tried again every few seconds.
                await self.lobby.database.run(history.mark_present, lesson.state.id, new)
                lesson.present |= new

    async def save(self, lesson: Lesson, state: LessonState) -> None:
        await self.store(lesson, state)
        self.publish(lesson)

    async def store(self, lesson: Lesson, state: LessonState) -> None:
        """For a caller who has more to change before anyone is told."""
        await self.lobby.database.run(classes.save_lesson, state)
        lesson.state = state
        if not state.paused:
            lesson.pause_note = ""
        if state.stage is Stage.ENDED:
            self.lessons.pop(state.class_id, None)
            self.last_ended, lesson.ended_at = lesson, self.lobby.clock.now()
        else:
            self.lessons[state.class_id] = lesson

    async def end(self, lesson: Lesson) -> None:
        """The caller holds the lobby's `seating`."""
        await self.walk_ins.let_go(lesson)
        await self.close_tables(lesson)
        if (own := self.classes.get(lesson.state.class_id)) and own.walk_in:
            await self.tournaments.wind_up(own.id)
        await self.save(lesson, replace(lesson.state, stage=Stage.ENDED, paused=False))

    async def close_tables(self, lesson: Lesson) -> None:
        """An open round of a tournament is counted as it stands. The caller holds `seating`."""
        if tournament := self.tournaments.in_play(lesson.state.class_id):
            await self.tournaments.close_round(tournament, self.tables_of(lesson))
        else:
            await self.lobby.exchange(self.tables_of(lesson), [])

    def show_to(self, tables: list[Table]) -> None:
        """Those who are connected sit down in the seats that these tables hold for them."""
        here = {visitor.person: visitor for visitor in self.lobby.visitors}
        for table in tables:
            for seat in table.state.seats:
                if visitor := here.get(seat.person or ""):
                    visitor.sit_at(table)

    def publish(self, lesson: Lesson) -> None:
        state = lesson.state
        for table in self.tables_of(lesson):
            self._govern(table, state)
            table.refresh()
        for visitor in self.connected(state.class_id).values():
            visitor.lesson_id = None if state.stage is Stage.ENDED else state.id
            if not visitor.in_lesson:
                visitor.notice = "lesson_ended"
            elif visitor.table and visitor.table.state.lesson is None:
                visitor.stand_up()
            visitor.changed()
        self.lobby.listing_changed()

    async def sync(self) -> None:
        """Catch up with a command-line import or deletion, or with what has expired."""
        changes = await self.lobby.database.run(settings.outside_changes) + self.lobby.expiries
        if changes != self._seen_changes:
            await self.reload()
            self._seen_changes = changes

    async def reload(self) -> None:
        found = await self.lobby.database.run(classes.load_all)
        before = self.lobby.pupils
        self._install(found)
        for class_id in self.lessons.keys() - self.classes.keys():
            lesson = self.lessons.pop(class_id)
            lesson.state = replace(lesson.state, stage=Stage.ENDED)
        await self.works.drop_deleted()
        await self.tournaments.drop_deleted()
        deleted = before.keys() - self.lobby.pupils.keys()
        for pupil_id in deleted:
            for lesson in self.lessons.values():
                lesson.attempts.pop(pupil_id, None)
            await self._unseat(pupil_id)
        if deleted:  # Their live tables may have been written again since the deletion.
            await self.lobby.database.run(erasure.note_pupils, deleted)
        for lesson in self.lessons.values():
            self.publish(lesson)

    async def _unseat(self, pupil_id: str) -> None:
        """Sign a deleted pupil out, and give their seats to bots."""
        self.sign_out(pupil_id, "removed")
        await self.change_seats(pupil_id, lambda state, _: seating.bot_for(state))

    async def change_seats(self, pupil_id: str, change: Callable[[TableState, Seat], Seat]) -> None:
        """At every live table where the pupil has a seat."""
        for table in list(self.lobby.tables.values()):
            async with table.lock:
                state = table.state
                if (at := state.seat_of(pupil_id)) is not None and not table.closed:
                    await table.commit(state.with_seat(at, change(state, state.seats[at])))

    def sign_out(self, pupil_id: str, notice: str, keep: Visitor | None = None) -> None:
        for visitor in list(self.lobby.visitors):
            if visitor.person == pupil_id and visitor is not keep:
                visitor.dismiss(notice)
                visitor.become_nobody()
                visitor.removed_as = pupil_id if notice == "removed" else None

    async def sign_in(self, visitor: Visitor, pupil: Pupil) -> None:
        self._turn_away_if_removed(pupil)
        if visitor.person != pupil.id:
            await joining.leave(visitor)
            await memory.recall(visitor, pupil.id)
            self._turn_away_if_removed(pupil)  # The teacher may have done it meanwhile.
        lesson = self.lessons.get(pupil.class_id)
        self.sign_out(pupil.id, "seat_taken_back", keep=visitor)
        visitor.lesson_id = lesson.state.id if lesson else None
        visitor.removed_as = None
        has_work = any(one.progress.unfinished for one in self.works.seen_by(pupil.id))
        visitor.notice = None if lesson or has_work else "no_lesson_yet"
        if not self.works.is_sitting_a_test(pupil.id):
            await self.take_place(visitor)
        visitor.changed()
        if lesson:
            await self.take_attendance(lesson)

    def _turn_away_if_removed(self, pupil: Pupil) -> None:
        if (lesson := self.lessons.get(pupil.class_id)) and pupil.id in lesson.state.removed:
            self.sign_out(pupil.id, "removed")
            raise Refusal("removed")

    async def _seat_latecomer(self, lesson: Lesson, visitor: Visitor, tables: list[Table]) -> None:
        for table in tables:
            async with table.lock:
                free = (None, *lesson.state.removed)
                bots = [at for at, seat in enumerate(table.state.seats) if seat.person in free]
                if bots and table.state.phase is Phase.PLAYING:
                    await table.commit(table.state.with_seat(bots[0], visitor.new_seat()))
                    return visitor.sit_at(table)
        (code,) = self.lobby.free_codes(1)
        options = replace(lesson.state.options, players=4)
        state = TableState(new_id(), code, options, (visitor.new_seat(),), lesson.state.id)
        (table,) = await self.lobby.exchange([], [seating.started(state, self.lobby.random)])
        self._govern(table, lesson.state)
        return visitor.sit_at(table)

    def _govern(self, table: Table, lesson: LessonState) -> None:
        table.paused, table.barred = lesson.paused, lesson.removed
        table.in_tournament = self.tournaments.in_play(lesson.class_id) is not None
        table.rematch_allowed = lesson.stage is Stage.PLAYING and not table.in_tournament

    def _lesson_of(self, visitor: Visitor) -> Lesson | None:
        return self.lessons.get(pupil.class_id) if (pupil := visitor.pupil) else None

    def _is_paused(self, visitor: Visitor) -> bool:
        return (lesson := self._lesson_of(visitor)) is not None and lesson.state.paused

    def _install(self, found: list[SchoolClass]) -> None:
        self.classes = {one.id: one for one in found}
        self.lobby.pupils = {pupil.id: pupil for one in found for pupil in one.pupils}

    def _note_attempt(self, pupil: Pupil, attempt: Attempt) -> None:
        if lesson := self.lessons.get(pupil.class_id):
            lesson.attempts.setdefault(pupil.id, []).append(attempt)

    async def _is_forgotten(self, lesson: Lesson) -> bool:
        """A date that has jumped ends no lesson, and one set back keeps none going."""
        clock, longest = self.lobby.clock, LESSON_HOURS * 3600
        if clock.now() - lesson.running_since > longest:
            return True
        old = clock.date() - lesson.state.started_at > longest
        return old and not await self.lobby.database.run(calendar.is_doubtful, clock.date())

    async def _look_after(self) -> None:
        await self.sync()
        async with self.lobby.seating:
            for lesson in list(self.lessons.values()):
                await self.walk_ins.let_go(lesson)
                await self.take_attendance(lesson)
                if await self._is_forgotten(lesson):
                    await self.end(lesson)
            known = {None, *(lesson.state.id for lesson in self.lessons.values())}
            await self.tournaments.close_strays(known)
            if orphans := [t for t in self.lobby.tables.values() if t.state.lesson not in known]:
                await self.lobby.exchange(orphans, [])
