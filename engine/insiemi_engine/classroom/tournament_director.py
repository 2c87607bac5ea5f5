"""What the teacher does to a tournament. Each command names the round that it was meant for."""

from dataclasses import replace

from insiemi_engine.classroom.lesson import Lesson
from insiemi_engine.classroom.teacher import Teacher
from insiemi_engine.classroom.tournaments import rounds
from insiemi_engine.classroom.tournaments.draw import draw_tables
from insiemi_engine.codes import new_id
from insiemi_engine.errors import Refusal
from insiemi_engine.lobby import seating
from insiemi_engine.lobby.table import Table
from insiemi_engine.lobby.visitor import command
from insiemi_engine.storage.models import Stage
from insiemi_engine.storage.tournaments import Terms, Tournament


class Director:
    def __init__(self, teacher: Teacher, class_id: str) -> None:
        self.lobby = teacher.lobby
        self._teacher, self._classroom, self._class_id = teacher, teacher.classroom, class_id
        self._book = teacher.classroom.tournaments

    @command
    async def set_up(self, terms: Terms) -> None:
        async with self.lobby.seating:
            self._check_can_play()
            if (newest := self._book.newest(self._class_id)) and not newest.finished:
                raise Refusal("tournament_running")
            await self._book.add(Tournament(new_id(), self._class_id, self._date, terms))
            self._publish()

    @command
    async def deal_round(self, tournament_id: str, number: int) -> None:
        """For all who are connected. Games outside the tournament are closed."""
        classroom, teacher, random = self._classroom, self._teacher, self.lobby.random
        async with self.lobby.seating:
            if not (lesson := self._lesson):
                raise Refusal("no_lesson")
            tournament = self._after_round(tournament_id, number - 1)
            if tournament.in_play or tournament.finished:
                raise Refusal("too_late")
            await classroom.walk_ins.gather(lesson)
            if not (present := classroom.free_to_play(self._class_id)):
                raise Refusal("nobody_present")
            planned = teacher.tables_for(
                lesson, draw_tables(present, tournament.rounds, random), present
            )
            states = [seating.started_in_order(state, random) for state in planned]
            begun = rounds.opened(tournament, states, self._date)
            await classroom.store(lesson, lesson.state.dealt_to(present))
            try:
                classroom.show_to(await self._book.save(begun, classroom.tables_of(lesson), states))
            finally:
                classroom.publish(lesson)

    @command
    async def close_round(self, tournament_id: str, number: int) -> bool:
        """False if it had hardly begun, and is to be dealt again."""
        async with self.lobby.seating:
            tournament = self._after_round(tournament_id, number)
            if not tournament.in_play:
                raise Refusal("too_late")
            try:
                await self._book.close_round(tournament, await self._call_back(tournament))
            finally:
                self._publish()
            return len(self._newest(tournament_id).rounds) == number

    @command
    async def annul_round(self, tournament_id: str, number: int) -> None:
        """The last one, open or closed: its points go, and it is to be dealt again."""
        async with self.lobby.seating:
            self._check_can_play()
            tournament = self._after_round(tournament_id, number)
            if not tournament.rounds:
                raise Refusal("too_late")
            try:
                tables = await self._call_back(tournament)
                await self._book.save(rounds.without_last(tournament), tables)
            finally:
                self._publish()

    @command
    async def change_length(self, tournament_id: str, count: int) -> None:
        """As many rounds as were played end it; more bring a finished one back."""
        async with self.lobby.seating:
            self._check_can_play()
            tournament = self._newest(tournament_id)
            tournament = replace(tournament, terms=replace(tournament.terms, rounds=count))
            if count < len(tournament.rounds):
                raise Refusal("rounds_played", count=len(tournament.rounds))
            if tournament.finished and self._lesson:  # Its projector has a podium to show.
                tournament = replace(tournament, lesson=self._lesson.state.id)
            await self._book.save(tournament)
            self._publish()

    @command
    async def delete(self, tournament_id: str) -> None:
        async with self.lobby.seating:
            tournament = self._book.find(self._class_id, tournament_id)
            try:
                await self._book.delete(tournament, await self._call_back(tournament))
            finally:
                self._publish()
        await self.lobby.database.erase_traces()

    @property
    def _lesson(self) -> Lesson | None:
        return self._classroom.lessons.get(self._class_id)

    @property
    def _date(self) -> float:
        return self.lobby.clock.date()

    def _check_can_play(self) -> None:
        if self._teacher.school_class(self._class_id).walk_in and not self._lesson:
            raise Refusal("tournament_needs_lesson")

    def _newest(self, tournament_id: str) -> Tournament:
        tournament = self._book.find(self._class_id, tournament_id)
        if tournament is not self._book.newest(self._class_id):
            raise Refusal("too_late")
        return tournament

    def _after_round(self, tournament_id: str, dealt: int) -> Tournament:
        """A second click, or one on a console that is behind, must not reach the next round."""
        tournament = self._newest(tournament_id)
        if len(tournament.rounds) != dealt:
            raise Refusal("too_late")
        return tournament

    async def _call_back(self, tournament: Tournament) -> list[Table]:
        """The open round's tables, about to close. From now on nobody is given a new one."""
        if not (tournament.in_play and (lesson := self._lesson)):
            return []
        waiting = replace(lesson.state, stage=Stage.GATHERING, paused=False)
        await self._classroom.store(lesson, waiting)
        return self._classroom.tables_of(lesson)

    def _publish(self) -> None:
        if lesson := self._lesson:
            self._classroom.publish(lesson)
