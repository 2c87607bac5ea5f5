"""A lesson's controls, and the projector."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import assert_never

from insiemi_engine.classroom.lesson import Lesson
from insiemi_engine.classroom.overview import is_under_way, pupil_statuses, table_statuses
from insiemi_engine.classroom.table_plans import Grouping
from insiemi_engine.classroom.tournaments.views import lesson_scoreboard
from insiemi_engine.presenters import console
from insiemi_engine.presenters.pages.desk import Desk, Page
from insiemi_engine.presenters.pages.directing import direct
from insiemi_engine.presenters.pages.programme import ClassProgramme
from insiemi_engine.presenters.pages.pupils import OnePupil, Pupils
from insiemi_engine.presenters.pages.report import open_report
from insiemi_engine.presenters.pages.seating import Seating
from insiemi_engine.presenters.projection import newest_lesson, projection
from insiemi_engine.storage.history import Span
from insiemi_engine.storage.models import Stage


@dataclass(eq=False)
class LessonControls(Page):
    lesson: Lesson

    def place(self) -> console.LessonPage | None:
        classroom, state = self.desk.teacher.classroom, self.lesson.state
        if not (school_class := classroom.classes.get(state.class_id)):
            return None
        return console.LessonPage(
            school_class,
            state.id,
            state.stage,
            state.paused,
            state.cards_in_sight,
            is_under_way(classroom, self.lesson),
            tuple(pupil_statuses(classroom, self.lesson)),
            tuple(table_statuses(classroom, self.lesson)),
            self.desk.directions,
            lesson_scoreboard(classroom.tournaments, state),
            state.options.learn,
            state.door_closed,
        )

    def offers(self) -> Iterator[object]:
        state = self.lesson.state
        if state.stage is Stage.ENDED:
            yield from (console.OpenProjector(), console.OpenReport())
            return
        board = lesson_scoreboard(self.desk.teacher.classroom.tournaments, state)
        in_round = board is not None and board.in_play
        if board and in_round:
            yield console.CloseRound(board.id, board.round)
        elif board and not board.finished:
            yield console.DealRound(board.id, board.round + 1)
        if not in_round:
            yield console.SeatEveryone()
        yield from (console.Pause(not state.paused), console.Say())
        yield from (console.OpenPupils(), console.OpenProjector(), console.CallLastRound())
        yield from (console.AskQuestions(), console.OpenReport(), console.EndLesson())
        yield console.OpenProgramme()
        if self.lesson is self.desk.teacher.classroom.walk_ins.lesson:
            yield console.SetDoor(not state.door_closed)
        if not in_round:
            yield from map(console.SeatEveryone, (Grouping.MIXED, Grouping.LEVEL))
        if not state.paused:
            yield console.Pause(True, cards_in_sight=True)

    async def do(self, intent: object) -> None:
        desk, state = self.desk, self.lesson.state
        match intent:
            case console.OpenProgramme():
                self.open(ClassProgramme(desk, state.class_id))
            case console.OpenPupils():
                self.open(Pupils(desk, state.class_id, self.lesson))
            case console.OpenPupil(pupil_id):
                self.open(OnePupil(desk, state.class_id, pupil_id, self.lesson))
            case console.ArrangeTables():
                self.open(Seating(desk, self.lesson))
            case console.OpenProjector():
                self.open(Projector(desk, self.lesson))
            case console.OpenReport():
                await open_report(desk, state.class_id, Span(state.id))
            case _ if isinstance(intent, console.ForLesson):
                await self._command(intent)
            case _ if isinstance(intent, console.ForTournament):
                self.lesson.check_running()
                await direct(desk, state.class_id, intent)
            case _:
                await super().do(intent)

    async def _command(self, intent: console.ForLesson) -> None:
        teacher, lesson = self.desk.teacher, self.lesson
        match intent:
            case console.SeatEveryone(grouping):
                await teacher.seat_everyone(lesson, grouping)
            case console.Pause(paused, cards_in_sight):
                await teacher.pause(lesson, paused, cards_in_sight)
            case console.SetDoor(closed):
                await teacher.set_door(lesson, closed=closed)
            case console.Say(text):
                teacher.say(lesson, text)
                self.desk.tell("message_sent")
            case console.CallLastRound():
                await teacher.call_last_round(lesson)
            case console.AskQuestions():
                await teacher.start_quiz(lesson)
            case console.EndLesson():
                await teacher.end_lesson(lesson)
            case _:
                assert_never(intent)


@dataclass(eq=False)
class Projector(Page):
    """With no `lesson` of its own, it follows the newest."""

    lesson: Lesson | None = None

    def place(self) -> console.ProjectorPage:
        classroom = self.desk.teacher.classroom
        return projection(classroom, self.lesson or newest_lesson(classroom), self.desk.directions)


async def start_lesson(desk: Desk, intent: console.StartLesson) -> None:
    lesson = await desk.teacher.start_lesson(intent.class_id, intent.options)
    desk.pages[1:] = [LessonControls(desk, lesson)]
