"""A console left on a lesson that has ended does nothing to the class's next one."""

import pytest

from insiemi_engine.classroom.tournament_director import Director
from insiemi_engine.lobby import Options
from insiemi_engine.presenters import console
from insiemi_engine.storage.tournaments import Terms
from tests.support.games import refusal, start_lesson
from tests.support.screens import teacher_presenter


class Room:
    async def set_up(self, classroom):
        self.classroom = classroom
        self.teacher, self.first, self.pupils = await start_lesson(classroom, 3)
        self.class_id = self.first.state.class_id
        self.console = await teacher_presenter(classroom)
        await self.console.do(console.OpenLesson(self.class_id))
        return self

    async def next_lesson(self):
        await self.teacher.end_lesson(self.first)
        self.lesson = await self.teacher.start_lesson(self.class_id, Options())
        for pupil in self.pupils:
            pupil.notice = None

    def state(self):
        tables = [table.state for table in self.classroom.tables_of(self.lesson)]
        pupils = [(one.lesson_id, one.notice, self.classroom.unread(one)) for one in self.pupils]
        return self.lesson.state, tables, pupils, self.classroom.tournaments.of_class(self.class_id)

    async def refuses(self, *commands):
        before = self.state()
        refused = {command: await refusal(self.console.do(command)) for command in commands}
        assert self.state() == before
        assert refused == dict.fromkeys(commands, "lesson_over")


@pytest.fixture
async def room(classroom):
    return await Room().set_up(classroom)


async def test_its_commands_are_refused(room):
    await room.next_lesson()
    await room.refuses(
        console.Say("Ciao"),
        console.SeatEveryone(),
        console.Pause(True),
        console.CallLastRound(),
        console.AskQuestions(),
        console.EndLesson(),
        console.SetUpTournament(Terms()),
    )


async def test_its_tournament_commands_are_refused(room, classroom):
    director = Director(room.teacher, room.class_id)
    await director.set_up(Terms())
    key = classroom.tournaments.newest(room.class_id).id
    await room.next_lesson()
    await room.refuses(console.DealRound(key, 1), console.ChangeRounds(key, 5))
    await director.deal_round(key, 1)
    await room.refuses(
        console.CloseRound(key, 1), console.AnnulRound(key, 1), console.DeleteTournament(key)
    )


@pytest.mark.parametrize("by_the_list", [False, True])
async def test_a_pupils_page_that_was_opened_from_it_stays_with_it(room, by_the_list):
    if by_the_list:
        await room.console.do(console.OpenPupils())
    await room.console.do(console.OpenPupil(room.pupils[0].person))
    await room.next_lesson()
    await room.teacher.seat_everyone(room.lesson)
    await room.refuses(console.PutInBot(), console.RemovePupil(), console.GiveSeatBack())
    now = room.console.snapshot()
    assert (now.place.status, now.offer(console.RemovePupil)) == (None, None)
