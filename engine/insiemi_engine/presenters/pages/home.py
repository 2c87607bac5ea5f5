"""The console's first page, and the list of tables."""

from collections.abc import Iterator
from dataclasses import dataclass

from insiemi_engine.classroom.enrolment import checked_class_name
from insiemi_engine.classroom.lesson import Lesson
from insiemi_engine.errors import Refusal
from insiemi_engine.presenters import console, intents, places
from insiemi_engine.presenters.pages.classes import OneClass
from insiemi_engine.presenters.pages.desk import Page
from insiemi_engine.presenters.pages.lesson import LessonControls, Projector, start_lesson
from insiemi_engine.presenters.pages.names import Names
from insiemi_engine.storage import calendar, expiry, history


@dataclass(eq=False)
class Tables(Page):
    def place(self) -> places.TableList:
        return places.TableList(tuple(self.desk.visitor.tables()), joining=False)


@dataclass(eq=False)
class Home(Page):
    outlook: expiry.Outlook | None = None
    first_time: bool = False

    def place(self) -> console.ConsoleHome:
        classes = tuple(self.desk.teacher.classroom.classes.values())
        return console.ConsoleHome(self.outlook, classes, self.first_time)

    def offers(self) -> Iterator[object]:
        classroom = self.desk.teacher.classroom
        classes = [
            console.OpenClass(one.id, one.name, len(one.pupils), one.walk_in)
            for one in classroom.classes.values()
        ]
        yield from (
            console.OpenLesson(key, classroom.classes[key].name) for key in classroom.lessons
        )
        yield from (one for one in classes if not one.walk_in)
        yield from (console.StartLesson(), console.AddPupils(), console.OpenProjector())
        yield intents.ListTables()
        if self.outlook:
            yield console.ConfirmDate() if self.outlook.jumped_from else console.KeepClasses()
        yield from (one for one in reversed(classes) if one.walk_in)

    async def do(self, intent: object) -> None:
        desk, lobby = self.desk, self.desk.teacher.lobby
        match intent:
            case console.OpenLesson(class_id):
                self.open(LessonControls(desk, self._lesson_of(class_id)))
            case console.OpenClass(class_id):
                self.open(OneClass(desk, desk.teacher.school_class(class_id).id))
            case console.StartLesson():
                await start_lesson(self.desk, intent)
            case console.AddPupils(name):
                self.open(Names(desk, checked_class_name(name)))
            case console.OpenProjector():
                self.open(Projector(desk))
            case intents.ListTables():
                self.open(Tables(desk))
            case console.ConfirmDate() | console.KeepClasses():
                confirming = isinstance(intent, console.ConfirmDate)
                answer = calendar.confirm if confirming else expiry.keep_classes
                await lobby.database.run(answer, lobby.clock.date())
                await self.look_ahead()
            case _:
                await super().do(intent)

    async def refresh(self) -> None:
        self.first_time = not await self.desk.teacher.lobby.database.run(history.any_held)

    async def look_ahead(self) -> None:
        lobby = self.desk.teacher.lobby
        outlook = await lobby.database.read(expiry.outlook, lobby.clock.date())
        self.outlook = outlook if outlook.needs_teacher else None

    def _lesson_of(self, class_id: str) -> Lesson:
        """One that has just ended is still there to go back to."""
        classroom = self.desk.teacher.classroom
        for lesson in (classroom.lessons.get(class_id), classroom.last_ended):
            if lesson and lesson.state.class_id == class_id:
                return lesson
        raise Refusal("no_lesson")
