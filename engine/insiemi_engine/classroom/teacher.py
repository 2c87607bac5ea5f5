"""What only the teacher can do. An interface holds a Teacher only after checking credentials."""

import time
from collections.abc import AsyncIterator, Callable, Iterator, Mapping, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from itertools import count

from insiemi_engine.bots import Level
from insiemi_engine.classroom import table_plans
from insiemi_engine.classroom.classroom import Classroom
from insiemi_engine.classroom.enrolment import Enrolment, ListedName, correct_name, enrol
from insiemi_engine.classroom.lesson import Lesson, Message
from insiemi_engine.classroom.reports import Report, class_report
from insiemi_engine.classroom.table_plans import Grouping, Plan
from insiemi_engine.codes import new_code, new_id
from insiemi_engine.errors import Refusal
from insiemi_engine.learning.programme import Programme
from insiemi_engine.lobby import Options, Phase, Visitor, chores, seating
from insiemi_engine.lobby.visitor import command
from insiemi_engine.names import checked_name, clean_text
from insiemi_engine.storage import attempts, classes
from insiemi_engine.storage.history import EVER, Span
from insiemi_engine.storage.models import LessonState, Pupil, SchoolClass, Stage, TableState

MAX_MESSAGE = 200


class Teacher:
    def __init__(self, classroom: Classroom) -> None:
        self.classroom = classroom
        self.lobby = classroom.lobby

    @command
    async def start_lesson(self, class_id: str | None, options: Options) -> Lesson:
        """With no class, the lesson is for whoever is in the lobby."""
        classroom = self.classroom
        async with self.lobby.seating:
            running = classroom.lessons.get(class_id) if class_id else classroom.walk_ins.lesson
            if running:
                raise Refusal("lesson_running")
            class_id = (
                self.school_class(class_id).id if class_id else await self._new_walk_in_class()
            )
            clock = self.lobby.clock
            lesson = Lesson(LessonState(new_id(), class_id, options, clock.date()), clock.now())
            await classroom.save(lesson, lesson.state)
            await self.classroom.walk_ins.gather(lesson)
            await classroom.take_attendance(lesson)
        return lesson

    @command
    async def draw_up_tables(self, lesson: Lesson, grouping: Grouping) -> Plan:
        """For all who are connected. Nobody moves until `seat_everyone`."""
        async with self._in_charge_of(lesson):
            await self.classroom.walk_ins.gather(lesson)
            return await self._plan(lesson, grouping)

    @command
    async def seat_everyone(self, lesson: Lesson, how: Grouping | Plan = Grouping.RANDOM) -> None:
        """New tables for all who are connected. Games still in progress are closed."""
        lobby, classroom = self.lobby, self.classroom
        async with self._in_charge_of(lesson):
            if classroom.tournaments.in_play(lesson.state.class_id):
                raise Refusal("round_in_play")
            await self.classroom.walk_ins.gather(lesson)
            plan = await self._plan(lesson, how) if isinstance(how, Grouping) else how
            present = classroom.free_to_play(lesson.state.class_id)
            if not present:
                raise Refusal("nobody_present")
            plan = table_plans.with_newcomers(table_plans.only(plan, present), present)
            planned = self.tables_for(lesson, plan, present)
            states = [seating.started(state, lobby.random) for state in planned]
            await classroom.store(lesson, lesson.state.dealt_to(present))
            try:
                classroom.show_to(await lobby.exchange(classroom.tables_of(lesson), states))
            finally:
                classroom.publish(lesson)

    @command
    async def pause(self, lesson: Lesson, paused: bool, cards_in_sight: bool = False) -> None:
        async with self._in_charge_of(lesson):
            state = replace(lesson.state, paused=paused, cards_in_sight=cards_in_sight)
            await self.classroom.save(lesson, state)

    @command
    async def set_door(self, lesson: Lesson, *, closed: bool) -> None:
        """Of a lesson with no list. Those who are in already can always come back."""
        async with self._in_charge_of(lesson):
            if lesson is not self.classroom.walk_ins.lesson:
                raise Refusal("not_here")
            await self.classroom.save(lesson, replace(lesson.state, door_closed=closed))

    def say(self, lesson: Lesson, text: str) -> None:
        lesson.check_running()
        message = clean_text(text)
        if not 0 < len(message) <= MAX_MESSAGE:
            raise Refusal("bad_message", limit=MAX_MESSAGE)
        number = lesson.messages[-1].number + 1 if lesson.messages else 1
        lesson.messages.append(Message(number, message))
        lesson.pause_note = message if lesson.state.paused else ""
        self.classroom.publish(lesson)

    @command
    async def call_last_round(self, lesson: Lesson) -> None:
        async with self._in_charge_of(lesson):
            if lesson.state.stage not in (Stage.PLAYING, Stage.LAST_ROUND):
                raise Refusal("no_games")
            await self.classroom.save(lesson, replace(lesson.state, stage=Stage.LAST_ROUND))
            for table in self.classroom.tables_of(lesson):
                await chores.call_last_round(table)

    @command
    async def start_quiz(self, lesson: Lesson) -> None:
        async with self._in_charge_of(lesson):
            seed = self.lobby.random.getrandbits(32)
            programme = self.school_class(lesson.state.class_id).programme
            state = replace(lesson.state, stage=Stage.QUIZ, paused=False)
            state = replace(state, quiz_seed=seed, quiz_programme=programme)
            await self.classroom.close_tables(lesson)
            await self.classroom.save(lesson, state)

    @command
    async def end_lesson(self, lesson: Lesson) -> None:
        async with self._in_charge_of(lesson):
            await self.classroom.end(lesson)

    @command
    async def put_in_bot(self, lesson: Lesson, pupil: Pupil) -> None:
        lesson.check_running()
        if not await self._bench(lesson, pupil, Level.MEDIUM):
            raise Refusal("pupil_not_seated")

    @command
    async def give_seat_back(self, lesson: Lesson, pupil: Pupil) -> None:
        """Undo a bot or a removal. A pupil who is not connected comes back with their code."""
        async with self._in_charge_of(lesson):
            removed = tuple(one for one in lesson.state.removed if one != pupil.id)
            await self.classroom.save(lesson, replace(lesson.state, removed=removed))
            await self._bench(lesson, pupil, None)
        waiting = (
            one for one in self.lobby.visitors if one.removed_as == pupil.id and not one.pupil
        )
        visitor = self.classroom.connected(pupil.class_id).get(pupil.id) or next(waiting, None)
        if visitor:
            await self.classroom.sign_in(visitor, pupil)

    @command
    async def remove(self, lesson: Lesson, pupil: Pupil) -> None:
        """Out of this lesson. Their name and results stay in the class.

        With no list they could return under another name, so the door closes behind them.
        """
        async with self._in_charge_of(lesson):
            state = lesson.state.no_longer_new([pupil.id])
            state = replace(state, removed=(*state.removed, pupil.id))
            if lesson is self.classroom.walk_ins.lesson:
                state = replace(state, door_closed=True)
            await self.classroom.save(lesson, state)
            await self._bench(lesson, pupil, Level.MEDIUM)
            self.classroom.sign_out(pupil.id, "removed")

    @command
    async def rename(self, pupil: Pupil, text: str) -> None:
        shown = checked_name(text)
        pupil = self.lobby.pupils.get(pupil.id, pupil)
        school_class = self.classroom.classes.get(pupil.class_id)
        others = (one for one in school_class.pupils if one != pupil) if school_class else ()
        if any(one.short_name.casefold() == shown.casefold() for one in others):
            raise Refusal("name_in_class", name=shown)
        name = shown if school_class and school_class.walk_in else pupil.name
        await self._update(replace(pupil, name=name, short_name=shown))

    @command
    async def correct_name(self, pupil: Pupil, text: str) -> None:
        await self.lobby.database.run(correct_name, pupil, text, self.lobby.clock.date())
        await self.classroom.reload()

    @command
    async def reset_code(self, pupil: Pupil) -> None:
        """Whoever has the old code is signed out, and any seat code got with it stops working."""
        await self._update(replace(self.lobby.pupils.get(pupil.id, pupil), code=new_code()))
        self.classroom.walk_ins.note_part_taken(pupil.id)  # The teacher has yet to read the code.
        self.classroom.sign_out(pupil.id, "code_reset")
        await self.classroom.change_seats(pupil.id, lambda _, seat: replace(seat, code_hash=None))

    @command
    async def enrol(self, class_name: str, names: Sequence[ListedName]) -> Enrolment:
        done = await self.lobby.database.run(enrol, class_name, names, self.lobby.clock.date())
        await self.classroom.reload()
        return done

    @command
    async def delete(self, what: Pupil | SchoolClass) -> None:
        await self.lobby.database.run(classes.delete, what)
        await self.classroom.reload()
        await self.lobby.database.erase_traces()

    @command
    async def note_slips(self, class_id: str, address: str) -> None:
        await self.lobby.database.run(classes.note_slips, class_id, address)
        await self.classroom.reload()

    @command
    async def change_programme(
        self, class_id: str, change: Callable[[Programme], Programme]
    ) -> None:
        """Under the lock, so that two quick ticks are both kept."""
        async with self.lobby.seating:
            programme = change(self.school_class(class_id).programme)
            await self.lobby.database.run(classes.save_programme, class_id, programme)
            await self.classroom.reload()
        for visitor in self.classroom.connected(class_id).values():
            visitor.changed()

    async def report(self, class_id: str, span: Span = EVER) -> Report:
        return await self.lobby.database.read(class_report, self.school_class(class_id), span)

    def school_class(self, class_id: str) -> SchoolClass:
        if class_id not in self.classroom.classes:
            raise Refusal("class_gone")
        return self.classroom.classes[class_id]

    def tables_for(
        self, lesson: Lesson, plan: Plan, present: Mapping[str, Visitor]
    ) -> Iterator[TableState]:
        """Not dealt yet. Their numbers rise in the order of the plan."""
        for pupils, code in zip(plan, self.lobby.free_codes(len(plan)), strict=True):
            seats = tuple(present[pupil].new_seat() for pupil in pupils)
            options = replace(lesson.state.options, players=max(3, len(seats)))
            yield TableState(new_id(), code, options, seats, lesson.state.id)

    @asynccontextmanager
    async def _in_charge_of(self, lesson: Lesson) -> AsyncIterator[None]:
        """Nobody changes seats meanwhile. The lesson may have ended during the wait for that."""
        async with self.lobby.seating:
            lesson.check_running()
            yield

    async def _plan(self, lesson: Lesson, grouping: Grouping) -> Plan:
        class_id = lesson.state.class_id
        known = await self.lobby.database.run(attempts.scores, class_id)
        present = self.classroom.free_to_play(class_id)
        scores = {pupil: known.get(pupil, attempts.UNTRIED_SCORE) for pupil in present}
        return table_plans.draw_up(grouping, scores, self.lobby.random)

    async def _update(self, pupil: Pupil) -> None:
        await self.lobby.database.run(classes.update_pupil, pupil)
        await self.classroom.reload()

    async def _bench(self, lesson: Lesson, pupil: Pupil, bot: Level | None) -> bool:
        for table in self.classroom.tables_of(lesson):
            async with table.lock:
                at = table.state.seat_of(pupil.id)
                if at is not None and (bot is None or table.state.phase is Phase.PLAYING):
                    seat = replace(table.state.seats[at], bot=bot)
                    await table.commit(table.state.with_seat(at, seat))
                    return True
        return False

    async def _new_walk_in_class(self) -> str:
        date = self.lobby.clock.date()
        stem = time.strftime("%Y-%m-%d-%H%M", time.localtime(date))
        taken = {one.name for one in self.classroom.classes.values()}
        names = (f"{stem}-{number}" if number > 1 else stem for number in count(1))
        made = SchoolClass(new_id(), next(name for name in names if name not in taken), True)
        await self.lobby.database.run(classes.save, made, date)
        await self.classroom.reload()
        return made.id
